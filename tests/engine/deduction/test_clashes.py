import random
from dataclasses import replace
from itertools import product

import pytest

from cluedose import Contradiction, NotesError, deduce
from cluedose.engine.deduction.clashes import find_clash
from cluedose.engine.deduction.repairs import answer_or_card, every_repair, likeliest_repairs
from cluedose.engine.deduction.work import WorkLimit
from cluedose.engine.notes.entries import (
    FACE_DOWN,
    Holding,
    Line,
    Notes,
    OneOf,
    Suggestion,
    written,
)
from cluedose.engine.notes.reading import read
from cluedose.engine.rules.cards import ENVELOPE, SMALL, STANDARD
from tests.engine.deduction.positions import deck_of, random_notes, told_notes, with_slip
from tests.engine.deduction.sat import every_deal, satisfiable

TABLE = "players: Ada 5, Bo 5, Cy 4, Di 4\nme: Ada\n"


def clash_in(text):
    with pytest.raises(Contradiction) as caught:
        deduce(text)
    return caught.value


def single_changes(notes):
    """Every (line, text) one word away, made by swapping words and seeing what still reads."""
    lines = notes.text().splitlines()
    for line in notes.lines:
        text, entry = written(line.entry), line.entry
        texts = {
            text.replace(old, new)
            for old, new in product(entry.cards, notes.deck.cards)
            if new not in entry.cards
        }
        if isinstance(entry, Suggestion):
            asked, seen = text.split(";")[0], f" {entry.shown}" if entry.shown else ""
            texts |= {f"{asked}; {player} shows{seen}" for player in notes.players}
            texts |= {f"{asked}; nobody shows"}
            texts |= {f"{asked}; {entry.shower} shows {card}" for card in entry.cards if seen}
        for new in sorted(texts - {text}):
            try:
                changed = read("\n".join([*lines[: line.number - 1], new, *lines[line.number :]]))
            except NotesError:
                continue
            yield (line.number, new), changed


def slipped(seed, fits, *args, **options):
    """True notes with one slip, after which no deal fits."""
    changes = list(single_changes(random_notes(seed, *args, **options)))
    random.Random(seed).shuffle(changes)
    return next(changed for _, changed in changes if not fits(changed))


def by_brute_force(notes):
    return any(True for _ in every_deal(notes))


@pytest.mark.parametrize("seed", range(18))
def test_repairs_are_all_the_single_changes_that_fit(seed):
    notes = slipped(seed, by_brute_force, 2 + seed % 2, 7, SMALL, seated=seed % 3, extras=True)
    repairs = clash_in(notes.text()).repairs
    expected = [change for change, changed in single_changes(notes) if by_brute_force(changed)]
    assert sorted(repairs) == sorted(expected)


@pytest.mark.parametrize("seed", range(10))
def test_the_lines_clash_and_none_is_spare(seed):
    notes = slipped(seed, satisfiable, 2 + seed % 5, 20, STANDARD, seated=seed % 3, extras=True)
    clash = clash_in(notes.text())
    assert not satisfiable(notes.only(clash.lines))
    assert all(satisfiable(notes.only(clash.lines - {line})) for line in clash.lines)
    assert all(str(line) in clash.say("sv") for line in clash.lines)


def test_a_misheard_answer_long_ago_is_near_the_top():
    places = []
    for seed in range(30):
        notes = random_notes(seed, 4, 24)
        old = notes.lines[2]  # Bo's suggestion, 22 turns ago
        wrong = replace(old.entry, shower="Di" if old.entry.shower != "Di" else "Cy")
        text = notes.text().splitlines()
        text[old.number - 1] = written(wrong)
        if not satisfiable(read("\n".join(text))):
            repairs = clash_in("\n".join(text)).repairs
            places.append(repairs.index((old.number, written(old.entry))))
    assert len(places) > 10
    assert sum(place < 3 for place in places) > 0.8 * len(places)


def test_a_card_that_was_seen_is_sooner_mistaken_than_made_up():
    lines = "Ada suggests red, rope, hall; Di shows rope\nenvelope has rope"
    repairs = clash_in(TABLE + lines).repairs
    answers = [text.partition("; ")[2] for _, text in repairs]
    assert answers.index("Di shows red") < answers.index("nobody shows")


def test_two_slips_have_no_single_repair():
    assert clash_in(TABLE + "Bo has rope\nCy has rope\nBo has red\nCy has red").repairs == []


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("Bo has rope\nCy has rope", "Line 4 says that Cy has the rope. But line 3 shows that Bo"),
        ("Ada suggests red, rope, hall; Cy shows\nBo has rope", "On line 3, Bo passed"),
        (
            "Ada suggests red, rope, hall; nobody shows\n"
            "Cy suggests blue, rope, study; Bo shows rope",
            "Lines 3 and 4 cannot both be true. On line 3, Bo passed",
        ),
        ("Bo lacks red, rope, hall\nAda suggests red, rope, hall; Bo shows", "none of them"),
        ("Cy has red, blue, rope\nCy has hall, study", "but holds only 4 cards"),
        ("envelope has red, blue", "Line 3 cannot be true. The envelope would hold both"),
        ("envelope lacks plum, blue, red, green, black, white", "would hold none of"),
        ("envelope has red, rope, hall\nBo accuses red, rope, hall; wrong", "that it is"),
        (
            "Ada suggests red, rope, hall; nobody shows\nAda lacks red\nenvelope lacks red",
            "nowhere",
        ),
    ],
)
def test_the_reason_is_given_in_words(lines, why):
    clash = clash_in(TABLE + lines)
    assert why in str(clash)
    assert clash.lines == set(range(3, 4 + lines.count("\n")))
    assert clash.say("sv").startswith("Rad")


def test_a_card_both_held_and_face_up():
    clash = clash_in("players: Ada, Bo, Cy, Di\nface up: rope, hall\nBo has rope")
    assert "lies face up" in str(clash)
    assert {(2, "face up: red, hall"), (3, "Bo has red")} <= set(clash.repairs)


def mended(notes, number, entry):
    lines = (Line(number, entry) if line.number == number else line for line in notes.lines)
    return replace(notes, lines=tuple(lines))


def test_clashes_and_repairs_with_one_of_and_cards_face_down():
    tried = 0
    for seed in range(40):
        notes = with_slip(told_notes(seed, 2 + seed % 2, 16, deck_of(3, 3, 4), seed % 2), seed)
        if satisfiable(notes):
            continue
        tried += 1
        clash = find_clash(notes)
        assert not satisfiable(notes.only(clash.lines))
        assert all(satisfiable(notes.only({*clash.lines} - {line})) for line in clash.lines)
        assert clash.phrase.say("en") != clash.phrase.say("sv")
        expected = [
            (line.number, written(slip.entry))
            for line in notes.only(clash.lines).lines
            for slip in answer_or_card(line, notes)
            if satisfiable(mended(notes, line.number, slip.entry))
        ]
        repairs = every_repair(notes, clash.lines)
        assert sorted(repairs) == sorted(expected)
        limited = likeliest_repairs(notes, clash.lines, WorkLimit(), answer_or_card)
        assert [(fix.line, written(fix.entry)) for fix in limited.found] == repairs
        assert limited.left_out is None
    assert tried > 12


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        (
            [Holding("Bo", ("red", "rope"), False), OneOf("Bo", ("red", "rope"))],
            "Line 7 says that Bo has Colonel Red or the rope. But line 6 shows that Bo has none",
        ),
        (
            [OneOf(FACE_DOWN, ("red", "rope")), OneOf(FACE_DOWN, ("blue", "hall"))],
            "The face-down pile would need at least 2 different cards to make those lines true",
        ),
        (
            [Holding(who, ("red",), False) for who in ("Ada", "Bo", FACE_DOWN, ENVELOPE)],
            "with no player, not face down, and not in the envelope",
        ),
        (
            [Holding(FACE_DOWN, ("red",), True), Holding("Bo", ("red",), True)],
            "shows that the face-down pile has it",
        ),
    ],
)
def test_the_reason_speaks_of_one_of_and_the_pile(entries, why):
    clash = find_clash(Notes(SMALL, ("Ada", "Bo"), (3, 2), face_down=1).plus(*entries))
    assert why in clash.phrase.say()
    assert clash.phrase.say("sv").startswith("Raderna")


def places_of_the_truth(slip):
    """Where the screen offers the true line, in each game that this slip makes clash."""
    for seed in range(24):
        true = random_notes(seed, 4, 24)
        for line in true.lines[3:15]:
            wrong = slip(line.entry, true)
            if wrong and not satisfiable(notes := mended(true, line.number, wrong)):
                found = likeliest_repairs(notes, find_clash(notes).lines, WorkLimit()).found
                assert all(satisfiable(mended(notes, *fix[:2])) for fix in found[:4])
                yield [fix[:2] for fix in found].index((line.number, line.entry))
                break


def test_a_wrong_asker_is_offered_near_the_top():
    def other_asker(asked, notes):
        free = [name for name in notes.players if name not in (asked.asker, asked.shower, notes.me)]
        return replace(asked, asker=free[0]) if free and asked.asker != notes.me else None

    places = list(places_of_the_truth(other_asker))
    assert len(places) > 12
    assert sum(place < 3 for place in places) > 0.8 * len(places)


def test_the_truth_is_offered_when_i_was_tapped_as_who_showed():
    def me_instead(asked, notes):
        mine = [card for card in asked.cards if card in notes.lines[0].entry.cards]
        if mine and notes.me not in (asked.asker, asked.shower):
            return replace(asked, shower=notes.me, shown=mine[0])
        return None

    places = list(places_of_the_truth(me_instead))
    assert len(places) > 8
    assert sum(place < 3 for place in places) > 0.8 * len(places)
