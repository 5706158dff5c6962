"""A seat's turn: the line that says what to do, and the buttons that do it."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from cluedose.engine.rules.actions import End, Move, Passage, Roll, Show
from cluedose.engine.rules.cards import ENVELOPE, KINDS
from cluedose.game.seat import Seat
from cluedose.game.views import named_button
from cluedose.pictures.markup import Html, Press, tag
from cluedose.pictures.page import icon_class, switch
from cluedose.widgets.board import ways_on
from cluedose.widgets.frame import Screen
from cluedose.words import Phrase, say

_MOST_PLACES = 6
# The keyboard goes by itself to cd-next or cd-primary, so what shows a secret must have neither.
_LOOKS = {
    "roll": f"cd-primary {icon_class('die-5')}",
    "suggest_here": icon_class("glass"),
    "accuse": icon_class(ENVELOPE),
} | dict.fromkeys(("suggest", "end", "go_on", "rush"), "cd-primary")


def prompt(seat: Seat) -> Phrase:
    view = seat.view
    return Phrase(
        f"play.prompt.{_situation(seat)}",
        player=view.to_act or seat.session.game.winner,
        asker=view.on_turn,
        roll=view.roll,
        count=view.rules.dice,
        room=view.room and view.deck.name(view.room),
        card=seat.shown and view.deck.name(seat.shown),
        kinds=view.deck.kind_names(KINDS[:2]),
    )


def _situation(seat: Seat) -> str:
    view = seat.view
    match seat.stage:
        case "over":
            return "won" if seat.session.game.winner else "nobody_won"
        case "watch" if seat.players and seat.can_rush:
            return "out"
        case "watch" if view.phase == "show":
            return "showing"
        case "curtain":
            return f"curtain_{view.phase}"
        case "start" if view.options("suggest"):
            return "summoned"
        case "start" if view.options("passage"):
            return "roll_or_passage" if view.options("roll") else "only_passage"
        case "asked" if seat.shown is None:
            return "unanswered"
        case stage:
            return stage


def presses(seat: Seat, ask_to_accuse: Press) -> dict[str, Press | None]:
    """Return the plain buttons of this stage, each with what it does, if it can be done yet."""
    view, stage, end = seat.view, seat.stage, partial(seat.play, End())
    found: dict[str, Press | None] = {}
    match stage:
        case "start":
            for way in (Roll(), Passage()):
                if view.options(way.kind):
                    found[way.kind] = partial(seat.play, way)
            if view.options("suggest"):
                found["suggest_here"] = seat.begin_suggestion
            if view.options("accuse"):
                found["accuse"] = seat.begin_accusation
        case "suggest":
            found["suggest"] = seat.suggest if seat.picked else None
            if view.phase == "arrived":
                found["skip"] = end
            else:
                found["back"] = seat.go_back
        case "asked":
            found = {"end": end, "accuse": seat.begin_accusation}
        case "stopped":
            found = {"end": end}
        case "accuse":
            found = {"go_on": ask_to_accuse if seat.picked else None, "back": seat.go_back}
        case "watch" if seat.can_rush:
            found = {"rush": seat.session.rush}
    if seat.has_coach and stage in ("start", "move", "suggest", "show", "asked"):
        if seat.tip is None:
            found["coach"] = seat.ask_coach
        elif seat.hints:
            found["hint"] = seat.ask_coach
        elif seat.tip.solution:
            found["answer"] = seat.ask_for_answer
    return found


def controls_html(seat: Seat, screen: Screen) -> Html:
    """Return what there is to pick from at this stage, and the plain buttons below it."""
    view, lang = seat.view, screen.lang
    match seat.stage:
        case "suggest":
            html = _cards_to_pick_html(seat, KINDS[:2], lang)
        case "accuse":
            html = _cards_to_pick_html(seat, KINDS, lang)
        case "move":
            html = _places_html(seat, lang)
        case "show":
            shows = [action for action in view.legal_actions if isinstance(action, Show)]
            cards = _cards_html(seat, {show.card: partial(seat.play, show) for show in shows}, lang)
            html = tag("div", cards, "cd-choice cd-next cd-to-show")
        case _:
            html = Html()
    passage = view.deck.name(view.board.passages.get(view.room or "", ""))
    buttons = Html()
    for name, press in presses(seat, partial(_ask_to_accuse, seat, screen)).items():
        label = say(lang, f"play.do.{name}", room=passage, count=view.rules.dice)
        buttons += named_button(name, label, press, _LOOKS.get(name, ""), _moment(seat))
    return html + tag("div", buttons, "cd-row cd-buttons") if html or buttons else Html()


def _ask_to_accuse(seat: Seat, screen: Screen) -> None:
    if seat.picked:
        question = Phrase("play.sure", **seat.view.deck.names(seat.picked))
        screen.confirm(question, Phrase("play.do.confirm"), Phrase("play.do.think"), seat.accuse)


def _cards_to_pick_html(seat: Seat, kinds: Sequence[str], lang: str) -> Html:
    html = Html()
    for kind in kinds:
        presses = {card: partial(seat.pick, card) for card in seat.cards_to_pick(kind)}
        cards = _cards_html(seat, presses, lang, seat.picks.values())
        html += tag("div", seat.view.deck.kind_name(kind).say(lang, "label"), "cd-kind")
        html += tag("div", cards, f"cd-choice cd-tiles cd-next cd-pick-{kind}")
    return html


def _places_html(seat: Seat, lang: str) -> Html:
    """Return the rooms in reach, and then the best squares on the way to others."""
    rooms = [place for place in seat.targets if isinstance(place, str)]
    rooms.sort(key=lambda room: seat.view.deck.label(room, lang))
    html = _cards_html(seat, {room: partial(seat.play, Move(room)) for room in rooms}, lang)
    for square, words in ways_on(seat.view, seat.targets)[: max(0, _MOST_PLACES - len(rooms))]:
        walk = partial(seat.play, Move(square))
        html += named_button(f"square:{square}", words.say(lang), walk, moment=_moment(seat))
    return tag("div", html, "cd-choice cd-tiles cd-next cd-places")


def _cards_html(
    seat: Seat, presses: Mapping[str, Press], lang: str, picked: Collection[str] | None = None
) -> Html:
    """Return a button for each card. With `picked` they are switches."""
    deck, crossed_out, html = seat.view.deck, seat.crossed_out, Html()
    for card, press in presses.items():
        css = icon_class(card, deck.theme)
        if picked is not None:
            css += switch(card in picked)
        if card in crossed_out:
            css += " cd-crossed"
        html += named_button(f"card:{card}", deck.label(card, lang), press, css, _moment(seat))
    return html


def _moment(seat: Seat) -> int | None:
    """Return the position that a decision is meant for, or None while the seat only watches."""
    return len(seat.view.events) if seat.actor else None
