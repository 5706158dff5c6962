"""One pupil's way through one exercise: the session behind its screen."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.marks import Cell, Flag, Marks, Spot, mark_of
from cluedose.engine.notes.entries import Hand
from cluedose.errors import CluedoseError
from cluedose.lessons import answers_file
from cluedose.lessons.proof_draft import ProofDraft
from cluedose.lessons.questions.base import Answer, HintStage, Question, Reply, short_hash
from cluedose.lessons.questions.proof_moves import MoveKind, written
from cluedose.lessons.questions.proving import MOST_MOVES, Prove
from cluedose.lessons.record import (
    VERDICTS,
    AnswerRecord,
    Attempt,
    QuestionVisit,
    RecordEntry,
    SavedMark,
    Tried,
    TryVerdict,
    attempt_at,
    joined,
    record_of,
    since_restart,
)
from cluedose.store.files import NotSaved, Store
from cluedose.words import Phrase


@dataclass
class _Page:
    """What is on show for the question at hand."""

    picked: list[str] = field(default_factory=list)
    reply: Reply | None = None
    is_solution: bool = False
    hints: list[Phrase] = field(default_factory=list)
    coming_hints: list[HintStage] | None = None  # None until they are worked out
    gives_answer: bool = False
    draft: ProofDraft | None = None


class ExerciseSession:
    """`source` is the text that the questions were made from. Without a store, nothing is saved."""

    def __init__(
        self,
        questions: Sequence[Question],
        store: Store | None,
        source: str,
        solutions_withheld: Callable[[], bool] = bool,
        clock: Callable[[], float] = time.time,
        record: AnswerRecord | None = None,
    ) -> None:
        self.questions, self.name = questions, short_hash(source)
        self.solutions_withheld, self._clock = solutions_withheld, clock
        self.record = record or AnswerRecord()
        self._store = store
        self.trouble: Phrase | None = None  # with the saved answers
        self.is_unsaved = False  # The disk refused the latest answers.
        self.code_verdict: Reply | None = None  # The solution does not take its place.
        self.at: int = 0
        self._page: _Page = _Page()
        self._marks = {question.case: _blank_notepad(question) for question in questions}
        if self._store:
            answers_file.migrate(self._store, questions, source)
            old = answers_file.read_old(self._store, questions, source)
            saved = answers_file.read_questions(self._store, questions)
            self._take_up(old.record)
            self._take_up(saved.record)
            # The damage to an old file is told only until the pupil has gone on.
            has_gone_on = saved.record != old.record.about(self._ids)
            self._tell_of(saved.trouble or (None if has_gone_on else old.trouble))
        visits = self.record.visits
        self._show(self._ids.index(visits[-1].question) if visits else 0)
        if self.code_verdict:
            self._keep_code(self.code_verdict)

    def act(self, action: Callable[..., object], *args: object) -> None:
        """Do it and save, without losing what another window has saved meanwhile."""
        if self._store is None:
            action(*args)
            return
        attempt = self.attempt
        saved = answers_file.read_questions(self._store, self.questions)
        self._take_up(saved.record)
        if self.attempt != attempt:
            self._show(self.at)
        self._tell_of("newer" if saved.trouble == "newer" else None)
        action(*args)
        try:
            answers_file.add(self._store, self.record, self.questions)
        except NotSaved:
            self.is_unsaved = True
            raise
        self.is_unsaved = False

    @property
    def question(self) -> Question:
        return self.questions[self.at]

    @property
    def attempts(self) -> list[Attempt]:
        if self.code_verdict:
            return [Attempt(solved=bool(self.code_verdict.right))]
        return [attempt_at(self.record.tries_at(question)) for question in self.questions]

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.at]

    @property
    def page(self) -> _Page:
        """The teacher's withholding also closes a solution that is open."""
        if self._page.gives_answer and self.solutions_withheld():
            self._page = _Page(reply=self.code_verdict)
        return self._page

    @property
    def marks(self) -> Marks:
        return self._marks[self.question.case]

    @property
    def draft(self) -> ProofDraft | None:
        """The next move, if the question asks for a proof. What was picked stays after a miss."""
        question, page = self.question, self.page
        if not isinstance(question, Prove):
            return None
        proof, _ = question.progress(tuple(page.picked))
        if page.draft is None or page.draft.proof is not proof:
            page.draft = ProofDraft(proof, is_laying_out=bool(proof.deals))
        return page.draft

    @property
    def settled(self) -> bool:
        """Whether a right answer is on show."""
        return bool(self.page.reply and self.page.reply.right)

    @property
    def waiting(self) -> int | None:
        """The next question that is neither solved nor shown."""
        attempts = self.attempts
        order: list[int] = [*range(self.at + 1, len(attempts)), *range(self.at)]
        for number in order:
            if not (attempts[number].solved or attempts[number].shown):
                return number
        return None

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

    @property
    def next_hint_tells(self) -> bool:
        """Whether the next hint gives the answer away. The first one never does."""
        coming = self.page.coming_hints
        return bool(coming and coming[0].tells)

    def new_clues(self) -> Sequence[int]:
        """Return the numbers of the clues that the question before this one did not have."""
        earlier, notes = self.questions[self.at - 1], self.question.notes
        if not (self.at and notes and earlier.notes and earlier.case == self.question.case):
            return self.question.changed_clues
        return range(len(earlier.notes.lines) + 1, len(notes.lines) + 1)

    def start_over(self) -> None:
        """Blank the screen. The record keeps all that was done, and so the results stay."""
        for question in self.questions:
            if since_restart(self.record.tries_at(question)):
                self._add_try(question, None, "restart")
        now = self._time_after(self.record.marks)
        self._add(*(mark._replace(has=None, time=now) for mark in self.record.marks))
        self._fill_notepads()
        self.go_to(0)

    def go_to(self, number: int) -> None:
        if number != self.at:
            self._add(
                QuestionVisit(self.questions[number].id, self._time_after(self.record.visits))
            )
        self._show(number)

    def go_on(self) -> None:
        if self.settled and self.waiting is not None:
            self.go_to(self.waiting)

    def pick(self, key: str) -> None:
        question, picked = self.question, set(self.page.picked)
        row = next((row for row in question.rows if key in (option.key for option in row)), None)
        if question.form == "one" or row is None:
            self.answer((key,))
            return
        if question.form == "some":
            picked ^= {key}
        else:
            picked -= {option.key for option in row}
            picked.add(key)
        self.page.picked = [o.key for row in question.rows for o in row if o.key in picked]
        self.page.reply = None

    def check(self) -> None:
        if self.ready:
            self.answer(tuple(self.page.picked))
        elif self.question.form in ("each", "some"):
            self.page.reply = Reply(None, [Phrase(f"exercise.pick_first.{self.question.form}")])

    def answer(self, answer: Answer) -> None:
        # Half an answer is not judged, nor a late tap that was meant for another question.
        if self.question.accepts(answer):
            reply = self._judge(answer)
            self._add_try(self.question, answer, "step" if reply.is_step else VERDICTS[reply.right])

    def make_move(self, kind: MoveKind, has: bool = True) -> None:
        """Add the drafted move to the proof. `has` says whether its box gets a tick."""
        if isinstance(question := self.question, Prove) and (draft := self.draft):
            _, good = question.progress(tuple(self.page.picked))
            if len(good) >= MOST_MOVES:
                raise CluedoseError("proving.too_many_moves", most=MOST_MOVES)
            self.answer((*good, written(draft.move(kind, has), question.notes)))

    def hint(self) -> None:
        """Show the next hint. One that works out a step marks the notepad, and more follow."""
        page = self.page
        if self.next_hint_tells and self.solutions_withheld():
            raise CluedoseError("exercise.hint_withheld")
        if page.coming_hints is None:
            marks = self.draft.proof.proved if self.draft else self.marks.facts()
            page.hints, page.coming_hints = [], self.question.hints(marks)
        if self.question.form != "code":
            page.reply = None
        if not page.coming_hints:
            return
        stage = page.coming_hints.pop(0)
        page.hints.append(stage.words)
        self._add_try(self.question, None, "told" if stage.tells else "hint")
        if stage.tells:  # It marks nothing, since a mark could not be withheld afterwards.
            page.gives_answer = True
        elif stage.marks:
            page.coming_hints = None
            before = dict(self.marks.own)
            self.marks.edit({(fact.card, fact.holder): mark_of(fact.has) for fact in stage.marks})
            self._add_marks(before)

    def give_up(self) -> None:
        if self.solutions_withheld():
            raise CluedoseError("common.withheld")
        self._add_try(self.question, None, "solution")
        answer, solution = list(self.question.solve()), self.question.solution()
        self._page = _Page(answer, solution, is_solution=True, gives_answer=True)

    def mark(self, spot: Spot) -> None:
        before = dict(self.marks.own)
        if self.marks.tap(spot):
            self.page.coming_hints = None
            self._add_marks(before)

    def cells(self) -> dict[Spot, Cell]:
        """Return the notepad. After a wrong answer, the marks that may explain it are flagged."""
        flags: dict[Spot, Flag] = {}
        if self.page.reply and self.page.reply.right is False and self.question.notes:
            known = Knowledge(self.question.notes)
            for spot, mark in self.marks.own.items():
                verdict = known.verdict(*spot)
                if verdict != mark and spot not in self.marks.given:
                    flags[spot] = "unproved" if verdict == "open" else "wrong"
        return self.marks.cells(flags)

    def _show(self, number: int) -> None:
        self.at = number
        self._page = _Page()
        if self.question.notepad:
            self.marks.given = _own_column(self.question)
        if self.question.form == "code":
            self.code_verdict = self._judge(())
        elif self.attempt.answer is not None:
            self._judge(self.attempt.answer)

    def _keep_code(self, verdict: Reply) -> None:
        """Running a cell is a try, unless its code is unfinished or was the latest try too.

        A cell that is unfinished shows the latest code, which may be from another computer.
        """
        question = self.question
        tries = [tried for tried in self.record.tries_at(question) if tried.answer]
        if verdict.right is None:
            latest = tries[-1].answer[0] if tries and tries[-1].answer else ""
            if latest not in ("", question.written):
                words = [*verdict.words, Phrase("exercise.code.earlier")]
                self._page.reply = replace(verdict, words=words, code=latest)
            return
        answer, judged = (question.written,), VERDICTS[verdict.right]
        if not tries or (tries[-1].answer, tries[-1].verdict) != (answer, judged):
            with suppress(NotSaved):  # The screen offers a download.
                self.act(self._add_try, question, answer, judged)

    def _judge(self, answer: Answer) -> Reply:
        page, reply = self.page, self.question.judge(answer)
        page.picked, page.reply, page.is_solution = list(answer), reply, False
        if reply.right or reply.is_step:
            page.hints, page.coming_hints, page.gives_answer = [], None, False
        return reply

    @property
    def _ids(self) -> list[str]:
        return [question.id for question in self.questions]

    def _tell_of(self, trouble: str | None) -> None:
        self.trouble = Phrase(f"exercise.save.{trouble}") if trouble else None

    def _take_up(self, saved: AnswerRecord) -> None:
        self.record = joined(saved.about(self._ids), self.record)
        self._fill_notepads()

    def _fill_notepads(self) -> None:
        """Questions about the same case share a notepad."""
        cases = {question.id: question.case for question in self.questions}
        for question_id, card, holder, has, _ in self.record.marks:
            own = self._marks[cases[question_id]].own
            if has is None:
                own.pop((card, holder), None)
            else:
                own[card, holder] = mark_of(has)

    def _add(self, *entries: RecordEntry) -> None:
        self.record = record_of([*self.record.entries(), *entries])

    def _add_try(self, question: Question, answer: Answer | None, verdict: TryVerdict) -> None:
        tries = self.record.tries_at(question)
        is_double_tap = tries and (tries[-1].answer, tries[-1].verdict) == (answer, verdict)
        if verdict == "hint" or not is_double_tap:
            self._add(Tried(question.id, answer, verdict, self._time_after(tries)))

    def _add_marks(self, before: dict[Spot, str]) -> None:
        now, own = self._time_after(self.record.marks), self.marks.own
        changed = []
        for spot in sorted({*before, *own}):
            if before.get(spot) != own.get(spot):
                has = own[spot] == "has" if spot in own else None
                changed.append(SavedMark(self.question.id, *spot, has, now))
        self._add(*changed)

    def _time_after(self, entries: Iterable[RecordEntry]) -> float:
        """Return the time. A clock that is set back must not put a try before an earlier one."""
        latest = max((entry.time for entry in entries), default=0)
        return round(max(self._clock(), latest + 0.001), 3)


def _blank_notepad(question: Question) -> Marks:
    notes = question.notes
    return Marks(notes.deck.cards, notes.holders) if notes else Marks((), ())


def _own_column(question: Question) -> dict[Spot, str]:
    """The pupil's own column is filled in for them."""
    notes = question.notes
    hands = [line.entry for line in notes.lines if isinstance(line.entry, Hand)] if notes else []
    if notes is None or notes.me is None or not hands:
        return {}
    return {(card, notes.me): mark_of(card in hands[0].cards) for card in notes.deck.cards}
