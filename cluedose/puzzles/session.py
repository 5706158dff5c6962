"""Choosing a puzzle, and keeping the work on it saved."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from cluedose.engine.rules.chance import Chance
from cluedose.errors import CluedoseError
from cluedose.puzzles.made import is_case_code
from cluedose.puzzles.puzzle import DECKS, LEVELS, LONGEST_CODE, likely_code, plain_code, puzzle
from cluedose.puzzles.solving import Solving
from cluedose.puzzles.work import PuzzleKey, SavedWorks, Work, read_work
from cluedose.store.files import Autosave, SaveFile, Store
from cluedose.stories import themes_offered
from cluedose.words import say


class PuzzleSession:
    """A file that is damaged, or from a later release, is passed over and left as it is."""

    def __init__(
        self,
        store: Store,
        lang: str,
        theme: str,
        chance: Chance,
        solutions_withheld: Callable[[], bool] = bool,
        chosen_at: datetime = datetime.min,
    ) -> None:
        """`chosen_at` is when `theme` was chosen. A case that was worked on since keeps its own."""
        self.solutions_withheld = solutions_withheld
        self.solving: Solving | None = None
        self.scene = "menu"  # or "case"
        self.level, self.cards = LEVELS[0], min(DECKS)
        self.change_story(theme)
        self.codes_offered: tuple[str, ...] = ()  # the likely one, and the one that was typed
        self.stars = dict.fromkeys(LEVELS, 0)
        self.cases: list[Work] = []  # for the menu, the latest first
        self.saved = SavedWorks(store)
        self._store, self._chance = store, chance
        self._words = say(lang, "solving.code_words").split()
        if latest := next(iter(self.saved), None):
            self._take_up(*latest)
            self._autosave.mark_saved()
            if chosen_at > latest[1].changed:
                self.change_story(theme)

    def change_story(self, theme: str) -> None:
        """The open case is told in that story. Its clues and marks are the same in any."""
        self.theme = theme
        self.themes = themes_offered(theme)
        if self.solving and self.solving.work.theme != theme:
            self.solving = Solving(replace(self.solving.stored(), theme=theme))

    def choose_level(self, level: object) -> None:
        if type(level) is int and level in LEVELS:
            self.level = level

    def start(self, typed: str) -> None:
        """Open the code that a pupil typed, but first ask if it looks loosely copied."""
        if self.scene != "menu":
            return
        code = plain_code(typed) if typed.strip() else ""
        if likely_code(code) == code or self._key(code) in self.saved.by_key():
            self.open(code)
        else:
            self.codes_offered = likely_code(code), code

    def open(self, code: str = "") -> None:
        """Open the case for a code as it was left, or else a new case."""
        if not code.strip():
            code = self._unused(f"{self._chance.pick(self._words)}-{self._chance.below(90) + 10}")
        self.open_case(self._key(plain_code(code)))

    def open_case(self, key: PuzzleKey) -> None:
        saved = self.saved.by_key()
        work, file = saved.get(key, (Work(*key, self.theme), self._store.new("puzzles")))
        is_latest = key == next(iter(saved), None) and work.theme == self.theme
        self._take_up(replace(work, theme=self.theme), file)
        if is_latest:
            self._autosave.mark_saved()
        else:  # A reload opens the file that was written last.
            self._save()

    def try_again(self) -> None:
        """Blank the notepad of a finished case. Its first result stays."""
        if self.solving and self.scene == "case":
            self._autosave.catch_up()
            if self.solving.work.ending:
                work = replace(self.solving.work, marks={}, undo=[], used=set())
                work.add("restart")
                self.solving = Solving(work)
                self._save()

    @property
    def advice_is_withheld(self) -> bool:
        """The teacher's withholding also covers a solution or a telling hint that is open."""
        if self.solving is None or not self.solutions_withheld():
            return False
        return self.solving.work.ending == "shown" or self.solving.hint_tells()

    def another(self, harder: bool = False) -> None:
        """After "owl" comes "owl-2", so that a class which began together stays together."""
        if self.solving and self.solving.work.ending:
            if harder and self.level < LEVELS[-1]:
                self.level += 1
            elif harder:
                self.level, self.cards = LEVELS[0], max(DECKS)
            code = self.solving.work.code
            self.open("" if is_case_code(code) else self._unused(code))

    def act(self, action: Callable[..., None], *args: object) -> None:
        """Call a method of `solving`, unless the click comes too late, and save."""
        if self.solving and self.scene != "menu":
            self._autosave.catch_up()
            if action is Solving.give_up and self.solutions_withheld():
                raise CluedoseError("common.withheld")
            if action is Solving.hint and self.solutions_withheld() and self.solving.hint_tells(1):
                raise CluedoseError("exercise.hint_withheld")
            if not self.solving.work.ending:
                action(self.solving, *args)
                self._save()

    def go(self, scene: str) -> None:
        self.codes_offered = ()
        if scene == "menu":
            self.scene, self.stars = scene, dict.fromkeys(LEVELS, 0)
            self.cases = [work for work, _ in self.saved.by_key().values()]
            for work in self.cases:
                self.stars[work.level] += work.first_stars
        elif self.solving:
            work = self.solving.work
            self.level, self.cards, self.theme = work.level, work.cards, work.theme
            self.scene = scene

    def _key(self, code: str) -> PuzzleKey:
        if is_case_code(code):
            case = puzzle(code, self.level)
            return case.code, case.level, len(case.notes.deck.cards)
        return code, self.level, self.cards

    def _unused(self, code: str) -> str:
        used = self.saved.by_key()
        while self._key(code) in used:
            numbered = re.fullmatch(r"(.*)-([0-9]{1,6})", code)
            word, number = numbered.groups() if numbered else (code, 1)
            code = f"{word[: LONGEST_CODE - 8]}-{int(number) + 1}"
        return code

    def _take_up(self, work: Work, file: SaveFile) -> None:
        self._show(work)
        self._autosave = Autosave(file, self._text, lambda data: self._show(read_work(data)))

    def _show(self, work: Work) -> None:
        self.solving = Solving(
            work if work.theme in self.themes else replace(work, theme=self.theme)
        )
        self.go("case")

    def _text(self) -> str:
        return self.solving.stored().text() if self.solving else ""

    def _save(self) -> None:
        try:
            self._autosave.save()
        except CluedoseError as error:
            if error.phrase.key == "screen.cannot_save":  # it tells of a download, and we have none
                raise CluedoseError("solving.not_saved", **error.phrase.slots) from None
            raise
