import random

import pytest

import cluedose
from cluedose import Bot, CluedoseError, Game
from cluedose.bots.roster import BOT_NAMES
from cluedose.bots.simple import Logician, Notepad
from cluedose.engine.rules.actions import Accuse, End, Move, Passage, Roll, Suggest
from cluedose.engine.rules.cards import STANDARD
from cluedose.engine.rules.game import replay
from cluedose.engine.rules.view import notes_of
from cluedose.words import LANGUAGES, say
from tests.bots.pest import Pest
from tests.engine.deduction.sat import satisfiable
from tests.engine.rules.games import (
    NAMES,
    SOLUTION,
    ask,
    now,
    play,
    played_out,
    put,
    staged,
    stroll,
)

YARDSTICKS = pytest.mark.parametrize("bot", [Notepad(1), Logician(1)], ids=repr)
SIMPLE = ("beginner", "notepad", "logician")


def round_to_ada(game):
    """Ada ends her turn, and the others use theirs without a word or getting in the way."""
    put(stroll(stroll(play(game, End()))), blue=(2, 8), red=(4, 0))
    return game


def only_the_room_is_known(**places):
    game = round_to_ada(ask(staged([1] * 3 + places.pop("rolls", [])), "plum", "dagger", "study"))
    put(game, **places)
    return game


def test_notepad_crosses_out_its_hand_what_it_is_shown_and_what_its_unanswered_questions_prove():
    game = staged()
    hand = set(now(game).hand)
    assert Notepad().crossed_out(now(game)) == hand
    ask(game, "white", "wrench", "study", "wrench")
    assert Notepad().crossed_out(now(game)) == hand | {"wrench"}
    ask(round_to_ada(game), "plum", "rope", "kitchen")
    assert Notepad().crossed_out(now(game)) == hand | set(STANDARD.weapons) - {"rope"}


def test_only_the_logician_learns_from_the_questions_of_others():
    game = staged(opening=(1, 6, 1))
    # Cy passes on these, then shows one of them or the hall, which must be the hall.
    play(ask(game, "red", "rope", "study"), End())
    stroll(stroll(game))
    ask(game, "red", "rope", "hall", "hall")
    assert "hall" in Logician().crossed_out(game.view("Ada"))
    assert "hall" not in Notepad().crossed_out(game.view("Ada"))


@YARDSTICKS
def test_it_accuses_in_the_same_turn_as_it_becomes_certain(bot):
    assert bot.choose(now(ask(staged(), *SOLUTION))) == Accuse(*SOLUTION)


@YARDSTICKS
def test_once_certain_it_accuses_before_moving_even_from_the_corridor(bot):
    game = round_to_ada(ask(staged(), *SOLUTION))
    put(game, plum=(2, 2))
    assert bot.choose(now(game)) == Accuse(*SOLUTION)


@pytest.mark.parametrize("players", [2, 4, 6])
def test_the_logician_accuses_exactly_when_a_sat_solver_finds_no_other_envelope(players):
    game = played_out(Game(NAMES[:players], players), [Logician(1)] * players)
    truth = game.reveal()["envelope"]
    for position, action in replay(game):
        if action and now(position).options("accuse"):
            notes = notes_of(now(position))
            doubt = any(satisfiable(notes, [(card, "envelope", False)]) for card in truth)
            assert (action == Accuse(*truth)) == (action.kind == "accuse") == (not doubt)


@YARDSTICKS
def test_it_names_only_cards_that_are_not_crossed_out(bot):
    game = played_out(Game(NAMES[:3], 1), [bot] * 3)
    for position, action in replay(game):
        if isinstance(action, Suggest):
            assert not bot.crossed_out(now(position)) & {action.suspect, action.weapon}


@YARDSTICKS
def test_it_walks_past_crossed_out_rooms_to_the_nearest_other(bot):
    # Ada holds the kitchen and the ballroom, which are both nearer.
    assert bot.choose(now(play(staged([4], plum=(1, 2)), Roll()))) == Move("dining room")
    assert bot.choose(now(play(staged([2], plum=(1, 3)), Roll()))) != Move("ballroom")


@YARDSTICKS
def test_it_takes_a_passage_when_that_is_quicker_and_only_then(bot):
    assert bot.choose(now(staged(plum="kitchen"))) == Passage()
    game = round_to_ada(ask(staged(), "red", "rope", "study", "red"))
    bot = type("Homesick", (type(bot),), {"goals": lambda *_: ["hall"]})()
    assert bot.choose(now(game)) == Roll()


@YARDSTICKS
def test_it_uses_a_summons_to_a_room_that_it_wants_and_leaves_one_that_it_does_not(bot):
    wanted = play(ask(staged(opening=(1, 1, 6)), "plum", "wrench", "hall", "plum"), End())
    assert bot.choose(now(wanted)).kind == "suggest"
    own = play(ask(staged(opening=(1, 1, 6)), "plum", "wrench", "ballroom", "plum"), End())
    assert bot.choose(now(own)) == Roll()


@YARDSTICKS
def test_with_one_room_left_it_goes_out_and_back_through_the_passage(bot):
    game = only_the_room_is_known()
    assert bot.goals(now(game)) == ["study"]
    assert bot.choose(now(game)) == Passage()
    assert bot.choose(now(play(game, Passage()))).kind == "suggest"  # on the way, for free
    assert bot.choose(now(round_to_ada(game))) == Passage()


@YARDSTICKS
@pytest.mark.parametrize("pips", range(1, 7))
def test_with_one_room_left_it_stays_as_near_its_door_as_the_roll_allows(bot, pips):
    game = play(only_the_room_is_known(rolls=[pips]), Roll())
    view = now(game)
    steps = view.board.steps_from("study") | {"kitchen": 1}
    nearest = min(steps[move.to] for move in view.legal_actions)
    assert steps[bot.choose(view).to] <= max(nearest, 3)  # a neighbouring room may be as good
    assert bot.choose(now(play(only_the_room_is_known(rolls=[6], plum=(4, 5)), Roll()))) == Move(
        "study"
    )


def test_a_child_who_only_crosses_out_cards_mostly_beats_the_beginner():
    class Child(Bot):
        """Heads for any room that is not crossed out, rather than the nearest."""

        def goals(self, view):
            rooms = self.candidates(view)[2]
            return [random.Random(len(rooms)).choice(rooms)]

    games = [
        played_out(Game(NAMES[:2], seed), [Child(seed), cluedose.bot("beginner", seed)])
        for seed in range(50)
    ]
    assert 33 <= sum(game.winner == "Ada" for game in games) < 50


@pytest.mark.parametrize("players", range(2, 7))
def test_every_table_of_bots_reaches_a_right_accusation(players):
    mixed = [SIMPLE[seat % 3] for seat in range(players)]
    for seed, names in enumerate([mixed, *([name] * players for name in SIMPLE)]):
        game = Game(NAMES[:players], seed, equal_hands=seed % 2 == 1)
        played_out(game, [cluedose.bot(name, seed) for name in names])
        assert game.winner and not game.view(None).out


@pytest.mark.parametrize("name", SIMPLE)
def test_a_bot_wins_even_if_it_is_summoned_away_on_every_turn(name):
    for seed in range(3):
        assert played_out(Game(NAMES[:2], seed), [cluedose.bot(name), Pest()]).winner == "Ada"


def test_a_saved_game_with_bots_resumes_identically():
    def bots():
        return [cluedose.bot(name, seed=3) for name in BOT_NAMES]

    whole = played_out(Game(NAMES[:4], 9), bots())
    saves = [position.save() for position, _ in replay(whole)]
    for save in saves[:: len(saves) // 3]:
        assert played_out(Game.load(save), bots()).save() == whole.save()


def test_the_seed_changes_how_a_bot_plays():
    games = {played_out(Game(NAMES[:2], 1), [Notepad(seed)] * 2).save() for seed in (1, 1, 2)}
    assert len(games) == 2


def test_a_pupil_need_only_write_suggest():
    class Mine(Bot):
        def suggest(self, view):
            return "green", "rope"

    game = play(staged(plum="kitchen"), Passage())
    assert Mine().choose(now(game)) == Suggest("green", "rope", "study")


@pytest.mark.parametrize(
    ("method", "answer"),
    [
        ("suggest", None),
        ("suggest", "ab"),
        ("accuse", "white"),
        ("goals", ["rope"]),
        ("goals", None),
    ],
)
def test_a_method_that_returns_the_wrong_thing_is_told_what_to_return(method, answer):
    mine = type("Mine", (Bot,), {method: lambda *_: answer})()
    with pytest.raises(CluedoseError, match=rf"{method}\(\) must return"):
        played_out(staged(), [mine] * 3)


def test_a_bot_that_is_asked_out_of_turn_says_so():
    with pytest.raises(CluedoseError, match="nothing to decide"):
        Bot().choose(staged().view("Bo"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_bot_has_a_plain_name_of_its_own(lang):
    assert len({say(lang, f"bots.{name}.label") for name in BOT_NAMES}) == 4
