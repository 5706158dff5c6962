"""One turn as pictures: who asked, the three cards, who passed and who showed.

A turn is a line of somebody's notes, so a picture holds only what that person saw. The turns of
a game are in `notes_of(view).lines`. It is measured in em, so a font size suits it to a projector.
"""

from collections.abc import Mapping

from cluedose.engine.notes.entries import Accusation, Notes, Suggestion, clockwise_from
from cluedose.engine.rules.cards import ENVELOPE
from cluedose.engine.rules.telling import tell_entry
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.words import say


def roles(turn: Suggestion, notes: Notes) -> dict[str, str]:
    """Return "passes", "shows" or "not_asked" for each player but the asker, clockwise."""
    found = dict.fromkeys(clockwise_from(notes.players, turn.asker), "not_asked")
    return found | dict.fromkeys(notes.passers(turn), "passes") | dict.fromkeys(turn.shows, "shows")


def turn_html(
    turn: Suggestion | Accusation,
    notes: Notes,
    lang: str = "en",
    number: object = "",
    pawns: Mapping[str, str] | None = None,
    compact: bool = False,
) -> Html:
    """Return the picture, which may stand inside a button. A screen reader gets a sentence.

    `pawns` gives each player's suspect. A `compact` picture has those, and no words.
    """

    def player_html(player: str, sign: Html | str = "") -> Html:
        pawn = icon_class(f"pawn-{pawns[player]}") if pawns else ""
        return tag("span", tag("span", text(player), "cd-word") + sign, f"cd-turn-player {pawn}")

    def sign_html(role: str) -> Html:
        words = tag("span", text(say(lang, f"turn.{role}")), "cd-word")
        return tag("span", sign_of(role) + words, f"cd-turn-sign cd-role-{role}")

    if isinstance(turn, Accusation):
        first, seen = turn.accuser, []
        verdict = sign_html("right" if turn.right else "wrong")
        answers = tag("span", verdict, f"cd-turn-player {icon_class(ENVELOPE)}")
    else:
        first, seen = turn.asker, list(turn.shows.values())
        answers = join(player_html(who, sign_html(did)) for who, did in roles(turn, notes).items())
    cards = Html()
    for card in turn.cards:
        css = f"cd-turn-card {icon_class(card, notes.deck.theme)}"
        label = tag("span", text(notes.deck.label(card, lang)), "cd-word")
        cards += tag("span", label, f"{css} cd-seen-card" if card in seen else css)
    badge = tag("b", text(number), "cd-turn-number") if number else ""
    question = badge + player_html(first) + tag("span", cards, "cd-turn-cards")
    rows = tag("span", question, "cd-turn-question") + tag("span", answers, "cd-turn-answers")
    sentence = tell_entry(turn, notes).say(lang)
    css = "cd-turn-picture cd-compact" if compact else "cd-turn-picture"
    return tag("span", rows, css, role="img", aria_label=sentence, title=sentence)


def sign_of(role: str) -> Html:
    """Return the small picture for what a player did. Its shape tells it as well as its colour."""
    return tag("i", "", f"cd-sign cd-sign-{role}")
