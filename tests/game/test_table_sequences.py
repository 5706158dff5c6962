"""Random sequences of actions at a shared table, beside a model of a few dictionaries."""

import shutil
from collections import Counter
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cluedose.engine.rules.actions import Accuse
from cluedose.game.settings import MOST_HELP
from cluedose.game.tables import Tables
from cluedose.store.files import Store

HOST = "host"
GUESTS = st.sampled_from(["p1", "p2", "p3"])
NAMES = ["Adalheid", "Bodil", "Cyril", "Dagny", "Efraim"]


class TableLife(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(mkdtemp())
        self.seats, self.wins, self.limits, self.hands = {}, Counter(), {}, {}
        self.table = self.tables().open(HOST)

    def tables(self):
        return Tables(Store(self.folder), lambda *_: None)

    def teardown(self):
        shutil.rmtree(self.folder)

    def free_names(self):
        return [name for name in NAMES if name not in self.seats.values()]

    @initialize()
    def sit_down_and_play(self):
        for person in (HOST, "p1", "p2"):
            self.sit(person)
        self.deal()
        self.win(1)

    def sit(self, person):
        """The first free name is often that of somebody who has just left."""
        self.seats[person] = self.free_names()[0]
        self.table.join(person, self.seats[person], self.table.open_pawns[0])

    @precondition(lambda self: not self.table.playing)
    @rule(people=st.lists(GUESTS, min_size=1, max_size=3))
    def come_and_go(self, people):
        for person in people:
            if person in self.seats:
                self.table.remove(person, self.seats.pop(person))
            else:
                self.sit(person)

    @precondition(lambda self: not self.table.playing and len(self.seats) > 1)
    @rule()
    def deal(self):
        self.table.start(HOST, seed=1)
        game = self.table.session.game
        self.hands = {person: game.view(name).hand for person, name in self.seats.items()}

    @precondition(lambda self: self.table.playing)
    @rule(wrong_first=st.integers(0, 1))
    def win(self, wrong_first):
        session = self.table.session
        game = session.game
        held = {card for name in game.players for card in game.view(name).hand}
        kinds = game.view(None).deck.kinds.values()
        right = [next(card for card in kind if card not in held) for kind in kinds]
        wrong = [next(card for card in kind if card in held) for kind in kinds]
        with session.changing():
            for cards in (wrong, right) if wrong_first else (right,):
                if not game.over:
                    game.play(Accuse(*cards))
        self.wins.update(person for person, name in self.seats.items() if name == game.winner)

    @rule(person=GUESTS, most=st.sampled_from(MOST_HELP[:-1]))
    def limit_help(self, person, most):
        if person in self.seats:
            self.table.limit_help(HOST, self.seats[person], most)
            self.limits[person] = most

    @rule(first=GUESTS, second=GUESTS)
    def swap_names(self, first, second):
        if first in self.seats and second in self.seats:
            self.seats[first], self.seats[second] = self.seats[second], self.seats[first]
            gone = {person: f"Gone {person}" for person in self.hands}
            self.table.rename(gone | self.seats)

    @rule(person=GUESTS)
    def forget(self, person):
        self.table.forget(person, "en")
        for kept in (self.seats, self.wins, self.limits, self.hands):
            kept.pop(person, None)

    @rule()
    def restart(self):
        [self.table] = self.tables()

    @invariant()
    def all_follows_the_person(self):
        table = self.table
        assert {person: name for name, person in table.devices.items()} == self.seats
        limits = {player.name: player.most_help for player in table.lobby.players}
        for person, name in self.seats.items():
            assert table.wins_of(name) == self.wins[person]
            assert limits[name] == self.limits.get(person, "all")
            if table.playing:
                assert table.session.settings.most_help.get(name, "all") == limits[name]
        for person in (HOST, "p1", "p2", "p3"):
            seen = [table.session.game.view(name).hand for name in table.players_on(person)]
            assert seen == ([self.hands[person]] if person in self.hands else [])


TestTableLife = TableLife.TestCase
TestTableLife.settings = settings(
    max_examples=25, stateful_step_count=20, derandomize=True, deadline=None, database=None
)
