"""One pupil's training: the map of skills, the round at hand and its question."""

import time
from collections.abc import Callable
from dataclasses import replace

from cluedose.engine.rules.chance import Chance
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import Answer, Reply
from cluedose.lessons.record import AnswerRecord
from cluedose.lessons.results import answer_words
from cluedose.lessons.session import ExerciseSession
from cluedose.store.files import Autosave, Store
from cluedose.training import check_up, tutor
from cluedose.training.mastery import Mastery, is_finished, lesson_results, mastery_of
from cluedose.training.rounds import (
    CHECK_UPS,
    FOLDER,
    ROUND,
    RoundKind,
    SavedRound,
    TrainingRound,
    TrainingTask,
    saved_rounds,
)
from cluedose.words import Phrase


class OneAnswer(ExerciseSession):
    """Among three buttons a second try shows nothing, so a wrong answer is explained at once."""

    @property
    def settled(self) -> bool:
        return self.page.reply is not None

    def answer(self, answer: Answer) -> None:
        if not self.settled:
            super().answer(answer)

    def _judge(self, answer: Answer) -> Reply:
        reply, question = super()._judge(answer), self.question
        if not reply.right:
            solution = question.solution()
            words = [Phrase("training.answer_is", answer=answer_words(question, question.solve()))]
            if reply.examples:
                reply = replace(reply, words=[*words, *reply.words])
            else:
                reply = replace(solution, right=False, words=[*words, *solution.words])
            self.page.reply = reply
        return reply


class Unjudged(ExerciseSession):
    """In a check-up the pupil may change the answer, and is told nothing."""

    def _judge(self, answer: Answer) -> Reply:
        self.page.picked = list(answer)
        return Reply(answer == self.question.solve())


class TrainingSession:
    """`round` is None while the map is on show. Opening it writes nothing."""

    def __init__(
        self, store: Store, theme: str, chance: Chance, clock: Callable[[], float] = time.time
    ) -> None:
        self._store, self.theme, self._chance, self._clock = store, theme, chance, clock
        self.round: TrainingRound | None = None
        self.exercise: ExerciseSession | None = None  # the question at hand
        self.mastered_before: set[str] = set()  # when the round was opened
        self._autosave: Autosave | None = None
        self.read()

    def read(self) -> None:
        """Take up all that is saved, also what the teacher or another window has added."""
        self._saved, self.unreadable = saved_rounds(self._store)
        self._results = lesson_results(self._store)
        self._reckon()

    def unfinished(self) -> list[SavedRound]:
        """Return the rounds that wait on the map, with what the teacher has given first."""
        rounds = (saved for saved in reversed(self._saved) if not saved.round.is_over)
        waiting = [saved for saved in rounds if saved.round.kind not in CHECK_UPS]
        return sorted(waiting, key=lambda saved: saved.round.kind != "given")

    @property
    def task(self) -> TrainingTask:
        assert self.round is not None
        return self.round.tasks[self.round.at]

    @property
    def may_go_on(self) -> bool:
        return is_finished(self.task)

    def act(self, action: Callable[..., object], *args: object) -> None:
        """Do it and save. A press on a question that another window has left is not carried out."""
        if self._autosave and self._autosave.catch_up():
            self.read()
            raise CluedoseError("training.other_window")
        try:
            action(*args)
        finally:
            if self.exercise:
                self.task.tries = self.exercise.record.tries
            if self._autosave:
                self._autosave.save()

    def start(self, focus: str = "") -> None:
        """Go on with an unfinished round of the same sort, or else begin one."""
        self.read()
        for saved in self.unfinished():
            if saved.round.focus == focus and saved.round.kind != "missed":
                self.open(saved)
                return
        self.begin(TrainingRound("own", self._clock(), focus))

    def start_planned(self, tasks: list[TrainingTask]) -> None:
        """Begin a round on what was missed in a game, or open it as it was left."""
        for saved in self._saved:
            if [task.drill for task in saved.round.tasks] == [task.drill for task in tasks]:
                self.open(saved)
                return
        self.begin(TrainingRound("missed", self._clock(), tasks=tasks))

    def begin(self, one: TrainingRound) -> None:
        self.open(SavedRound(self._store.new(FOLDER), one))

    def open(self, saved: SavedRound) -> None:
        self._autosave = Autosave(saved.file, self._dump, self._load)
        self.round, self.exercise = saved.round, None
        self.mastered_before = {n for n, skill in self.mastery.skills.items() if skill.was_mastered}
        if saved not in self._saved:
            self._saved.append(saved)
        self._autosave.catch_up()  # Another window may have gone on since the map was drawn.
        if self.round.tasks:
            self._show_task()
        else:
            self._add_task()

    def check_up(self, when: RoundKind) -> TrainingRound | None:
        """Return the pupil's check-up of that time, finished or not."""
        rounds = [saved.round for saved in self._saved if saved.round.kind == when]
        return check_up.first_finished(rounds, when) or next(iter(rounds), None)

    def start_check_up(self, when: RoundKind) -> None:
        """Half of a class gets each form first, so that a harder form cannot pass for learning."""
        self.read()
        if begun := self.check_up(when):
            self.open(next(saved for saved in self._saved if saved.round is begun))
            return
        other = self.check_up("after" if when == "before" else "before")
        form = check_up.other_form(other.form) if other else self._chance.pick(check_up.FORMS)
        self.begin(TrainingRound(when, self._clock(), form=form, tasks=check_up.form_tasks(form)))

    def go_on(self) -> None:
        if self.round is None or self.round.is_over or not self.may_go_on:
            return
        self._reckon()
        if self.round.at + 1 < len(self.round.tasks):
            self.round.at += 1
            self._show_task()
        else:
            self._add_task()

    def go_back(self) -> None:
        if self.round and self.round.kind in CHECK_UPS and self.round.at and self.exercise:
            self.round.at -= 1
            self._show_task()

    def to_map(self) -> None:
        if self._autosave:
            self._autosave.save()
        self.round = self.exercise = self._autosave = None
        self.read()

    def change_story(self, theme: str) -> None:
        self.theme = theme
        if self.exercise:
            self._show_task()

    def _reckon(self) -> None:
        others = [saved.round for saved in self._saved if not self._is_open(saved)]
        rounds = [*others, self.round] if self.round else others
        self.mastery: Mastery = mastery_of(rounds, self._results)

    def _is_open(self, saved: SavedRound) -> bool:
        return self._autosave is not None and saved.file.name == self._autosave.file.name

    def _add_task(self) -> None:
        one, wanted = self.round, None
        assert one is not None
        if one.kind in ("own", "given"):
            wanted = tutor.choose(self.mastery, one, self._chance, self._clock())
        if wanted:
            one.tasks.append(tutor.make(wanted, one, self._chance))
            one.at = len(one.tasks) - 1
        one.is_over = wanted is None
        self._show_task()

    def _show_task(self) -> None:
        assert self.round is not None
        if self.round.is_over:
            self.exercise = None
            return
        task = self.task
        question = task.question(self.theme)
        if task.help == "twin" and self.round.at:
            question.changed_clues = _changed(self.round.tasks[self.round.at - 1], task)
        kind = OneAnswer if self.round.kind not in CHECK_UPS else Unjudged
        own = [tried for tried in task.tries if tried.question == question.id]
        self.exercise = (ExerciseSession if task.is_proof else kind)(
            [question], None, question.id, clock=self._clock, record=AnswerRecord(own)
        )
        has_seen = any(tried.verdict == "solution" for tried in own)
        if task.help == "example" or has_seen:
            self.exercise.give_up()
        task.tries = self.exercise.record.tries

    def _dump(self) -> str:
        assert self.round is not None
        return ROUND.write(self.round)

    def _load(self, data: bytes) -> None:
        self.round = ROUND.read(data)
        self._show_task()


def _changed(before: TrainingTask, twin: TrainingTask) -> list[int]:
    assert before.drill and twin.drill
    old = before.drill.question().notes.lines
    return [line.number for line in twin.drill.question().notes.lines if line not in old]
