"""The tasks in which a pupil writes clauses. They are tried on every row of the truth table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any, NamedTuple

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.marks import Spot
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD, Deal, Deck
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import Example, Reply
from cluedose.lessons.questions.propositions import Formula
from cluedose.lessons.questions.pupil_code import given, short
from cluedose.lessons.questions.tasks import Task
from cluedose.words import Listing, Phrase

MOST_CLAUSES = 1000
_PLAYERS = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")


class Trial(NamedTuple):
    notes: Notes
    spots: Sequence[Spot]
    before: tuple[int, ...] = ()  # arguments that come before the boxes


def _table(deck: Deck, players: int = 3) -> Notes:
    size = (len(deck.cards) - len(deck.kinds)) // players
    return Notes(deck, _PLAYERS[:players], (size,) * players)


class ClauseTask(Task):
    """A function from a list of boxes to clauses that allow the right numbers of ticks in them."""

    def _trials(self) -> Iterator[Trial]:
        raise NotImplementedError

    def _allows(self, ticks: int, trial: Trial) -> bool:
        raise NotImplementedError

    def _try(self) -> Reply | None:
        for trial in self._trials():
            self.notes = trial.notes
            if wrong := self._wrong_row(trial):
                return wrong
        self.notes = None
        return None

    def _wrong_row(self, trial: Trial) -> Reply | None:
        formula = Formula(trial.notes)
        boxes = [formula.number[spot] for spot in trial.spots]
        clauses = clauses_in(self.work.call(*trial.before, list(boxes)), boxes)
        for ticked in (row for n in range(len(boxes) + 1) for row in combinations(boxes, n)):
            true = {box if box in ticked else -box for box in boxes}
            broken = next((clause for clause in clauses if true.isdisjoint(clause)), None)
            if (broken is None) == self._allows(len(ticked), trial):
                continue
            deal = formula.deal(true)
            if broken is None:
                told = Phrase(f"{self.topic}.allows", count=len(ticked), size=trial.notes.sizes[0])
                deal = deal or _moved(trial.notes, {formula.fact(n)[:2]: n > 0 for n in true})
            elif deal:
                told = Phrase("reasoner.forbids", clause=formula.clause_words(broken))
            else:
                continue  # no deal has this row, so forbidding it does no harm
            meanings = Listing(formula.literal_words(box) for box in boxes)
            call = Phrase("reasoner.called", boxes=meanings, clauses=short(clauses, 120))
            marked = formula.fact((ticked or boxes)[-1]).card
            return Reply(False, [told, call], [Example(deal, marked, Phrase("tasks.filter.deal"))])
        return None


class _AboutAnAnswer(ClauseTask):
    player: str

    def _trials(self) -> Iterator[Trial]:
        cards = "red", "rope", "kitchen", "plum", "hall"
        yield Trial(_table(SMALL), [(card, self.player) for card in cards[:3]])
        for count in (3, 1, 5):
            yield Trial(_table(STANDARD), [(card, self.player) for card in cards[:count]])


class PassClauses(_AboutAnAnswer):
    name, player = "pass_clauses", "Bo"

    def _allows(self, ticks: int, trial: Trial) -> bool:
        return ticks == 0


class ShowClauses(_AboutAnAnswer):
    name, player = "show_clauses", "Cy"

    def _allows(self, ticks: int, trial: Trial) -> bool:
        return ticks >= 1


class ExactlyOne(ClauseTask):
    name = "exactly_one"

    def _trials(self) -> Iterator[Trial]:
        small = _table(SMALL)
        yield Trial(small, [(card, ENVELOPE) for card in SMALL.suspects])
        yield Trial(small, [("rope", holder) for holder in small.holders])
        yield Trial(_table(STANDARD), [(card, ENVELOPE) for card in STANDARD.rooms])

    def _allows(self, ticks: int, trial: Trial) -> bool:
        return ticks == 1


class AtMost(ClauseTask):
    name = "at_most"

    def _trials(self) -> Iterator[Trial]:
        cards = "red", "rope", "kitchen", "blue", "hall"
        for players in (3, 2, 6):
            notes = _table(SMALL, players)
            yield Trial(notes, [(card, "Bo") for card in cards], notes.sizes[:1])

    def _allows(self, ticks: int, trial: Trial) -> bool:
        return ticks <= trial.notes.sizes[0]


CLAUSE_TASKS = (PassClauses, ShowClauses, ExactlyOne, AtMost)


def clauses_in(
    result: Any, boxes: Sequence[int], other_box: str = "reasoner.other_box"
) -> list[list[int]]:
    """Lists, tuples, sets and generators all do. `other_box` refuses a number that is no box."""
    clauses = [_items(clause, result) for clause in _items(given(result, object, ""), result)]
    for literal in (literal for clause in clauses for literal in clause):
        if isinstance(literal, bool):
            raise CluedoseError("reasoner.minus_for_not", thing=literal)
        if not isinstance(literal, int):
            raise CluedoseError("reasoner.not_clauses", thing=short(clauses))
        if abs(literal) not in boxes:
            raise CluedoseError(other_box, thing=literal, boxes=boxes)
    return clauses


def _items(part: object, whole: object) -> list[Any]:
    if not isinstance(part, Iterable) or isinstance(part, str | Mapping):
        raise CluedoseError("reasoner.not_clauses", thing=short(whole))
    if len(items := list(islice(part, MOST_CLAUSES + 1))) > MOST_CLAUSES:
        raise CluedoseError("reasoner.too_many_clauses", most=MOST_CLAUSES)
    return items


def _moved(notes: Notes, ticks: Mapping[Spot, bool]) -> Deal:
    """A deal with cards moved, doubled or lost until it has these ticks, against the rules."""
    places = {card: {who} for who, hand in Knowledge(notes).sample().items() for card in hand}
    for card in {card for card, _ in ticks}:
        told = {who: has for (named, who), has in ticks.items() if named == card}
        free = [who for who in notes.players if who not in told]
        ticked = {who for who in told if told[who]}
        places[card] = ticked or places[card] - told.keys() or set(free[:1])
    return {who: tuple(c for c in notes.deck.cards if who in places[c]) for who in notes.holders}
