"""A seat's turn: the line that says what to do, and the things to tap."""

from collections.abc import Sequence
from functools import partial

from cluedose.engine.rules.actions import End, Passage, Roll, Show
from cluedose.engine.rules.cards import ENVELOPE, KINDS
from cluedose.game.seat import Seat
from cluedose.game.views import action_button, cards_html, dice_html, face_of, named_button
from cluedose.pictures.markup import Html, Press, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.widgets.frame import Screen
from cluedose.words import Phrase, say

# The keyboard goes by itself to cd-next or cd-primary, so what shows a secret must have neither.
_LOOKS = {"accuse": icon_class(ENVELOPE), "coach": icon_class("glass")}
_LOOKS |= dict.fromkeys(("suggest", "end", "go_on", "rush"), "cd-primary")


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


def buttons_html(seat: Seat, screen: Screen) -> Html:
    """Return the buttons beside the line that says what to do. The die lies on the board."""
    view, html = seat.view, Html()
    passage = view.board.passages.get(view.room or "", "")
    looks = _LOOKS | {"passage": icon_class(passage, view.deck.theme) if passage else ""}
    if not view.options("roll"):
        looks["passage"] += " cd-primary"
    for name, press in presses(seat, partial(_ask_to_accuse, seat, screen)).items():
        if name != "roll":
            css, room = looks.get(name, ""), view.deck.name(passage)
            html += action_button(name, press, screen.lang, css, _moment(seat), room=room)
    return html


def on_board_html(seat: Seat, lang: str) -> Html:
    """Return what lies on the board to be tapped: the die, or the cards to pick from."""
    view = seat.view
    match seat.stage:
        case "start" if view.options("roll"):
            label = tag("span", text(say(lang, "play.do.roll", count=view.rules.dice)))
            dice = dice_html([5, 3][: view.rules.dice])
            roll = partial(seat.play, Roll())
            return named_button("roll", dice + label, roll, "cd-next", _moment(seat))
        case "suggest":
            return _cards_to_pick_html(seat, KINDS[:2], lang)
        case "accuse":
            return _cards_to_pick_html(seat, KINDS, lang)
        case "curtain":
            player, pawn = seat.actor, icon_class(f"pawn-{view.pawns[str(seat.actor)]}")
            warning = tag("p", text(Phrase("play.look_away", player=player), lang))
            css, moment = f"cd-big {pawn}", _moment(seat)
            lift = action_button("lift", seat.lift_curtain, lang, css, moment, player=player)
            return tag("div", warning + lift, "cd-curtain")
    return Html()


def hand_html(seat: Seat, lang: str) -> Html:
    """Return the seat's cards, of which those that can be shown are buttons, and any face up.

    Friends on one screen look at their cards when they wish.
    """
    view, html = seat.view, Html()
    is_offered = len(seat.players) > 1 and seat.actor and seat.stage not in ("curtain", "show")
    if view.player:
        cards = Html()
        for card in view.hand:
            words, css = face_of(view.deck, card, lang)
            if Show(card) in view.legal_actions and seat.stage == "show":
                show, css = partial(seat.play, Show(card)), f"{css} cd-to-show cd-next"
                cards += named_button(f"card:{card}", words, show, css, _moment(seat))
            else:
                cards += tag("div", words, css)
        whose = say(lang, "play.cards_of", player=view.player)
        # The name and the cards are in one element, so that neither can outlast the other.
        name = tag("h3", text(view.player)) if len(seat.players) > 1 else ""
        html = tag("div", name + cards, "cd-secret cd-faces", role="group", aria_label=whose)
        if is_offered:
            html += action_button("hide", seat.draw_curtain, lang, moment=view.turn)
    elif is_offered:
        pawn = icon_class(f"pawn-{view.pawns[str(seat.actor)]}")
        html = action_button("look", seat.lift_curtain, lang, pawn, view.turn, player=seat.actor)
    if view.face_up:
        heading = tag("h3", text(Phrase("play.face_up"), lang))
        html += tag("div", heading + cards_html(view.deck, view.face_up, lang), "cd-face-up")
    return html


def _ask_to_accuse(seat: Seat, screen: Screen) -> None:
    if seat.picked:
        question = Phrase("play.sure", **seat.view.deck.names(seat.picked))
        screen.confirm(question, Phrase("play.do.confirm"), Phrase("play.do.think"), seat.accuse)


def _cards_to_pick_html(seat: Seat, kinds: Sequence[str], lang: str) -> Html:
    deck, crossed_out, rows = seat.view.deck, seat.crossed_out, Html()
    for kind in kinds:
        cards = Html()
        for card in seat.cards_to_pick(kind):
            words, css = face_of(deck, card, lang)
            css += switch(card in seat.picks.values())
            if card in crossed_out:
                css += " cd-crossed"
            pick = partial(seat.pick, card)
            cards += named_button(f"card:{card}", words, pick, css, _moment(seat))
        css = f"cd-faces cd-next cd-pick-{kind}" + (" cd-picked" if kind in seat.picks else "")
        label = deck.kind_name(kind).say(lang, "label")
        rows += tag("div", cards, css, role="group", aria_label=label)
    # What is crossed out on the cards is as secret as the notepad.
    secrecy = "cd-secret " if seat.view.player else ""
    return tag("div", rows, f"{secrecy}cd-tray cd-tray-{seat.stage}")


def _moment(seat: Seat) -> int | None:
    """Return the position that a decision is meant for, or None while the seat only watches."""
    return len(seat.view.events) if seat.actor else None
