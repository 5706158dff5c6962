"""The game's screen and its saves, without a browser."""

import json
import os
import random
import re
from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances

from cluedose import CluedoseError, Game, Rules, bot
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.saves import outline
from cluedose.game.lobby import NewPlayer
from cluedose.game.screen import GameScreen
from cluedose.store.files import Store, home
from cluedose.widgets.parts import Upload
from cluedose.widgets.surroundings import OpenScreens, Surroundings
from tests.engine.rules.games import played_out
from tests.game.playing import Clock, any_control, open_lobby, step, table_of, walk
from tests.user import click, controls, html, labels, press, send, widgets, words

SAMPLES = Path(__file__).parents[1] / "samples"
FOX_BEGINS = next(seed for seed in range(99) if Game(["Fox", "B", "C"], seed).to_act == "Fox")
TO_LOBBY = ("Menu", "New game, saved games and rules")
MURDER = r"(?i)murder|dead|dagger|revolver|weapon|manor-candlestick"


def opened(lang="en", theme="manor", screens=None, seed=FOX_BEGINS):
    surroundings = Surroundings(Store(home()), theme, Clock(), screens or OpenScreens())
    return GameScreen(surroundings, lang, seed=seed)


def started(**options):
    screen = opened(**options)
    press(screen, "Start the game")
    screen.surroundings.later.run()
    return screen


def saves():
    paths = home().glob("games/*")
    return {path.name: (path.read_text(), path.stat().st_mtime_ns) for path in paths}


def keep(game, age=0):
    file = Store(home()).new("games")
    file.write(game.save())
    os.utime(file.path, (2e9 / 2 - age,) * 2)


def upload(screen, data):
    (widget,) = (widget for widget in widgets(screen) if isinstance(widget, Upload))
    send(widget, {}, [data])


def test_the_defaults_start_a_game_in_one_click_and_it_resumes_by_itself():
    first = started()
    assert [text for text, _ in saves().values()] == [first.seat.session.save()]
    assert words(opened()) == words(first)


def test_the_highest_roll_begins_even_the_very_first_game(monkeypatch, tmp_path):
    firsts = set()
    for computer in range(12):
        monkeypatch.setenv("CLUEDOSE_HOME", str(tmp_path / str(computer)))
        screen = opened(seed=computer)
        press(screen, "Start the game")
        assert screen.seat.view.on_turn == Game(["Fox", "Beep", "Bolt"], computer).to_act
        firsts.add(screen.seat.view.on_turn)
    assert len(firsts) == 3


def test_painting_neither_saves_nor_moves_a_bot():
    screen = opened()
    screen.lobby.players[0].bot = "notepad"
    press(screen, "Start the game")
    before = saves()
    for _ in range(3):
        screen.do(lambda: None)
    assert (saves(), len(screen.surroundings.later)) == (before, 1)
    open_lobby(screen)
    screen.surroundings.later.run()
    assert saves() == before


def test_a_new_game_never_destroys_an_unfinished_one():
    screen = started()
    old = saves()
    for label in (*TO_LOBBY, "Add a player", "Start the game", *TO_LOBBY):
        press(screen, label)
    assert saves().items() > old.items()
    assert [label.split("Murder")[0] for label in labels(screen, "cd-do-resume")] == [
        "Go on from turn 1: Fox, Beep, Bolt and Chip",
        "Go on from turn 1: Fox, Beep and Bolt",
    ]


def test_the_other_language_opens_the_same_game_and_writes_nothing():
    english, before = started(), saves()
    swedish = opened("sv")
    assert saves() == before
    press(swedish, "Slå tärningen")
    press(english, "Roll the die")
    assert "did not count" in words(english) and "You rolled" in words(english)
    walk(english)
    assert len(saves()) == 1


def test_a_language_chosen_in_the_menu_is_kept():
    screen = started()
    for label in (*TO_LOBBY, "Svenska", "Tillbaka till spelet"):
        press(screen, label)
    assert "Slå tärningen" in labels(opened())


def test_looking_at_a_finished_game_changes_no_save():
    finished = played_out(Game(["Ada", "Bo"], 1), [bot("notepad")] * 2)
    finished.extras["table"] = {"bots": {"Bo": "notepad"}}
    keep(finished, age=100)
    screen, before = started(), saves()
    for label in (*TO_LOBBY, "Svenska"):
        press(screen, label)
    click(controls(screen, "cd-do-resume")[1])
    for box in controls(screen, "cd-box")[::9]:
        click(box)
    press(screen, css="cd-do-close")
    press(screen, css="cd-do-review")
    assert saves() == before
    assert "Roll the die" in labels(opened())


def test_an_accusation_asks_once_more_and_the_form_keeps_what_was_picked():
    screen = started()
    for label in ("Accuse…", "Study", "Professor Plum", "Rope", "Mrs Blue", "Accuse these…"):
        press(screen, label)
    press(screen, "Accuse these…")  # a double tap
    assert "Was it Mrs Blue, with the rope, in the study?" in words(screen, "cd-confirm")
    press(screen, "No, let me think")
    assert not screen.seat.view.out and screen.seat.picked == ("blue", "rope", "study")
    for label in ("Accuse these…", "Yes, accuse!"):
        press(screen, label)
    assert screen.seat.view.out == {"Fox"}


def test_the_house_rules_go_from_the_lobby_to_the_turn_and_the_next_game():
    screen = opened(seed=0)
    screen.lobby.players = [NewPlayer("red"), NewPlayer("blue")]
    for label in ("Two dice", "Accuse only in the room named", "Start the game"):
        press(screen, label)
    assert "Accuse…" not in labels(screen)
    press(screen, "Roll the dice")
    shown = re.findall(r'cube"><i data-pips="(\d)', table_of(screen).film["moments"][-1]["middle"])
    assert tuple(map(int, shown)) == screen.seat.view.dice and len(shown) == 2
    while screen.seat.stage != "asked":
        screen.do(step, screen.seat)
        screen.surroundings.later.run()
    press(screen, "Accuse…")
    rooms = [label for label in labels(screen, "cd-do-card") if label.lower() in STANDARD.rooms]
    assert rooms == [STANDARD.label(screen.seat.view.room)]
    assert opened().lobby.rules == Rules(two_dice=True, accuse_in_room=True)


def test_a_save_is_deleted_after_a_second_thought():
    screen = started()
    for label in (*TO_LOBBY, "Delete this game…", "No, keep it", "Delete this game…"):
        press(screen, label)
    assert len(saves()) == 1
    press(screen, "Yes, delete")
    assert not saves() and "Back to the game" not in labels(screen)


def test_every_save_is_listed_a_page_at_a_time_and_none_is_replayed_for_it(monkeypatch):
    for number in range(10):
        keep(Game([f"P{number}", "Bo"], theme=("manor", "cake")[number % 2]), age=number)
    screen = opened()
    monkeypatch.delattr(Game, "load")
    open_lobby(screen)
    listed = labels(screen, "cd-do-resume")
    while "Older" in labels(screen):
        press(screen, "Older")
        listed += labels(screen, "cd-do-resume")
    assert [re.search(r"P(\d)", label)[1] for label in listed] == list("0123456789")
    assert ["cake" in label for label in listed] == [False, True] * 5


@pytest.mark.parametrize("seed", range(6))
def test_the_outline_of_a_save_is_what_a_replay_gives(seed):
    game, chance = Game(["Ada", "Bo", "Cy"], seed), random.Random(seed)
    while not game.over:
        view = game.view(game.to_act)
        rash = seed % 2 and chance.random() < 0.05
        game.play(chance.choice(view.legal_actions) if rash else bot("logician").choose(view))
        assert outline(game.save()) == (game.players, "manor", game.view(None).turn, game.over)


def test_whoever_has_chosen_the_cake_meets_no_murder():
    keep(Game(["Ada", "Bo"]))
    screen = opened(theme="cake")
    assert "Ada and Bo" in words(screen)
    assert re.findall(MURDER, html(screen)) == []
    press(screen, "Start the game")
    resumed = opened()
    assert "Fork" in words(resumed) and re.findall(MURDER[:-18], words(resumed)) == []
    open_lobby(resumed)
    assert re.findall(MURDER, html(resumed)) == []


def test_the_way_to_the_cake_passes_no_corpse_and_no_dagger():
    assert re.findall("(?i)dead|dagger", html(opened())) == []


@pytest.mark.parametrize("file", [b"", b"\x89PNG", b"{}", b"x" * 1_000_001], ids=len)
def test_a_bad_upload_says_why_and_keeps_the_game(file):
    screen = started()
    seat, before = screen.seat, saves()
    open_lobby(screen)
    upload(screen, file)
    assert "saved" in words(screen, "cd-notice")
    assert (screen.seat, saves()) == (seat, before)


def test_a_damaged_autosave_is_reported_and_left_alone():
    path = started().seat.session.file.path
    damaged = path.read_text()[:-40]
    path.write_text(damaged)
    screen = opened()
    assert "damaged" in words(screen, "cd-notice") and "cannot be opened" in words(
        screen, "cd-saved"
    )
    press(screen, "Start the game")
    assert path.read_text() == damaged


def test_settings_that_are_not_ours_are_refused():
    game = Game(["Ada", "Bo"])
    game.extras["table"] = {"bots": {"Ada": "oracle"}}
    with pytest.raises(CluedoseError, match="damaged"):
        opened().table.begin(game, "en")


def test_a_version_1_save_opens_with_its_bots_and_marks():
    screen, sample = opened(), (SAMPLES / "game-with-marks-v1.json").read_bytes()
    upload(screen, sample)
    assert json.loads(sample)["version"] == 1
    assert screen.seat.session.settings.bots == {"Beep": "beginner", "Bolt": "logician"}
    assert screen.seat.help == "certain"
    assert screen.seat.marks.own == {("hall", "Beep"): "maybe"}


def test_running_the_cell_again_stops_the_old_game_and_its_buttons():
    old = opened(seed=2)
    old.lobby.players[0].bot = "beginner"
    press(old, "Start the game")
    old.surroundings.later.tick()
    stale, before = controls(old), saves()
    new = opened(screens=old.surroundings.screens)
    old.surroundings.later.run()
    for control in stale:
        control.widget._handle_custom_msg(control.message, [])
    assert saves() == before
    position = new.seat.session.position
    new.surroundings.later.tick()
    assert new.seat.session.position > position and len(saves()) == 1


def test_a_resumed_game_has_few_widgets_and_running_the_cell_again_leaks_none():
    screens = started().surroundings.screens
    assert len(widgets(opened(screens=screens))) < 25
    count = len(_instances)
    opened(screens=screens)
    assert len(_instances) == count


def test_printing_the_screen_or_the_game_reveals_no_card():
    screen = started()
    printed = f"{screen!r} {screen.seat.session.game!r} {screen.seat.view!r}".lower()
    assert not [card for card in STANDARD.cards if f"'{card}'" in printed]
    assert screen._repr_mimebundle_()["text/plain"].startswith("Cluedose is not running")


@pytest.mark.parametrize("lang", ["en", "sv"])
def test_any_button_may_be_pressed_at_any_time(lang):
    chance, screen, stages, earlier = random.Random(lang), opened(lang, seed=2), set(), []
    while len(earlier) < 300 or not stages >= {"start", "move", "accuse"}:
        assert len(earlier) < 3000, stages
        screen.lobby.players[0].bot = None  # removing players could leave only bots
        earlier.append(any_control(screen, chance))
        still_there = [control for control in earlier if control.widget.comm]
        click(earlier[-1] if chance.random() < 0.9 else chance.choice(still_there))
        screen.surroundings.later.tick()
        stages.add(screen.seat and screen.seat.stage)
