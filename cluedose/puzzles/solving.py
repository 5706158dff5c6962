"""One pupil's work on one puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from cluedose.engine.deduction.hints import Hint, next_hint
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.marks import Spot
from cluedose.engine.rules.cards import ENVELOPE, Deal
from cluedose.puzzles.grading import Grade, graded
from cluedose.puzzles.puzzle import Puzzle
from cluedose.puzzles.work import STARS, Edit, Work
from cluedose.words import Phrase

_MOST_UNDONE = 300


@dataclass(frozen=True)
class Advice:
    """What the screen is telling the pupil, and what it points at."""

    words: Phrase
    flags: Mapping[Spot, str] = field(default_factory=dict)
    clues: tuple[int, ...] = ()
    deal: Deal | None = None  # one that fits the clues but not the mark for `card`
    card: str = ""
    hint: Hint | None = None
    stage: int = 0  # how many of the hint's stages have been told


class Solving:
    def __init__(self, puzzle: Puzzle, work: Work) -> None:
        self.puzzle = puzzle
        self.work = work
        self.advice: Advice | None = None
        self._known = Knowledge(puzzle.notes)

    @cached_property
    def printed(self) -> dict[Spot, bool]:
        """The pupil's own column. Filling it in is a lesson at level 1, and a chore after that."""
        me, hand = self.puzzle.notes.players[0], self.puzzle.notes.lines[0].entry.cards
        cards = self.puzzle.notes.deck.cards if self.puzzle.level > 1 else ()
        return {(card, me): card in hand for card in cards}

    @property
    def pad(self) -> dict[Spot, bool]:
        """All that the notepad shows. A tick crosses out the rest of its row."""
        marks = self.work.marks | self.printed
        ticked = [card for (card, _), has in marks.items() if has]
        return {
            (card, holder): False for card in ticked for holder in self.puzzle.notes.holders
        } | marks

    @property
    def envelope(self) -> list[list[str]]:
        """For each kind of card, those that are ticked in the envelope's column."""
        kinds = self.puzzle.notes.deck.kinds.values()
        return [[card for card in kind if self.work.marks.get((card, ENVELOPE))] for kind in kinds]

    @property
    def ready(self) -> bool:
        return not self.work.ending and all(len(cards) == 1 for cards in self.envelope)

    def tap(self, spot: Spot) -> None:
        """Empty, cross, tick, and round again."""
        notes = self.puzzle.notes
        if spot in self.printed:
            self.advice = Advice(Phrase("solving.own_hand"), clues=(1,))
        elif spot in [(card, holder) for card in notes.deck.cards for holder in notes.holders]:
            self._edit({spot: {None: False, False: True, True: None}[self.work.marks.get(spot)]})

    def undo(self) -> None:
        if self.work.undo:
            self._write(self.work.undo.pop())

    def wipe(self) -> None:
        self._edit(dict.fromkeys(self.work.marks))

    def tick_off(self, clue: int) -> None:
        if clue in range(1, len(self.puzzle.notes.lines) + 1):
            self.work.used ^= {clue}

    def check(self) -> None:
        grades = self._grades()
        own = {mark: grade for mark, grade in grades.items() if mark[:2] in self.work.marks}
        flags = {mark[:2]: "unproved" if grade == "open" else grade for mark, grade in own.items()}
        for grade in ("wrong", "open", "unproved"):
            if marks := [mark for mark in own if own[mark] == grade]:
                self.advice = replace(self._about(marks[0], grade, len(marks)), flags=flags)
                return
        self.advice = Advice(Phrase("solving.check.right" if own else "solving.check.empty"), flags)

    def hint(self) -> None:
        """Where to look; then which rule; then the step; and at last it is marked for the pupil."""
        advice = self.advice
        if advice and advice.hint:
            if advice.stage < len(advice.hint.stages):
                self._tell_hint(advice.hint, advice.stage + 1)
            else:
                new = [fact for fact in advice.hint.facts if self.pad.get(fact[:2]) != fact.has]
                self._edit({fact[:2]: fact.has for fact in new})
            return
        grades = self._grades()
        proved = [mark for mark, grade in grades.items() if grade == "right"]
        if "wrong" in grades.values():
            self.check()
        elif hint := next_hint(self._known, proved, self.puzzle.goal, "clue"):
            self._tell_hint(hint, 1)
        else:
            self.advice = Advice(Phrase("solving.all_proved"))

    def accuse(self) -> None:
        if not self.ready:
            return
        if tuple(card for (card,) in self.envelope) != self.puzzle.solution:
            self.work.helped = True
            self.advice = Advice(Phrase("solving.wrong_envelope"))
            return
        grades = self._grades()
        proved = all(grades[fact] == "right" for fact in self.puzzle.goal)
        earned = (True, proved, not self.work.helped)
        self.work.stars = [star for star, won in zip(STARS, earned, strict=True) if won]
        self.work.best = max(self.work.best, len(self.work.stars))
        self.work.ending, self.advice = "solved", None

    def give_up(self) -> None:
        self.work.ending, self.work.helped, self.advice = "shown", True, None

    def _edit(self, edit: Edit) -> None:
        if edit:
            before = {spot: self.work.marks.get(spot) for spot in edit}
            self.work.undo = [*self.work.undo[1 - _MOST_UNDONE :], before]
            self._write(edit)

    def _write(self, edit: Edit) -> None:
        marks = self.work.marks | edit
        self.work.marks = {spot: has for spot, has in marks.items() if has is not None}
        # A hint stays while the pupil is carrying it out, but not once its grounds are changed.
        hint = self.advice and self.advice.hint
        to_mark = {fact[:2]: fact.has for fact in hint.facts} if hint else {}
        if edit.keys() - to_mark.keys() or to_mark.items() <= self.pad.items():
            self.advice = None

    def _grades(self) -> dict[Fact, Grade]:
        marks = (Fact(*spot, has) for spot, has in self.pad.items())
        return graded(self._known, marks, self.puzzle.level)

    def _about(self, mark: Fact, grade: str, count: int) -> Advice:
        notes = self.puzzle.notes
        words = Phrase(f"solving.check.{grade}", count=count, card=notes.deck.name(mark.card))
        why = self._known.explain(mark.card, mark.holder)
        if grade == "open":
            return Advice(words, deal=why.examples[mark.has], card=mark.card)
        clues = {clue for step in why.steps for clue in step.lines} if grade == "wrong" else ()
        return Advice(words, clues=tuple(sorted(clues)))

    def _tell_hint(self, hint: Hint, stage: int) -> None:
        self.work.helped = True
        flags = {fact[:2]: "hint" for fact in hint.facts if stage == len(hint.stages)}
        self.advice = Advice(
            hint.stages[stage - 1], flags, hint.proof.lines, hint=hint, stage=stage
        )
