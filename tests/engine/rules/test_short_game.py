from pathlib import Path
from statistics import mean

import pytest

import cluedose
from cluedose import CluedoseError, Game, IllegalAction
from cluedose.bots.coach import advise
from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.actions import Accuse
from cluedose.engine.rules.cards import SHORT, STANDARD
from cluedose.engine.rules.maps import manor
from cluedose.stories import THEMES
from tests.engine.rules.games import NAMES, now, played_out, random_play

SAMPLE = Path(__file__).parents[2] / "samples" / "game-v2.json"


@pytest.mark.parametrize(
    ("players", "equal", "sizes", "face_up"),
    [
        (2, False, [5, 4], 0),
        (3, False, [3, 3, 3], 0),
        (4, False, [3, 2, 2, 2], 0),
        (2, True, [4, 4], 1),
        (4, True, [2, 2, 2, 2], 1),
    ],
)
def test_twelve_cards_are_dealt_as_evenly_as_can_be(players, equal, sizes, face_up):
    view = now(Game(NAMES[:players], 1, short=True, equal_hands=equal))
    assert [len(cards) for cards in view.deck.kinds.values()] == [4, 4, 4]
    assert list(view.deck.cards) == [card for card in STANDARD.cards if card in view.deck.cards]
    assert (list(view.hand_sizes.values()), len(view.face_up)) == (sizes, face_up)
    assert set(view.places) == {*view.deck.suspects, *view.deck.weapons}
    assert len(view.options("accuse")) == 64


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (1, {}, "short game is for 2 to 4"),
        (5, {}, "short game is for 2 to 4"),
        (2, {"pawns": ["red", "white"]}, "no pawn called “white”"),
        (2, {"board": manor().text}, "the study is not in the short game"),
    ],
)
def test_what_does_not_fit_in_it_is_refused(players, options, words):
    with pytest.raises(CluedoseError, match=words) as refused:
        Game(NAMES[:players], short=True, **options)
    assert refused.value.say("sv") != refused.value.say("en")


def test_a_card_of_the_full_game_cannot_be_named():
    with pytest.raises(IllegalAction):
        Game(NAMES[:2], short=True).play(Accuse("white", "rope", "kitchen"))


def test_the_house_is_the_same_seen_from_each_start_square():
    house = manor(short=True)
    rows, columns = house.size
    room_at = {square: room for room, squares in house.rooms.items() for square in squares}

    def mirrored(place, upside_down, sideways):
        row, column = min(house.rooms[place]) if isinstance(place, str) else place
        square = (
            rows - 1 - row if upside_down else row,
            columns - 1 - column if sideways else column,
        )
        return room_at.get(square, square)

    ways = [(False, False), (False, True), (True, False), (True, True)]
    assert {mirrored(house.starts["plum"], *way) for way in ways} == set(house.starts.values())
    steps = {(here, there) for here, near in house.neighbours.items() for there in near}
    for way in ways:
        for pairs in (steps, set(house.passages.items())):
            assert {(mirrored(a, *way), mirrored(b, *way)) for a, b in pairs} == pairs


def test_each_room_has_two_rooms_three_steps_away_and_a_passage_to_the_last():
    house = manor(short=True)
    for room in SHORT.rooms:
        near = {stop for stop in house.routes(room, 3) if isinstance(stop, str)}
        assert near == set(SHORT.rooms) - {room, house.passages[room]}


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("theme", THEMES)
def test_notes_and_saves_hold_all_through_a_game(players, theme):
    seen = []
    steps = random_play(players, players, short=True, theme=theme, equal_hands=theme == "cake")
    for step, game in enumerate(steps):
        if step % 7 == 0:
            view = now(game)
            seen.append(cluedose.deduce(view.notes()))
            assert now(Game.load(game.save())) == view
    for known in seen:
        assert known.notes.deck == view.deck
        assert game.reveal()["envelope"] in known.envelopes()


@pytest.mark.parametrize("kind", BOT_NAMES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_bot_plays_it_and_only_the_master_guesses(kind, players):
    game = played_out(Game(NAMES[:players], 3, short=True), [cluedose.bot(kind)] * players)
    assert kind == "master" or (game.winner and not game.view(None).out)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_coachs_tips_win_it(players):
    game = Game(NAMES[:players], 5, short=True)
    while not game.over:
        tip = advise(now(game))
        assert tip.why.say("sv") != tip.why.say("en")
        game.play(tip.action)
    assert game.winner and not game.view(None).out


def test_it_takes_at_most_half_the_turns():
    """For one table. benchmarks/manor.py has them all."""

    def turns(short):
        games = (Game(NAMES[:4], seed, short=short) for seed in range(15))
        return mean(played_out(g, [cluedose.bot("notepad")] * 4).view(None).turn for g in games)

    assert turns(short=True) <= turns(short=False) / 2


def test_a_map_of_ones_own_can_be_short():
    text = manor(short=True).text.replace("passage: library, kitchen", "")
    game = Game.load(Game(NAMES[:2], 1, short=True, board=text).save())
    assert set(now(game).board.passages) == {"conservatory", "billiard room"}


def test_a_version_2_save_will_always_load():
    game = Game.load(SAMPLE.read_bytes())
    view = now(game)
    assert (view.player, view.turn, view.deck) == ("Bo", 2, SHORT.themed("cake"))
    assert (view.hand, view.room) == (("green", "dagger", "conservatory"), "library")
    game.play(view.options("roll")[0])
    assert now(game).roll == 5
    finished = played_out(game, [cluedose.bot("notepad")] * 3)
    assert finished.reveal()["envelope"] == ("red", "rope", "kitchen")
