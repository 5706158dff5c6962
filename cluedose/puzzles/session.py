"""The puzzle screen's controller: which case is on the desk, and keeping it saved."""

import re
from collections.abc import Callable
from dataclasses import replace

from cluedose.engine.rules.cards import THEMES
from cluedose.engine.rules.chance import Chance
from cluedose.errors import CluedoseError
from cluedose.puzzles.puzzle import LEVELS, LONGEST_CODE, puzzle
from cluedose.puzzles.solving import Solving
from cluedose.puzzles.work import DECKS, Casebook, Edit, Work
from cluedose.storage import Store
from cluedose.words import say


class PuzzleSession:
    def __init__(self, store: Store, lang: str, theme: str, chance: Chance) -> None:
        self.book = Casebook(store)
        self.attempt: Solving | None = None
        self.scene = "menu"  # or "case", or "asking" whether to show the solution
        self.level, self.cards, self.theme = LEVELS[0], min(DECKS), theme
        self.themes = THEMES if theme == THEMES[0] else ()  # a teacher's choice of theme stands
        self._words = say(lang, "solving.code_words").split()
        self._chance = chance
        if self.book.works:
            latest = [*self.book.works.values()][-1]
            self._take_up(latest if self.themes else replace(latest, theme=theme))

    def open(self, code: str = "") -> None:
        """The case for a code, or for a new code. One that was finished begins afresh."""
        if not code.strip():
            code = self._unused(f"{self._chance.pick(self._words)}-{self._chance.below(90) + 10}")
        if self.cards not in DECKS:
            raise CluedoseError("puzzle.no_such_deck")
        case = puzzle(code, self.level, DECKS[self.cards].themed(self.theme))
        work = Work(case.code, self.level, self.cards, self.theme)
        if earlier := self.book.works.get(work.key):
            again = replace(work, best=earlier.best, helped=earlier.ending == "shown")
            work = again if earlier.ending else replace(earlier, theme=self.theme)
        self._take_up(work)
        self._save(work)

    def another(self, harder: bool = False) -> None:
        """After "owl" comes "owl-2", so that a class which began together stays together."""
        if self.attempt and self.attempt.work.ending:
            if harder and self.level < LEVELS[-1]:
                self.level += 1
            elif harder:
                self.level, self.cards = LEVELS[0], max(DECKS)
            self.open(self._unused(self.attempt.work.code))

    def act(self, action: Callable[..., None], *args: object) -> None:
        """Call a method of the attempt, unless the click comes too late, and save."""
        if self.attempt and self.scene != "menu" and not self.attempt.work.ending:
            self.scene = "case"
            action(self.attempt, *args)
            self._save(self.attempt.work)

    def go(self, scene: str) -> None:
        if scene == "menu":
            self.scene = scene
        elif self.attempt:
            self._choose_like(self.attempt.work)
            self.scene = "case" if self.attempt.work.ending else scene

    def _unused(self, code: str) -> str:
        while (code, self.level, self.cards) in self.book.works:
            numbered = re.fullmatch(r"(.*)-([0-9]{1,6})", code)
            word, number = numbered.groups() if numbered else (code, 1)
            code = f"{word[: LONGEST_CODE - 8]}-{int(number) + 1}"
        return code

    def _take_up(self, work: Work) -> None:
        case = puzzle(work.code, work.level, DECKS[work.cards].themed(work.theme))
        spots = {(card, holder) for card in case.notes.deck.cards for holder in case.notes.holders}
        edits: list[Edit] = [dict(work.marks), *work.undo]
        if any(set(edit) - spots for edit in edits):  # the file has been tampered with
            work = replace(work, marks={}, undo=[])
        self.attempt, self.scene = Solving(case, work), "case"
        self._choose_like(work)

    def _choose_like(self, work: Work) -> None:
        self.level, self.cards, self.theme = work.level, work.cards, work.theme

    def _save(self, work: Work) -> None:
        try:
            forked = self.book.keep(work)
        except CluedoseError as error:
            raise CluedoseError("solving.not_saved", **error.phrase.slots) from None
        if forked:
            raise CluedoseError("screen.forked")
