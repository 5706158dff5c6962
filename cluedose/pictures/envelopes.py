"""Every envelope of a small deck, side by side as HTML, with the impossible ones crossed out."""

from collections.abc import Container

from cluedose.engine.rules.cards import Deck, Trio
from cluedose.pictures.markup import Html, join, tag
from cluedose.pictures.page import icon_class
from cluedose.words import say

_MOST_SHOWN = 64


def envelopes_html(
    deck: Deck, left: Container[Trio], lang: str = "en", before: Container[Trio] = ()
) -> Html:
    """Those that were left `before`, and no longer are, stand out. A large deck gives nothing."""
    if len(deck.trios) > _MOST_SHOWN:
        return Html()

    def envelope(trio: Trio) -> Html:
        state = "left" if trio in left else "just-gone" if trio in before else "gone"
        cards = join(tag("span", "", icon_class(card, deck.theme)) for card in trio)
        name = say(lang, "exercise.trio", **deck.names(trio))
        label = name if trio in left else say(lang, "exercise.crossed_out", trio=name)
        return tag("div", cards, f"cd-{state}", role="img", aria_label=label, title=label)

    blocks = (
        tag("div", join(envelope(trio) for trio in deck.trios if trio[0] == suspect))
        for suspect in deck.suspects
    )
    return tag("div", join(blocks), "cd-envelopes", style=f"--cd-rooms:{len(deck.rooms)}")
