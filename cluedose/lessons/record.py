"""The record of what a pupil has done with each question, and what it says of the pupil.

Tries are only ever added, and every result is computed from them. Two records are joined by
putting their entries together, so the same work taken in twice adds nothing.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from cluedose.lessons.questions.base import Answer, Question
from cluedose.store.formats import require

# A remark is neither right nor wrong, such as a proof with a clue to spare. "told" is a hint that
# gave the answer away, and "restart" is a press on "Start over". A step is a good move in a proof.
TryVerdict = Literal["right", "wrong", "remark", "step", "hint", "told", "solution", "restart"]
# Right at once, right at once after hints, right after misses, solution seen, at work, untouched.
State = Literal["right", "hinted", "missed", "solution", "working", "untouched"]
SOLVED: tuple[State, ...] = ("right", "hinted", "missed")
VERDICTS: dict[bool | None, TryVerdict] = {True: "right", False: "wrong", None: "remark"}
ANSWERED = tuple(VERDICTS.values())
ID = re.compile("[0-9a-f]{20}")
FIRST_KEPT, LAST_KEPT = 40, 20  # tries for each question, so that drumming fills no disk
_GAVE_THE_ANSWER = ("told", "solution")
_TOO_SOON = 4  # seconds: no time to read why the answer before was wrong
_LONG_SILENCE, _GONE = 180, 1800  # seconds


class Tried(NamedTuple):
    question: str  # its id
    answer: Answer | None  # None if this was no answer, or if version 1 did not keep it
    verdict: TryVerdict
    time: float  # seconds since 1970, or 0 if version 1 did not keep it


class SavedMark(NamedTuple):
    """A box of the notepad, filed under the question that was on show. The latest one holds."""

    question: str
    card: str
    holder: str
    has: bool | None  # None if it was rubbed out
    time: float


class QuestionVisit(NamedTuple):
    """When the pupil last turned to a question. An exercise opens at its latest."""

    question: str
    time: float


RecordEntry = Tried | SavedMark | QuestionVisit
_RecordEntry = TypeVar("_RecordEntry", Tried, SavedMark, QuestionVisit)


@dataclass
class AnswerRecord:
    tries: list[Tried] = field(default_factory=list)  # the oldest first
    marks: list[SavedMark] = field(default_factory=list)
    visits: list[QuestionVisit] = field(default_factory=list)

    def __post_init__(self) -> None:
        require(all(is_whole(entry) for entry in self.entries()))

    def entries(self) -> list[RecordEntry]:
        return [*self.tries, *self.marks, *self.visits]

    def question_ids(self) -> set[str]:
        return {entry.question for entry in self.entries()}

    def about(self, ids: Container[str]) -> "AnswerRecord":
        """Return the part of the record that is about these questions."""
        return record_of(entry for entry in self.entries() if entry.question in ids)

    def tries_at(self, question: Question) -> list[Tried]:
        return [tried for tried in self.tries if tried.question == question.id]


class Attempt(NamedTuple):
    """How a question stands on the pupil's screen, since the last "Start over"."""

    answer: Answer | None = None  # the latest
    solved: bool = False  # by the pupil, before the answer was given away
    shown: bool = False  # The answer has been given away.
    starred: bool = False  # The very first answer was right. Starting over earns no star.


def record_of(entries: Iterable[RecordEntry]) -> AnswerRecord:
    """Return a record with each of these entries once, in the order of time."""
    tries: dict[str, list[Tried]] = defaultdict(list)
    marks: dict[tuple[str, str, str], SavedMark] = {}
    visits: dict[str, QuestionVisit] = {}
    for entry in sorted(dict.fromkeys(entries), key=lambda entry: entry.time):
        if isinstance(entry, Tried):
            tries[entry.question].append(entry)
        elif isinstance(entry, SavedMark):
            marks[entry.question, entry.card, entry.holder] = entry
        else:
            visits[entry.question] = entry
    kept = [tried for own in tries.values() for tried in _within_limit(own)]
    return AnswerRecord(_in_order(kept), _in_order(marks.values()), _in_order(visits.values()))


def joined(*records: AnswerRecord) -> AnswerRecord:
    return record_of(entry for record in records for entry in record.entries())


def _in_order(entries: Iterable[_RecordEntry]) -> list[_RecordEntry]:
    return sorted(entries, key=lambda entry: (entry.time, entry.question))


def _within_limit(tries: list[Tried]) -> list[Tried]:
    """Keep a question's first and last tries, and any between them that a result rests on."""
    verdicts = [tried.verdict for tried in tries]
    kept = {*range(FIRST_KEPT), *range(len(tries) - LAST_KEPT, len(tries))}
    last_restart = max((n for n, verdict in enumerate(verdicts) if verdict == "restart"), default=0)
    for start in (0, last_restart):
        kept |= {verdicts.index(verdict, start) for verdict in set(verdicts[start:])}
    return [tried for number, tried in enumerate(tries) if number in kept]


def is_whole(entry: RecordEntry) -> bool:
    """The id becomes a file's name, and the time a date."""
    return bool(ID.fullmatch(entry.question)) and 0 <= entry.time < 2**32


def fits(entry: RecordEntry, question: Question) -> bool:
    """Return whether the question's screen could have made this entry."""
    if isinstance(entry, Tried):
        return entry.answer is None or question.accepts(entry.answer)
    if isinstance(entry, SavedMark):
        notes = question.notes
        return bool(notes and entry.card in notes.deck.cards and entry.holder in notes.holders)
    return True


def question_state(tries: Iterable[Tried]) -> State:
    """Return how one question went the first time. Starting over does not change it."""
    before = set()
    for tried in tries:
        if tried.verdict in _GAVE_THE_ANSWER:
            return "solution"
        if tried.verdict == "right":
            if "wrong" in before:
                return "missed"
            return "hinted" if "hint" in before else "right"
        before.add(tried.verdict)
    return "working" if before else "untouched"


def attempt_at(tries: Sequence[Tried]) -> Attempt:
    """Return how one question stands after these tries."""
    latest = since_restart(tries)
    answers = [tried.answer for tried in latest if tried.verdict in (*ANSWERED, "step")]
    solved = question_state(latest) in SOLVED
    return Attempt(
        answer=answers[-1] if answers else None,
        solved=solved,
        shown=any(tried.verdict in _GAVE_THE_ANSWER for tried in latest),
        starred=solved and question_state(tries) in ("right", "hinted"),
    )


def since_restart(tries: Sequence[Tried]) -> list[Tried]:
    latest: list[Tried] = []
    for tried in tries:
        latest = [] if tried.verdict == "restart" else [*latest, tried]
    return latest


def in_earnest(tries: Iterable[Tried]) -> list[Tried]:
    """Leave out the tries made with the answer known, to see what the other buttons say."""
    kept, known = [], set[str]()
    for tried in tries:
        if tried.verdict == "restart":
            known.discard(tried.question)
        if tried.question not in known:
            kept.append(tried)
        if tried.verdict in ("right", *_GAVE_THE_ANSWER):
            known.add(tried.question)
    return kept


def only_tapping(exercises: Iterable[Sequence[Tried]]) -> bool:
    """Return whether three of the last ten answers came too soon after a miss."""
    timed = []
    for tries in exercises:
        missed_at: dict[str, float] = {}
        for tried in in_earnest(tries):
            before = missed_at.pop(tried.question, 0)
            if tried.verdict in ANSWERED:
                timed.append((tried.time, bool(before) and tried.time - before < _TOO_SOON))
            if tried.verdict == "wrong":
                missed_at[tried.question] = tried.time
    return sum(hasty for _, hasty in sorted(timed)[-10:]) >= 3


def seems_stuck(exercises: Iterable[Sequence[Tried]], now: float) -> bool:
    """Return whether the latest question was missed three times, or missed and then left."""
    tries = _in_order(tried for own in exercises for tried in in_earnest(own))
    if not tries or tries[-1].verdict in ("right", *_GAVE_THE_ANSWER):
        return False
    last = tries[-1]
    latest = since_restart([tried for tried in tries if tried.question == last.question])
    misses = 0
    for tried in latest:
        misses = 0 if tried.verdict == "step" else misses + (tried.verdict in ANSWERED)
    silence = now - last.time
    return silence < _GONE and (misses >= 3 or (misses > 0 and silence > _LONG_SILENCE))
