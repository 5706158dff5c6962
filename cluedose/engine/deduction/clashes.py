"""When no deal fits: which lines clash, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cluedose.engine.deduction.clues import TABLE, Clue, clues, clues_in, sizes
from cluedose.engine.deduction.counting import fits, fits_clues
from cluedose.engine.deduction.ladder import Ladder
from cluedose.engine.deduction.ladder.clashes import clashes
from cluedose.engine.deduction.repairs import repairs_as_text
from cluedose.engine.notes.entries import Line, Notes, Suggestion
from cluedose.errors import Contradiction
from cluedose.words import Listing, Phrase

# The ladder's clashes that say all by themselves. The others need "line 9 says ..., but ...".
_PLAIN = ("too_many", "too_few", "separate", "no_place", "two_of_kind", "none_of_kind")


@dataclass(frozen=True)
class Clash:
    lines: tuple[int, ...]
    why: Phrase

    @property
    def phrase(self) -> Phrase:
        key = "clash.pair" if len(self.lines) == 2 else "clash.lines"
        return Phrase(key, lines=Listing(self.lines), count=len(self.lines), why=self.why)


def contradiction(notes: Notes) -> Contradiction:
    clash = find_clash(notes)
    mend = partial(repairs_as_text, notes, clash.lines)
    return Contradiction(clash.lines, mend, clash.phrase.key, **clash.phrase.slots)


def find_clash(notes: Notes) -> Clash:
    """Lines that cannot all be true, though any fewer of them can. No deal may fit the notes."""
    lines = _needed(notes, (), notes.lines) if fits(notes.only(())) else ()
    # The same clash can often be had from fewer lines by looking from the other end.
    if len(lines) > 2:
        lines = min(lines, _needed(notes, (), notes.lines[::-1]), key=len)
    numbers = tuple(sorted(line.number for line in lines))
    return Clash(numbers, _why(notes.only(numbers)))


def _needed(notes: Notes, kept: tuple[Line, ...], lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Which of these lines it takes to clash with those kept. Halving, as in QuickXplain."""
    if len(lines) == 1:
        return lines

    def among(part: tuple[Line, ...], others: tuple[Line, ...]) -> tuple[Line, ...]:
        needs_more = not others or fits(replace(notes, lines=kept + others))
        return _needed(notes, kept + others, part) if needs_more else ()

    first, second = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    from_second = among(second, first)
    return among(first, from_second) + from_second


def _why(clash: Notes) -> Phrase:
    ladder = Ladder(clash)
    stated = 0
    for move in ladder.stated:
        stated |= move.gives
    # A pass is the one thing that a line does not say aloud, so it is the one to spell out.
    claims = [(line, claim) for line in clash.lines[::-1] for claim in _claims(line, clash)]
    claims.sort(key=lambda pair: _says(pair[1], pair[0]) != "passed")
    reasons = (
        _plain(ladder, stated) if not stated & ladder.opposite(stated) else iter(()),
        (why for line, claim in claims if (why := _disputed(line, claim, clash))),
        _plain(ladder, ladder.close()),
    )
    return next((why for found in reasons for why in found), Phrase("clash.no_deal"))


def _plain(ladder: Ladder, known: int) -> Iterator[Phrase]:
    notes = ladder.notes
    for move in clashes(ladder, known):
        if move.how in _PLAIN:
            cards = ladder.cards(move.groups[0])
            yield Phrase(
                f"clash.{move.how}",
                holder=notes.name(notes.holders[move.holder]),
                count=ladder.sizes[move.holder],
                needed=ladder.sizes[move.holder] + 1,
                left=len(cards),
                cards=Listing(map(notes.deck.name, cards)),
            )


def _disputed(line: Line, claim: Clue, clash: Notes) -> Phrase | None:
    """What this line claims and why it cannot be, if the other lines rule it out."""
    others = clash.only(other.number for other in clash.lines if other is not line)
    deck, held, given = clash.deck, sizes(clash), clues(others)

    def ruled_out(claim: Clue) -> bool:
        return not fits_clues(deck, held, [*given, claim])

    if not (others.lines and ruled_out(claim)):
        return None
    cards = Listing(map(deck.name, claim.cards), "or" if claim.has == "some" else "and")
    slots = {"holder": clash.name(claim.holder), "cards": cards, "line": line.number}
    rest = {"lines": Listing(x.number for x in others.lines), "count": len(others.lines)}
    but = Phrase(f"clash.but.{claim.has.replace(' ', '_')}", **slots, **rest)
    if claim.has == "all":
        for owner in held:
            if ruled_out(Clue(owner, "none", claim.cards, 0)):
                key = "clash.but.face_up" if owner == TABLE else "clash.but.elsewhere"
                but = Phrase(key, owner=clash.name(owner), **slots, **rest)
    says = Phrase(f"clash.says.{_says(claim, line)}", **slots)
    return Phrase("clash.disputed", says=says, but=but)


def _claims(line: Line, notes: Notes) -> Iterator[Clue]:
    """The line's clues, one card at a time where they can be parted."""
    for clue in clues_in(line, notes):
        parts: Sequence[tuple[str, ...]] = [(card,) for card in clue.cards]
        for cards in parts if clue.has in ("all", "none") else [clue.cards]:
            yield clue._replace(cards=cards)


def _says(claim: Clue, line: Line) -> str:
    if claim.holder == TABLE:
        return "face_up"
    if claim.has == "none" and isinstance(line.entry, Suggestion):
        return "passed"
    return claim.has.replace(" ", "_")
