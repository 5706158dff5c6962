"""How far one pupil has come. A file is read when first needed, and again only once written."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from cluedose.errors import CluedoseError
from cluedose.lessons.course import Exercise, Lesson
from cluedose.lessons.record import State
from cluedose.lessons.results import ExerciseResult, result_of
from cluedose.puzzles.work import PuzzleKey, Work, read_work
from cluedose.store.files import SaveFile, Store
from cluedose.training.mastery import Mastery, mastery_of
from cluedose.training.rounds import FOLDER, TrainingRound, saved_rounds
from cluedose.words import Phrase

_BEST_FIRST: tuple[State, ...] = ("right", "hinted", "missed", "solution", "working", "untouched")


class Progress:
    """Any thread may ask. A result is kept with the count of writes, to tell when it is stale."""

    def __init__(self, store: Store) -> None:
        self.version = 0  # grows with each write to an exercise, a puzzle or a round
        self._store = store
        self._writes: Counter[str] = Counter()  # by the file's name
        self._results: dict[str, tuple[int, ExerciseResult]] = {}
        self._puzzles: dict[str, tuple[int, Work | None]] = {}
        self._puzzle_names: tuple[int, list[str]] = (-1, [])
        self._answer_names: tuple[int, set[str]] = (-1, set())
        self._rounds: tuple[int, list[TrainingRound]] = (-1, [])
        self._mastery: tuple[object, Mastery] = (None, Mastery())
        store.listeners.append(self._written)

    def result(self, exercise: Exercise) -> ExerciseResult:
        writes = sum(self._writes[name] for name in exercise.files)
        kept = self._results.get(exercise.id)
        if kept is None or kept[0] != writes or kept[1].exercise is not exercise:
            kept = self._results[exercise.id] = writes, result_of(self._store, exercise)
        return kept[1]

    def has_begun(self, lesson: Lesson) -> bool:
        """Return whether anything is saved of the lesson. No file is opened."""
        if self._answer_names[0] != (writes := self._writes["answers"]):
            self._answer_names = writes, {file.name for file in self._store.files("answers")}
        names = self._answer_names[1]
        return bool(names) and any(names.intersection(one.files) for one in lesson.exercises)

    def rounds(self) -> list[TrainingRound]:
        """Return the rounds of training and the check-ups, the oldest first."""
        if self._rounds[0] != (writes := self._writes[FOLDER]):
            self._rounds = writes, [saved.round for saved in saved_rounds(self._store).rounds]
        return self._rounds[1]

    def mastery(self, exercises: Sequence[Exercise]) -> Mastery:
        if self._mastery[0] != (stamp := (self.version, list(exercises))):
            results = (self.result(exercise) for exercise in exercises if not exercise.task)
            self._mastery = stamp, mastery_of(self.rounds(), results)
        return self._mastery[1]

    def puzzles(self, level: int | None = None) -> list[Work]:
        """Return the puzzles, the latest first. A damaged one is left out."""
        if self._puzzle_names[0] != (writes := self._writes["puzzles"]):
            self._puzzle_names = writes, [file.name for file in self._store.files("puzzles")]
        works: dict[PuzzleKey, Work] = {}  # Two windows may have left two files of one puzzle.
        for work in map(self._puzzle, self._puzzle_names[1]):
            if work and level in (None, work.level):
                works[work.key] = works[work.key].joined(work) if work.key in works else work
        return list(works.values())

    def level_state(self, level: int) -> State:
        """Return the state of the level's puzzle that went best."""
        states = [work.state for work in self.puzzles(level)]
        return min(states, key=_BEST_FIRST.index, default=_BEST_FIRST[-1])

    def solved(self, level: int | None = None) -> int:
        return sum(work.first_stars > 0 for work in self.puzzles(level))

    def _puzzle(self, name: str) -> Work | None:
        writes, kept = self._writes[name], self._puzzles.get(name)
        if kept is None or kept[0] != writes:
            work = None
            with suppress(CluedoseError):
                work = read_work(self._store.file("puzzles", name).read() or b"")
            kept = self._puzzles[name] = writes, work
        return kept[1]

    def _written(self, file: SaveFile) -> None:
        if file.kind in ("answers", "puzzles", FOLDER):
            self._writes.update((file.name, file.kind))
            self.version += 1


def puzzle_words(state: State) -> Phrase:
    """Version 1 of a puzzle's file did not tell a hint from a miss, so these words cover both."""
    return Phrase("teacher.solved_with_help" if state == "missed" else f"teacher.states.{state}")
