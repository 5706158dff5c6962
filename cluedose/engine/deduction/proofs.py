"""Why a card is, or is not, with a holder; and why some lines cannot all be true."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cluedose.engine.deduction import counting
from cluedose.engine.deduction.counting import search
from cluedose.engine.deduction.counting.position import each, place, settled
from cluedose.engine.deduction.ladder import Fact, Ladder
from cluedose.engine.deduction.ladder.prover import Prover, cut_short, prover_for
from cluedose.engine.deduction.outline import Part, outline_of
from cluedose.engine.deduction.steps import Step, steps_of
from cluedose.engine.deduction.wording import Source, Wording
from cluedose.engine.deduction.work import TooHard, WorkLimit
from cluedose.engine.notes.entries import Holding, Notes
from cluedose.engine.rules.cards import ENVELOPE, Deal
from cluedose.words import Listing, Phrase, catalogue, say

if TYPE_CHECKING:
    from cluedose.engine.deduction.knowledge import Knowledge

_COUNTS_TO_DRAW = 10  # drawing two deals is as much work as so many counts
_SHORT_PROOF = 4  # steps, which are printed without their outline


@dataclass(frozen=True, repr=False)
class Explanation:
    """A proof in `steps`; or, when the `verdict` is open, two `examples` that fit and disagree.

    >>> from cluedose import deduce
    >>> known = deduce("players: Ada, Bo\\nAda suggests red, rope, hall; nobody shows")
    >>> known.explain("rope", "Bo").as_dict()["verdict"]
    'lacks'
    """

    card: str
    holder: str
    verdict: str
    steps: tuple[Step, ...]
    examples: tuple[Deal, ...]
    notes: Notes
    lang: str = field(default="en", compare=False)

    @property
    def headline(self) -> Phrase:
        ladder = Ladder(self.notes.only(()))
        words = Wording(ladder)
        if self.verdict != "open":
            fact = Fact(self.card, self.holder, self.verdict == "has")
            return next(words.claims("plain", ladder.pack([fact])))
        card = self.notes.deck.name(self.card)
        if self.holder == ENVELOPE:
            return Phrase("proof.open.envelope", card=card)
        return Phrase(
            "proof.open.player", card=card, **words.who(self.notes.holders.index(self.holder))
        )

    @property
    def outline(self) -> tuple[Part, ...]:
        """The proof in at most five sentences. An open question has none."""
        return outline_of(self.steps, self.notes)

    def as_dict(self) -> dict[str, Any]:
        return {
            "card": self.card,
            "holder": self.holder,
            "verdict": self.verdict,
            "outline": [part.as_dict(self.lang) for part in self.outline],
            "steps": [step.as_dict(self.lang) for step in self.steps],
            "examples": [
                {holder: list(cards) for holder, cards in deal.items()} for deal in self.examples
            ],
        }

    def __str__(self) -> str:
        lang, deck = self.lang, self.notes.deck
        lines = [self.headline.say(lang)]
        if len(self.steps) > _SHORT_PROOF:
            lines.append(" ".join(part.sentence.say(lang) for part in self.outline))
        lines += in_words(self.steps, lang)
        for number, deal in enumerate(self.examples, 1):
            lines.append(say(lang, "proof.open.deal", number=number))
            for holder, cards in deal.items():
                names = ", ".join(deck.label(card, lang) for card in cards)
                lines.append(
                    "  " + say(lang, "proof.open.hand", who=self.notes.name(holder), cards=names)
                )
        return "\n".join(lines)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        from cluedose.pictures.proof import proof_page

        return proof_page(self)


def explain(
    known: "Knowledge",
    card: str,
    holder: str = ENVELOPE,
    lang: str = "en",
    source: Source = "line",
    work: WorkLimit | None = None,
) -> Explanation:
    """`source` is what the words call a numbered line: "line", or "clue" in a puzzle.

    Past the `work`, the proof is one step, which says that it was counted and what is left out.
    """
    catalogue(lang)  # refuses an unknown language now rather than when the proof is shown
    notes = known.notes
    verdict = known.verdict(card, holder)
    if verdict == "open":
        either_way = (notes.plus(Holding(holder, (card,), has)) for has in (True, False))
        examples = tuple(_example(known, more, work) for more in either_way)
        return Explanation(card, holder, verdict, (), examples, notes, lang)
    ladder = Ladder(notes, work) if work else prover_for(notes).ladder
    goal = ladder.pack([Fact(card, holder, verdict == "has")])
    try:
        chain = (Prover(ladder) if work else prover_for(notes)).prove([goal])
    except TooHard:
        chain = cut_short(ladder, goal)
    return Explanation(card, holder, verdict, steps_of(ladder, chain, source), (), notes, lang)


def _example(known: "Knowledge", notes: Notes, work: WorkLimit | None) -> Deal:
    """A deal that fits. Drawing one takes a count, so where that is dear it is looked for."""
    price = known._need_a_deal()[1].steps_to_count * _COUNTS_TO_DRAW
    if work and price > work.left and (position := settled(notes)):
        with suppress(TooHard, search.GaveUp):
            hands = search.find_deal(position, counting.LAST_TRIES, work) or []
            return {
                holder: tuple(notes.deck.cards[place(card)] for card in each(hand))
                for holder, hand in zip(notes.holders, hands, strict=False)  # face up comes last
            }
    return type(known)(notes).sample(0)


def why_they_clash(notes: Notes, source: str = "line") -> tuple[Step, ...]:
    """Steps from notes that fit no deal to a clash. None if a stage's work does not find them."""
    ladder = Ladder(notes, WorkLimit())
    try:
        return steps_of(ladder, Prover(ladder).clash() or (), source)
    except TooHard:
        return ()


def numbered(
    steps: Sequence[Step], outer: Sequence[str] = (), prefix: str = ""
) -> Iterator[tuple[str, Step, list[str]]]:
    """Each step with its label, such as 3 or 3.1, and the labels that its `uses` point into."""
    labels = list(outer)
    for number, step in enumerate(steps, 1):
        yield f"{prefix}{number}", step, list(labels)
        labels.append(f"{prefix}{number}")


def rests_on(step: Step, labels: Sequence[str]) -> Phrase:
    return Phrase(
        "proof.from_steps", count=len(step.uses), numbers=Listing(labels[at] for at in step.uses)
    )


def in_words(
    steps: Sequence[Step], lang: str = "en", outer: Sequence[str] = (), prefix: str = ""
) -> Iterator[str]:
    """A proof as lines of plain text."""
    for label, step, labels in numbered(steps, outer, prefix):
        uses = f" ({rests_on(step, labels).say(lang)})" if step.uses else ""
        yield f"{'   ' * prefix.count('.')}{label}. {step.say(lang)}{uses}"
        yield from in_words(step.inside, lang, labels, f"{label}.")
