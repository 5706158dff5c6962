"""What the lessons are made of, and what a teacher needs to make more.

Wherever a function takes `notes`, it is text: the notes format, in which a line that begins with
"?" asks a question about the clues above it.
"""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

from IPython.display import HTML

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.errors import CluedoseError
from cluedose.lessons.exercise_screen import ExerciseScreen
from cluedose.lessons.explorers import ClueScreen, SupposeScreen
from cluedose.lessons.knob_screen import KnobScreen
from cluedose.lessons.questions.practice_game import scenes_of
from cluedose.lessons.questions.script import notes_in, questions_in
from cluedose.lessons.questions.tasks import task
from cluedose.lessons.questions.worlds import World, every_deal
from cluedose.pictures.bars import bars
from cluedose.pictures.lettering import image_html
from cluedose.pictures.page import tag
from cluedose.pictures.seating import seating
from cluedose.widgets.frame import Screen
from cluedose.widgets.surroundings import surroundings
from cluedose.words import Listing, Phrase, catalogue

__all__ = [
    "bars",
    "case",
    "check",
    "deals",
    "exercise",
    "explore",
    "knobs",
    "picture",
    "practice",
    "suppose",
]


def case(name: str, lang: str = "en") -> str:
    """The notes and questions of one of the course's own cases."""
    book = tomllib.loads((files(__name__) / "cases.toml").read_text(encoding="utf-8"))
    with _errors_in(lang):
        if name not in book["cases"]:
            raise CluedoseError("exercise.no_such", name=name, known=Listing(book["cases"], "or"))
    words = catalogue(lang).items()
    reasons = {key.removeprefix("cases."): text for key, text in words if key.startswith("cases.")}
    return str(book["cases"][name].format_map(book["parts"] | reasons))


def exercise(notes: str, lang: str = "en") -> Screen:
    """The questions in the notes, with checks, hints and solutions. Answers are remembered."""
    with _errors_in(lang):
        return ExerciseScreen(surroundings(), questions_in(notes), notes, lang)


def practice(part: str, lang: str = "en") -> Screen:
    """An exercise on the rules, tried on the board in one part of a practice game."""
    with _errors_in(lang):
        return ExerciseScreen(surroundings(), scenes_of(part), f"practice {part}", lang)


def check(name: str, work: object, notes: str = "", lang: str = "en") -> Screen:
    """Try a pupil's function or bot on one of the tasks, and say what is wrong with it."""
    with _errors_in(lang):
        asked = task(name, work, notes_in(notes) if notes else None, lang)
        return ExerciseScreen(surroundings(), [asked], f"check {name} {notes}", lang)


def explore(notes: str, lang: str = "en") -> Screen:
    """Switch each clue on and off, and see the envelopes and the notepad follow."""
    with _errors_in(lang):
        return ClueScreen(surroundings(), notes_in(notes), lang)


def suppose(notes: str, lang: str = "en") -> Screen:
    """Tap a box to suppose that the card is there, and see whether that ends in a clash."""
    with _errors_in(lang):
        return SupposeScreen(surroundings(), notes_in(notes), lang)


def knobs(function: Callable[..., Any], lang: str = "en", **choices: Iterable[Any]) -> Screen:
    """A row of buttons for each argument, and below them the chart or text that is returned."""
    with _errors_in(lang):
        return KnobScreen(surroundings(), function, choices, lang)


def picture(notes: str, lang: str = "en") -> HTML:
    """The table from the pupil's seat, with the answers to the last suggestion."""
    with _errors_in(lang):
        drawing = seating(notes_in(notes), lang=lang)
    return HTML(tag("div", image_html(drawing, str(drawing.get_label())), "cd-lesson-picture"))


def deals(notes: str, lang: str = "en") -> list[World]:
    """Every deal that fits, each as {holder: set of cards}. Too long a list is refused."""
    with _errors_in(lang):
        return every_deal(Knowledge(notes_in(notes)))


@contextmanager
def _errors_in(lang: str) -> Iterator[None]:
    """A notebook prints an error as it is, so it must already be in the lesson's language."""
    catalogue(lang)
    try:
        yield
    except CluedoseError as error:
        error.phrase = Phrase("exercise.as_said", words=error.say(lang))
        raise
