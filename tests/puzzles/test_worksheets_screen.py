import asyncio
import random

import ipywidgets
import pytest

from cluedose.puzzles.worksheets import ClassSet
from cluedose.screens import worksheets


@pytest.fixture
def screen(monkeypatch):
    """With the drawing skipped: each PDF is just the order that it was made for."""

    def make(work):
        yield from range(1, 4)
        work.sheets = work.key = repr(work.order).encode()

    monkeypatch.setattr(ClassSet, "make", make)
    screen = worksheets()
    screen.sent = []
    monkeypatch.setattr(screen, "_download", lambda *file: screen.sent.append(file))
    return screen


def buttons(widget):
    found = [widget] if isinstance(widget, ipywidgets.Button) else []
    return found + [
        button for child in getattr(widget, "children", ()) for button in buttons(child)
    ]


def press(screen, *labels):
    for label in labels:
        next(button for button in buttons(screen) if button.description == label).click()


def test_the_choices_reach_the_files_and_the_code_is_a_safe_name(screen):
    screen._code.value = "<b>Räv/.."
    press(screen, "Letter", "Svenska", "21 cards", "Make the worksheets")
    press(screen, "Download the sheets", "Download the key")
    names = [name for name, *_ in screen.sent]
    assert names == ["cluedose-b-räv-1.pdf", "cluedose-b-räv-1-facit.pdf"]
    assert b"lang='sv', paper='letter'" in screen.sent[0][1] and b"dagger" in screen.sent[0][1]


@pytest.mark.parametrize("typed", ["", "0", "-3", "2.5", "many", "201", "9" * 5000])
def test_a_bad_number_of_pupils_is_explained(screen, typed):
    screen._pupils.value = typed
    press(screen, "Make the worksheets")
    assert "from 1 to 200" in screen._notice.html
    press(screen, "Download the sheets")
    assert not screen.sent


def test_the_bar_moves_and_stop_stops(screen):
    async def make_and_stop():
        press(screen, "Make the worksheets", "Make the worksheets")
        while 'value="1"' not in screen._bar.html:
            await asyncio.sleep(0)
        press(screen, "Stop")
        await screen._task

    asyncio.run(asyncio.wait_for(make_and_stop(), 30))
    press(screen, "Download the sheets")
    assert not screen.sent and not screen._bar.html


def test_ten_thousand_random_actions_never_give_files_that_differ_from_the_form(screen):
    chance, controls, downloads = random.Random(6), buttons(screen), 0
    for _ in range(10_000):
        if chance.random() < 0.1:
            field = chance.choice([screen._code, screen._pupils])
            field.value = chance.choice(["", "7", "12", "30", "200", "🦄", "$x$", "x" * 200])
        else:
            chance.choice(controls).click()
        while screen.sent:
            downloads += 1
            order, chosen = screen.sent.pop()[1].decode(), screen._chosen
            typed = (
                f"{screen._code.value!r}, level={chosen['level']}, pupils={screen._pupils.value},"
            )
            assert typed in order and all(repr(chosen[key]) in order for key in ("theme", "paper"))
    assert downloads > 20
    assert buttons(screen) == controls
