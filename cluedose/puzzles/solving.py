"""One pupil's work on one puzzle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from cluedose.engine.deduction.hints import Hint, next_hint
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import TOP, Fact, Ladder, bits
from cluedose.engine.deduction.ladder.supposing import refutable
from cluedose.engine.marks import Edit, Flag, Marks, Spot, mark_of
from cluedose.engine.rules.cards import ENVELOPE, Deal
from cluedose.errors import CluedoseError
from cluedose.puzzles.puzzle import DECKS, puzzle
from cluedose.puzzles.work import Work
from cluedose.words import Phrase

# right: the notepad shows why.   unproved: true, but a step on the way to it is missing.
# open: the clues do not settle it.   wrong: the clues rule it out.
Grade = Literal["right", "unproved", "open", "wrong"]


def graded(known: Knowledge, marks: Iterable[Fact], level: int) -> dict[Fact, Grade]:
    ladder, marks = Ladder(known.notes), list(marks)
    proved = _proved(ladder, ladder.pack(marks), supposing=level == TOP)

    def grade(mark: Fact) -> Grade:
        verdict = known.verdict(mark.card, mark.holder)
        if verdict == "open":
            return "open"
        if (verdict == "has") != mark.has:
            return "wrong"
        return "right" if ladder.pack([mark]) & proved else "unproved"

    return {mark: grade(mark) for mark in marks}


def _proved(ladder: Ladder, marks: int, supposing: bool) -> int:
    """The marks that each follow in one step from the clues and from other proved marks."""
    proved = 0
    while True:
        near = 0
        for inference in (*ladder.stated, *ladder.inferences(proved)):
            near |= inference.gives
        if supposing and not near & marks & ~proved:
            near |= sum(refutable(ladder, ladder.close(proved)))
        # Whoever has placed a card in their head may cross it out elsewhere.
        for holder, cards in enumerate(ladder.columns(near)[0]):
            for card in bits(cards):
                near |= ladder.others_lack(holder, card)
        if not near & marks & ~proved:
            return proved
        proved |= near & marks


_FLAGS: dict[Grade, Flag] = {
    "right": "right",
    "wrong": "wrong",
    "open": "unproved",
    "unproved": "unproved",
}


@dataclass(frozen=True)
class Advice:
    """What the screen is telling the pupil, and what it points at."""

    words: Phrase
    flags: Mapping[Spot, Flag] = field(default_factory=dict)
    clues: tuple[int, ...] = ()
    deal: Deal | None = None  # one that fits the clues but not the mark for `card`
    card: str = ""
    hint: Hint | None = None
    stage: int = 0  # how many of the hint's stages have been told


class Solving:
    def __init__(self, work: Work) -> None:
        if work.cards not in DECKS:
            raise CluedoseError("puzzle.no_such_deck")
        self.work = work
        self.puzzle = puzzle(work.code, work.level, DECKS[work.cards].themed(work.theme))
        self.advice: Advice | None = None
        notes = self.puzzle.notes
        self._known = Knowledge(notes)
        # Filling in one's own column is a lesson at level 1, and a chore after that.
        me, hand = notes.players[0], notes.lines[0].entry.cards
        given = {(card, me): mark_of(card in hand) for card in notes.deck.cards if work.level > 1}
        self.marks = Marks(notes.deck.cards, notes.holders, given)
        if all(spot in self.marks for edit in (work.marks, *work.undo) for spot in edit):
            self.marks.own, self.marks.undos = work.marks, work.undo

    def stored(self) -> Work:
        return replace(self.work, marks=self.marks.own, undo=self.marks.undos)

    @property
    def envelope(self) -> list[list[str]]:
        """For each kind of card, those that are ticked in the envelope's column."""
        kinds, own = self.puzzle.notes.deck.kinds.values(), self.marks.own
        return [[card for card in kind if own.get((card, ENVELOPE)) == "has"] for kind in kinds]

    @property
    def ready(self) -> bool:
        return not self.work.ending and all(len(cards) == 1 for cards in self.envelope)

    def tap(self, spot: Spot) -> None:
        if self.marks.tap(spot):
            self._keep_hint_for(spot)
        elif spot in self.marks:
            self.advice = Advice(Phrase("solving.own_hand"), clues=(1,))

    def undo(self) -> None:
        self.marks.undo()
        self.advice = None

    def wipe(self) -> None:
        self.marks.wipe()
        self.advice = None

    def tick_off(self, clue: int) -> None:
        if clue in range(1, len(self.puzzle.notes.lines) + 1):
            self.work.used ^= {clue}

    def check(self) -> None:
        grades = self._grades()
        own = {mark: grade for mark, grade in grades.items() if mark[:2] in self.marks.own}
        flags = {mark[:2]: _FLAGS[grade] for mark, grade in own.items()}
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
                self.marks.edit(self._unmarked(advice.hint))
                self.advice = None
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
            if self.advice is None or self.advice.words.key != "solving.wrong_envelope":
                self.work.add("wrong")
            self.advice = Advice(Phrase("solving.wrong_envelope"))
            return
        grades = self._grades()
        proved = all(grades[fact] == "right" for fact in self.puzzle.goal)
        self.work.add("proved" if proved else "guessed")
        self.advice = None

    def give_up(self) -> None:
        self.work.add("solution")
        self.advice = None

    def hint_tells(self, presses_ahead: int = 0) -> bool:
        """Whether the open hint gives a card of the envelope away, after so many more presses."""
        advice = self.advice
        if advice is None or advice.hint is None:
            return False
        is_told = advice.stage + presses_ahead >= len(advice.hint.stages)
        return is_told and any(fact in self.puzzle.goal for fact in advice.hint.facts)

    def _unmarked(self, hint: Hint) -> Edit:
        marked = self.marks.facts()
        return {fact[:2]: mark_of(fact.has) for fact in hint.facts if fact not in marked}

    def _keep_hint_for(self, tapped: Spot) -> None:
        """A hint stays while the pupil is carrying it out, but not once its grounds are changed."""
        hint = self.advice and self.advice.hint
        if not (hint and tapped in (fact[:2] for fact in hint.facts) and self._unmarked(hint)):
            self.advice = None

    def _grades(self) -> dict[Fact, Grade]:
        return graded(self._known, self.marks.facts(), self.puzzle.level)

    def _about(self, mark: Fact, grade: str, count: int) -> Advice:
        notes = self.puzzle.notes
        words = Phrase(f"solving.check.{grade}", count=count, card=notes.deck.name(mark.card))
        why = self._known.explain(mark.card, mark.holder)
        if grade == "open":
            return Advice(words, deal=why.examples[mark.has], card=mark.card)
        clues = {clue for step in why.steps for clue in step.lines} if grade == "wrong" else ()
        return Advice(words, clues=tuple(sorted(clues)))

    def _tell_hint(self, hint: Hint, stage: int) -> None:
        if stage == 1:
            self.work.add("hint")
        told = hint.facts if stage == len(hint.stages) else ()
        flags: dict[Spot, Flag] = {fact[:2]: "hint" for fact in told}
        self.advice = Advice(
            hint.stages[stage - 1], flags, hint.proof.lines, hint=hint, stage=stage
        )
