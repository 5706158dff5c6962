"""What the lessons are made of, and what a teacher needs to make more.

Wherever a function takes `notes`, it is text: the notes format, in which a line that begins with
"?" asks a question about the clues above it.

Each call imports its own screen, so that a lesson loads no more than it shows.
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Notes
from cluedose.errors import CluedoseError
from cluedose.lessons.course import case_text, is_our_case
from cluedose.lessons.questions.base import Question
from cluedose.lessons.questions.practice_game import scenes_of
from cluedose.lessons.questions.propositions import Formula
from cluedose.lessons.questions.script import notes_in, questions_in, refuse_doubts, told_in
from cluedose.lessons.questions.worlds import World, every_deal
from cluedose.lessons.session import ExerciseSession
from cluedose.pictures.fixed import fingerprint, fixed_picture
from cluedose.pictures.markup import tag
from cluedose.stories import THEMES
from cluedose.words import Phrase, catalogue

if TYPE_CHECKING:
    from IPython.display import HTML, Markdown
    from matplotlib.axes import Axes

    from cluedose.lessons.exercise_screen import ExerciseScreen
    from cluedose.widgets.frame import Screen
    from cluedose.widgets.surroundings import Surroundings

__all__ = [
    "bars",
    "case",
    "check",
    "deals",
    "engine_code",
    "exercise",
    "explore",
    "grid",
    "knobs",
    "my_code",
    "picture",
    "practice",
    "propagation",
    "race",
    "search_tree",
    "statements",
    "suppose",
    "try_on",
]


def case(name: str, lang: str = "en") -> str:
    """The notes and questions of one of the course's own cases.

    >>> "? solve" in case("strawberry")
    True
    """
    with _errors_in(lang):
        return case_text(name, lang)


def exercise(notes: str, lang: str = "en") -> "Screen":
    """The questions in the notes, with checks, hints and solutions. Answers are remembered.

    exercise("players: Ada, Bo\\nBo has rope\\n? rope")
    """
    with _errors_in(lang):
        refuse_doubts(_in_own_story(_text(notes), lang))
        return stored_exercise(notes, lang)


def stored_exercise(notes: str, lang: str) -> "Screen":
    """An exercise that a class already has. It opens even if a line of it is in doubt."""
    return _ask(questions_in(_in_own_story(notes, lang)), notes, lang)


def _in_own_story(notes: str, lang: str) -> str:
    """Our own cases keep their story, since the lessons' text speaks of its cards."""
    theme = _surroundings().theme
    is_ours = theme in THEMES or is_our_case(notes, lang)
    return notes if is_ours else told_in(notes, theme)


def practice(part: str, lang: str = "en") -> "Screen":
    """An exercise on the rules, tried on the board in one part of a practice game.

    practice("walking")
    """
    with _errors_in(lang):
        return _ask(scenes_of(part), f"practice {part}", lang)


def check(name: str, work: object, notes: str = "", lang: str = "en") -> "ExerciseScreen":
    """Try a pupil's function or bot on one of the tasks, and say what is wrong with it.

    The result is true, as is its `passed`, only if the work is right:

    result = check("showing", Secretive)
    assert result, result
    """
    # These bring in the bots and the arena.
    from cluedose.lessons.questions.bot_tasks import is_borrowed
    from cluedose.lessons.questions.pupil_code import WorkOnScreen, code_of
    from cluedose.lessons.questions.task_list import task

    with _errors_in(lang):
        cell = sys._getframe(1).f_code.co_filename
        own = WorkOnScreen(work, lang, is_borrowed(work, name, cell))
        asked = task(name, own, notes_in(_text(notes)) if notes else None, lang)
        asked.written = code_of(work, cell)
        return _ask((asked,), f"check {name} {notes}", lang, is_saved=_is_own_work())


def try_on(
    function: Callable[..., Any],
    inputs: Iterable[Any] = (),
    hidden: Iterable[Any] = (),
    hints: Iterable[str] = (),
    lang: str = "en",
    key: str = "",
) -> "ExerciseScreen":
    """A teacher's own check: her model solution, and the inputs to try the pupils' functions on.

    try_on(area, [(2, 3), (0, 5)], hints=["Multiply."])

    `cluedose assign` takes her solution out, and puts a `key` in place of the rest. The `hidden`
    inputs are tried only by `cluedose mark --lesson`.
    """
    from cluedose.lessons.questions import own_tasks
    from cluedose.lessons.questions.pupil_code import WorkOnScreen, code_of

    with _errors_in(lang):
        work = WorkOnScreen(function, lang)
        if not key:
            calls = own_tasks.calls_for(function, inputs) + own_tasks.calls_for(function, hidden)
            preview = own_tasks.ModelPreview(work, calls, own_tasks.hints_in(hints))
            return _ask((preview,), f"model {work.name} {calls}", lang, is_saved=False)
        asked = own_tasks.OwnTask(work, own_tasks.read_key(key))
        asked.written = code_of(function, sys._getframe(1).f_code.co_filename)
        return _ask((asked,), f"try_on {key}", lang, is_saved=_is_own_work())


def explore(notes: str, lang: str = "en") -> "Screen":
    """Switch each clue on and off, and see the envelopes and the notepad follow.

    explore(case("shrinking"))
    """
    from cluedose.lessons.explorers import ClueScreen

    with _errors_in(lang):
        return ClueScreen(_surroundings(), notes_in(_text(notes)), lang)


def suppose(notes: str, lang: str = "en") -> "Screen":
    """Tap a box to suppose that the card is there, and see whether that ends in a clash.

    suppose(case("what if"))
    """
    from cluedose.lessons.explorers import SupposeScreen

    with _errors_in(lang):
        return SupposeScreen(_surroundings(), notes_in(_text(notes)), lang)


def propagation(notes: str, lang: str = "en") -> "Screen":
    """Fill in the notepad by unit propagation, a step at a time, with the clauses that did it.

    propagation(case("dominoes"))
    """
    from cluedose.lessons.solver_screens import PropagationScreen

    with _errors_in(lang):
        return PropagationScreen(_surroundings(), notes_in(_text(notes)), lang)


def search_tree(notes: str, lang: str = "en", solver: Callable[..., Any] | None = None) -> "Screen":
    """Tap a box to suppose that the card is there, and see the search that follows as a tree.

    With a `solver(clauses, facts)`, it is that function's search that is drawn.

    search_tree(case("what if"))
    """
    from cluedose.lessons.solver_screens import SearchScreen

    with _errors_in(lang):
        return SearchScreen(_surroundings(), notes_in(_text(notes)), lang, solver)


def grid(
    puzzle: str, fill: Callable[..., Any] | None = None, block: int = 0, lang: str = "en"
) -> "Screen":
    """A puzzle of digits and dots, filled in by a function. A tap hides a clue, and asks again.

    `fill` gets {(row, column): digit or None}, and returns what to write in the empty squares.

    grid("1 .\\n. 1", lambda squares: dict.fromkeys(squares, 2))
    """
    from cluedose.lessons.grid_screen import GridScreen

    with _errors_in(lang):
        return GridScreen(_surroundings(), _text(puzzle), fill, block, lang)


def race(
    solver: Callable[..., Any], make: Callable[..., Any], problems: Iterable[Any], lang: str = "en"
) -> "HTML":
    """Time a solver on the clauses that `make` gives for each problem, beside a real one.

    race(solve, lambda rooms: lodging(rooms + 1, rooms), range(2, 8))
    """
    from IPython.display import HTML

    from cluedose.lessons.solver_race import MOST_PROBLEMS, race_html

    with _errors_in(lang):
        pairs = problems.items() if isinstance(problems, Mapping) else ((p, p) for p in problems)
        labelled = {str(label): problem for label, problem in islice(pairs, MOST_PROBLEMS + 1)}
        if not 0 < len(labelled) <= MOST_PROBLEMS:
            raise CluedoseError("reasoner.race.problems", most=MOST_PROBLEMS)
        return HTML(str(race_html(solver, make, labelled, lang)))


def engine_code(name: str, lang: str = "en") -> "Markdown":
    """The engine's own source for an idea of the lessons, folded up until it is asked for.

    engine_code("entropy")
    """
    from IPython.display import Markdown

    from cluedose.lessons.shown_code import engine_markdown

    with _errors_in(lang):
        return Markdown(engine_markdown(name, lang))


def my_code(*tasks: str, lang: str = "en") -> "HTML":
    """The code that last passed each of these tasks on this computer, to copy.

    my_code("propagate", "solve")
    """
    from IPython.display import HTML

    from cluedose.lessons.shown_code import own_code_html

    with _errors_in(lang):
        return HTML(str(own_code_html(_surroundings().store, tasks, lang)))


def knobs(function: Callable[..., Any], lang: str = "en", **choices: Iterable[Any]) -> "Screen":
    """A row of buttons for each argument, and below them the chart or text that is returned.

    knobs(lambda dice: f"{6**dice} ways", dice=[1, 2, 3])
    """
    from cluedose.lessons.knob_screen import KnobScreen

    with _errors_in(lang):
        return KnobScreen(_surroundings(), function, choices, lang)


def bars(
    values: Mapping[Any, float | Fraction],
    title: str = "",
    lang: str = "en",
    ax: "Axes | None" = None,
) -> "Axes":
    """A bar for each value. A Fraction is written as a percentage.

    bars({"rope": Fraction(1, 3), "wrench": Fraction(2, 3)}, "Which weapon?")
    """
    from cluedose.pictures.bars import bars

    with _errors_in(lang):
        return bars(values, title, lang, ax)


def picture(notes: str, lang: str = "en") -> "HTML":
    """The table from the pupil's seat, with the answers to the last suggestion.

    picture(case("a pass table"))
    """
    from IPython.display import HTML

    with _errors_in(lang):
        return HTML(_picture_html(notes_in(_text(notes)), lang))


def deals(notes: str, lang: str = "en") -> list[World]:
    """Every deal that fits, each as {holder: set of cards}. Too long a list is refused.

    >>> worlds = deals(case("strawberry table"))
    >>> all(len(deal["envelope"]) == 3 for deal in worlds)
    True
    """
    with _errors_in(lang):
        return every_deal(Knowledge(notes_in(_text(notes))), lang)


def statements(notes: str, lang: str = "en") -> list[tuple[str, list[int]]]:
    """All that is known but hand sizes: which boxes have "none", "some" or exactly "one" ticked.

    >>> statements("players: Ada, Bo\\nBo lacks plum, blue")[:2]
    [('none', [2, 5]), ('one', [1, 2, 3])]
    """
    with _errors_in(lang):
        return [
            (said.kind, list(said.boxes)) for said in Formula(notes_in(_text(notes))).statements
        ]


def _ask(
    questions: tuple[Question, ...], source: str, lang: str, is_saved: bool = True
) -> "ExerciseScreen":
    from cluedose.lessons.answers_from_elsewhere import store_of_this_notebook
    from cluedose.lessons.exercise_screen import ExerciseScreen

    surroundings = _surroundings()
    if (store := store_of_this_notebook(surroundings.store)) is not surroundings.store:
        surroundings = replace(surroundings, store=store)
    session = ExerciseSession(
        questions, store if is_saved else None, source, surroundings.solutions_withheld
    )
    return ExerciseScreen(surroundings, session, lang)


def _is_own_work() -> bool:
    """nbgrader runs a whole class's code, and none of it is the work of this computer's user."""
    return "NBGRADER_EXECUTION" not in os.environ


def _text(notes: object) -> str:
    if not isinstance(notes, str):
        raise CluedoseError("exercise.not_text", kind=type(notes).__name__)
    return notes


def _surroundings() -> "Surroundings":
    from cluedose.widgets.surroundings import current_surroundings

    return current_surroundings()


def _picture_html(notes: Notes, lang: str) -> str:
    def draw() -> str:
        from cluedose.pictures.lettering import image_html
        from cluedose.pictures.seating import seating

        drawing = seating(notes, lang=lang)
        return str(tag("div", image_html(drawing, str(drawing.get_label())), "cd-lesson-picture"))

    return fixed_picture(f"seating-{fingerprint(notes.text())}-{lang}.html", draw)


@contextmanager
def _errors_in(lang: str) -> Iterator[None]:
    """A notebook prints an error as it is, so it must already be in the lesson's language."""
    catalogue(lang)
    try:
        yield
    except CluedoseError as error:
        error.phrase = Phrase("exercise.as_said", words=error.say(lang))
        raise
