import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

import cluedose
from cluedose import CluedoseError, Game
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.saves import seal, unseal
from tests.engine.rules.games import now, played_out, random_action

SAMPLE = (Path(__file__).parents[2] / "samples" / "game-v1.json").read_text(encoding="utf-8")


def edited(change):
    """The sample with a change to its open part, or to its secrets under a fresh seal."""
    save = json.loads(SAMPLE)
    save["sealed"] = unseal(save["sealed"])
    change(save)
    return json.dumps(save | ({"sealed": seal(save["sealed"])} if "sealed" in save else {}))


def test_a_version_1_save_will_always_load():
    game = Game.load(SAMPLE)
    view = game.view("Åsa")
    assert game.players == ("Åsa", "Bo", "Cy the 2nd", "Di")
    assert (view.turn, view.phase, view.to_act, view.out) == (12, "show", "Cy the 2nd", {"Di"})
    assert view.hand == ("dagger", "lead pipe", "rope", "wrench")
    assert game.extras == {"note": "kept as it is"}
    assert played_out(game, [cluedose.bot("notepad")] * 4).reveal()["envelope"] == (
        "white",
        "candlestick",
        "library",
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SAMPLE.replace("\n", "\r\n"),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        json.dumps(json.loads(SAMPLE), sort_keys=True, ensure_ascii=False).encode(),
    ],
    ids=["windows", "utf-8 with a mark", "utf-16", "reformatted"],
)
def test_a_save_survives_an_editor(text):
    assert Game.load(text).save() == Game.load(SAMPLE).save()


def test_a_child_who_opens_a_save_cannot_read_the_deal_or_the_dice():
    first, second = (json.loads(Game(["Ada", "Bo"], seed).save()) for seed in (1, 2))
    assert [key for key in first if first[key] != second[key]] == ["sealed"]
    assert not [card for card in STANDARD.cards if len(card) > 4 and card in first["sealed"]]


def give_bo_a_card_of_adas(save):
    deal = save["sealed"]["deal"]
    deal["Bo"][0] = deal["Åsa"][0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "foreign"),
        ("players: Ada, Bo", "foreign"),
        ('{"cells": [], "nbformat": 4}', "foreign"),
        ("[" * 100_000, "foreign"),
        (b"\x89PNG\r\n\x1a\n\xff", "foreign"),
        (None, "foreign"),
        (SAMPLE + " " * 1_000_000, "too_large"),
        (edited(lambda save: save.update(version=4)), "newer"),
        (edited(lambda save: save.update(version="1")), "damaged"),
        (SAMPLE[:-40], "damaged"),
        (SAMPLE[:-40] + "AAAA" + SAMPLE[-36:], "damaged"),
        (edited(lambda save: save.pop("seats")), "damaged"),
        (edited(lambda save: save["seats"].reverse()), "damaged"),
        (edited(lambda save: save["board"].pop(10)), "damaged_because"),
        (edited(give_bo_a_card_of_adas), "damaged"),
        (edited(lambda save: save["sealed"]["rolls"].append(3)), "damaged"),
        (edited(lambda save: save["sealed"].update(rolls=[7, 1, 1, 1])), "damaged"),
        (edited(lambda save: save["sealed"]["actions"].insert(0, ["end"])), "against_rules"),
        (edited(lambda save: save["sealed"].update(extras={"x": "0" * 5_000_000})), "damaged"),
    ],
    ids=lambda part: part if str(part).isidentifier() else "",
)
def test_a_file_that_is_no_good_is_refused_with_the_reason(text, reason):
    with pytest.raises(CluedoseError) as refused:
        Game.load(text)
    assert refused.value.phrase.key == f"save.{reason}"


@pytest.mark.parametrize("extras", [{"x": {1, 2}}, {"x": "0" * 2_000_000}], ids=["set", "huge"])
def test_no_save_is_written_that_could_not_be_loaded(extras):
    game = Game.load(SAMPLE)
    game.extras = extras
    with pytest.raises(CluedoseError, match="cannot be saved"):
        game.save()


ODD = [None, True, 0, -1, 2.0, 10**30, "", "hall", "Bo", [], {}, [[]], ["roll"], {"a": 1}, [1, 2]]


def spoil(value, dice):
    """Replace, drop or repeat one thing at some depth."""
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if "sealed" in value and dice.random() < 0.6:
        key = "sealed"
    if isinstance(value[key], dict | list) and value[key] and dice.random() < 0.85:
        spoil(value[key], dice)
    elif dice.random() < 0.2:
        del value[key]
    elif isinstance(value, list) and dice.random() < 0.2:
        value.append(value[key])
    else:
        value[key] = dice.choice(ODD)


def test_a_spoiled_save_is_either_refused_or_a_game_that_works():
    dice, loaded = random.Random(1), 0
    for _ in range(1200):
        game = None
        with suppress(CluedoseError):
            game = Game.load(edited(lambda save: spoil(save, dice)))
        if game:
            loaded += 1
            for _ in range(0 if game.over else 3):
                game.play(random_action(now(game), dice, rashness=0))
            assert now(Game.load(game.save())) == now(game)
    assert 20 < loaded < 600


@pytest.mark.parametrize(
    "options",
    [
        *({"equal_hands": value} for value in (1, 0, None, "yes", [], {3})),
        {"pawns": iter(["red", "blue", "white", "plum"])},
        {"seed": 1.5},
        {"seed": "\ud800"},
    ],
    ids=range(9),
)
def test_whatever_a_game_accepts_is_saved_and_loaded(options):
    game = Game(["\ud800", " Bo\n", "\0", "🦊"], **options)
    loaded = Game.load(game.save().encode())
    assert [loaded.view(name) for name in game.players] == list(map(game.view, game.players))


def test_a_released_save_with_a_number_for_equal_hands_loads():
    saved = edited(lambda save: save["options"].update(equal_hands=1))
    assert json.loads(SAMPLE)["options"]["equal_hands"] is True
    assert Game.load(saved).save() == Game.load(SAMPLE).save()


def test_only_the_current_version_is_written():
    assert json.loads(SAMPLE)["version"] == 1
    assert json.loads(Game.load(SAMPLE).save())["version"] == 3


def test_extras_that_could_not_be_loaded_are_not_saved():
    game = Game(["Ada", "Bo"])
    game.extras = [1, 2]
    with pytest.raises(CluedoseError, match="extras"):
        game.save()
