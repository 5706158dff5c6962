from collections import Counter

import pytest

from cluedose import Game
from cluedose.engine.rules.chance import Chance


def test_the_generator_is_splitmix64():
    chance = Chance()
    chance._state = 1234567  # the seed of the algorithm's well-known test vector
    assert [chance.below(2**64) for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_the_numbers_never_change():
    """Saves and puzzle codes rest on them."""
    chance = Chance(7, "år")
    assert [chance.below(6) for _ in range(8)] == [3, 0, 4, 3, 4, 4, 1, 0]
    assert chance.below(10**30) == 239246236988448723724106649010
    assert chance.share() == 0.9989958749263929
    assert "".join(chance.shuffled("abcdefgh")) == "dfgcbeah"
    assert Game(["Ada", "Bo", "Cy", "Di"], seed=7).view("Di").hand == (
        "red",
        "green",
        "ballroom",
        "library",
    )


def test_every_order_is_as_likely():
    chance = Chance(1)
    orders = Counter("".join(chance.shuffled("abc")) for _ in range(6000))
    assert list(orders.values()) == pytest.approx([1000] * 6, abs=100)
