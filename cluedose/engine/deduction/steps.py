"""From inferences to the steps of a proof: what a person would say in one breath."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cluedose.engine.deduction.ladder import LEVEL, Fact, Inference, Ladder, bits
from cluedose.engine.deduction.wording import Source, Wording
from cluedose.words import Phrase

_MOST_IN_A_BREATH = 3
_NAMED_APART = ("one_of_three_told", "full_hand_face_down")


class Sentences(Phrase):
    """Several sentences, one after the other."""

    def __init__(self, sentences: Sequence[Phrase]) -> None:
        super().__init__("")
        self.sentences = tuple(sentences)

    def say(self, lang: str = "en", form: str = "") -> str:
        return " ".join(sentence.say(lang) for sentence in self.sentences)


@dataclass(frozen=True)
class Step:
    """The `facts` follow from the hand sizes, the `lines` and the facts of the steps in `uses`.

    The steps `inside` a supposition are counted on from its own index, so that their `uses` can
    name both the steps before it and each other.
    """

    rule: str
    facts: tuple[Fact, ...]
    lines: tuple[int, ...]
    uses: tuple[int, ...]
    sentences: tuple[Phrase, ...]
    inside: tuple["Step", ...] = ()
    case: str = ""  # the rule's key in the catalogue, where other words fit better
    needs: tuple[Fact, ...] = ()  # the facts of earlier steps that it rests on

    @property
    def level(self) -> int:
        return LEVEL[self.rule]

    @property
    def name(self) -> Phrase:
        """What the rule is called."""
        return rule_name(self.case if self.case in _NAMED_APART else self.rule)

    def say(self, lang: str = "en") -> str:
        return Sentences(self.sentences).say(lang)

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        inside = [step.as_dict(lang) for step in self.inside]
        return {
            "rule": self.rule,
            "text": self.say(lang),
            "lines": list(self.lines),
            "uses": list(self.uses),
            "facts": [fact._asdict() for fact in self.facts],
        } | ({"inside": inside} if inside else {})


def rule_name(rule: str) -> Phrase:
    return Phrase(f"proof.rule.{rule}")


def steps_of(
    ladder: Ladder, inferences: Sequence[Inference], source: Source = "line"
) -> tuple[Step, ...]:
    """`source` is what the words call a numbered line: "line", or "clue" in a puzzle."""
    return _steps(Wording(ladder, source), inferences, {}, 0)


def _steps(
    words: Wording, inferences: Sequence[Inference], outer: Mapping[int, int], first: int
) -> tuple[Step, ...]:
    proved_in = dict(outer)
    steps = []
    for index, breath in enumerate(_breaths(words.ladder, inferences), first):
        gives = needs = 0
        for inference in breath:
            gives |= inference.gives
            needs |= inference.needs
        lines = sorted({line for inference in breath for line in inference.lines})
        uses = sorted({proved_in[fact] for fact in bits(needs & ~gives) if fact in proved_in})
        inside = _steps(words, breath[0].inside, proved_in, index) if breath[0].inside else ()
        facts = words.ladder.unpack(gives)
        rule, case = breath[0].rule, words.case(breath[0].rule, breath[0])
        told, needed = words.of(breath), words.ladder.unpack(needs & ~gives)
        steps.append(Step(rule, facts, tuple(lines), tuple(uses), told, inside, case, needed))
        proved_in |= dict.fromkeys(bits(gives), index)
    return tuple(steps)


def _breaths(ladder: Ladder, inferences: Sequence[Inference]) -> list[list[Inference]]:
    """Group the inferences. "So it is nowhere else" joins the inference that placed the card."""
    breaths: list[list[Inference]] = []
    for inference in inferences:
        placed = (breath for breath in breaths if breath[0].gives & inference.needs)
        if inference.rule == "one_place" and (breath := next(placed, None)):
            breath.append(inference)
        else:
            breaths.append([inference])

    # Cards shown, or passes about one card or by one player, join if the same step needs them.
    merged: list[list[Inference]] = []
    open_for: dict[tuple[str, int], list[list[Inference]]] = {}
    for breath in breaths:
        rule, gives = breath[0].rule, sum(inference.gives for inference in breath)
        users = (
            at for at, other in enumerate(breaths) if other is not breath and other[0].needs & gives
        )
        alike = open_for.setdefault((rule, next(users, -1)), [])
        for other in alike:
            joined = other + breath
            short = sum(len(inference.lines) for inference in joined) <= _MOST_IN_A_BREATH
            if short and (rule == "shown" or _one_topic(ladder, joined)):
                other += breath
                break
        else:
            merged.append(list(breath))
            if rule in ("shown", "passed"):
                alike.append(merged[-1])
    return merged


def _one_topic(ladder: Ladder, inferences: Sequence[Inference]) -> bool:
    facts = ladder.unpack(sum(inference.gives for inference in inferences))
    return len({fact.card for fact in facts}) == 1 or len({fact.holder for fact in facts}) == 1
