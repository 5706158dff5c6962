import random
from contextlib import suppress

import pytest

import cluedose
from cluedose import CluedoseError, Game
from cluedose.engine.rules.maps import read_map
from tests.engine.rules.games import COTTAGE, NAMES, played_out


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("|1...", "|1.?.", "“?” in row 3, column 3"),
        ("K: kitchen", "K: kitchenette", "Line 8 of the map cannot be read"),
        ("B: ballroom", "K: ballroom", "Line 9 of the map: “K” already stands"),
        ("kitchen, study", "kitchen, kitchen", "Line 23 of the map: a passage"),
        ("conservatory, library", "kitchen, library", "Line 24 of the map: a passage"),
        ("|1...", "|....", "one start square for Professor Plum"),
        ("|1...", "|1.1.", "one start square for Professor Plum"),
        ("|KK<", "|KK>", "door in row 2, column 3"),
        ("|LL O", "|KL O", "The kitchen must be on the map, in one piece"),
        ("|KK<", "|KK.", "The kitchen has no door"),
        ("=", ".", "no stairs"),
        ("|1...", "|.1..", "row 3, column 1 of the map is cut off"),
        ("|KK BBB CC", "|KK BBB CC" + "C" * 60, "too large"),
        ("K: kitchen", "K: kitchen\n" + "#" * 20_000, "too large"),
    ],
    ids=lambda part: part[:20],
)
def test_a_faulty_map_says_what_is_wrong_and_where(old, new, words):
    assert old in COTTAGE
    with pytest.raises(CluedoseError) as fault:
        read_map(COTTAGE.replace(old, new))
    assert words in str(fault.value)
    assert fault.value.say("sv") != fault.value.say("en")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + COTTAGE.replace("\n", "\r\n"),
        COTTAGE.replace(" ", "\u00a0"),
        COTTAGE.replace("\n", "  \n\n  "),
        COTTAGE.replace("passage: kitchen, study", "Passage : Kitchen,STUDY"),
    ],
    ids=["windows", "no-break spaces", "loose spacing", "capitals"],
)
def test_a_map_means_the_same_however_it_was_typed(text):
    board, tidy = read_map(text), read_map(COTTAGE)
    assert (board.neighbours, board.passages) == (tidy.neighbours, tidy.passages)


def test_a_scribbled_on_map_is_either_refused_or_can_be_played_to_the_end():
    dice, played = random.Random(1), 0
    for seed in range(150):
        signs = list(COTTAGE)
        signs[dice.randrange(COTTAGE.index("K:"))] = dice.choice("..  =<>^vKB1|")
        game = None
        with suppress(CluedoseError):
            game = Game(NAMES[:2], seed, board="".join(signs))
        if game:
            played += 1
            assert played_out(game, [cluedose.bot("notepad", seed)] * 2).winner
    assert played >= 5
