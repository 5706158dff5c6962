"""Asking the class: one question on the projector, the pupils' answers, and then why."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cluedose.classroom.member import Member
from cluedose.classroom.session import ClassSession
from cluedose.classroom.teacher.handouts import check_story
from cluedose.lessons.questions.base import Answer, Question, Reply, Words
from cluedose.lessons.questions.chances import ChanceQuestion
from cluedose.lessons.questions.numbers import Figure, read_count, read_share
from cluedose.lessons.results import answer_words
from cluedose.lessons.session import ExerciseSession
from cluedose.words import Phrase

_MOST_BARS = 6


class AnswerBar(NamedTuple):
    words: Words
    pupils: int
    right: bool = False
    answer: Answer | None = None  # none for "other answers"


class Poll:
    """One question. It is held in memory only, and who answered what is told to nobody."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.stages = list(_unfolding(question.solution()))
        self.stage = -1  # pupils answer; at 0 the bars are shown, and then each of `stages`
        self.votes: dict[str, Answer] = {}  # by the member's id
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
        return bars + [AnswerBar(Phrase("ask.other_answers"), rest)] * bool(rest)

    def _bar(self, answer: Answer, pupils: int) -> AnswerBar:
        return AnswerBar(
            plain_answer(self.question, answer), pupils, bool(self.verdict(answer)), answer
        )


class Asking:
    """A part of the class. `listeners` hear of the teacher's presses, and not of each answer."""

    def __init__(self, session: ClassSession) -> None:
        self.poll: Poll | None = None
        self.listeners: list[Callable[[], object]] = []
        # Each question has its own address, so that sending pupils there brings a fresh page.
        self.page = "ask-0.ipynb"
        self._session, self._came_from = session, ""

    def ask(self, question: Question) -> None:
        session, poll = self._session, Poll(question)
        check_story(session, [question])
        with session.lock:
            if session.sent_to != self.page:
                self._came_from = session.sent_to
            self.poll, self.page = poll, f"ask-{secrets.token_hex(4)}.ipynb"
        self._tell()
        session.project("ask")
        session.send_to(self.page)

    def vote(self, poll: Poll, member: Member, answer: Answer) -> bool:
        """False if it comes too late. Until the bars are shown, a pupil may think again."""
        with self._session.lock:
            if in_time := poll is self.poll and poll.is_open:
                poll.votes = poll.votes | {member.id: answer}
        self._session.changed()
        return in_time

    def step(self, by: int) -> None:
        """Going back never opens the answering again."""
        with self._session.lock:
            if (poll := self.poll) and 0 <= poll.stage + by <= len(poll.stages):
                poll.stage += by
        self._session.project("ask")
        self._tell()

    def end(self) -> None:
        """Unless they have been sent on, the pupils go back to where they were sent before."""
        session, self.poll = self._session, None
        if session.projected == "ask":
            session.project("join")
        if session.sent_to == self.page:
            session.send_to(self._came_from or "start.ipynb")
        self._tell()

    def _tell(self) -> None:
        for listener in [*self.listeners, self._session.changed]:
            listener()


class VoteSession(ExerciseSession):
    """One pupil's answer. It is judged when the projector has told why, and is never saved."""

    def __init__(self, asking: Asking, poll: Poll, member: Member) -> None:
        self.poll, self._asking, self._member = poll, asking, member
        super().__init__([poll.question], member.store, "ask the class")
        self.page.picked = list(self.vote or ())

    @property
    def vote(self) -> Answer | None:
        return self.poll.votes.get(self._member.id)

    @property
    def is_open(self) -> bool:
        return self.poll.is_open and self._asking.poll is self.poll

    def act(self, action: Callable[..., object], *args: object) -> None:
        action(*args)

    def answer(self, answer: Answer) -> None:
        question = self.question
        offered = question.form != "one" or answer in [(o.key,) for o in question.rows[0]]
        if not (offered and question.accepts(answer)):
            return
        self.page.picked, self.page.reply = list(answer), None
        if question.form == "number" and self.poll.verdict(answer) is None:
            self.page.reply = question.judge(answer)  # it is no number
        else:
            self._asking.vote(self.poll, self._member, answer)


def plain_answer(question: Question, answer: Answer) -> Words:
    """Of what was typed, only the number: the whole class will read it."""
    if question.form != "number":
        return answer_words(question, answer)
    if isinstance(question, ChanceQuestion) and (share := read_share(answer[0])):
        return Figure(share[0], 0)
    return str(read_count(answer[0]))


def _unfolding(solution: Reply) -> Iterator[Reply]:
    """A step of the proof or a deal at a time, and last of all the answer."""
    steps = solution.proof
    for number, step in enumerate(steps):
        for inside in range(len(step.inside) + 1):
            yield Reply(None, proof=[*steps[:number], replace(step, inside=step.inside[:inside])])
    for number in range(1, len(solution.examples) + 1):
        yield Reply(None, examples=solution.examples[:number], proof=steps)
    yield solution
