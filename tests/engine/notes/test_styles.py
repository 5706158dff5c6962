"""True games, written in many styles: the right facts or a message, and never other facts."""

import random
import re
from dataclasses import replace

import pytest

from cluedose import NotesError
from cluedose.engine.notes.entries import Accusation, FaceUp, Hand, Holding, OneOf, Suggestion
from cluedose.engine.notes.reading import read, whole_lines
from cluedose.engine.rules.cards import STANDARD
from tests.engine.deduction.positions import random_notes

NAMES = ["Ada", "Bo", "Åsa", "Örjan", "Ann Marie", "Per", "Will", "Mamma", "Liv", "Hasse"]
WORDS = {
    "asks": ["asks", "suggested", "asked about", "frågade om", "gissar på"],
    "shows": ["shows", "showed a card", "had it", "disproved", "visade", "hade ett"],
    "passes": ["passes", "couldn’t", "didn't have it", "passade"],
    "nobody": ["nobody", "no one could", "none", "ingen visade", "alla passade"],
    "has": ["has", "holds", "har", "has got"],
    "lacks": ["lacks", "doesn’t have", "passed on", "har inte", "passade på"],
    "one of": ["has one of", "showed one:", "disproved", "visade ett av", "har ett av"],
}
# Each of these, put before or after a card or a player, takes back what the line says.
TAKEN_BACK = [
    "!{}",
    "not {}",
    "inte {}",
    "maybe {}",
    "{} (?)",
    "~~{}~~",
    "{} ❌",
    "¬{}",
    "kanske {}",
]


class Writer:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        notes = random_notes(seed, 2 + seed % 5, 6, STANDARD, seated=seed % 3 > 0, extras=True)
        names = dict(zip(notes.players, chance.sample(NAMES, len(notes.players)), strict=True))
        text = re.sub(rf"\b({'|'.join(names)})\b", lambda m: f'"{names[m[0]]}"', notes.text())
        notes = read(text)
        cards = tuple(chance.sample(STANDARD.cards, 3))
        self.notes = notes.plus(OneOf(chance.choice(notes.players), cards))

    def word(self, key):
        return self.chance.choice(WORDS[key])

    def card(self, card):
        return self.chance.choice([card, STANDARD.label(card), STANDARD.label(card, "sv")])

    def cards(self, cards, marks=(", ", " ", ",", " and ", " o ")):
        return self.chance.choice(marks).join(map(self.card, cards))

    def who(self, holder):
        mine = ["I", "Me", "Jag"] if holder == self.notes.me else []
        return self.chance.choice([holder, holder.upper(), holder.split()[0], *mine])

    def heading(self):
        notes, pick = self.notes, self.chance.choice
        seats = [
            pick(["{} {}", "{} ({})", "{} ({} kort)"]).format(*seat)
            for seat in zip(notes.players, notes.sizes, strict=True)
        ]
        start, mark = pick([("players: ", ", "), ("Spelare;", ";"), ("## Players\n- ", "\n- ")])
        return [start + mark.join(seats)] + [f"Me: {notes.me}"] * bool(notes.me)

    def line(self, entry):
        pick, cards = self.chance.choice, self.cards(entry.cards)
        match entry:
            case Hand():
                return pick(["My cards: ", "**Hand:** ", "hand;"]) + cards
            case FaceUp():
                return pick(["face up: ", "Öppna kort - "]) + cards
            case Holding(holder, _, has):
                verbs = WORDS["has" if has else "lacks"]
                verb = pick(verbs if holder in self.notes.players else verbs[:2])
                return f"{self.who(holder)} {verb} {cards}"
            case OneOf(holder):
                return f"{self.who(holder)} {self.word('one of')} {cards}"
            case Accusation(who, _, right):
                outcome = pick(["right", "rätt"] if right else ["wrong!", "det var fel"])
                return f"{self.who(who)} accused {cards}{pick(['; ', ' – ', chr(10)])}{outcome}"
        return self.row(entry) if self.chance.random() < 0.4 else self.turn(entry)

    def row(self, turn: Suggestion):
        shower = self.who(turn.shower) if turn.shower else self.chance.choice(["none", "Ingen"])
        cells = [self.who(turn.asker), *map(self.card, turn.cards), shower]
        cells += [self.card(turn.shown)] if turn.shown else []
        return self.chance.choice([",", ";", "\t", "   ", " | ", " -> "]).join(cells)

    def turn(self, turn: Suggestion):
        pick = self.chance.choice
        cards = self.cards(self.chance.sample(turn.cards, 3), (", ", " ", " / ", " - "))
        parts = [f"{self.who(turn.asker)} {self.word('asks')} {pick(['{}', '“{}”']).format(cards)}"]
        if pick([True, False]):
            parts += [f"{self.who(p)} {self.word('passes')}" for p in self.notes.passers(turn)]
        shown = f" {self.card(turn.shown)}" if turn.shown else ""
        shows = turn.shower and f"{self.who(turn.shower)} {self.word('shows')}{shown}"
        if turn.shown:
            shows = f"{self.who(turn.shower)} {pick(['showed', 'visade'])}{shown}"
        return pick(["; ", ". ", " — ", "\n", "\n  - "]).join(
            [*parts, shows or self.word("nobody")]
        )

    def lines(self):
        bullet = self.chance.choice(["", "", "- ", "{}. ", "Turn {}: "])
        lines = [self.line(line.entry) for line in self.notes.lines]
        return self.heading() + [bullet.format(n) + line for n, line in enumerate(lines, 1)]


def outcome(lines):
    """The facts, or None if the writer is told that something is wrong."""
    try:
        return facts(read("\n".join(lines)))
    except NotesError:
        return None


def facts(notes):
    return replace(notes, lines=()), [line.entry for line in notes.lines]


@pytest.mark.parametrize("first", range(0, 90, 30))
def test_every_style_is_read(first):
    for seed in range(first, first + 30):
        writer = Writer(seed)
        text = "\n".join(writer.lines())
        assert facts(read(text)) == facts(writer.notes), text
        assert read("\n".join(whole_lines(text))) == read(text), text


def slipped(line, chance):
    at = chance.choice([m.start() for m in re.finditer(r"[^\W\d]{2}", line)])
    before, (one, other), after = line[:at], line[at : at + 2], line[at + 2 :]
    return before + chance.choice([other + one, one, one + one + other, one + "x"]) + after


@pytest.mark.parametrize("first", range(0, 90, 30))
def test_a_slip_gives_the_right_facts_or_a_message(first):
    told = 0
    for seed in range(first, first + 30):
        writer = Writer(seed)
        lines, chance = writer.lines(), writer.chance
        for slip in (lambda x, c=chance: slipped(x, c), "#1 {}".format, "- [ ] {}".format):
            at = chance.randrange(2, len(lines))
            changed = [*lines[:at], slip(lines[at]), *lines[at + 1 :]]
            found = outcome(changed)
            assert found in (None, facts(writer.notes)), changed[at]
            told += found is None
    assert told > 60


@pytest.mark.parametrize("first", range(0, 90, 30))
def test_what_is_taken_back_is_never_read_as_said(first):
    for seed in range(first, first + 30):
        writer = Writer(seed)
        lines, chance = writer.lines(), writer.chance
        start = len(lines) - len(writer.notes.lines)
        for at, line in enumerate(writer.notes.lines, start):
            has = isinstance(line.entry, Holding | OneOf) and getattr(line.entry, "has", True)
            card = chance.choice(line.entry.cards or ["rope"])
            if card in lines[at] and not (has and card == line.entry.cards[0]):  # "has not rope"
                mark = chance.choice(TAKEN_BACK + [" -{}", "({})"] * 3 * has).format(card)
                changed = re.sub(rf"\b{card}\b", mark, lines[at], count=1)
                assert changed == lines[at] or outcome([*lines[:start], changed]) is None, changed
