"""When no deal fits: which lines clash, and why."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from cluedose.engine.deduction.clues import TABLE, Clue, clues_in, sizes
from cluedose.engine.deduction.counting import Fitting
from cluedose.engine.deduction.ladder import Ladder
from cluedose.engine.deduction.ladder.clashes import clashes
from cluedose.engine.deduction.repairs import every_repair
from cluedose.engine.deduction.work import STAGE, TooHard, WorkLimit
from cluedose.engine.notes.entries import Line, Notes, OneOf, Suggestion
from cluedose.errors import Contradiction
from cluedose.words import Listing, Phrase

# The ladder's clashes that say all by themselves. The others need "line 9 says ..., but ...".
_PLAIN = ("too_many", "too_few", "separate", "no_place", "two_of_kind", "none_of_kind")
MOST_LISTED = 30  # line numbers in one sentence

Lines = tuple[Line, ...]


@dataclass(frozen=True)
class Clash:
    lines: tuple[int, ...]
    why: Phrase
    minimal: bool = True  # False if the work ran out, so that some of the lines may be spare

    @property
    def phrase(self) -> Phrase:
        key = "clash.pair" if len(self.lines) == 2 else "clash.lines"
        why = self.why if self.minimal else Phrase("clash.maybe_spare", why=self.why)
        return Phrase(key, lines=line_numbers(self.lines), count=len(self.lines), why=why)


def line_numbers(numbers: Sequence[int]) -> Listing:
    """All of the numbers or, of very many, the first few and how many more."""
    if len(numbers) <= MOST_LISTED:
        return Listing(numbers)
    return Listing([*numbers[:10], Phrase("clash.more", count=len(numbers) - 10)])


def contradiction(notes: Notes, clash: Clash) -> Contradiction:
    """The error for Python. Its lines and repairs have no work limit, and wait until asked for."""
    lines, mend = partial(_none_spare, notes, clash), partial(every_repair, notes)
    return Contradiction(lines, mend, clash.phrase.key, **clash.phrase.slots)


def _none_spare(notes: Notes, clash: Clash) -> tuple[int, ...]:
    if clash.minimal:
        return clash.lines
    return clashing_lines(notes.only(clash.lines), WorkLimit.unlimited())[0]


def find_clash(notes: Notes, work: WorkLimit | None = None) -> Clash:
    """Lines that cannot all be true, and why. No deal may fit the notes."""
    numbers, minimal = clashing_lines(notes, work or WorkLimit())
    why = Phrase("clash.no_deal")
    with suppress(TooHard):
        why = _why(notes.only(numbers), WorkLimit(STAGE // 4))
    return Clash(numbers, why, minimal)


def clashing_lines(notes: Notes, work: WorkLimit) -> tuple[tuple[int, ...], bool]:
    """Lines that cannot all be true, and whether it is sure that any fewer of them can."""
    fitting = Fitting(notes, work)
    with work.part(1 / 8):
        lines, minimal = _needed(fitting, (), notes.lines) if notes.lines else ((), True)
    if not minimal:
        lines, minimal = _needed(fitting, (), _about_one_holder(fitting, notes.lines) or lines)
    elif len(lines) > 2:
        # The same clash can often be had from fewer lines by looking from the other end.
        fewer, sure = _needed(fitting, (), notes.lines[::-1])
        lines = fewer if sure and len(fewer) < len(lines) else lines
    return tuple(sorted(line.number for line in lines)), minimal


def _about_one_holder(fitting: Fitting, lines: Lines) -> Lines:
    """The lines about one holder, if they clash by themselves. They are far easier to try."""
    with suppress(TooHard), fitting.work.part(1 / 4):
        about = [{demand.holder for demand in fitting.demands([x.entry])} for x in lines]
        for holder in reversed(range(len(fitting.table.holders))):
            part = tuple(x for x, holders in zip(lines, about, strict=True) if holder in holders)
            if not fitting.fits(fitting.demands(line.entry for line in part)):
                return part
    return ()


def _needed(fitting: Fitting, kept: Lines, lines: Lines) -> tuple[Lines, bool]:
    """Which of these lines it takes to clash with those kept. Halving, as in QuickXplain.

    Where the work runs out all the lines stay, and the second answer is False.
    """
    if len(lines) == 1:
        return lines, True

    def among(part: Lines, others: Lines) -> tuple[Lines, bool]:
        try:
            if others and not fitting.fits(fitting.demands(x.entry for x in kept + others)):
                return (), True
        except TooHard:
            return part, False
        return _needed(fitting, kept + others, part)

    first, second = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    from_second, second_sure = among(second, first)
    from_first, first_sure = among(first, from_second)
    return from_first + from_second, first_sure and second_sure


def _why(clash: Notes, work: WorkLimit) -> Phrase:
    ladder, fitting = Ladder(clash, work), Fitting(clash, work)
    if len(ladder.wrong) == len(clash.deck.trios):
        return Phrase("clash.all_accused")
    stated = 0
    for inference in ladder.stated:
        stated |= inference.gives
    # A pass is the one thing that a line does not say aloud, so it is the one to spell out.
    claims = [(line, claim) for line in clash.lines[::-1] for claim in _claims(line, clash)]
    claims.sort(key=lambda pair: _says(pair[1], pair[0]) != "passed")
    reasons = (
        _plain(ladder, stated) if not stated & ladder.opposite(stated) else iter(()),
        (why for line, claim in claims if (why := _disputed(line, claim, fitting))),
        _plain(ladder, ladder.close()),
    )
    return next((why for found in reasons for why in found), Phrase("clash.no_deal"))


def _plain(ladder: Ladder, known: int) -> Iterator[Phrase]:
    notes = ladder.notes
    for inference in clashes(ladder, known):
        if inference.how in _PLAIN:
            cards = ladder.cards(inference.groups[0])
            told = inference.how == "separate" and not ladder.shown.issuperset(inference.lines)
            pile = inference.how == "no_place" and notes.face_down
            yield Phrase(
                f"clash.{inference.how}{'_told' if told else '_face_down' if pile else ''}",
                holder=notes.name(notes.holders[inference.holder]),
                count=ladder.sizes[inference.holder],
                needed=ladder.sizes[inference.holder] + 1,
                left=len(cards),
                cards=Listing(map(notes.deck.name, cards)),
            )


def _disputed(line: Line, claim: Clue, fitting: Fitting) -> Phrase | None:
    """What this line claims and why it cannot be, if the other lines rule it out."""
    clash = fitting.table
    others = clash.only(other.number for other in clash.lines if other is not line)
    deck, held, given = clash.deck, sizes(clash), fitting.demands(x.entry for x in others.lines)

    def ruled_out(claim: Clue) -> bool:
        return not fitting.fits(given + fitting.positions.demands([claim]))

    if not (others.lines and ruled_out(claim)):
        return None
    cards = Listing(map(deck.name, claim.cards), "or" if claim.has == "some" else "and")
    slots = {"holder": clash.name(claim.holder), "cards": cards, "line": line.number}
    rest = {"lines": line_numbers([x.number for x in others.lines]), "count": len(others.lines)}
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
    if isinstance(line.entry, OneOf):
        return "one_of"
    return claim.has.replace(" ", "_")
