import ast
import re
from collections import Counter
from dataclasses import fields
from math import prod
from pathlib import Path

import numpy as np
import pytest

import cluedose
from cluedose import Bot, Game, View, bot, deduce
from cluedose.bots import master, rival_asking
from cluedose.bots.hunches import Hunches
from cluedose.bots.master import Master
from cluedose.bots.question_worth import bits_about_each_kind
from cluedose.bots.rival_notepads import Notepads
from cluedose.bots.rival_walking import walking_fit
from cluedose.bots.simple import Logician, Notepad
from cluedose.engine.deduction.advice import entropy
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.rules.actions import Accuse, End, Move, Passage, Roll, Show, Suggest
from cluedose.engine.rules.board import Board
from cluedose.engine.rules.game import replay
from cluedose.engine.rules.view import notes_of
from tests.bots.pest import Pest
from tests.bots.rivals import HalfOwn
from tests.bots.test_bots import only_the_room_is_known, round_to_ada
from tests.engine.rules.games import (
    DEAL,
    NAMES,
    SOLUTION,
    arrive,
    ask,
    now,
    play,
    played_out,
    put,
    staged,
)

SHORT_DEAL = {
    "Ada": ["plum", "candlestick", "library"],
    "Bo": ["green", "dagger", "conservatory"],
    "Cy": ["blue", "wrench", "billiard room"],
    "envelope": ["red", "rope", "kitchen"],
}


def short_game(*questions, players=("Bo", "Cy", "Ada")):
    """The players ask about these suspects and weapons in turn, in the first room they reach."""
    game = Game(players, 1, short=True, deal=SHORT_DEAL, rolls=[6] * 9)
    for cards in questions:
        play(game, Roll()).play(next(m for m in now(game).legal_actions if isinstance(m.to, str)))
        game.play(Suggest(*cards, now(game).room))
        play(game, *now(game).options("show")[:1], End())
    return game


def by_questions(game, card, holder="envelope"):
    """The chance that the holder has the card: by the rivals' questions, and by plain counting."""
    view = game.view("Ada")
    known = deduce(view.notes())
    deals = known.spread(2000).repeat(6, axis=0)
    there = deals[:, known.cards.index(card)] == known.holders.index(holder)
    fit = rival_asking.asking_fit(view, Notepads(view, deals))
    return np.average(there, weights=fit), there.mean()


def test_a_question_is_weighed_by_bayes_rule_over_the_ways_of_asking(monkeypatch):
    ways = {"honest": (0.75, {"open": 1}), "bluffing": (0.25, {"own": 0.5, "any": 0.5})}
    monkeypatch.setattr(rival_asking, "WAYS", ways)
    view = short_game(("red", "dagger")).view("Ada")
    deals, deck = deduce(view.notes()).spread(2000), view.deck

    def fit(way, card, kind, hand):
        own = set(kind) & hand
        honest = (card not in own) / (len(kind) - len(own))
        bluffing = ((card in own) / len(own) if own else honest) / 2 + 0.5 / len(kind)
        slip = rival_asking.SLIP
        return (1 - slip) * len(kind) * {"honest": honest, "bluffing": bluffing}[way] + slip

    def chance(hand):
        """Over the table's usual way, and then each kind's way given that."""
        total, alike = 0, rival_asking.ALIKE
        for usual, (prior, _) in ways.items():
            odds = {way: alike * (way == usual) + (1 - alike) * p for way, (p, _) in ways.items()}
            total += prior * prod(
                sum(p * fit(way, card, kind, hand) for way, p in odds.items())
                for card, kind in (("red", deck.suspects), ("dagger", deck.weapons))
            )
        return total

    hands = [{card for card, at in zip(deck.cards, deal, strict=True) if at == 0} for deal in deals]
    found = rival_asking.asking_fit(view, Notepads(view, deals))
    assert found == pytest.approx([chance(hand) for hand in hands], rel=1e-4)


def test_a_card_that_both_rivals_ask_about_is_probably_in_the_envelope():
    hunch, counted = by_questions(short_game(("plum", "rope"), ("green", "rope")), "rope")
    assert hunch > counted + 0.1


def test_a_rival_who_is_caught_bluffing_is_believed_less():
    def doubt(adas_question):
        """Ada is shown green or the dagger by Bo. Then he names the dagger, and red with it."""
        game = short_game(adas_question, ("red", "dagger"), players=NAMES[:3])
        hunch, counted = by_questions(game, "red", "Bo")
        return hunch / counted

    assert doubt(("green", "candlestick")) < 0.8 < doubt(("plum", "dagger"))


def test_a_rival_who_leaves_the_room_they_were_summoned_to_has_probably_crossed_it_out():
    def chance_that_bo_has_it(*actions):
        game = play(ask(staged([6, 6]), "blue", "lead pipe", "hall", "lead pipe"), End(), *actions)
        if now(game).phase == "move":
            game.play(now(game).legal_actions[0])
        view = game.view("Ada")
        deals = deduce(view.notes()).spread(2000)
        has = deals[:, view.deck.cards.index("hall")] == 1
        return np.average(has, weights=walking_fit(view, Notepads(view, deals))) / has.mean()

    assert chance_that_bo_has_it(Suggest("white", "revolver", "hall")) < 0.5
    assert chance_that_bo_has_it(Roll()) > 1.5


@pytest.mark.parametrize("players", [2, 4, 5])
def test_in_the_true_deal_a_rivals_notepad_lies_between_a_plain_one_and_a_logicians(players):
    game = played_out(Game(NAMES[:players], 3, equal_hands=True), [Logician(1)] * players)
    holders = [*game.players, "envelope"]
    seats = {card: holders.index(who) for who, hand in game.reveal().items() for card in hand}
    starts = [now(at) for at, act in replay(game) if act and now(at).phase == "start"]
    starts = [view for view in starts if view.player != "Ada"]
    view = game.view("Ada")
    # Among so many copies, some guess right at every card that was shown to the rival unseen.
    deal = [seats.get(card, len(holders)) for card in view.deck.cards]
    pads = Notepads(view, np.array([deal] * 3000, np.int8))
    for start, guesses in zip(starts, pads.open, strict=True):
        crossed = [
            {card for n, card in enumerate(view.deck.cards) if not cards >> n & 1}
            for cards in set(guesses.tolist())
        ]
        least, most = Notepad().crossed_out(start), Logician().crossed_out(start)
        assert any(least <= each <= most for each in crossed)


def test_a_questions_worth_is_what_its_answer_tells_about_each_kind():
    view = short_game().view("Ada")
    deals = deduce(view.notes()).spread(2000)
    cards = view.deck.cards
    asked = "red", "rope", "kitchen"
    at = [kind.index(c) for c, kind in zip(asked, view.deck.kinds.values(), strict=True)]
    found = bits_about_each_kind(view, deals.repeat(6, axis=0))
    for bits, kind in zip(found, view.deck.kinds.values(), strict=True):
        answers, hidden, both = Counter(), Counter(), Counter()
        for deal in deals:
            holder = dict(zip(cards, deal, strict=True))
            (inside,) = (card for card in kind if holder[card] == 3)
            held = ([(seat, card) for card in asked if holder[card] == seat] for seat in (0, 1))
            shown = next(filter(None, held), [None])
            for answer in shown:
                for counter, key in ((answers, answer), (hidden, inside), (both, (answer, inside))):
                    counter[key] += 1 / len(shown) / len(deals)
        doubts = [entropy(np.array(list(each.values()))) for each in (answers, hidden, both)]
        assert bits[at[2], at[0], at[1]] == pytest.approx(doubts[0] + doubts[1] - doubts[2])


@pytest.mark.slow
def test_it_is_right_as_often_as_it_says_against_bluffers():
    """Its best guess after five turns of the short game."""
    said = right = 0
    for seed in range(150):
        game = Game(NAMES[:3], seed, short=True)
        while (action := HalfOwn(seed).choose(now(game))).kind != "accuse" and now(game).turn < 6:
            game.play(action)
        trio, chance = Hunches(game.view("Ada")).likeliest()
        said, right = said + chance, right + (trio == game._setup.dealt["envelope"])
    assert abs(said - right) < 15  # three standard deviations


def test_it_shows_a_card_that_the_asker_has_seen_or_else_keeps_its_room():
    game = Game(["Cy", "Ada", "Bo"], 1, short=True, deal=SHORT_DEAL, rolls=[6] * 20)
    shown = []
    for suspect in ("red", "plum"):
        while game.to_act != "Cy":
            game.play(min(now(game).legal_actions, key=lambda a: a.kind not in ("roll", "end")))
        game._places[now(game).pawns["Cy"]], game._phase = "library", "arrived"
        game.play(Suggest(suspect, "candlestick", "library"))
        shown.append(Master().choose(now(game)))
        play(game, shown[-1], End())
    assert shown == [Show("candlestick")] * 2


ROOT = Path(cluedose.__file__).parents[1]


def members_in_the_manual():
    """The first columns of the tables of members, and not whatever word stands in backticks."""
    manual = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("api.md", "bots.md"))
    tables = re.findall(r"^\| (?:Member|Method) \|.*\n((?:\|.*\n)+)", manual, re.MULTILINE)
    first_cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    without_arguments = re.sub(r"\(.*?\)", "", " ".join(first_cells))
    return {
        *re.findall(r"\w+", without_arguments),
        *re.findall(r"`(?:self\.|view\.)?(\w+)\((?:view|\")", manual),
    }


def undocumented(source, helpers):
    """What a bot's source uses of ours that the manual does not give. Adds to its `helpers`."""
    deck = now(staged()).deck
    ours = {name for thing in (View, Board, Knowledge, Bot, deck) for name in dir(thing)}
    ours |= {field.name for kind in (View, Board) for field in fields(kind)}
    private = ours - set(dir(object)) - members_in_the_manual() - {"kind"}
    public = {*cluedose.__all__, "Action", "Board", "Place"}  # the last three for annotations
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module, names) if module.startswith("cluedose"):
                helper = module.removeprefix("cluedose.bots.")
                if helper in ("simple", module):
                    found |= {alias.name for alias in names} - public
                elif helper not in helpers:
                    helpers.append(helper)
            case ast.Call(ast.Attribute(attr="kind")):  # a deck's; an event's is not called
                found.add("kind")
            case ast.Import(names):
                found |= {alias.name for alias in names if alias.name.startswith("cluedose.")}
            case (
                ast.Attribute(attr=name)
                | ast.FunctionDef(name)
                | ast.Call(ast.Name("getattr"), [_, ast.Constant(name), *_])
            ) if name in private:
                found.add(name)
    return found


def test_it_uses_only_what_the_manual_gives_a_pupils_bot():
    files = ["master"]
    for file in files:  # the list grows with each helper that is imported
        source = (ROOT / "cluedose" / "bots" / f"{file}.py").read_text("utf-8")
        assert (file, undocumented(source, files)) == (file, set())
    assert len(files) > 5


@pytest.mark.parametrize(
    "source",
    [
        "view._notes",
        "view.board.text",
        "view.deck.theme",
        "view.deck.kind(card)",
        "view.deck.name(card)",
        "getattr(view, '_entries')",
        "import cluedose.engine.rules.game",
        "from cluedose.engine.rules.view import notes_of",
    ],
)
def test_that_check_finds_what_is_not_in_the_manual(source):
    assert undocumented(source, [])


def test_it_names_cards_that_nobody_can_show_to_single_out_the_room():
    game = round_to_ada(ask(staged([1] * 9), "white", "rope", "kitchen"))
    question = Master().choose(now(arrive(game, "hall")))
    assert {question.suspect, question.weapon} <= {*DEAL["Ada"], *SOLUTION}


def test_it_goes_where_there_is_something_to_learn():
    game = round_to_ada(ask(staged([1, 1, 1, 4]), "white", "rope", "kitchen"))
    put(game, plum=(1, 2))
    assert Master().choose(now(play(game, Roll()))) == Move("dining room")


def test_it_takes_a_passage_rather_than_risk_a_turn_without_a_question():
    assert Master().choose(now(only_the_room_is_known())) == Passage()


def test_it_asks_where_it_was_summoned_if_that_is_worth_it():
    game = play(ask(staged(opening=(1, 1, 6)), "plum", "wrench", "hall", "plum"), End())
    assert isinstance(Master().choose(now(game)), Suggest)


def test_it_accuses_when_certain_and_not_on_a_wild_guess():
    assert Master().choose(now(ask(staged(), *SOLUTION))) == Accuse(*SOLUTION)
    assert Master().choose(now(ask(staged(), "white", "rope", "kitchen"))) == End()


@pytest.mark.slow
def test_it_beats_three_bluffers_often_and_sometimes_without_proof():
    wins = guesses = 0
    for seed in range(24):
        game = played_out(Game(NAMES[:4], seed), [Master(), *[HalfOwn(seed)] * 3])
        if game.winner == "Ada":
            wins += 1
            before = notes_of(game.view("Ada"))
            before = before.only(line.number for line in before.lines[:-1])
            guesses += len(Knowledge(before).envelopes()) > 1
    assert wins >= 12  # chance gives 6, and 12 or more once in a hundred times
    assert guesses > 0


@pytest.mark.parametrize("players", range(2, 7))
def test_a_table_of_masters_finishes_its_game(players):
    names = ["face down", 'Bo "B" #1', "Å, Ä; Ö", "red", "me: 3", "Ed"]  # it reads its own notes
    game = Game(names[:players], players, equal_hands=players == 5)
    assert played_out(game, [Master()] * players).view(None).turn < 15 * players


def test_it_guesses_in_the_end_if_it_is_kept_from_the_last_room():
    game, bots = Game(NAMES[:2], 23), {"Ada": Master(), "Bo": Pest(23)}
    while not isinstance(action := bots[game.to_act].choose(now(game)), Accuse):
        game.play(action)
        assert now(game).turn <= 2 * master.MOST_ROUNDS + 2
    assert now(game).turn > 2 * master.MOST_ROUNDS


def test_its_choice_depends_on_the_view_alone():
    game = played_out(Game(NAMES[:3], 5), [bot("master")] * 3)
    decisions = [(now(position), action) for position, action in replay(game) if action]
    for view, action in decisions[::-3]:
        master._first_equal.cache_clear()
        assert Master().choose(view) == action
