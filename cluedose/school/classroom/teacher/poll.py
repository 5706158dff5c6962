"""Asking the class: one question on the projector, the pupils' answers, and then why."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from cluedose.errors import CluedoseError
from cluedose.lessons.course import Exercise, exercise_named
from cluedose.lessons.questions.base import Answer, Question, Reply, Words, short_hash
from cluedose.lessons.questions.chances import ChanceQuestion
from cluedose.lessons.questions.formula_questions import TypedFormula
from cluedose.lessons.questions.numbers import Figure, read_count, read_share
from cluedose.lessons.results import answer_words
from cluedose.lessons.session import ExerciseSession
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.teacher.handouts import check_story, suits
from cluedose.store.formats import Format, Json
from cluedose.store.records import RecordFile
from cluedose.words import Phrase

_MOST_BARS = 6
_KEPT_FOR = timedelta(minutes=15)  # enough for a restart, but the next lesson begins without it


@dataclass
class PollRecord:
    sources: list[str] = field(default_factory=list)  # These three give the question.
    lesson: int = 0
    number: int = 0
    page: str = "ask-0.ipynb"
    stage: int = -1
    votes: dict[str, Answer] = field(default_factory=dict)
    asked_at: float = 0
    projected: bool = True


def _from_version_1(old: Json) -> Json:
    return {name: value for name, value in old.items() if name != "came_from"}


POLL = Format("cluedose-poll", PollRecord, "record", 2, {1: _from_version_1})


def is_question(path: str) -> bool:
    return path.rpartition("/")[2].startswith("ask-")


class AnswerBar(NamedTuple):
    words: Words
    pupils: int
    right: bool = False
    answer: Answer | None = None  # none for "other answers"


class Poll:
    """One question. Who answered what is told to nobody."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.stages = list(_unfolding(question.solution()))
        self.stage = -1  # pupils answer; at 0 the bars are shown, and then each of `stages`
        self.votes: dict[str, Answer] = {}  # by the pupil's id
        self.asked_at = time.time()
        self.projected = True  # or else the projector shows how to join
        self._verdicts: dict[Answer, bool | None] = {}

    @property
    def is_open(self) -> bool:
        return self.stage < 0

    @property
    def is_answered(self) -> bool:
        return self.stage == len(self.stages)

    def verdict(self, answer: Answer) -> bool | None:
        if answer not in self._verdicts:
            self._verdicts[answer] = self.question.judge(answer).right
        return self._verdicts[answer]

    def bars(self) -> list[AnswerBar]:
        """Each option where one is picked. Otherwise the commonest answers, and the rest as one."""
        question, votes = self.question, list(self.votes.values())
        if question.form == "one":
            options = [(option.key,) for option in question.rows[0]]
            return [self._bar(answer, votes.count(answer)) for answer in options]
        alike = {self._bar(answer, 0)[:3]: answer for answer in votes}
        counts = Counter(alike[self._bar(answer, 0)[:3]] for answer in votes)
        room = _MOST_BARS - (len(counts) > _MOST_BARS)
        bars = [self._bar(*pair) for pair in counts.most_common(room)]
        rest = len(votes) - sum(bar.pupils for bar in bars)
        return [*bars, AnswerBar(Phrase("ask.other_answers"), rest)] if rest else bars

    def _bar(self, answer: Answer, pupils: int) -> AnswerBar:
        return AnswerBar(
            plain_answer(self.question, answer), pupils, bool(self.verdict(answer)), answer
        )


class Asking:
    """A part of the class. `listeners` hear of the teacher's presses, and not of each answer."""

    def __init__(self, session: ClassSession) -> None:
        self.poll: Poll | None = None
        self.listeners: list[Callable[[], object]] = []
        # Each question has its own address, so that each gets a fresh page.
        self.page = "ask-0.ipynb"
        self.ended: Poll | None = None  # It can be opened again, until the next is asked.
        self._session = session
        self._file = session.store.file("settings", "poll")  # until the question is ended
        self._record = RecordFile(self._file, POLL, PollRecord())
        session.before_erasing.append(self.end)
        session.after_removing.append(self._forget)
        self._resume()

    @property
    def is_paused(self) -> bool:
        """Whether the pause lies over the question. Of the two, the later lies on top."""
        return self.poll is not None and self._session.steering.paused_at >= self.poll.asked_at

    def ask(self, exercise: Exercise, number: int = 0) -> None:
        session = self._session
        if (question := exercise.questions(session.lang)[number]).form == "proof":
            raise CluedoseError("proving.no_vote")
        poll = Poll(question)
        source = exercise.source(session.lang)
        check_story(session, [poll.question])
        with session.lock:
            self.poll, self.ended, self.page = poll, None, f"ask-{secrets.token_hex(4)}.ipynb"
            self._record.value = PollRecord([source], exercise.lesson, number)
        self._tell()

    def vote(self, poll: Poll, pupil: Pupil, answer: Answer) -> bool:
        """False if it comes too late. Until the bars are shown, a pupil may think again."""
        with self._session.lock:
            if in_time := poll is self.poll and poll.is_open and not pupil.store.closed:
                poll.votes = poll.votes | {pupil.id: answer}
                self._save()
        self._session.changed()
        return in_time

    def step(self, by: int) -> None:
        """Going back never opens the answering again."""
        with self._session.lock:
            if (poll := self.poll) and 0 <= poll.stage + by <= len(poll.stages):
                poll.stage += by
        self._tell()

    def project(self, projected: bool) -> None:
        if self.poll:
            self.poll.projected = projected
            self._tell()

    def end(self) -> None:
        if self.poll:
            self.poll, self.ended = None, self.poll
        self._tell()

    def open_again(self) -> None:
        if self.ended:
            self.poll, self.ended = self.ended, None
            self.poll.asked_at = time.time()
            self._tell()

    def _forget(self, pupil: Pupil) -> None:
        if poll := self.poll or self.ended:
            poll.votes = {who: vote for who, vote in poll.votes.items() if who != pupil.id}
            self._save()

    def follow_lock(self) -> None:
        """A question about the murder ends when the cake is locked."""
        if self.poll and not suits(self._session, [self.poll.question]):
            self.end()
        if self.ended and not suits(self._session, [self.ended.question]):
            self.ended = None

    def _save(self) -> None:
        with self._session.lock, suppress(CluedoseError):  # a full disk does not stop the lesson
            if poll := self.poll:
                shown = {"asked_at": poll.asked_at, "projected": poll.projected}
                self._record.save(page=self.page, stage=poll.stage, votes=poll.votes, **shown)
            elif self._record.trouble != "newer":
                self._file.delete()

    def _resume(self) -> None:
        """Go on after a restart. An old file is deleted, since votes are not to be kept."""
        saved, session = self._record.value, self._session
        if not (saved.sources or self._record.trouble):
            return
        is_recent = datetime.now() - self._file.changed < _KEPT_FOR
        if is_recent and not self._record.lost & {"sources", "lesson", "number"}:
            with suppress(CluedoseError, LookupError):
                source = saved.sources[0]
                exercise = exercise_named(short_hash(source)) or Exercise("", "", source)
                poll = Poll(exercise.questions(session.lang)[saved.number])
                poll.stage = min(saved.stage, len(poll.stages))
                for who, vote in saved.votes.items():
                    if _fits(poll.question, vote):
                        poll.votes[who] = vote
                poll.asked_at, poll.projected = saved.asked_at or poll.asked_at, saved.projected
                self.poll, self.page = poll, saved.page
        if not self.poll:
            self._save()

    def _tell(self) -> None:
        with self._session.changing():
            self._save()
        for listener in list(self.listeners):
            listener()


class VoteSession(ExerciseSession):
    """One pupil's answer. It is judged when the projector has told why, and is never saved."""

    def __init__(self, asking: Asking, poll: Poll, pupil: Pupil) -> None:
        self.poll, self._asking, self._pupil = poll, asking, pupil
        super().__init__([poll.question], None, "ask the class")
        self.page.picked = list(self.vote or ())

    @property
    def vote(self) -> Answer | None:
        return self.poll.votes.get(self._pupil.id)

    @property
    def is_open(self) -> bool:
        return self.poll.is_open and self._asking.poll is self.poll

    def answer(self, answer: Answer) -> None:
        question = self.question
        if not _fits(question, answer):
            return
        self.page.picked, self.page.reply = list(answer), None
        if question.is_typed and self.poll.verdict(answer) is None:
            self.page.reply = question.judge(answer)  # It is no number, or no whole answer.
        else:
            self._asking.vote(self.poll, self._pupil, answer)


def plain_answer(question: Question, answer: Answer) -> Words:
    """Of what was typed, only the number or the formula: the whole class will read it."""
    if isinstance(question, TypedFormula):
        return str(question.read(answer))
    if question.form != "number":
        return answer_words(question, answer)
    if isinstance(question, ChanceQuestion) and (share := read_share(answer[0])):
        return Figure(share[0], 0)
    return str(read_count(answer[0]))


def _fits(question: Question, answer: Answer) -> bool:
    offered = question.form != "one" or answer in [(o.key,) for o in question.rows[0]]
    return offered and question.accepts(answer)


def _unfolding(solution: Reply) -> Iterator[Reply]:
    """A step of the proof or a deal at a time, and last of all the answer."""
    steps = solution.proof
    for number, step in enumerate(steps):
        for inside in range(len(step.inside) + 1):
            yield Reply(None, proof=[*steps[:number], replace(step, inside=step.inside[:inside])])
    for number in range(1, len(solution.examples) + 1):
        yield Reply(None, examples=solution.examples[:number], proof=steps)
    yield solution
