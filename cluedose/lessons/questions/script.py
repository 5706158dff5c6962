"""From a teacher's text to questions.

The text is notes, with a question on each line that begins with "?". A question is asked of the
clues above it. A rule, such as three dashes, begins a new case.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from cluedose.engine.deduction.clashes import contradiction
from cluedose.engine.deduction.deduce import clash_in, deduce
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Notes
from cluedose.engine.notes.layout import split_heading, with_lists_gathered
from cluedose.engine.notes.reading import Reading, lines_of, read
from cluedose.engine.notes.text import DASH, at_line, unnumbered, without_comment
from cluedose.errors import CluedoseError, NotesError
from cluedose.lessons.questions import chances, formula_questions, logic, numbers, proving
from cluedose.lessons.questions.base import AboutNotes, Question, fact_in, numbered
from cluedose.words import LANGUAGES, say

_KINDS: dict[str, type[AboutNotes]] = {
    kind.kind: kind for kind in (*logic.KINDS, *numbers.KINDS, *chances.KINDS, *proving.KINDS)
}
_ABOUT_FORMULAS = {kind.kind: kind for kind in formula_questions.KINDS}
_WITHOUT_NOTES = ("luck", *_ABOUT_FORMULAS)
VERBS = (*_KINDS, "step", *_WITHOUT_NOTES)  # Steps take several lines.
MOST_QUESTIONS = 40
_RULE = re.compile(rf"\s*(?:[–—―]|[{DASH}_=*─]\s*[{DASH}_=*─])[{DASH}_=*─\s]*")
_WINS_OF_GAMES = re.compile(rf"\D*([0-9]{{1,9}})[^\d%:{DASH}]+([0-9]{{1,9}})\D*")


class _Asked(NamedTuple):
    line: int
    verb: str  # empty for a plain claim
    rest: str


@lru_cache(maxsize=64)
def questions_in(text: str) -> tuple[Question, ...]:
    """Return the questions in a text. They hold nothing of a pupil's, so a class shares them.

    Lines in doubt are let through, since a class may have been handed the text. A text that is
    new goes to `refuse_doubts` as well.
    """
    questions = []
    seen: Counter[str] = Counter()
    for case, (lines, asked) in enumerate(_cases(text)):
        needs_notes = any(ask.verb not in _WITHOUT_NOTES for ask in asked)
        notes = _read(lines) if needs_notes else None
        for together in _grouped(asked, notes):
            question = _question(together, notes)
            question.case = case
            asked_for = question.asked_for()
            question.repeats = seen[asked_for]
            seen[asked_for] += 1
            questions.append(question)
    if not questions:
        raise CluedoseError("exercise.script.no_question")
    return tuple(questions)


@lru_cache(maxsize=64)
def notes_in(text: str) -> Notes:
    """Return all the clues of the first case, numbered from 1."""
    lines, _ = next(_cases(text))
    return numbered(deduce("\n".join(lines)).notes)


@lru_cache(maxsize=64)
def refuse_doubts(text: str) -> None:
    """Raises NotesError for the first line that may mean something else than it is read as."""
    for lines, asked in _cases(text):
        if any(ask.verb not in _WITHOUT_NOTES for ask in asked):
            read("\n".join(lines))


def told_in(text: str, theme: str) -> str:
    """Return the text with a theme added to each case that names none, if it can be read so.

    If it cannot be read either way, the mistake that is raised is the one found further down.
    """
    typed, start = lines_of(text), 0
    told: list[str] = []
    for lines, _ in _cases(text):
        case = typed[start : len(lines)]
        if _has_players(lines) and not any(split_heading(line)[0] == "theme" for line in lines):
            case.append(f"theme: {theme}")
        try:
            _check_case("\n".join([""] * start + case))
        except CluedoseError as error:
            try:
                questions_in(text)
            except NotesError as other:
                raise (
                    other if other.line > getattr(error, "line", len(typed)) else error
                ) from None
            return text
        told += case
        start = len(lines)
    return "\n".join(told)


def _check_case(text: str) -> None:
    if any(asked for _, asked in _cases(text)):
        questions_in(text)


def _cases(text: str) -> Iterator[tuple[list[str], list[_Asked]]]:
    """Yield each case's notes and questions. Other lines are blank, so that errors count right."""
    lines: list[str] = []
    asked: list[_Asked] = []
    count = 0
    typed = lines_of(text)
    for number, line in enumerate(typed, 1):
        if _begins_a_case(line, lines, typed, number):
            yield lines, asked
            lines, asked = [""] * number, []
        elif (question := unnumbered(line).strip()).startswith(("?", "？")):
            if (count := count + 1) > MOST_QUESTIONS:
                raise NotesError(number, "exercise.script.too_many", most=MOST_QUESTIONS)
            asked.append(_asked(number, question[1:]))
            lines.append("")
        else:
            lines.append(line)
    yield lines, asked


def _begins_a_case(line: str, case: list[str], typed: list[str], number: int) -> bool:
    """Three dashes always begin a case. Any other rule does if both its sides have players."""
    if line.strip() == "---":
        return True
    if not _RULE.fullmatch(line):
        return False
    below = takewhile(lambda later: not _RULE.fullmatch(later), islice(typed, number, None))
    return _has_players(below) and _has_players(case)


def _has_players(lines: Iterable[str]) -> bool:
    whole = with_lists_gathered("\n".join(lines))
    return any(split_heading(line)[0] == "players" for line in whole)


def _asked(number: int, question: str) -> _Asked:
    """A question may end as a sentence does. A step and a formula are kept as they were written."""
    verbs = {say(lang, f"exercise.verb.{verb}"): verb for verb in VERBS for lang in LANGUAGES}
    words = " ".join(question.split())
    first, _, rest = words.partition(" ")
    verb = verbs.get(first.lower().rstrip(".:,!?*"), "")
    if verb != "step" and verb not in _ABOUT_FORMULAS:
        rest = without_comment(rest if verb else words).rstrip(".!?* ")
    return _Asked(number, verb, rest)


def _grouped(asked: list[_Asked], notes: Notes | None) -> Iterator[list[_Asked]]:
    """Yield the lines of each question. Steps make one proof until a clue comes between them."""

    def proof(ask: _Asked) -> object:
        clues = notes.lines if notes else ()
        return sum(clue.number < ask.line for clue in clues) if ask.verb == "step" else ask

    return (list(group) for _, group in groupby(asked, key=proof))


def _read(lines: list[str]) -> Notes:
    known = Knowledge(Reading("\n".join(lines)).notes)
    if clash := clash_in(known):
        raise contradiction(known.notes, clash)
    return known.notes


def _question(asks: list[_Asked], whole: Notes | None) -> Question:
    line, verb, rest = asks[-1]
    if verb in _ABOUT_FORMULAS:
        with at_line(line):
            return _ABOUT_FORMULAS[verb].from_words(rest)
    if verb == "luck" or whole is None:
        found = _WINS_OF_GAMES.fullmatch(rest)  # Neither "60% of 200" nor the score "7-13" fits.
        figures = [int(figure) for figure in found.groups()] if found else []
        if len(figures) != 2 or not figures[0] <= figures[1] > 0:
            raise NotesError(line, "exercise.script.wins_of_games")
        return chances.Luck(*figures)
    notes = numbered(whole.only(range(line)))
    if verb == "step":
        return logic.Slip(notes, [_step(ask, notes) for ask in asks])
    with at_line(line):
        return _KINDS.get(verb, logic.Claim).from_words(notes, rest)


def _step(ask: _Asked, notes: Notes) -> tuple[Fact, str]:
    claim, _, reason = ask.rest.partition(":")
    with at_line(ask.line):
        return fact_in(claim, notes), reason.strip()
