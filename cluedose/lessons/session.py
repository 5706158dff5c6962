"""One pupil's way through one exercise: the controller behind its screen."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Hand
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import Answer, Question, Reply
from cluedose.words import Phrase

FORMAT, VERSION = "cluedose-answers", 1
Spot = tuple[str, str]  # a card and a holder


class NewerAnswers(CluedoseError):
    """The answers were saved in a format that only a later Cluedose can read."""


@dataclass
class Attempt:
    answer: Answer | None = None  # the latest
    solved: bool = False  # by the pupil, before the solution was shown
    shown: bool = False  # the solution was asked for
    missed: bool = False  # a wrong answer came first

    @property
    def starred(self) -> bool:
        """Trying every answer solves a question too, but only thinking first earns the star."""
        return self.solved and not self.missed


@dataclass
class _Page:
    """What is on show for the question at hand."""

    picked: list[str] = field(default_factory=list)
    reply: Reply | None = None
    is_solution: bool = False
    hints: list[Phrase] = field(default_factory=list)
    stage: int = 0


class ExerciseSession:
    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions
        self.start_over()

    @property
    def question(self) -> Question:
        return self.questions[self.at]

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.at]

    @property
    def settled(self) -> bool:
        """Whether a right answer is on show."""
        return bool(self.page.reply and self.page.reply.right)

    @property
    def waiting(self) -> int | None:
        """The next question that is neither solved nor shown."""
        order = [*range(self.at + 1, len(self.attempts)), *range(self.at)]
        todo = (n for n in order if not (self.attempts[n].solved or self.attempts[n].shown))
        return next(todo, None)

    @property
    def ready(self) -> bool:
        """Whether what is picked makes a whole answer to check."""
        picked, instead = tuple(self.page.picked), self.question.instead
        return self.question.accepts(picked) and not (instead and instead.key in picked)

    @property
    def begun(self) -> bool:
        return bool(self._marks) or any(attempt != Attempt() for attempt in self.attempts)

    def new_clues(self) -> range:
        """The numbers of the clues that the question before this one did not have."""
        earlier, notes = self.questions[self.at - 1], self.question.notes
        if not (self.at and notes and earlier.notes and earlier.case == self.question.case):
            return range(0)
        return range(len(earlier.notes.lines) + 1, len(notes.lines) + 1)

    def start_over(self) -> None:
        self.attempts = [Attempt() for _ in self.questions]
        self._marks: dict[tuple[int, str, str], bool] = {}  # by case, card and holder
        self.go_to(0)

    def go_to(self, number: int) -> None:
        self.at, self.page = number, _Page()
        if self.question.form == "code":
            self.answer(())
        elif self.attempt.answer is not None:
            self.answer(self.attempt.answer)

    def go_on(self) -> None:
        if self.settled and self.waiting is not None:
            self.go_to(self.waiting)

    def pick(self, key: str) -> None:
        question, picked = self.question, self.page.picked
        row = next((row for row in question.rows if key in (option.key for option in row)), None)
        if question.form == "one" or row is None:
            self.answer((key,))
            return
        if question.form == "some":
            picked = [*set(picked) ^ {key}]
        else:
            picked = [*set(picked) - {option.key for option in row}, key]
        self.page.picked = [o.key for row in question.rows for o in row if o.key in picked]
        self.page.reply = None

    def check(self) -> None:
        self.answer(tuple(self.page.picked))

    def answer(self, answer: Answer) -> None:
        if not self.question.accepts(answer):
            return  # half an answer, or a late tap that was meant for another question
        reply = self.question.judge(answer)
        self.page.picked, self.page.reply, self.page.is_solution = list(answer), reply, False
        self.attempt.answer = answer
        self.attempt.missed |= reply.right is False and not self.attempt.solved
        self.attempt.solved |= bool(reply.right) and not self.attempt.shown
        if reply.right:
            self.page.hints, self.page.stage = [], 0

    def hint(self) -> None:
        """The next stage. The last one marks the notepad, and the hints go on from there."""
        page, stages = self.page, self.question.hints(self.facts())
        page.stage = min(page.stage + 1, len(stages))
        page.hints = [stage.words for stage in stages[: page.stage]]
        if self.question.form != "code":
            page.reply = None
        if marks := stages[page.stage - 1].marks:
            page.stage = 0
            self._marks |= {(self.question.case, f.card, f.holder): f.has for f in marks}

    def give_up(self) -> None:
        self.page = _Page(list(self.question.solve()), self.question.solution(), is_solution=True)
        self.attempt.shown = True

    # The notepad

    def given(self) -> dict[Spot, bool]:
        """The pupil's own column, which is filled in for them."""
        notes = self.question.notes
        hands = (
            [line.entry for line in notes.lines if isinstance(line.entry, Hand)] if notes else []
        )
        if notes is None or notes.me is None or not hands:
            return {}
        return {(card, notes.me): card in hands[0].cards for card in notes.deck.cards}

    def marks(self) -> dict[Spot, bool]:
        case = self.question.case
        return {(card, who): has for (at, card, who), has in self._marks.items() if at == case}

    def crossed(self) -> dict[Spot, bool]:
        """A tick crosses out the rest of its row."""
        notes = self.question.notes
        ticks = [spot for spot, has in (self.marks() | self.given()).items() if has]
        holders = notes.holders if notes else ()
        return {(card, other): False for card, who in ticks for other in holders if other != who}

    def facts(self) -> list[Fact]:
        return [Fact(*s, has) for s, has in (self.crossed() | self.marks() | self.given()).items()]

    def mark(self, spot: Spot) -> None:
        """Empty, then a cross, then a tick, then empty again."""
        if not self._on_notepad(self.question, *spot) or spot in self.given():
            return
        key = (self.question.case, *spot)
        if self._marks.get(key):
            del self._marks[key]
        else:
            self._marks[key] = key in self._marks
        self.page.stage = 0

    @staticmethod
    def _on_notepad(question: Question, card: str, holder: str) -> bool:
        notes = question.notes
        return notes is not None and card in notes.deck.cards and holder in notes.holders

    # Saving

    def save(self) -> str:
        marks = [[*key, has] for key, has in self._marks.items()]
        attempts = [asdict(attempt) for attempt in self.attempts]
        saved = {"at": self.at, "attempts": attempts, "marks": marks}
        return json.dumps({"format": FORMAT, "version": VERSION, **saved})

    def load(self, text: bytes) -> None:
        """Take up saved answers, or raise and change nothing."""
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            saved = json.loads(text)
            if saved["format"] == FORMAT and saved["version"] > VERSION:
                raise NewerAnswers("exercise.save.newer")
            if saved["format"] == FORMAT and self._take_up(saved):
                return
        raise CluedoseError("exercise.save.damaged")

    def merge(self, text: bytes) -> None:
        """Add what another window has saved, and stay at this question."""
        other = ExerciseSession(self.questions)
        other.load(text)
        for number, theirs in enumerate(other.attempts):
            if theirs.solved > self.attempts[number].solved or self.attempts[number] == Attempt():
                self.attempts[number] = theirs
        self._marks = other._marks | self._marks

    def _take_up(self, saved: Any) -> bool:
        attempts = []
        for question, item in zip(self.questions, saved["attempts"], strict=True):
            answer = None if item["answer"] is None else tuple(map(str, item["answer"]))
            if answer is not None and not question.accepts(answer):
                return False
            flags = (bool(item[key]) for key in ("solved", "shown", "missed"))
            attempts.append(Attempt(answer, *flags))
        cases = {question.case: question for question in self.questions}
        marks = {(case, card, holder): bool(has) for case, card, holder, has in saved["marks"]}
        if not all(self._on_notepad(cases[case], *spot) for case, *spot in marks):
            return False
        if type(saved["at"]) is not int or not 0 <= saved["at"] < len(attempts):
            return False
        self.attempts, self._marks = attempts, marks
        self.go_to(saved["at"])
        return True
