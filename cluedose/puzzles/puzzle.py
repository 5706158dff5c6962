"""Puzzles: a few turns of a game that leave one envelope, graded by the ladder of rules."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from threading import Lock

from cluedose.engine.clue_words import tell_clue
from cluedose.engine.deduction.ladder import TOP, Fact, Ladder
from cluedose.engine.deduction.ladder.prover import Prover
from cluedose.engine.deduction.steps import Step, steps_of
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD, Deck, Trio
from cluedose.engine.rules.chance import Chance
from cluedose.errors import CluedoseError
from cluedose.puzzles.generator import make
from cluedose.puzzles.made import case_code, case_in, is_case_code, level_of
from cluedose.words import Listing, Phrase

LEVELS = tuple(range(1, TOP + 1))
DECKS = {len(deck.cards): deck for deck in (SMALL, STANDARD)}
LONGEST_CODE = 100


@dataclass(frozen=True)
class Puzzle:
    code: str
    level: int
    notes: Notes  # its lines are numbered as the clues are, from 1
    solution: Trio

    @property
    def goal(self) -> tuple[Fact, ...]:
        return tuple(Fact(card, ENVELOPE, True) for card in self.solution)

    @property
    def intro(self) -> Phrase:
        return intro_to(self.notes)

    @property
    def clues(self) -> tuple[Phrase, ...]:
        return tuple(tell_clue(line.entry, self.notes) for line in self.notes.lines)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The worked solution, easiest card first."""
        prover = Prover(ladder := Ladder(self.notes))
        goals = [ladder.pack([fact]) for fact in self.goal]
        goals.sort(key=lambda goal: sum(not goal & reach for reach in prover.reach.values()))
        return steps_of(ladder, prover.prove(goals), "clue")


def intro_to(notes: Notes) -> Phrase:
    me, *rivals = notes.players
    size = notes.sizes[0]
    return Phrase("puzzle.intro", me=me, rivals=Listing(rivals), count=len(rivals), size=size)


def puzzle(code: str, level: int, deck: Deck = STANDARD) -> Puzzle:
    """The puzzle for a code: the same on every machine, and whatever the deck's theme.

    A case that somebody has made brings its own level and cards.
    """
    if is_case_code(plain_code(code)):
        notes, solution = case_in(plain_code(code))
        notes = replace(notes, deck=notes.deck.themed(deck.theme))
        return Puzzle(case_code(notes), level_of(notes, solution), notes, solution)
    if type(level) is not int or level not in LEVELS:
        raise CluedoseError("puzzle.no_such_level", level=level, top=TOP)
    plain = deck.themed(STANDARD.theme)
    if plain not in (STANDARD, SMALL):
        raise CluedoseError("puzzle.no_such_deck")
    code = plain_code(code)
    with _making(code, level, plain):
        notes, solution = _made(code, level, plain)
    return Puzzle(code, level, replace(notes, deck=deck), solution)


def plain_code(code: str) -> str:
    """A code in small letters, with single spaces. Released codes rest on exactly this."""
    code = str(code).strip()
    if not code:
        raise CluedoseError("puzzle.no_code")
    if len(code) > LONGEST_CODE:
        raise CluedoseError("puzzle.long_code", most=LONGEST_CODE)
    # Capitals first, since some small letters share one.
    folded = unicodedata.normalize("NFKC", code).upper().casefold()
    code = " ".join(unicodedata.normalize("NFKC", folded).split())
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in code):
        raise CluedoseError("puzzle.odd_code")
    return code


def likely_code(code: str) -> str:
    """What was probably on the board: "owl-7" for "owl - 7", "owl–7", "owl 7" and "owl7."."""
    if is_case_code(code):
        return code
    tidy = re.sub(r" ?[-_\u2010-\u2015\u2212]+ ?", "-", code.strip(" .,!\"'“”‘’"))
    return re.sub(r"(?<=[^\W\d]{3}) ?(?=\d+(-\d+)*$)", "-", tidy) or code


@lru_cache(maxsize=64)
def _making(code: str, level: int, deck: Deck) -> Lock:
    """A whole class types the same code at once. One makes the puzzle, and the others wait."""
    return Lock()


@lru_cache(maxsize=64)
def _made(code: str, level: int, deck: Deck) -> tuple[Notes, Trio]:
    return make(deck, level, Chance("puzzle", code, level, len(deck.cards)))
