"""Turns as moments to watch, the strip that replays them, and the pointer of a first game."""

import json
import random
import shutil

import pytest

from cluedose import Accuse, Game, Passage, Suggest
from cluedose.engine.rules.cards import STANDARD
from cluedose.game.moments import moments_of, seconds_of
from cluedose.game.preferences import POINTED_AT
from cluedose.game.screen import GameScreen
from cluedose.game.settings import Settings
from cluedose.store.files import Store, home
from cluedose.widgets.surroundings import Surroundings
from tests.game.playing import Clock, step, table_of
from tests.game.test_screen import FOX_BEGINS, SAMPLES, opened, started
from tests.game.test_table_screen import any_action, having
from tests.user import html, labels, press, send, words

DEAL = {
    "Ada": ["plum", "dagger", "conservatory"],
    "Bo": ["green", "candlestick"],
    "Cy": ["red", "library"],
    "Di": ["rope", "kitchen"],
    "envelope": ["blue", "wrench", "billiard room"],
}


class TimedClock(Clock):
    def __init__(self):
        self.waits = []

    def __call__(self, seconds, action):
        self.waits.append(seconds)
        self.append(action)


def staged(bots=("Bo", "Cy", "Di"), **settings):
    """Ada is in the library, and it is her turn."""
    game = Game(list(DEAL)[:4], 1, short=True, deal=DEAL, places={"plum": "library"}, rolls=[])
    Settings(dict.fromkeys(bots, "notepad"), **settings).store(game)
    return GameScreen(Surroundings(Store(home()), later=TimedClock()), game=game)


def ask(screen, suspect="red", weapon="rope"):
    for action in (Passage(), Suggest(suspect, weapon, "kitchen")):
        screen.do(screen.seat.play, action)


def film(screen):
    return [(one["kind"], *one["roles"]) for one in table_of(screen).film["moments"]]


@pytest.mark.parametrize("seed", range(4))
def test_the_moments_come_once_each_and_end_as_the_game_stands(seed):
    game, chance = Game(["Ada", "Bo", "Cy", "Di"], seed), random.Random(seed)
    told, batches = 0, []
    while not game.over and game.view(None).turn < 30:
        view = game.view("Ada")
        batch = list(moments_of(view, game.first_places, told))
        last, told = batch[-1], len(view.events)
        assert (last.places, last.out, last.on_turn) == (dict(view.places), view.out, view.on_turn)
        batches += batch
        rash = chance.random() < 0.05 and game.view(game.to_act).options("accuse")
        game.play(chance.choice(rash) if rash else any_action(game, chance))
    assert batches == list(moments_of(view, game.first_places))
    watched = sum(moment.seconds for moment in batches if moment.kind != "picking")
    assert watched == pytest.approx(seconds_of(view.events))


def test_a_question_goes_from_seat_to_seat_and_stops_at_the_first_who_can_show():
    screen = staged()
    ask(screen)
    assert film(screen) == [
        ("suggested", "asks", "", "", ""),
        ("passed", "asks", "passes", "", ""),
        ("picking", "asks", "passes", "picks", "not_asked"),
    ]
    watching = sum(one["ms"] for one in table_of(screen).film["moments"]) / 1000
    assert screen.surroundings.later.waits[-1] >= watching
    screen.surroundings.later.run()
    assert film(screen) == [("showed", "asks", "passes", "shows", "not_asked")]
    (moment,) = table_of(screen).film["moments"]
    assert (moment["shown"], moment["spoken"]) == (0, "Cy shows Ada a card.")
    reloaded = table_of(opened()).film
    assert reloaded["moments"] == [moment | {"ms": 0}]


def test_a_skip_hurries_the_bots_and_a_replay_holds_them_up():
    screen = staged()
    clock = screen.surroundings.later
    ask(screen)
    send(table_of(screen), "skip")
    assert clock.waits[-1] < clock.waits[-2] - 2
    clock.run()
    press(screen, "End turn")
    position = screen.seat.session.position
    press(screen, css="cd-do-replay")
    assert [kind for kind, *_ in film(screen)] == [
        *("began", "sneaked", "suggested", "passed", "picking", "showed"),
        "began",  # the present
    ]
    assert table_of(screen).film["label"] == "Turn 1 again" and clock.waits[-1] > 5
    clock.pop(0)()
    assert screen.seat.session.position == position  # The earlier timer no longer counts.


def test_a_wrong_accusation_leaves_the_envelopes_cards_face_down():
    screen = staged()
    screen.do(screen.seat.play, Accuse("red", "rope", "kitchen"))
    accusing, verdict, _ = table_of(screen).film["moments"]
    assert (accusing["out"], verdict["out"]) == ([], [0])
    assert accusing["middle"].count("cd-back") == 3
    assert not [card for card in DEAL["envelope"] if STANDARD.label(card) in accusing["middle"]]


def test_on_one_screen_the_card_turns_over_only_behind_the_curtain():
    screen = staged(bots=(), auto_show=True)
    ask(screen)
    screen.surroundings.later.run()
    assert "Colonel Red." not in json.dumps(table_of(screen).film)
    press(screen, "I am Ada")
    (moment,) = table_of(screen).film["moments"]
    assert moment["shown"] == 0 and moment["ms"] > 0
    press(screen, "Hide my cards")
    assert table_of(screen).film["moments"][0]["shown"] is None


def test_on_one_screen_the_cards_are_at_hand_after_an_unanswered_question():
    screen = staged(bots=())
    screen.do(screen.seat.play, Passage())
    for label in ("I am Ada: show my cards", "Mrs Blue", "Hide my cards", "Wrench"):
        press(screen, label)
    assert screen.seat.picked == ("blue", "wrench", "kitchen")
    game = Game(list(DEAL)[:4], 1, short=True, deal=DEAL, places={"plum": "conservatory"}, rolls=[])
    for action in (Passage(), Suggest(*DEAL["envelope"])):
        game.play(action)
    screen = GameScreen(Surroundings(Store(home())), game=game)
    for label in ("I am Ada: show my cards", "Coach", "Accuse…", "Mrs Blue", "Hide my cards"):
        press(screen, label)
    assert "cd-on" not in html(screen, "cd-over-board")  # An accusation is still a secret.
    press(screen, "I am Ada: show my cards")
    assert (screen.seat.stage, screen.seat.picks) == ("accuse", {"suspect": "blue"})


def test_after_a_summons_the_coachs_question_is_filled_in():
    game = Game(list(DEAL)[:4], 1, short=True, deal=DEAL, places={"plum": "conservatory"}, rolls=[])
    for action in (Passage(), Suggest("blue", "dagger", "billiard room")):
        game.play(action)
    game.play(game.view("Ada").options("end")[0])
    screen = GameScreen(Surroundings(Store(home())), game=game)
    for label in ("I am Bo: show my cards", "Coach", "Ask here"):
        press(screen, label)
    assert screen.seat.picked == screen.seat.tip.action.cards


def test_a_first_game_points_at_each_step_once_and_steers_nothing():
    screen, pointed = started(), []
    plain = Game(["Fox", "Beep", "Bolt"], FOX_BEGINS)
    assert screen.seat.view.hand == plain.view("Fox").hand
    while screen.seat.view.turn < 20:
        now = screen.visit.preferences.step
        assert bool(now) == ("cd-pointer" in html(screen))
        pointed += [now] if now else []
        if now in ("suspect", "weapon"):
            screen.do(screen.seat.pick, STANDARD.kinds[now][0])
        else:
            screen.do(step, screen.seat)
        screen.surroundings.later.run()
    assert sorted(pointed) == sorted(POINTED_AT)
    again = opened()
    assert "cd-pointer" not in html(again)
    for label in ("Menu", "Show me how to play"):
        press(again, label)
    assert "cd-pointer" in html(again)


@pytest.mark.parametrize("in_class", [False, True])
def test_sound_is_off_at_first_in_a_classroom_and_the_choice_is_kept(in_class):
    def page():
        surroundings = Surroundings(Store(home()), later=Clock(), has_teacher=in_class)
        return GameScreen(surroundings, seed=FOX_BEGINS)

    screen = page()
    assert having(screen, "call").sound is not in_class
    for label in ("Start the game", "Menu", "Sounds"):
        press(screen, label)
    assert having(page(), "call").sound is in_class


def test_the_sample_of_preferences_is_read_and_a_damaged_one_stops_no_game():
    path = home() / "settings/game.json"
    path.parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "game-preferences-v1.json", path)
    screen = started()
    assert table_of(screen).read_aloud and "Tap the die!" not in words(screen)
    path.write_text("{")
    assert "Roll the die" in labels(opened())
