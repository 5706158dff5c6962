"""The boxes that people own: the classic names, ten players, and everybody answering."""

import random
from collections import Counter
from itertools import permutations

import pytest

from cluedose import Contradiction, NotesError, deduce, screens
from cluedose.engine.notes.reading import line_by_line, read
from cluedose.engine.rules.cards import SMALL
from cluedose.notepad.draft import next_asker
from cluedose.words import LANGUAGES
from tests.user import labels, press, widgets, words

NAMES = "Ada Bo Cy Di Ed Flo Gus Hal Ivy Jo".split()  # noqa: SIM905
SMALL_BOX = "".join(f"{kind}s: {', '.join(cards)}\n" for kind, cards in SMALL.kinds.items())
ALL = "players: Ada, Bo, Cy, Di, Ed, Flo\nanswers: all\nAda suggests red, rope, hall; "


def every_deal(sizes):
    """Each as the holder of each card."""
    seats = [name for name, size in sizes.items() for _ in range(size)]
    for envelope in SMALL.trios:
        rest = [card for card in SMALL.cards if card not in envelope]
        for order in set(permutations(seats)):
            yield dict(zip(rest, order, strict=True)) | dict.fromkeys(envelope, "envelope")


@pytest.mark.parametrize("seed", range(12))
def test_the_counts_are_those_of_brute_force(seed):
    chance, all_answer = random.Random(seed), seed % 3 > 0
    players = NAMES[: (3, 4, 7, 10)[seed % 4]]
    held = Counter(chance.choices(players, k=6))
    sizes = {name: held[name] for name in players}
    deals = list(every_deal(sizes))
    real = chance.choice(sorted(deals, key=str))
    text = SMALL_BOX + "players: " + ", ".join(f"{n} {size}" for n, size in sizes.items()) + "\n"
    text += "svar: alla\n" if all_answer else ""

    def showers(deal, asker, trio):
        seat = players.index(asker)
        can = [p for p in players[seat + 1 :] + players[:seat] if p in map(deal.get, trio)]
        return can if all_answer else can[:1]

    for _ in range(3):
        asker, trio = chance.choice(players), chance.choice(SMALL.trios)
        who = showers(real, asker, trio)
        seen = {
            card: real[card] for card in trio if real[card] in who[:1] and chance.random() < 0.5
        }
        seen = dict(list(seen.items())[:1])
        said = [f"{p} shows {next((c for c in seen if seen[c] == p), '')}" for p in who[::-1]]
        together = " and ".join(who) + " show"
        answer = "nobody shows" if not who else ", ".join(said) if seen else together
        text += f"{asker} suggests {', '.join(trio)}; {answer}\n{asker} no suggestion\n"
        deals = [d for d in deals if showers(d, asker, trio) == who and seen.items() <= d.items()]
    known = deduce(text)
    assert known.deals == len(deals)
    for card in SMALL.cards:
        for holder in (*players, "envelope"):
            assert known.count(card, holder) == sum(deal[card] == holder for deal in deals)
        assert all(str(known.explain(card, lang=lang)) for lang in LANGUAGES)
    assert read(known.notes.text()).text() == known.notes.text()
    assert all(line.meaning.say("sv") for line in line_by_line(text))


@pytest.mark.parametrize(
    ("answer", "shows"),
    [
        ("Bo and Di show", {"Bo": None, "Di": None}),
        ("Di, Bo and Ed showed a card each", dict.fromkeys(["Bo", "Di", "Ed"])),
        ("Bo shows rope, Di shows", {"Bo": "rope", "Di": None}),
        ("Di showed the hall and Bo showed red", {"Bo": "red", "Di": "hall"}),
        ("Bo passes, Cy shows, Di passes", {"Cy": None}),
        ("Bo och Di visar", {"Bo": None, "Di": None}),
    ],
)
def test_several_answers_as_people_write_them(answer, shows):
    assert read(ALL + answer).lines[0].entry.shows == shows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ALL + "Bo and Di show rope", "Line 3"),
        (ALL + "Bo shows, Bo shows", "twice"),
        (ALL + "Bo shows, Bo passes", "Line 3"),
        (ALL + "Bo shows\nDi shows", "Line 4"),
        (ALL.replace("answers: all", "") + "Bo and Di show", "add the line “answers: all”"),
        (f"players: {', '.join(NAMES)}, Kim", "10"),
        ("players: Ada, Bo\nBo has Orchid\nBo lacks White", "Line 3.*White"),
        ("players: Ada, Bo\nBo has Mustard\nBo lacks Mrs Blue", "Line 3.*Blue"),
    ],
)
def test_what_may_mean_another_game_is_refused(text, cause):
    with pytest.raises(NotesError, match=cause):
        read(text)


def test_a_player_who_was_left_out_is_among_the_repairs():
    with pytest.raises(Contradiction) as clash:
        deduce(ALL + "Bo shows\nDi has rope")
    assert (3, "Ada suggests red, rope, hall; Bo shows, Di shows") in clash.value.repairs


@pytest.mark.parametrize("sixth", ["White", "Orchid"])
def test_the_classic_box_needs_no_deck_lines(sixth):
    known = deduce(
        "players: Ada, Bo\nAda suggests Miss Scarlet, lead piping, lounge; Bo shows Scarlett\n"
        f"Bo has Rev Green, Col. Mustard, Peacock, {sixth}, spanner"
    )
    assert known.verdict("Professor Plum") == "has"
    assert deduce(known.notes.text()).deals == known.deals


def test_players_who_are_called_after_its_suspects_keep_our_cards():
    assert read("players: Scarlet, Mustard\nMustard has red").deck.suspects[2] == "red"


def test_a_turn_with_no_suggestion_passes_the_turn_on():
    assert next_asker(read("players: Ada, Bo, Cy\nAda no suggestion\nBo frågar inte")) == "Cy"


def test_the_notepad_takes_nine_players_the_classic_box_and_several_answers():
    screen = screens.notepad()
    press(screen, "More players")
    for field, name in zip(widgets(screen, "cd-chairs cd-unlabelled"), NAMES[:9], strict=False):
        field.value = name
    press(screen, css="cd-do-box")
    press(screen, "Classic box, with Dr Orchid")
    press(screen, "Everybody who can shows a card")
    press(screen, css="cd-do-done")
    for card in ("Dr Orchid", "Dagger"):
        press(screen, card)
    press(screen, css="cd-do-start")
    for card in ("Miss Scarlett", "Rope", "Hall"):
        press(screen, card, "cd-deck")
    for player, card in (("Ivy", "Hall"), ("Cy", "Rope"), ("Bo", "Rope")):
        press(screen, player, "cd-answer")
        press(screen, card, "cd-which")
    press(screen, "Bo", "cd-answer")
    screen = screens.notepad()  # The half-entered turn is kept.
    assert labels(screen, "cd-answer cd-on") == ["Cy", "Ivy"]
    press(screen, css="cd-do-save")
    assert screen.session.notepad.notes.lines[-1].entry.shows == {"Cy": "rope", "Ivy": "hall"}
    assert "Cy shows the rope. Ivy shows the hall." in words(screen)
