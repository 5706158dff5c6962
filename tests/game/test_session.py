"""The game's controllers, without widgets."""

import random
from contextlib import suppress
from html import escape

import pytest

from cluedose import CluedoseError, Game, IllegalAction
from cluedose.engine.rules.actions import End, Move, Roll
from cluedose.engine.rules.cards import ENVELOPE, STANDARD
from cluedose.engine.rules.events import Passed, Showed
from cluedose.game import views
from cluedose.game.controls import BUTTONS, pressable
from cluedose.game.lobby import Lobby, Seat
from cluedose.game.session import Sitting
from cluedose.game.settings import HELP


def sit(*bots, seed=1, names=()):
    lobby = Lobby()
    lobby.seats = [Seat(pawn, bot) for pawn, bot in zip(STANDARD.suspects, bots, strict=False)]
    for seat, name in zip(lobby.seats, names, strict=False):
        seat.name = name
    return Sitting(lobby.deal("en", seed))


def step(sitting):
    """One sensible press, never an accusation."""
    if sitting.stage == "watch":
        sitting.let_bot_act()
    elif sitting.stage == "curtain":
        sitting.lift_curtain()
    elif sitting.stage == "move":
        sitting.play(Move(max(sitting.targets, key=lambda place: isinstance(place, str))))
    else:
        actions = sitting.view.options("suggest") or sitting.view.legal_actions[:1]
        action = actions[sitting.view.turn * 7 % len(actions)]
        sitting.play(action if sitting.stage != "start" else sitting.view.legal_actions[0])


def until(sitting, wanted):
    for _ in range(2000):
        if sitting.stage == wanted if isinstance(wanted, str) else wanted(sitting):
            return sitting
        step(sitting)
    raise AssertionError(f"never reached {wanted}")


def accuse_wrongly(sitting):
    own = sitting.view.hand[0]
    sitting.begin_accusation()
    for card in (*STANDARD.trios[0], own):
        sitting.pick(card)
    sitting.submit()
    sitting.confirm()


def test_an_untouched_accusation_form_cannot_be_submitted():
    sitting = until(sit(None, "beginner"), "asked")
    before = sitting.game.save()
    sitting.begin_accusation()
    assert sitting.picks == {}
    for card in ("plum", "rope"):
        sitting.submit()
        sitting.confirm()
        sitting.pick(card)
    sitting.submit()
    assert (sitting.stage, sitting.game.save()) == ("accuse", before)


def test_an_accusation_asks_once_more_and_the_form_keeps_the_chosen_room():
    sitting = until(sit(None, "beginner"), "start")
    sitting.begin_accusation()
    for card in ("study", "plum", "rope", "blue"):
        sitting.pick(card)
        sitting.pad.tap(sitting.view, (card, ENVELOPE))
    sitting.submit()
    sitting.submit()  # a double tap
    assert sitting.stage == "confirm"
    assert not sitting.view.out
    sitting.go_back()
    assert sitting.picks == {"suspect": "blue", "weapon": "rope", "room": "study"}


def test_a_two_player_game_goes_on_after_a_wrong_accusation():
    sitting = until(sit(None, "notepad"), "start")
    accuse_wrongly(sitting)
    assert "rush" in pressable(sitting)
    sitting.rush()
    for _ in range(2000):
        sitting.let_bot_act()
    assert sitting.game.winner == "Beep"


def test_two_people_who_both_accuse_wrongly_see_the_envelope():
    sitting = sit(None, None)
    for _ in range(2):
        accuse_wrongly(until(sitting, "start"))
    assert sitting.prompt.key == "play.prompt.nobody_won"


def test_a_summoned_player_can_suggest_but_one_who_stays_cannot():
    sitting = sit(None, None, None)
    until(sitting, lambda s: s.stage == "start" and s.view.player in s.view.summoned)
    assert "suggest_here" in pressable(sitting)
    sitting.begin_suggestion()
    assert sitting.picks == {"room": sitting.view.room}
    sitting.go_back()
    until(sitting, lambda s: s.stage == "start" and s.view.room and not s.view.summoned)
    sitting.begin_suggestion()
    assert sitting.stage == "start"
    assert "suggest_here" not in pressable(sitting)


def test_the_log_gives_every_pass_and_every_show():
    sitting = until(sit(*[None] * 6), lambda s: s.view.turn > 40)
    log = views.log_html(sitting.view, "en")
    kinds = [type(event) for event in sitting.view.events]
    assert log.count(" passes.") == kinds.count(Passed) > 0
    assert log.count(" a card:") + log.count(" a card.") >= kinds.count(Showed) > 0
    assert log.count(" shows ") == kinds.count(Showed)


def test_the_curtain_falls_for_choosing_a_card_and_for_seeing_it():
    sitting = until(sit(None, None), "suggest")
    asker = sitting.view.player
    until(sitting, lambda s: s.view.phase == "show")
    seen = []
    for _ in range(4):
        seen.append((sitting.stage, sitting.view.player == asker, bool(sitting.view.hand)))
        step(sitting)
    assert seen == [
        ("curtain", False, False),
        ("show", False, True),
        ("curtain", False, False),
        ("asked", seen[3][1], True),
    ]
    assert sitting.stage == "curtain"


def test_the_notepad_fills_in_held_and_shown_cards_and_keeps_own_marks_private():
    sitting = until(sit(None, None, None), lambda s: s.stage == "asked" and s.shown)
    view, me = sitting.view, sitting.view.player
    cells = sitting.pad.cells(view)
    assert cells[sitting.shown, view.events[-1].player].mark == "has"
    assert all(cells[card, me].mark == "has" for card in view.hand)
    spot = next((card, ENVELOPE) for card in STANDARD.cards if (card, ENVELOPE) not in cells)
    sitting.pad.tap(view, spot)
    assert sitting.pad.cells(view)[spot].mark == "lacks"
    resumed = Sitting(Game.load(sitting.save()))
    assert resumed.stage == "curtain"
    resumed.lift_curtain()
    assert resumed.pad.cells(resumed.view) == sitting.pad.cells(view)
    until(resumed, lambda s: s.view.player not in (None, me))
    assert all(cell.given for cell in resumed.pad.cells(resumed.view).values())


def test_each_level_of_help_adds_to_the_last_and_any_box_says_why():
    sitting = until(sit(None, "beginner", "beginner", seed=2), lambda s: s.view.turn > 12)
    filled = []
    for level in HELP:
        sitting.pad.choose_help(level)
        filled.append(set(sitting.pad.cells(sitting.view)))
    assert filled[0] < filled[1] < filled[2]
    sitting.pad.toggle_asking()
    for spot, cell in sitting.pad.cells(sitting.view).items():
        sitting.pad.tap(sitting.view, spot)
        assert sitting.pad.proof(sitting.view).verdict == (cell.mark or "open")


def test_the_coach_can_be_switched_off():
    sitting = until(sit(None, "beginner"), "suggest")
    sitting.settings.coach = False
    sitting.ask_coach()
    assert sitting.tip is None
    assert "coach" not in pressable(sitting)
    sitting.settings.coach = True
    sitting.ask_coach()
    assert tuple(sitting.picks.values()) == sitting.tip.action.cards


def test_a_saved_game_with_bots_resumes_identically():
    bots = ("beginner", "notepad", "logician", "master")
    first = until(sit(*bots, seed=2), lambda s: s.view.turn > 9)
    second = Sitting(Game.load(first.save()))
    assert until(first, "over").save() == until(second, "over").save()


@pytest.mark.parametrize("name", ["", "  ", "🦊", "<b>", "$x$", "Fru Vit", '"', "{player}"])
def test_names_that_children_give_stay_text(name):
    sitting = until(sit(None, "beginner", names=[name]), "asked")
    shown = name.strip() or "Fox"
    assert sitting.view.player == shown
    assert f"<b>{escape(shown)}</b>" in views.seats_html(sitting.view, {}, "en")
    assert f"{escape(shown)} suggests" in views.log_html(sitting.view, "en")


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Bo", "bo"], "Two players"), (["x" * 200], "too long"), (["Ingen"], "already means")],
)
def test_names_that_cannot_be_used_are_refused_with_the_cause(names, cause):
    with pytest.raises(CluedoseError, match=cause):
        sit(None, None, names=names)


def test_taking_another_seats_pawn_swaps_them():
    lobby = Lobby()
    lobby.choose_pawn(0, "green")
    assert [seat.pawn for seat in lobby.seats] == ["green", "blue", "red"]


def test_ten_thousand_random_presses_break_nothing_and_leak_nothing():
    chance, finished, stages = random.Random(8), 0, set()
    sitting = sit(None, None)
    for _ in range(10_000):
        view, pad = sitting.view, sitting.pad
        spot = (chance.choice(STANDARD.cards), chance.choice((*view.players, ENVELOPE)))
        presses = [
            *((press, sitting) for _, press in BUTTONS.values()),
            *[(step, sitting)] * 8,
            *((sitting.pick, card) for card in chance.choice(STANDARD.trios)),
            (sitting.play, chance.choice([Roll(), End(), Move((7, 9)), Move("hall")])),
            (pad.tap, view, spot),
            (pad.choose_help, chance.choice(HELP)),
            (chance.choice([sitting.draw_curtain, sitting.change_pace, pad.toggle_asking]),),
        ]
        press, *args = chance.choice(presses)
        if press is step and sitting.stage in ("accuse", "confirm"):
            press = Sitting.submit if sitting.stage == "accuse" else Sitting.confirm
            for card in chance.choice(STANDARD.trios):
                sitting.pick(card)
        with suppress(IllegalAction):
            press(*args)
        view = sitting.view
        stages.add(sitting.stage)
        assert sitting.prompt.say("sv")
        assert view.player in (None, *sitting.people)
        if len(sitting.people) > 1:
            assert view.player in (None, view.to_act, view.on_turn)
        waits = sitting.stage in ("watch", "curtain", "show", "move", "over")
        assert waits or pressable(sitting)
        if sitting.game.over:
            assert Game.load(sitting.save()).reveal() == sitting.game.reveal()
            finished += 1
            kinds = [None, None, "beginner", "notepad"]
            sitting = sit(*chance.choices(kinds, k=chance.randint(2, 6)), seed=finished)
    assert finished >= 5
    assert stages >= {"start", "move", "suggest", "show", "asked", "confirm", "curtain", "over"}
