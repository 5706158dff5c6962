"""The game's widgets and autosaves, without a browser."""

import asyncio
import itertools
import json
import random
from pathlib import Path

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

from cluedose import CluedoseError, Game
from cluedose.game import lobby
from cluedose.game.screen import GameScreen
from cluedose.storage import Shelf

SAMPLE = Path(__file__).parents[1] / "samples" / "game-with-marks-v1.json"


def parts(widget, visible=True):
    if not visible or (widget.layout.display != "none" and "cd-spare" not in widget._dom_classes):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from parts(child, visible)


def buttons(screen, visible=True):
    return [part for part in parts(screen, visible) if isinstance(part, ipywidgets.Button)]


def press(screen, label):
    next(button for button in buttons(screen) if button.description.startswith(label)).click()


def started(**options):
    screen = GameScreen(seed=1, **options)
    press(screen, "Start")
    screen.do(screen._move_bots, screen._sitting)
    return screen


def saves():
    return [slot.path.read_text() for slot in Shelf("games").slots()]


def test_the_defaults_start_a_game_in_one_click_and_it_resumes_by_itself():
    first = started()
    assert saves() == [first._sitting.save()]
    assert GameScreen()._sitting.view == first._sitting.view


def test_a_person_begins_the_very_first_game_and_anyone_the_next(monkeypatch, tmp_path):
    monkeypatch.setattr(lobby, "Game", seeded_in_turn())
    firsts, seconds = set(), set()
    for computer in range(8):
        monkeypatch.setenv("CLUEDOSE_HOME", str(tmp_path / str(computer)))
        screen = GameScreen()
        press(screen, "Start")
        firsts.add(screen._sitting.stage)
        press(screen, "Menu")
        press(screen, "Start")
        seconds.add(screen._sitting.stage)
    assert (firsts, seconds) == ({"start"}, {"start", "watch"})


def seeded_in_turn():
    seeds = itertools.count()
    return lambda names, _, **options: Game(names, next(seeds), **options)


def test_a_first_game_of_bots_alone_starts_too():
    screen = GameScreen()
    screen._lobby.seats[0].bot = "notepad"
    press(screen, "Start")
    assert screen._sitting.stage == "watch"


def test_a_new_game_never_destroys_an_unfinished_one():
    screen = started()
    (old,) = saves()
    press(screen, "Menu")
    press(screen, "Add a player")
    press(screen, "Start")
    assert len(screen._sitting.game.players) == 4
    assert old in saves()
    assert [game.finished for game in screen._saved.listing()] == [False, False]


@pytest.mark.parametrize("file", [b"", b"\x89PNG", b"{}", b"x" * 1_000_001], ids=len)
def test_a_bad_upload_says_why_and_keeps_the_game(file):
    screen = started()
    sitting, before = screen._sitting, saves()
    screen.do(screen._upload, file)
    assert "saved" in screen._notice.html
    assert (screen._sitting, saves()) == (sitting, before)


def test_a_damaged_autosave_is_reported_and_left_alone():
    started()
    (slot,) = Shelf("games").slots()
    damaged = slot.path.read_text()[:-40]
    slot.path.write_text(damaged)
    screen = GameScreen()
    assert "damaged" in screen._notice.html
    press(screen, "Start")
    assert slot.path.read_text() == damaged


def test_settings_that_are_not_ours_are_refused():
    game = Game(["Ada", "Bo"])
    game.extras["table"] = {"bots": {"Ada": "oracle"}}
    with pytest.raises(CluedoseError, match="damaged"):
        GameScreen()._upload(game.save().encode())


def test_a_version_1_save_opens_with_its_bots_and_marks():
    screen = GameScreen()
    screen._upload(SAMPLE.read_bytes())
    sitting = screen._sitting
    assert json.loads(SAMPLE.read_text())["version"] == 1
    assert sitting.settings.bots == {"Beep": "beginner", "Bolt": "logician"}
    assert sitting.pad.help == "certain"
    assert sitting.settings.marks == {"Åsa": {"hall": {"Beep": "maybe"}}}


def test_running_the_cell_again_stops_the_old_game_and_its_buttons():
    async def twice():
        old = GameScreen(seed=2, pauses=0)
        old._lobby.seats[0].bot = "beginner"
        press(old, "Start")
        for _ in range(10):
            await asyncio.sleep(0)
        stale, moved = buttons(old, visible=False), old._sitting.game.save()
        new = GameScreen(pauses=0)
        assert not new._sitting.game.over
        for button in stale:
            button.click()
        await new._task
        return old._sitting.game.save() == moved, new._sitting.game.over

    assert asyncio.run(twice()) == (True, True)
    assert len(saves()) == 1


def test_running_the_cell_again_leaks_no_widgets():
    started()
    GameScreen()
    count = len(_instances)
    GameScreen()
    assert len(_instances) == count


def test_printing_the_screen_or_the_game_reveals_no_card():
    screen = started()
    printed = f"{screen!r} {screen._sitting.game!r} {screen._sitting.view!r}".lower()
    assert not [card for card in screen._sitting.view.deck.cards if f"'{card}'" in printed]
    assert screen._repr_mimebundle_()["text/plain"].startswith("Cluedose is not running")


@pytest.mark.parametrize("lang", ["en", "sv"])
def test_any_button_may_be_pressed_at_any_time(lang):
    chance, screen, stages = random.Random(lang), GameScreen(lang, seed=2), set()
    for _ in range(500):
        screen._lobby.seats[0].bot = None  # removing seats could leave only bots
        chance.choice(buttons(screen, visible=chance.random() < 0.9)).click()
        if screen._playing:
            screen.do(screen._move_bots, screen._sitting)
            stages.add(screen._sitting.stage)
    assert stages >= {"start", "move", "accuse"}
