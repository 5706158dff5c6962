"""The bots, the coach, the review and the arena under the house rules."""

from hashlib import sha256

import pytest

from cluedose import Accuse, Bot, CluedoseError, Game, Rules, advise, arena, bot, deduce
from cluedose.bots.roster import BOT_NAMES
from cluedose.game.review import Review
from tests.engine.rules.games import DEAL, NAMES, SOLUTION, now, played_out

IN_ROOM = Rules(accuse_in_room=True)
BOTH = Rules(accuse_in_room=True, two_dice=True)


class Coached:
    def choose(self, view):
        return advise(view).action


class Psychic(Bot):
    """It would rather go to the kitchen, but it knows the answer."""

    def accuse(self, view):
        return SOLUTION

    def goals(self, view):
        return ["kitchen"]


def test_without_house_rules_a_seed_gives_the_moves_of_the_release():
    game, names, actions = Game(["P0", "P1", "P2"], 1), ("master", "logician", "beginner"), []
    while not game.over:
        view = now(game)
        action = bot(names[game.players.index(view.player)], 1).choose(view)
        actions.append((action, view.legal_actions.index(action)))
        game.play(action)
    assert sha256(repr(actions).encode()).hexdigest().startswith("157dbef0c02b")


@pytest.mark.parametrize("rules", [IN_ROOM, BOTH], ids=["one die", "two dice"])
@pytest.mark.parametrize("player", [*map(bot, BOT_NAMES), Coached()], ids=[*BOT_NAMES, "coach"])
def test_each_wins_from_the_room_that_it_names(player, rules):
    view = played_out(Game(NAMES[:3], 3, rules=rules, short=True), [player] * 3).view(None)
    accused = view.events[-1]
    assert accused.right and view.places[view.pawns[accused.player]] == accused.cards[2]


def test_a_bot_that_knows_goes_the_shortest_way_to_the_room():
    game = Game(NAMES[:3], rules=IN_ROOM, deal=DEAL, places={"plum": "kitchen"}, rolls=[2] * 30)
    kinds = []
    while not game.over:
        view = now(game)
        action = Psychic().choose(view) if view.player == "Ada" else view.legal_actions[-1]
        if view.player != "Ada" and view.phase == "start":
            action = view.legal_actions[0]
        elif view.player == "Ada" and view.phase != "show":
            kinds.append(action.kind)
        game.play(action)
    assert (game.winner, kinds[0], kinds.count("end")) == ("Ada", "passage", 2)


def test_the_coach_gives_no_room_away_and_the_review_blames_nobody_for_the_walk():
    said, verdicts = set(), set()
    for seed in range(6):
        game, knew = Game(NAMES[:2], seed, rules=IN_ROOM, short=True), {}
        while not game.over:
            view = now(game)
            tip = advise(view)
            if tip.solution:
                said.add(tip.why.say())
            if view.phase in ("start", "asked") and len(deduce(view.notes()).envelopes()) == 1:
                knew.setdefault(view.player, view.turn)
            game.play(tip.action)
        assert tip.action == Accuse(*game.reveal()["envelope"])
        for player, turn in knew.items():
            found = Review(game).findings(player)
            expected = "at_once" if turn == view.turn else "walked"
            verdicts.add(expected if player == game.winner else "too_far")
            assert found.verdict.key.endswith(expected if player == game.winner else "too_far")
            assert found.turn == turn
    assert len(said) == 1 and verdicts == {"at_once", "walked", "too_far"}


@pytest.mark.parametrize("in_process", [True, False])
def test_the_arena_plays_by_the_rules_that_it_is_given(in_process):
    class Checker(Bot):
        def suggest(self, view):
            assert view.rules.accuse_in_room and len(view.events[0].dice) == 2
            return super().suggest(view)

    options = {"games": 2, "cores": 1, "in_process": in_process, "progress": False}
    for rules in (BOTH, BOTH.toggled("short")):
        assert not arena(Checker, "notepad", rules=rules, **options).faults
    with pytest.raises(CluedoseError, match="2 to 4"):
        arena(*["notepad"] * 5, rules=Rules(short=True))
