"""The HTML of the game screen. All of it is made from one seat's view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from cluedose.engine.notes.entries import clockwise_from
from cluedose.engine.rules import events
from cluedose.engine.rules.cards import Deal, Deck
from cluedose.engine.rules.house_rules import Rules
from cluedose.engine.rules.telling import tell_event
from cluedose.engine.rules.view import View
from cluedose.pictures.markup import Html, Press, button, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.pictures.sheet import short_names
from cluedose.words import Phrase

FOR_A_FAMILY = "cluedose classroom --host 0.0.0.0"
_NEWS = (events.Passed, events.Showed, events.Unanswered)
_STRESSED = (events.Suggested, events.Accused, *_NEWS)


def named_button(
    name: str,
    label: Html | str,
    press: Press | None,
    css: str = "",
    moment: object = "",
    **attributes: object,
) -> Html:
    """Return a button with the class cd-do-NAME. Those of one sort are named like "card:rope".

    A press on one that was made for another `moment` of the game comes too late.
    """
    css = f"jupyter-button cd-do-{name.partition(':')[0]} {css}"
    return button(label, f"{moment}/{name}", press, css, **attributes)


def cards_html(deck: Deck, cards: Iterable[str], lang: str, css: str = "") -> Html:
    faces = (
        tag("li", text(deck.label(card, lang)), f"cd-face {icon_class(card, deck.theme)}")
        for card in cards
    )
    return tag("ul", join(faces), f"cd-faces {css}")


def dice_html(view: View) -> Html:
    """Return a picture of each die, while the player is choosing where the roll takes them."""
    if view.phase != "move":
        return Html()
    return join(tag("i", "", f"cd-die {icon_class(f'die-{pips}')}") for pips in view.dice)


def rules_html(deck: Deck, rules: Rules, lang: str) -> Html:
    steps = ("goal", "move", "ask", "note", "accuse_in_room" if rules.accuse_in_room else "accuse")
    items = Html()
    for step in steps:
        rule = Phrase(f"lobby.rules.{step}", kinds=deck.kind_names(), count=rules.dice)
        items += tag("li", text(rule, lang))
    return tag("h3", text(Phrase("lobby.rules.title"), lang)) + tag("ol", items)


def seats_html(view: View, bots: Mapping[str, str], lang: str) -> Html:
    """Each player's marker, in the colour of their pawn."""
    seats, short = Html(), short_names(view.players) if len(view.players) > 3 else {}
    for name in view.players:
        key = "out" if name in view.out else "bot" if name in bots else "person"
        level = Phrase(f"bots.{bots[name]}.label") if name in bots else None
        about = Phrase(f"play.seat.{key}", count=view.hand_sizes[name], level=level)
        on_turn = name == view.on_turn and view.to_act is not None
        css = f"cd-seat-{key} {icon_class('pawn-' + view.pawns[name])}" + (
            " cd-turn" if on_turn else ""
        )
        words = tag("b", text(short.get(name, name)), title=name) + tag("small", text(about, lang))
        seats += tag("li", tag("span", words), css, title=view.deck.label(view.pawns[name], lang))
    return tag("ul", seats, "cd-seats")


def hand_html(view: View, lang: str) -> Html:
    piles = {"play.your_cards": view.hand, "play.face_up": view.face_up}
    return join(
        (
            tag("div", tag("h3", text(Phrase(key), lang)) + cards_html(view.deck, cards, lang))
            for key, cards in piles.items()
            if cards
        )
    )


def news_html(view: View, lang: str) -> Html:
    """The latest suggestion or accusation, with its cards and its answers."""
    for index in reversed(range(len(view.events))):
        asked = view.events[index]
        if isinstance(asked, events.Suggested | events.Accused):
            break
    else:
        return tag("p", text(view.deck.story.opening, lang), "cd-story")
    answers = [event for event in view.events[index:] if isinstance(event, _NEWS)]
    told = [tell_event(event, view.deck) for event in answers]
    if isinstance(asked, events.Accused) and not asked.right:
        told = [Phrase("play.news.wrong", player=asked.player)]
    shown = [event.card for event in answers if isinstance(event, events.Showed) and event.card]
    faces = (
        cards_html(view.deck, [card], lang, "cd-shown" if card in shown else "")
        for card in asked.cards
    )
    return (
        tag("h3", text(Phrase(f"play.news.{asked.kind}", player=asked.player), lang))
        + tag("div", join(faces), "cd-trio")
        + tag("p", join((text(words, lang) for words in told), " "))
    )


def turn_html(turn: Sequence[events.Event], deck: Deck, lang: str) -> Html:
    """One turn's events, or the opening roll's, of which a staged game may have none."""
    if not turn:
        return Html()
    began = isinstance(turn[0], events.Began)
    heading = tell_event(turn[0], deck) if began else Phrase("play.opening")
    told = (
        tag("span", text(tell_event(e, deck), lang), "" if isinstance(e, _STRESSED) else "cd-aside")
        for e in (turn[1:] if began else turn)
    )
    return tag("p", tag("b", text(heading, lang)) + " " + join(told, " "))


def log_html(view: View, lang: str, tell: Callable[..., Html] = turn_html) -> Html:
    """Every event, the latest turn first. `tell` may be a `turn_html` that remembers."""
    starts = [at for at, event in enumerate(view.events) if isinstance(event, events.Began)]
    turns = [view.events[start:end] for start, end in pairwise([0, *starts, None])]
    return join(tell(turn, view.deck, lang) for turn in reversed(turns))


def hands_html(view: View, dealt: Deal, lang: str) -> Html:
    rows = Html()
    for name in view.players:
        cards = ", ".join(view.deck.label(card, lang) for card in dealt[name])
        rows += tag("p", tag("b", text(name)) + ": " + text(cards))
    return tag("h3", text(Phrase("play.all_hands"), lang)) + rows


def round_html(view: View, lang: str) -> Html:
    """Return the players from the latest asker on, with what each did about that suggestion."""
    first, did = view.players[0], dict[str, str]()
    for event in view.events:
        if isinstance(event, events.Suggested):
            first, did = event.player, {event.player: "asks"}
        elif isinstance(event, events.Accused):
            first, did = event.player, {}
        elif isinstance(event, events.Passed | events.Showed):
            did[event.player] = "passes" if isinstance(event, events.Passed) else "shows"
    if view.phase == "show":
        did[str(view.to_act)] = "picks"
    rows = Html()
    for name in (first, *clockwise_from(view.players, first)):
        key = did.get(name, "out" if name in view.out else "")
        words = tag("b", text(name)) + tag("i", key and text(Phrase(f"together.round.{key}"), lang))
        css = f"cd-round-{key} {icon_class('pawn-' + view.pawns[name])}"
        rows += tag("li", words, f"{css} cd-turn" if key == "picks" else css)
    return tag("div", tag("ul", rows), "cd-round")
