"""One pupil's way through one exercise: the session behind its screen."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from hashlib import sha256

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.marks import Cell, Flag, Marks, Spot, mark_of
from cluedose.engine.notes.entries import Hand
from cluedose.errors import CluedoseError
from cluedose.lessons import earlier
from cluedose.lessons.answers_file import (
    ANSWERS,
    Attempt,
    SavedAnswers,
    SavedMark,
    answers_in,
    brought,
    rescued_answers,
)
from cluedose.lessons.questions.base import Answer, Question, Reply
from cluedose.lessons.tries import VERDICTS, Tried, TryVerdict, with_try
from cluedose.store.files import Autosave, NotSaved, Store
from cluedose.store.formats import Unreadable
from cluedose.words import Phrase

_NEWER, _DAMAGED = Phrase("exercise.save.newer"), Phrase("exercise.save.damaged")


def file_name(source: str) -> str:
    return sha256(source.encode("utf-8", "replace")).hexdigest()[:20]


@dataclass
class _Page:
    """What is on show for the question at hand."""

    picked: list[str] = field(default_factory=list)
    reply: Reply | None = None
    is_solution: bool = False
    hints: list[Phrase] = field(default_factory=list)
    stage: int = 0


class ExerciseSession:
    """`source` is what the questions were made from. It names the file of saved answers."""

    def __init__(
        self,
        questions: Sequence[Question],
        store: Store,
        source: str,
        solutions_withheld: Callable[[], bool] = bool,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.solutions_withheld, self._clock = solutions_withheld, clock
        self.tries: list[Tried] = []  # starting over keeps these
        self._restarts = 0
        self.questions, self.name = questions, file_name(source)
        self.trouble: Phrase | None = None  # with the saved answers
        self.is_unsaved = False  # The disk refused the latest answers.
        self.code_verdict: Reply | None = None  # the solution does not take its place
        self._saved_at = 0
        self.start_over()
        self._autosave = Autosave(store.file("answers", self.name), self.dump, self._load)
        self._autosave.mark_saved()
        if self.question.form != "code" and (self._autosave.catch_up() or self._inherit(store)):
            self.go_to(self._saved_at)
            self._autosave.mark_saved()
        for file in brought(store, self.name):
            with suppress(CluedoseError):  # What cannot be taken in and saved goes on waiting.
                if self.take_in(file.read() or b"", self.name):
                    file.delete()

    def act(self, action: Callable[..., object], *args: object) -> None:
        """Do it and save, without losing what another window has saved meanwhile."""
        if self.trouble == _DAMAGED:
            self.trouble = None
        self._autosave.catch_up()
        action(*args)
        # Code is kept in its cell, and newer answers are not ours to write over.
        if self.question.form != "code" and self.trouble != _NEWER:
            self._save()

    def take_in(self, text: bytes, name: str) -> bool:
        """Add answers that were saved elsewhere under `name`, unless they cannot be read.

        The tries and marks of both stay, and a question stands as its latest try left it.
        """
        if self.trouble == _NEWER:
            return False
        try:
            other = answers_in(ANSWERS.parse(text), self.questions, rewritten=name != self.name)
        except Unreadable:
            return False
        attempts, marks, own = self.attempts, self._marks, self.tries
        self._take_up(other)
        tries = sorted(dict.fromkeys([*own, *self.tries]), key=lambda tried: tried.time)
        for number, latest in {tried.question: tried for tried in tries}.items():
            if latest in own:
                self.attempts[number] = attempts[number]
        for case, notepad in marks.items():
            self._marks[case].own |= notepad.own
        self.tries = reduce(with_try, tries, list[Tried]())
        self._restarts = max((tried.restarts for tried in tries), default=0)
        self.go_to(self._saved_at)
        self._save()
        return True

    def _save(self) -> None:
        try:
            self._autosave.save()
        except NotSaved:
            self.is_unsaved = True
            raise
        self.is_unsaved = False

    @property
    def question(self) -> Question:
        return self.questions[self.at]

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.at]

    @property
    def marks(self) -> Marks:
        return self._marks[self.question.case]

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
    def finished(self) -> bool:
        return all(attempt.solved or attempt.shown for attempt in self.attempts)

    @property
    def ready(self) -> bool:
        """Whether what is picked makes a whole answer to check."""
        picked, instead = tuple(self.page.picked), self.question.instead
        return self.question.accepts(picked) and not (instead and instead.key in picked)

    @property
    def begun(self) -> bool:
        marked = any(marks.own for marks in self._marks.values())
        return marked or any(attempt != Attempt() for attempt in self.attempts)

    def new_clues(self) -> range:
        """The numbers of the clues that the question before this one did not have."""
        earlier, notes = self.questions[self.at - 1], self.question.notes
        if not (self.at and notes and earlier.notes and earlier.case == self.question.case):
            return range(0)
        return range(len(earlier.notes.lines) + 1, len(notes.lines) + 1)

    def start_over(self) -> None:
        self._restarts = self.tries[-1].restarts + 1 if self.tries else 0
        self.attempts = [Attempt() for _ in self.questions]
        self._marks = self._blank_marks()
        self.go_to(0)

    def go_to(self, number: int) -> None:
        self.at, self.page = number, _Page()
        if self.question.notepad:  # the pupil's own column is filled in for them
            self.marks.given = _own_column(self.question)
        if self.question.form == "code":
            self.code_verdict = self._judge(())
        elif self.attempt.answer is not None:
            self._judge(self.attempt.answer)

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
        if self.ready:
            self.answer(tuple(self.page.picked))
        elif self.question.form in ("each", "some"):
            self.page.reply = Reply(None, [Phrase(f"exercise.pick_first.{self.question.form}")])

    def answer(self, answer: Answer) -> None:
        # Not half an answer, or a late tap that was meant for another question.
        if self.question.accepts(answer):
            self._record(answer, VERDICTS[self._judge(answer).right])

    def _record(self, answer: Answer | None, verdict: TryVerdict) -> None:
        tried = Tried(self.at, answer, verdict, round(self._clock(), 1), self._restarts)
        self.tries = with_try(self.tries, tried)

    def _judge(self, answer: Answer) -> Reply:
        reply = self.question.judge(answer)
        self.page.picked, self.page.reply, self.page.is_solution = list(answer), reply, False
        self.attempt.count(answer, VERDICTS[reply.right])
        if reply.right:
            self.page.hints, self.page.stage = [], 0
        return reply

    def hint(self) -> None:
        """The next stage. The last one marks the notepad, and the hints go on from there."""
        page, stages = self.page, self.question.hints(self.marks.facts())
        page.stage = min(page.stage + 1, len(stages))
        page.hints = [stage.words for stage in stages[: page.stage]]
        if self.question.form != "code":
            page.reply = None
        if marks := stages[page.stage - 1].marks:
            page.stage = 0
            self.marks.edit({(fact.card, fact.holder): mark_of(fact.has) for fact in marks})

    def give_up(self) -> None:
        if self.solutions_withheld():
            raise CluedoseError("common.withheld")
        self._record(None, "solution")
        self.page = _Page(list(self.question.solve()), self.question.solution(), is_solution=True)
        self.attempt.count(None, "solution")

    def mark(self, spot: Spot) -> None:
        if self.marks.tap(spot):
            self.page.stage = 0

    def cells(self) -> dict[Spot, Cell]:
        """The notepad. After a wrong answer, the marks that may have led to it are pointed out."""
        flags: dict[Spot, Flag] = {}
        if self.page.reply and self.page.reply.right is False and self.question.notes:
            known = Knowledge(self.question.notes)
            for spot, mark in self.marks.own.items():
                if (verdict := known.verdict(*spot)) != mark and spot not in self.marks.given:
                    flags[spot] = "unproved" if verdict == "open" else "wrong"
        return self.marks.cells(flags)

    def _blank_marks(self) -> dict[int, Marks]:
        """Questions about the same case share a notepad."""
        return {
            q.case: Marks(q.notes.deck.cards, q.notes.holders) if q.notes else Marks((), ())
            for q in self.questions
        }

    def dump(self) -> str:
        """The file of answers."""
        marks = []
        for case, notepad in self._marks.items():
            for (card, holder), mark in notepad.own.items():
                marks.append(SavedMark(case, card, holder, mark == "has"))
        saved = SavedAnswers(self.at, self.attempts, marks, self.tries, self._restarts)
        return ANSWERS.write(saved)

    def _inherit(self, store: Store) -> bool:
        """Take up the answers to what this exercise was before it was rewritten."""
        if self.name not in earlier.REWRITTEN:
            return False
        file = store.file("answers", earlier.REWRITTEN[self.name])
        return file.take_up_news(lambda text: self._load(text, rewritten=True))

    def _load(self, text: bytes, rewritten: bool = False) -> None:
        """Take up saved answers, or what can be rescued of them, and stay at this question."""
        self.trouble = None
        try:
            self._take_up(answers_in(ANSWERS.parse(text), self.questions, rewritten))
        except Unreadable as refusal:
            if refusal.reason == "newer":
                self.trouble = _NEWER
                return
            self.trouble = _DAMAGED
            self._autosave.file.mark_damaged()
            rescued = rescued_answers(text, self.questions)
            if len(rescued.tries) >= len(self.tries):  # An open screen may know more.
                self._take_up(rescued)

    def _take_up(self, saved: SavedAnswers) -> None:
        marks = self._blank_marks()
        for case, card, holder, has in saved.marks:
            marks[case].own[card, holder] = mark_of(has)
        marks[self.question.case].given = self.marks.given
        changed = saved.attempts[self.at] != self.attempt
        self.attempts, self._marks, self._saved_at = saved.attempts, marks, saved.at
        self.tries, self._restarts = saved.tries, saved.restarts
        if changed:
            self.go_to(self.at)


def _own_column(question: Question) -> dict[Spot, str]:
    notes = question.notes
    hands = [line.entry for line in notes.lines if isinstance(line.entry, Hand)] if notes else []
    if notes is None or notes.me is None or not hands:
        return {}
    return {(card, notes.me): mark_of(card in hands[0].cards) for card in notes.deck.cards}
