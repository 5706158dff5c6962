"""What the kit promises every screen: text stays text, and a press does what its button said."""

import random
import re
from functools import partial

import pytest

from cluedose import lessons, screens
from cluedose.pictures.markup import Html, button, join, tag
from cluedose.store.files import home
from cluedose.widgets.frame import Screen
from cluedose.widgets.surroundings import current_surroundings
from cluedose.words import Phrase
from tests.user import click, controls, html, labels, press, send, words

NASTY = '<b onclick="x">&'


class Shelf(Screen):
    """A button for each thing, which asks before it throws that thing away."""

    def __init__(self, *things):
        super().__init__(current_surroundings(), "shelf", "en")
        self.things, self.list = list(things), self.panel()
        self._open(self.list)

    def _ask(self, thing):
        question = Phrase("teacher.pupil.asks.remove", name=thing)
        yes, no = Phrase("teacher.pupil.delete"), Phrase("teacher.pupil.cancel")
        self.confirm(question, yes, no, partial(self.things.remove, thing))

    def _paint(self):
        self.list.show(join(button(one, one, partial(self._ask, one)) for one in self.things))


def test_a_string_is_text_however_it_gets_into_html():
    ways = [
        tag("p", NASTY),
        tag("p", "", NASTY, title=NASTY),
        NASTY + Html(),
        Html() + NASTY,
        join([NASTY, NASTY], NASTY),
        button(NASTY, NASTY, print),
    ]
    assert [way for way in ways if "<b " in str(way) or '"x"' in str(way)] == []
    screen = Shelf(NASTY)
    assert labels(screen) == [NASTY]
    screen.list.show(NASTY)
    assert words(screen) == NASTY


def test_only_a_button_on_show_can_be_pressed():
    screen = Shelf("a", "b")
    first = controls(screen)[0]
    press(screen, "a")
    press(screen, "Remove for good")
    click(first)
    for message in ("c", None, {"a": 1}, ["b"]):
        send(screen.list, message)
    assert labels(screen) == ["b"]


def test_a_question_is_answered_once_and_a_late_yes_answers_no_other():
    screen = Shelf("a", "b")
    press(screen, "a")
    (late_yes,) = controls(screen, "cd-do-yes")
    press(screen, "Cancel")
    click(late_yes)
    press(screen, "b")
    click(late_yes)
    assert screen.things == ["a", "b"]
    press(screen, "Remove for good")
    assert (screen.things, labels(screen)) == (["a"], ["a"])


def state_of(thing, seen):
    """Everything that can be reached from a session, as plain data. Caches count for nothing."""
    if id(thing) in seen or callable(thing):
        return None
    if isinstance(thing, dict):
        return {repr(key): state_of(value, seen) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return [state_of(item, seen) for item in thing]
    if type(thing).__module__.startswith("cluedose") and hasattr(thing, "__dict__"):
        if ".engine." in type(thing).__module__ and "marks" not in type(thing).__module__:
            return None
        seen.add(id(thing))
        own = {key: value for key, value in vars(thing).items() if not hasattr(type(thing), key)}
        return state_of(own, seen)
    return repr(thing)


@pytest.mark.parametrize(
    "open_screen",
    [
        screens.puzzles,
        screens.notepad,
        screens.homework,
        lambda: lessons.exercise(lessons.case("one of three")),
    ],
)
def test_painting_changes_nothing_and_escapes_nothing_twice(open_screen):
    screen, chance = open_screen(), random.Random(1)
    paint = screen._paint

    def snapshot():
        files = {file: file.read_bytes() for file in home().rglob("*.*")}
        return state_of(screen.session, set()), files

    def checked_paint():
        before = snapshot()
        paint()
        changed.append(snapshot() != before)

    changed, screen._paint = [], checked_paint
    for _ in range(40):
        click(chance.choice(controls(screen)))
        assert not re.search(r"&lt;/|&amp;#", html(screen))
    assert changed == [False] * 40
