"""A game's session and its seats, without widgets."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from html import escape, unescape

import pytest

from cluedose import CluedoseError, Game, IllegalAction
from cluedose.engine.rules.actions import End, Move, Roll
from cluedose.engine.rules.cards import ENVELOPE, STANDARD
from cluedose.engine.rules.events import Passed, Showed
from cluedose.game import views
from cluedose.game.controls import presses, prompt
from cluedose.game.lobby import Lobby
from cluedose.game.proofs import proof_by_turns
from cluedose.game.seat import Seat
from cluedose.game.settings import HELP
from cluedose.widgets.board import squares_towards
from tests.game.playing import Window, sit, step, until


def pressable(seat):
    return presses(seat, seat.accuse)


def accuse_wrongly(seat):
    seat.lift_curtain()
    own = seat.view.hand[0]
    seat.begin_accusation()
    for card in (*STANDARD.trios[0], own):
        seat.pick(card)
    seat.accuse()


def test_an_untouched_accusation_form_cannot_be_submitted():
    seat = until(sit(None, "beginner"), "asked")
    before = seat.session.game.save()
    seat.begin_accusation()
    assert seat.picks == {}
    for card in ("plum", "rope"):
        seat.accuse()
        seat.pick(card)
    seat.accuse()
    assert (seat.stage, seat.session.game.save()) == ("accuse", before)


def test_a_two_player_game_goes_on_after_a_wrong_accusation():
    seat = until(sit(None, "notepad"), "start")
    accuse_wrongly(seat)
    assert "rush" in pressable(seat)
    seat.session.rush()
    seat.clock.run()
    assert seat.session.game.winner == "Beep"


def test_two_people_who_both_accuse_wrongly_see_the_envelope():
    seat = sit(None, None)
    for _ in range(2):
        accuse_wrongly(until(seat, "start"))
    assert prompt(seat).key == "play.prompt.nobody_won"


def test_a_summoned_player_can_suggest_but_one_who_stays_cannot():
    seat = sit(None, None, None)
    until(seat, lambda s: s.stage == "start" and s.actor in s.view.summoned)
    assert "suggest_here" in pressable(seat)
    seat.begin_suggestion()
    assert seat.picks == {"room": seat.view.room}
    seat.go_back()
    until(seat, lambda s: s.stage == "start" and s.view.room and not s.view.summoned)
    seat.begin_suggestion()
    assert seat.stage == "start"
    assert "suggest_here" not in pressable(seat)


def test_the_log_gives_every_pass_and_every_show():
    seat = until(sit(*[None] * 6), lambda s: s.view.turn > 40)
    log = re.sub("<.*?>", "", str(views.log_html(seat.view, "en", print)))
    kinds = [type(event) for event in seat.view.events]
    assert log.count(" passes.") == kinds.count(Passed) > 0
    assert log.count(" a card:") + log.count(" a card.") >= kinds.count(Showed) > 0
    assert log.count(" shows ") == kinds.count(Showed)


def test_the_curtain_falls_for_choosing_a_card_and_for_seeing_it():
    seat = until(sit(None, None), lambda s: s.view.phase == "show")
    asker, shower, seen = seat.view.on_turn, seat.actor, []
    for _ in range(5):
        seen.append((seat.stage, seat.view.player, bool(seat.view.legal_actions)))
        step(seat)
    assert seen == [
        ("curtain", None, False),
        ("show", shower, True),
        ("curtain", None, True),
        ("asked", asker, True),
        ("start", None, True),
    ]


@pytest.mark.parametrize("looks_first", [False, True])
def test_when_the_program_shows_the_cards_a_turn_needs_one_hand_over_at_most(looks_first):
    seat, lifted, in_public = sit(None, None, None, "beginner", auto_show=True), [], set()
    while seat.view.turn < 40 and seat.stage != "over":
        if seat.stage == "curtain" or (looks_first and seat.actor and not seat.view.player):
            lifted.append(seat.view.turn)
            seat.lift_curtain()
        assert seat.stage != "show" and seat.view.player in (None, seat.view.on_turn)
        if seat.view.player is None:
            in_public.add(seat.stage)
        step(seat)
    assert len(lifted) == len(set(lifted)) > 10
    assert looks_first or in_public >= {"start", "move", "suggest"}


def test_each_device_has_its_own_seat_and_the_session_checks_the_sender():
    session = sit(None, None).session
    first = session.game.to_act
    (second,) = set(session.people) - {first}
    seats = [Seat(session, players) for players in ([first], [second], [])]
    session.listeners += [seat.refresh for seat in seats]
    assert [seat.stage for seat in seats] == ["start", "watch", "watch"]
    assert [len(seat.view.hand) for seat in seats] == [9, 9, 0]
    position = session.position
    with pytest.raises(CluedoseError, match="not your turn"):
        session.play(second, Roll(), position)
    with ThreadPoolExecutor(4) as threads:
        tries = [threads.submit(session.play, first, Roll(), position) for _ in range(4)]
    refused = [str(tried.exception()) for tried in tries if tried.exception()]
    assert len(refused) == 3 and all("moved on" in why for why in refused)
    assert {seat.view.phase for seat in seats} == {"move"}


def test_two_windows_take_turns_on_one_save_and_no_press_lands_on_an_unseen_position():
    first = until(sit(None, None), "start")
    second = first.again()
    until(second, lambda s: s.stage == "start" and s.view.turn == 2)
    with pytest.raises(CluedoseError, match="moved on"):
        first.play(Roll())
    assert first.view == second.view
    first.play(Roll())
    assert second.again().stage == "move"
    assert len(first.session.file.store.files("games")) == 1


def test_two_windows_with_bots_and_marks_never_fork():
    first = sit(None, "beginner", "beginner", seed=2)
    second, chance = first.again(), random.Random(1)
    free = [(card, ENVELOPE) for card in STANDARD.rooms if card not in first.view.hand]
    first.tap(free[0])
    second.tap(free[1])
    assert first.again().marks.own == dict.fromkeys(free[:2], "lacks")
    while first.view.turn < 12:
        try:
            step(chance.choice([first, second]))
        except CluedoseError as error:
            assert "moved on" in str(error)
    assert len(first.session.file.store.files("games")) == 1


def test_a_room_that_is_too_far_stands_for_the_square_nearest_to_it():
    seat, checked = sit(None, None, None, None), 0
    while until(seat, "move").view.turn < 25:
        squares = [place for place in seat.targets if not isinstance(place, str)]
        towards = squares_towards(seat.view, seat.targets)
        far = set(STANDARD.rooms) - {seat.view.room, *seat.targets}
        assert set(towards) == (far if squares else set())
        for room, square in towards.items():
            steps = {square: seat.view.board.steps_from(square)[room] for square in squares}
            assert steps[square] == min(steps.values())
            checked += 1
        step(seat)
    assert checked > 40


def test_a_proof_cites_the_turns_of_the_log():
    seat = until(sit(None, "beginner", "beginner", seed=2), lambda s: s.view.turn > 15)
    log = unescape(
        re.sub("<.*?>", "", str(views.log_html(seat.view, "en", print)).replace("<p>", "\n"))
    )
    turns, quoted = dict(re.findall(r"Turn (\d+): (.*)", log)), 0
    for card in STANDARD.cards:
        proof = unescape(str(proof_by_turns(seat.view, card, "Beep", "en")))
        assert not re.search(r"\blines? \d", proof)
        for asked, turn in re.findall(r'title="([^"]*?\.)[^"]*"><[^<]*<b[^<]*>(\d+)', proof):
            assert asked in turns[turn]
            quoted += 1
    assert quoted > 3


def test_the_notepad_fills_in_held_and_shown_cards_and_keeps_own_marks_private():
    seat = until(sit(None, None, None), lambda s: s.stage == "asked" and s.shown)
    view, me = seat.view, seat.view.player
    cells = seat.cells
    assert cells[seat.shown, view.events[-1].player].mark == "has"
    assert all(cells[card, me].mark == "has" for card in view.hand)
    spot = next((card, ENVELOPE) for card in STANDARD.cards if (card, ENVELOPE) not in cells)
    seat.tap(spot)
    assert seat.cells[spot].mark == "lacks"
    resumed = seat.again()
    assert resumed.stage == "curtain"
    resumed.lift_curtain()
    assert resumed.cells == seat.cells
    until(resumed, lambda s: s.view.player not in (None, me))
    assert all(cell.given for cell in resumed.cells.values())


def test_each_level_of_help_adds_to_the_last_and_any_box_says_why():
    seat = until(sit(None, "beginner", "beginner", seed=2), lambda s: s.view.turn > 12)
    filled = []
    for level in HELP:
        seat.choose_help(level)
        filled.append(set(seat.cells))
    assert filled[0] < filled[1] < filled[2]
    seat.toggle_tool("why")
    for spot, cell in seat.cells.items():
        seat.tap(spot)
        assert f"cd-proof-{cell.mark or 'open'}" in str(
            proof_by_turns(seat.view, *seat.asked, "en")
        )


def test_the_coach_can_be_switched_off():
    seat = until(sit(None, "beginner"), "suggest")
    seat.session.settings.coach = False
    seat.refresh()
    seat.ask_coach()
    assert seat.tip is None
    assert "coach" not in pressable(seat)
    seat.session.settings.coach = True
    seat.refresh()
    seat.ask_coach()
    assert tuple(seat.picks.values()) == seat.tip.action.cards


def test_a_saved_game_with_bots_resumes_identically():
    bots = ("beginner", "notepad", "logician", "master")
    first = until(sit(*bots, seed=2), lambda s: s.view.turn > 9)
    second = Window(game=Game.load(first.session.save()))
    assert until(first, "over").session.save() == until(second, "over").session.save()


@pytest.mark.parametrize("name", ["", "  ", "🦊", "<b>", "$x$", "Fru Vit", '"', "{player}"])
def test_names_that_children_give_stay_text(name):
    seat = until(sit(None, "beginner", names=[name]), "asked")
    shown = name.strip() or "Fox"
    assert seat.view.player == shown
    assert f">{escape(shown)}</b>" in str(views.seats(seat.view, seat.players, {}, "en")["own"])
    assert f"{escape(shown)} suggests" in str(views.log_html(seat.view, "en", print))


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
    assert [player.pawn for player in lobby.players] == ["green", "blue", "red"]


@pytest.mark.slow
def test_thousands_of_random_presses_break_nothing_and_leak_nothing():
    chance, finished, stages = random.Random(8), 0, set()
    seat, earlier = sit(None, None), []
    for _ in range(3000):
        spot = (chance.choice(STANDARD.cards), chance.choice((*seat.view.players, ENVELOPE)))
        earlier = [*earlier[-4:], *filter(None, pressable(seat).values())]
        others = [seat.draw_curtain, seat.lift_curtain, seat.ask_coach]
        press, *args = chance.choice(
            [
                *((press,) for press in earlier),
                *[(step, seat)] * 8,
                *((seat.pick, card) for card in chance.choice(STANDARD.trios)),
                (seat.play, chance.choice([Roll(), End(), Move((7, 9)), Move("hall")])),
                (seat.tap, spot),
                (seat.choose_help, chance.choice(HELP)),
                (seat.toggle_tool, chance.choice(["why", "one_of"])),
                (chance.choice(others),),
            ]
        )
        if press is step and seat.stage == "accuse":
            press = Seat.accuse
            for card in chance.choice(STANDARD.trios):
                seat.pick(card)
        with suppress(IllegalAction):
            press(*args)
        view = seat.view
        stages.add(seat.stage)
        assert prompt(seat).say("sv")
        assert view.player in (None, *seat.players)
        if len(seat.players) > 1:
            assert view.player in (None, view.to_act, view.on_turn)
        assert view.player or not (view.hand or view.options("show") or seat.tip or seat.shown)
        assert seat.stage in ("watch", "curtain", "show", "move", "over") or pressable(seat)
        if seat.stage == "over":
            assert seat.again().session.game.reveal() == seat.session.game.reveal()
            finished += 1
            kinds = chance.choices([None, None, "beginner", "notepad"], k=chance.randint(2, 6))
            seat, earlier = sit(*kinds, seed=finished, auto_show=finished % 2 == 0), []
    assert finished >= 3
    assert stages >= {"start", "move", "suggest", "show", "asked", "accuse", "curtain", "over"}
