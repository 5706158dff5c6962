"""The sentences for a step: first its reasons, then what follows from them."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_

from cluedose.engine.deduction.clashes import line_numbers
from cluedose.engine.deduction.ladder import Inference, Ladder
from cluedose.engine.notes.entries import FACE_DOWN
from cluedose.words import Listing, Phrase

_LONGEST_LIST = 4  # of cards ruled out, before "no other card" says it better


# What the words call numbered lines: "line", "clue", or a function that names them.
Source = str | Callable[[Sequence[int]], Phrase]


class Wording:
    def __init__(self, ladder: Ladder, source: Source = "line") -> None:
        self.ladder = ladder
        self.deck = ladder.notes.deck
        self.source = source

    def of(self, breath: Sequence[Inference]) -> tuple[Phrase, ...]:
        main = [inference for inference in breath if inference.rule == breath[0].rule]
        gives = sum(inference.gives for inference in main)
        elsewhere = sum(inference.gives for inference in breath) - gives
        reasons = [reason for inference in main for reason in self._reasons(inference)]
        first = main[0]
        if first.rule in ("hand", "shown") and self._only_clears(gives, elsewhere):
            results = [Phrase("proof.none_of_them")]
        elif first.rule in ("hand", "shown", "told", "face_up", "assume"):  # said by the reasons
            results = list(self._elsewhere("then" if first.rule == "assume" else "so", elsewhere))
        elif first.rule in ("full_hand", "separate") and gives.bit_count() > _LONGEST_LIST:
            results = [Phrase("proof.no_other", **self.who(first.holder))]
        else:
            results = [*self.claims("so", gives), *self._elsewhere("then", elsewhere)]
        return (*reasons, *results)

    def claims(self, mood: str, facts: int) -> Iterator[Phrase]:
        """The facts in as few sentences as can be, the envelope's first."""
        has, lacks = self.ladder.columns(facts)
        for verb, place, columns in (("has", "in", has), ("lacks", "out", lacks)):
            *hands, envelope = columns
            if envelope:
                yield Phrase(f"proof.{mood}.{place}", **self._cards(envelope))
                mood = _NEXT[mood]
            for cards in dict.fromkeys(filter(None, hands)):
                who = self.who(*(seat for seat, hand in enumerate(hands) if hand == cards))
                names = self.names(cards, "and" if verb == "has" else "or")
                form = "neither" if verb == "lacks" and cards.bit_count() > 1 else verb
                yield Phrase(f"proof.{mood}.{form}", cards=names, **who)
                mood = _NEXT[mood]

    def who(self, *seats: int) -> dict[str, object]:
        """The slots `who` and `count`. "You" takes its verb as several people do."""
        notes = self.ladder.notes
        names = [notes.holders[seat] for seat in seats]
        people: list[object] = [notes.name(name) for name in names if name != notes.me]
        if notes.me in names:
            return {"who": Listing([Phrase("proof.you"), *people]), "count": 2}
        return {"who": Listing(people), "count": len(people)}

    def names(self, cards: int, joiner: str = "and") -> Listing:
        return Listing(map(self.deck.name, self.ladder.cards(cards)), joiner)

    def at(self, lines: Sequence[int]) -> Phrase:
        if callable(self.source):
            return self.source(lines)
        return Phrase(f"proof.{self.source}", count=len(lines), numbers=line_numbers(sorted(lines)))

    def is_pile(self, inference: Inference) -> bool:
        """Whether the hand in question is the cards that lie face down."""
        notes = self.ladder.notes
        return bool(notes.face_down) and notes.holders[inference.holder] == FACE_DOWN

    def case(self, name: str, inference: Inference) -> str:
        """A rule's key in the catalogue. A pile is no hand, and "has one of" shows no card."""
        if (
            name in ("one_of_three", "nothing_to_show")
            and inference.lines[0] not in self.ladder.shown
        ):
            return f"{name}_told"
        if name in ("full_hand", "just_enough", "too_few") and self.is_pile(inference):
            return f"{name}_face_down"
        if name == "nobody_has" and self.ladder.notes.face_down:
            return f"{name}_face_down"
        return name

    def _only_clears(self, placed: int, elsewhere: int) -> bool:
        """Whether a list of cards has just been placed, and would only be listed again."""
        cards = reduce(or_, self.ladder.columns(placed)[0])
        return cards.bit_count() > 2 and elsewhere == self.ladder.lacks(self.ladder.envelope, cards)

    def _elsewhere(self, mood: str, facts: int) -> Iterator[Phrase]:
        """What follows from a card being in one place only, in short if the list would be long."""
        _, lacks = self.ladder.columns(facts)
        cards = reduce(or_, lacks)
        if sum(map(bool, lacks)) > 2 or len(set(lacks) - {0}) > 2:
            yield Phrase(f"proof.{mood}.nowhere_else", **self._cards(cards))
        else:
            yield from self.claims(mood, facts)

    def _separate(self, inference: Inference) -> Iterator[Phrase]:
        hand, *groups = inference.groups
        size = Phrase("proof.cards", count=self.ladder.sizes[inference.holder])
        yield Phrase("proof.separate.size", size=size, **self.who(inference.holder))
        if hand:
            yield Phrase("proof.separate.known", **self._cards(hand))
        for group, line in zip(groups, inference.lines, strict=True):
            yield Phrase("proof.separate.one_of", cards=self.names(group, "or"), at=self.at([line]))
        full = "full_face_down" if self.is_pile(inference) else "full"
        yield Phrase(f"proof.separate.{full if inference.gives else 'too_many'}")

    def _cards(self, cards: int) -> dict[str, object]:
        return {"cards": self.names(cards), "count": cards.bit_count()}

    def _reasons(self, inference: Inference) -> Iterator[Phrase]:
        ladder, at = self.ladder, self.at(inference.lines)
        has, lacks = ladder.columns(inference.gives)
        match inference.rule:
            case "hand":
                held, rest = has[inference.holder], lacks[inference.holder]
                if held:
                    yield Phrase("proof.why.hand", cards=self.names(held), at=at)
                elif (
                    rest.bit_count()
                    == ladder.width - ladder.sizes[inference.holder]
                    > _LONGEST_LIST
                ):
                    yield Phrase("proof.why.whole_hand", at=at)
                else:
                    cards, count = self.names(rest, "or"), rest.bit_count()
                    yield Phrase("proof.why.not_in_hand", cards=cards, count=count, at=at)
            case "shown":
                yield Phrase(
                    "proof.why.shown",
                    cards=self.names(has[inference.holder]),
                    at=at,
                    **self.who(inference.holder),
                )
            case "face_up":
                yield Phrase("proof.why.face_up", at=at, **self._cards(reduce(or_, lacks)))
            case "told":
                yield from self.claims("plain", inference.gives)
                yield Phrase("proof.why.told", at=at)
            case "passed":
                who = self.who(*(seat for seat, cards in enumerate(lacks) if cards))
                yield Phrase("proof.why.passed", cards=self.names(reduce(or_, lacks)), at=at, **who)
            case "one_place":
                yield from self.claims("plain", inference.needs)
                yield Phrase("proof.why.one_place")
            case "assume":
                yield from self.claims("suppose", inference.gives)
            case "counted":
                yield Phrase(f"proof.why.{inference.how or 'counted'}", at=at)
            case "suppose":
                yield from self.claims("suppose", ladder.opposite(inference.gives))
                yield Phrase("proof.why.suppose")
            case _ if "separate" in (inference.rule, inference.how):
                yield from self._separate(inference)
            case "clash":
                yield Phrase(
                    f"proof.clash.{self._variant(inference.how, inference)}",
                    **self._slots(inference),
                )
            case rule:
                yield Phrase(
                    f"proof.why.{self._variant(rule, inference)}", **self._slots(inference)
                )
                if inference.lines and rule in ("nobody_has", "one_place_left"):
                    yield Phrase("proof.why.not_face_up", at=at)

    def _variant(self, name: str, inference: Inference) -> str:
        if name == "both" and inference.holder == self.ladder.envelope:
            return "in_and_out"
        return self.case(name, inference)

    def _kind(self, inference: Inference) -> str:
        return self.deck.kind(self.ladder.cards(inference.groups[0])[0])

    def _slots(self, inference: Inference) -> dict[str, object]:
        ladder, (cards, *more) = self.ladder, inference.groups
        slots: dict[str, object] = {"cards": self.names(cards), "at": self.at(inference.lines)}
        slots |= self.who(inference.holder)
        if inference.holder == ladder.envelope:
            slots["kind"] = self.deck.kind_name(self._kind(inference))
        else:
            slots["size"] = Phrase("proof.cards", count=ladder.sizes[inference.holder])
            slots["number"] = cards.bit_count()
        if more:
            slots["others"] = self.names(
                cards ^ more[0], "or" if inference.rule == "one_of_three" else "and"
            )
        return slots


_NEXT = {"plain": "plain", "suppose": "then", "so": "plain", "then": "plain", "that": "that"}
