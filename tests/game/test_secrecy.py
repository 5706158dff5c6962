"""What the real server sends to each device's socket, byte for byte."""

import hashlib
import random
import re
import secrets

import pytest

from cluedose import End, Game, Show
from cluedose.game.settings import Settings
from cluedose.game.shared_table import TABLE, TableFile, TableSeat
from tests.browser.harness import Server
from tests.game.test_table_screen import NAMES, any_action
from tests.school.classroom.table_player import TablePlayer


@pytest.fixture(scope="module")
def server():
    with Server("classroom") as server:
        yield server
        assert "Traceback" not in server.log


class Device(TablePlayer):
    """It keeps every frame that its socket receives."""

    def __init__(self, server):
        super().__init__(server.origin)
        self.frames = []
        self.ask("/")
        (cookie,) = self.cookies
        # A folder that is named after a new cookie gives a pupil whose id the test knows.
        cookie.value = secrets.token_hex(16)
        self.id = hashlib.sha256(cookie.value.encode()).hexdigest()[:24]
        (server.home / "classroom" / self.id).mkdir(parents=True)

    def hear(self):
        receive = type(self.socket).recv_data

        def recorded(**options):
            kind, data = receive(self.socket, **options)
            if kind in (1, 2):  # text or binary, and not the socket's own pings
                self.frames.append(data)
            return kind, data

        self.socket.recv_data = recorded
        return super().hear()

    def settle(self):
        """A page does one thing at a time, so this is answered after all that came before."""
        self.send({})

    def do(self, name):
        presses = self.offered(name.partition(":")[0])
        self.send(next(press for press in presses if press["content"].endswith(f"/{name}")))

    def play(self, action):
        if action.kind == "move":
            place = action.to if isinstance(action.to, str) else "{},{}".format(*action.to)
            self.send({"widget": self.having("scene"), "content": place})
        elif action.kind == "suggest":
            if self.offered("suggest_here"):
                self.do("suggest_here")
            for name in (f"card:{action.suspect}", f"card:{action.weapon}", "suggest"):
                self.do(name)
        elif action.kind == "show":
            self.do(f"card:{action.card}")
        else:
            self.do("skip" if self.offered("skip") else action.kind)

    def received(self, code):
        """The page and the frames. Random ids are replaced by their order, and the code hidden."""
        text = b"\n".join([self.page.encode(), *self.frames])
        text = re.sub(rb'data-stamp="\w*"', b"", text)  # It is made from the device's own id.
        text = re.sub(rb'<a class="cd-whose".*?</a>', b"", text)  # and so is this name
        for number, name in enumerate([self.name, *self.widgets]):
            text = text.replace(name.encode(), b"#%d" % number)
        return re.sub(rb"\b%s\b" % code.encode(), b"CODE", text).split(b"\n")


def twins(watcher, seed):
    """Two games, and the actions of each, that differ in hidden cards but not in what is seen.

    A card in somebody else's hand changes places with the envelope's, and another two between
    hands. The actions are random ones that look the same in both games.
    """
    chance, model = random.Random(seed), Game(NAMES, seed)
    deck, deal = model.view(None).deck, {name: model.view(name).hand for name in NAMES}
    deal["envelope"] = tuple(c for c in deck.cards if not any(c in hand for hand in deal.values()))
    mine = next(card for card in deal["Bo"] if card in deck.rooms)
    pair = [next(c for c in deal[name] if c != mine) for name in ("Bo", "Cy")]
    swaps = dict([(mine, deal["envelope"][2]), pair])
    swaps |= {other: card for card, other in swaps.items()}
    deals = deal, {who: [swaps.get(card, card) for card in cards] for who, cards in deal.items()}
    games, script = [Game(NAMES, seed, deal=dealt) for dealt in deals], []
    tries = 0
    while len(script) < 45:
        tries += 1
        assert tries < 500, "with this seed, no next action looks the same in both games"
        action = any_action(games[0], chance)
        pair = [action, any_action(games[1], chance) if isinstance(action, Show) else action]
        copies = [Game.load(game.save()) for game in games]
        for copy, own in zip(copies, pair, strict=True):
            copy.play(own)
            if own.kind == "move" and not isinstance(own.to, str):
                copy.play(End())  # as a session does
        seen, other = (copy.view(watcher) for copy in copies)
        if (seen.events, seen.to_act, seen.phase) == (other.events, other.to_act, other.phase):
            games = copies
            script.append(pair)
    return [(Game(NAMES, seed, deal=d), [p[n] for p in script]) for n, d in enumerate(deals)]


def watch(server, code, game, actions):
    """Play the actions at a table, and return all that each device has been sent."""
    devices = {name: Device(server) for name in (*NAMES, "late", "projector")}
    pawns = game.view(None).pawns
    seats = [TableSeat(name, pawns[name], None, devices[name].id, "all") for name in NAMES]
    people = {seat.device: seat.name for seat in seats}, {}, {}
    table = TableFile(devices["Ada"].id, "manor", [], True, False, seats, f"game-{code}", *people)
    Settings(help={"Ada": "chances"}).store(game)
    files = {f"codes/{code}.json": TABLE.write(table), f"games/game-{code}.json": game.save()}
    for name, text in files.items():
        path = server.home / "classroom/tables" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def settle():
        for device in opened:
            device.settle()

    opened = []
    for name, device in devices.items():
        opened.append(
            device.open(f"/en/table/{code}" + ("/projector" if name == "projector" else ""))
        )
        settle()
    ada, bo = devices["Ada"], devices["Bo"]
    for number, action in enumerate(actions):
        boxes = [press for label, press in bo.buttons().items() if label.startswith("box ")]
        bo.send(boxes[(number + int(code)) % len(boxes)])  # Bo's notes differ too.
        if game.to_act == "Ada" and game.view(None).phase in ("arrived", "show"):
            ada.do("coach")
        devices[game.to_act].play(action)
        settle()
        game.play(action)
        if action.kind == "move" and not isinstance(action.to, str):
            game.play(End())
        if number % 10 == 0:
            for device in (ada, devices["late"]):
                device.do("log")
                device.do("menu")
                device.do("table")
                device.do("return")
    saved = Game.load((server.home / f"classroom/tables/games/game-{code}.json").read_bytes())
    assert saved.view(None) == game.view(None)
    assert sum(event.kind == "showed" for event in game.view(None).events) >= 4
    for device in opened:
        device.leave()
    return {name: device.received(code) for name, device in devices.items()}


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_two_games_that_differ_only_in_the_unseen_send_a_device_the_same_bytes(server, seed):
    first, second = (
        watch(server, f"73{seed}{number}", *twin) for number, twin in enumerate(twins("Ada", seed))
    )
    for name in ("Ada", "late", "projector"):
        assert len(first[name]) > 80
        assert first[name] == second[name], name
    for name in ("Bo", "Cy"):
        assert first[name] != second[name]
