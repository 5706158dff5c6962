"""Why a card is, or is not, with a holder; and why some lines cannot all be true."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cluedose.engine.deduction.ladder import Fact, Ladder
from cluedose.engine.deduction.ladder.prover import Prover, prover_for
from cluedose.engine.deduction.steps import Step, steps_of
from cluedose.engine.deduction.wording import Wording
from cluedose.engine.notes.entries import Holding, Notes
from cluedose.engine.rules.cards import ENVELOPE, Deal
from cluedose.words import Listing, Phrase, catalogue, say

if TYPE_CHECKING:
    from cluedose.engine.deduction.knowledge import Knowledge


@dataclass(frozen=True, repr=False)
class Explanation:
    """A proof in `steps`; or, when the `verdict` is open, two `examples` that fit and disagree."""

    card: str
    holder: str
    verdict: str
    steps: tuple[Step, ...]
    examples: tuple[Deal, ...]
    notes: Notes
    lang: str = field(default="en", compare=False)

    @property
    def headline(self) -> Phrase:
        ladder = prover_for(self.notes).ladder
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

    def as_dict(self) -> dict[str, Any]:
        return {
            "card": self.card,
            "holder": self.holder,
            "verdict": self.verdict,
            "steps": [step.as_dict(self.lang) for step in self.steps],
            "examples": [
                {holder: list(cards) for holder, cards in deal.items()} for deal in self.examples
            ],
        }

    def __str__(self) -> str:
        lang, deck = self.lang, self.notes.deck
        lines = [self.headline.say(lang), *in_words(self.steps, lang)]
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
    known: "Knowledge", card: str, holder: str = ENVELOPE, lang: str = "en", source: str = "line"
) -> Explanation:
    """`source` is what the words call a numbered line: "line", or "clue" in a puzzle."""
    catalogue(lang)  # refuses an unknown language now rather than when the proof is shown
    notes = known.notes
    prover = prover_for(notes)
    verdict = known.verdict(card, holder)
    if verdict == "open":
        either_way = (notes.plus(Holding(holder, (card,), has)) for has in (True, False))
        examples = tuple(type(known)(more).sample(0) for more in either_way)
        return Explanation(card, holder, verdict, (), examples, notes, lang)
    goal = prover.ladder.pack([Fact(card, holder, verdict == "has")])
    steps = steps_of(prover.ladder, prover.prove([goal]), source)
    return Explanation(card, holder, verdict, steps, (), notes, lang)


def why_they_clash(notes: Notes, source: str = "line") -> tuple[Step, ...]:
    """Steps from notes that fit no deal to a clash. There are none if only counting can show it."""
    ladder = Ladder(notes)
    return steps_of(ladder, Prover(ladder).clash() or (), source)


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
