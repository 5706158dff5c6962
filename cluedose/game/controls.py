"""A seat's turn: the line that says what to do, and the buttons that do it."""

from collections.abc import Iterator
from functools import partial

from cluedose.engine.marks import cleared
from cluedose.engine.rules.actions import End, Move, Passage, Roll, Show
from cluedose.engine.rules.cards import ENVELOPE, KINDS
from cluedose.game.buttons import ButtonPanel
from cluedose.game.seat import Seat
from cluedose.game.views import cards_html
from cluedose.pictures.markup import Html, Press, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.widgets.board import ways_on
from cluedose.words import Phrase, say

_MOST_PLACES = 6
# The keyboard goes by itself to cd-next or cd-primary, so what shows a secret must have neither.
_LOOKS = {
    "roll": f"cd-primary {icon_class('die-5')}",
    "suggest_here": icon_class("glass"),
    "accuse": icon_class(ENVELOPE),
    "think": "cd-next",
} | dict.fromkeys(("suggest", "end", "go_on", "confirm", "rush"), "cd-primary")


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
        weapon=view.deck.phrase("weapon"),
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


def presses(seat: Seat) -> Iterator[tuple[str, Press | None]]:
    """The plain buttons of this stage, each with what it does, if it can be done yet."""
    view, stage, end = seat.view, seat.stage, partial(seat.play, End())
    submit = seat.submit if seat.picked_all else None
    match stage:
        case "start":
            for way in (Roll(), Passage()):
                if view.options(way.kind):
                    yield way.kind, partial(seat.play, way)
            if view.options("suggest"):
                yield "suggest_here", seat.begin_suggestion
            if view.options("accuse"):
                yield "accuse", seat.begin_accusation
        case "suggest":
            yield "suggest", submit
            yield ("skip", end) if view.phase == "arrived" else ("back", seat.go_back)
        case "asked":
            yield from (("end", end), ("accuse", seat.begin_accusation))
        case "stopped":
            yield "end", end
        case "accuse":
            yield from (("go_on", submit), ("back", seat.go_back))
        case "confirm":
            yield from (("think", seat.go_back), ("confirm", seat.confirm))
        case "watch" if seat.can_rush:
            yield "rush", seat.session.rush
    coached = stage in ("start", "move", "suggest", "show", "asked")
    if coached and seat.has_coach:
        if seat.tip is None:
            yield "coach", seat.ask_coach
        elif seat.hints:
            yield "hint", seat.ask_coach
        elif seat.tip.solution:
            yield "answer", seat.ask_for_answer


class Controls(ButtonPanel):
    def paint(self, seat: Seat, lang: str) -> None:
        view, stage, deck = seat.view, seat.stage, seat.view.deck
        self.stamp = seat.actor and len(view.events)
        crossed = cleared(seat.cells) if view.player else set()

        def tile(card: str, press: Press, css: str = "") -> Html:
            css += f" {icon_class(card, deck.theme)}" + (" cd-crossed" if card in crossed else "")
            return self.button(f"card:{card}", text(deck.label(card, lang)), press, css)

        html = Html()
        for kind in {"accuse": KINDS, "suggest": KINDS[:2]}.get(stage, ()):
            tiles = (
                tile(card, partial(seat.pick, card), switch(card in seat.picks.values()))
                for card in seat.cards_to_pick(kind)
            )
            html += tag("div", text(deck.phrase(kind).say(lang, "label")), "cd-kind")
            html += tag("div", join(tiles), f"cd-choice cd-tiles cd-next cd-pick-{kind}")
        if stage == "move":
            rooms = [place for place in seat.targets if isinstance(place, str)]
            rooms.sort(key=lambda room: deck.label(room, lang))
            places = [tile(room, partial(seat.play, Move(room))) for room in rooms]
            for square, words in ways_on(view, seat.targets)[: max(0, _MOST_PLACES - len(rooms))]:
                walk = partial(seat.play, Move(square))
                places.append(self.button(f"square:{square}", text(words, lang), walk))
            html = tag("div", join(places), "cd-choice cd-tiles cd-next cd-places")
        elif stage == "show":
            shows = (action for action in view.legal_actions if isinstance(action, Show))
            tiles = (tile(show.card, partial(seat.play, show)) for show in shows)
            html = tag("div", join(tiles), "cd-choice cd-next cd-to-show")
        elif stage == "confirm":
            html = cards_html(deck, (seat.picks[kind] for kind in KINDS), lang, "cd-opened")
        passage = deck.name(view.board.passages.get(view.room or "", ""))
        buttons = join(
            self.button(
                key,
                text(say(lang, f"play.do.{key}", room=passage, count=view.rules.dice)),
                do,
                _LOOKS.get(key, ""),
            )
            for key, do in presses(seat)
        )
        self.show(html + tag("div", buttons, "cd-row cd-buttons") if html or buttons else "")
