"""Painting changes nothing: not the table, the game, a seat, a file, the notice or a timer."""

import random

import pytest

from cluedose import Game, bot
from cluedose.game.screen import GameScreen
from cluedose.store.files import home
from tests.engine.rules.games import played_out
from tests.game.playing import any_control
from tests.game.test_screen import opened, upload
from tests.game.test_table_screen import Room
from tests.user import click, html, press


def frozen(thing):
    """A copy that can be compared, down through all of the game's plain objects."""
    if isinstance(thing, Game):
        return len(thing._actions), frozen(thing.extras)
    if isinstance(thing, dict):
        return {key: frozen(value) for key, value in thing.items()}
    if isinstance(thing, list | set):
        return [frozen(item) for item in thing]
    ours = type(thing).__module__.startswith(("cluedose.game", "cluedose.engine.marks"))
    return frozen(vars(thing)) if ours and hasattr(thing, "__dict__") else thing


def state(screen):
    files = {path: path.stat().st_mtime_ns for path in home().rglob("*.json")}
    return frozen(screen.visit), files, len(screen.surroundings.later), html(screen, "cd-notice")


@pytest.fixture
def painted(monkeypatch):
    """What has been painted. A change in the state is logged as a fault, which fails the test."""
    paint, seen = GameScreen._paint, set()

    def checked(screen):
        before = state(screen)
        paint(screen)
        assert state(screen) == before
        seen.add(screen.seat.stage if screen.visit.part == "game" else screen.visit.part)

    monkeypatch.setattr(GameScreen, "_paint", checked)
    return seen


def press_about(screens, clock, times):
    chance = random.Random(1)
    for _ in range(times):
        click(
            any_control(chance.choice(screens), chance, {"cd-do-yes", "cd-do-lobby", "cd-do-table"})
        )
        clock.tick()


def test_on_one_screen(painted):
    screen = opened()
    press(screen, "Start the game")
    press_about([screen], screen.surroundings.later, 80)
    screen.do(screen.visit.open_lobby)
    upload(
        screen, played_out(Game(["Ada", "Bo"], 1, short=True), [bot("notepad")] * 2).save().encode()
    )
    press(screen, css="cd-do-review")
    press_about([screen], screen.surroundings.later, 10)
    assert painted >= {"lobby", "start", "move", "watch", "over", "review"}


def test_at_a_shared_table(painted):
    room = Room(("Ada", "Bo"), short=True)
    room.open(None)
    room.start()
    room.solve()
    room.press(room.screens["Bo"], css="cd-do-review")
    room.start()
    press_about(list(room.screens.values()), room.clock, 60)
    room.table.close("ada")
    room.clock.run()
    assert painted >= {"lobby", "start", "accuse", "watch", "over", "review", "closed"}


def test_the_check_would_notice_a_change():
    screen = opened()
    press(screen, "Start the game")
    before = state(screen)
    screen.seat.picks["room"] = "hall"
    assert state(screen) != before
