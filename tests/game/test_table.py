"""A table's own rules: who may do what, its file, and putting it away."""

import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from cluedose import CluedoseError
from cluedose.engine.rules.actions import Accuse, Roll
from cluedose.game import tables as tables_module
from cluedose.game.tables import Tables, state_of
from cluedose.store.files import Store, home
from tests.game.playing import Clock

SAMPLES = Path(__file__).parent.parent / "samples"
PEOPLE = [("a", "Ada"), ("b", "Bo"), ("c", "Cy")]


def server():
    return Tables(Store(home()), Clock())


def stored():
    return {path: path.read_bytes() for path in home().rglob("*.json")}


def seats(table):
    return [(player.name, player.pawn, player.bot) for player in table.lobby.players]


def attended(people=PEOPLE, **options):
    table = server().seat(people, **options)
    for device, _ in people:
        table.arrive(lambda: None, device)
    return table


def refused(words, act, *args):
    before = stored()
    with pytest.raises(CluedoseError, match=words):
        act(*args)
    assert stored() == before


@pytest.mark.parametrize(
    ("device", "name", "pawn", "words"),
    [
        ("b", "Bosse", "white", "already have a seat at this table, as Bo"),
        ("x", " ADA ", "white", "already called “ADA”"),
        ("x", " \u200b\u202e", "white", "Type your name first"),
        ("x", "x" * 21, "white", "at most 20"),
        ("x", "Kuvertet", "white", "already means something"),
        ("x", "Di", "red", "just taken that pawn"),
    ],
)
def test_a_join_that_cannot_be_is_told_why_and_changes_nothing(device, name, pawn, words):
    table = attended()
    before = seats(table)
    refused(words, table.join, device, name, pawn)
    assert seats(table) == before


def test_bots_make_room_for_people_until_the_table_is_full():
    table = attended(PEOPLE[:1], short=True)
    table.add_bot("a", "en")
    table.join("b", "Bo", table.lobby.players[1].pawn)
    assert [name for name, *_ in seats(table)] == ["Ada", "Zap", "Beep", "Bo"]
    refused("full", table.add_bot, "a", "en")
    for device in "cd":
        table.join(device, device, table.open_pawns[0])
    assert [name for name, *_ in seats(table)] == ["Ada", "Bo", "c", "d"]
    assert len({pawn for _, pawn, _ in seats(table)}) == 4
    refused("full", table.join, "e", "Eve", "red")


def test_of_many_who_reach_for_one_pawn_at_once_one_gets_it():
    table = server().open("host")

    def join(number):
        with suppress(CluedoseError):
            table.join(f"device {number}", f"P{number}", "red")

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(join, range(8)))
    assert len(table.devices) == len(table.lobby.players) == 1


@pytest.mark.parametrize("device", ["b", "stranger"])
def test_only_the_host_decides_for_the_table(device):
    table = attended()
    table.add_bot("a", "en")
    for act, *args in [
        (table.start,),
        (table.add_bot, "en"),
        (table.choose_bot, "Zap", "master"),
        (table.toggle, "short"),
        (table.remove, "Cy"),
        (table.remove, "Zap"),
        (table.limit_help, "Bo", "none"),
        (table.close,),
    ]:
        refused("Only the host", act, device, *args)
    table.start("a")
    refused("Only the host", table.give_to_bot, device, "Cy")
    table.give_to_bot("a", "Cy")
    refused("Only the host", table.give_back, device, "Cy")
    refused("has begun", table.join, "late", "Di", table.open_pawns[-1])
    refused("has begun", table.remove, "a", "Bo")
    refused("has begun", table.start, "a")


def test_without_the_host_the_others_can_go_on_but_not_push_each_other_out():
    table = server().seat(PEOPLE)
    for device in "bc":
        table.arrive(lambda: None, device)
    refused("Only the host", table.start, "stranger")
    table.start("b")
    table.give_to_bot("b", "Ada")
    refused("Only the host", table.give_to_bot, "b", "Cy")
    refused("Only the host", table.limit_help, "b", "Bo", "all")
    assert list(table.session.settings.bots) == ["Ada"]


def test_a_bot_plays_a_seat_until_it_is_given_back_also_after_a_restart():
    clock = Clock()
    table = Tables(Store(home()), clock).seat(PEOPLE)
    table.start("a", seed=1)
    name = table.session.game.to_act
    table.give_to_bot("a", name)
    assert not clock  # nobody is watching
    table.arrive(print, None)
    refused("not your turn", table.session.play, name, Roll(), table.session.position)
    clock.tick()
    assert table.session.public.phase == "move"
    assert server().find(table.code).has_stand_in(name)
    table.give_back("a", name)
    clock.run()
    assert (table.session.public.phase, table.session.game.to_act) == ("move", name)


def test_the_next_game_keeps_the_seats_the_help_and_the_tally_and_only_one_game_is_stored():
    table = attended(PEOPLE[:2], short=True)
    table.limit_help("a", "Ada", "none")
    table.start("a", seed=1)
    session = table.session
    game, hands = session.game, [c for n in ("Ada", "Bo") for c in session.game.view(n).hand]
    winner, solution = game.to_act, [c for c in session.public.deck.cards if c not in hands]
    session.play(winner, Accuse(*solution), session.position)
    table = server().find(table.code)
    assert state_of(table)[1:] == ("over", ("Ada", "Bo"), ("Ada", "Bo"), 1, None, winner)
    table.join("c", "Cy", table.open_pawns[0])
    table.start("a")
    settings = table.session.settings
    assert (settings.wins[winner], settings.most_help) == (1, {"Ada": "none"})
    assert table.session.game.players == ("Ada", "Bo", "Cy")
    assert len(stored()) == 2


def test_a_class_is_seated_whatever_its_pupils_are_called():
    tables, long = server(), "Maria Magdalena Karlsson"
    names = ["Bo", "bo", "", "Ingen", long, long]
    table = tables.seat(list(zip("abcdef", names, strict=True)))
    table.start("a")
    short = ("Maria Magdalena Karl", "Maria Magdalena Ka 2")
    assert table.session.game.players == ("Bo", "bo 2", "Elk", "Ingen 2", *short)
    assert [(state.code, state.stage) for state in tables.states()] == [(table.code, "playing")]
    refused("2 to 4", lambda: tables.seat(list(zip("abcde", "vwxyz", strict=True)), short=True))
    refused("2 to 6", tables.seat, [])


def test_codes_differ_a_double_press_opens_one_table_and_their_number_is_limited(monkeypatch):
    monkeypatch.setattr(tables_module, "_CODES", range(1000, 1005))
    monkeypatch.setattr(tables_module, "MOST_TABLES", 5)
    tables = server()
    assert tables.open("a") is tables.open("a")
    assert len({tables.open(host).code for host in "abcde"}) == 5
    refused("no room for more than 5", server().open, "f")
    assert tables.find(" 10 01 ").code == "1001"


def test_tables_that_are_left_for_good_are_put_away():
    tables = server()
    unused, begun, watched = (tables.seat(PEOPLE) for _ in range(3))
    begun.start("a")
    watched.arrive(print, "a")

    def after(days):
        for path in stored():
            os.utime(path, (time.time() - days * 24 * 3600,) * 2)
        tables.tidy()
        return set(tables)

    assert after(0.9) == {unused, begun, watched}
    assert after(29) == {begun, watched}
    assert after(31) == {watched}
    assert list(stored()) == [watched.file.path]
    refused("no table with the code", tables.find, begun.code)
    refused("put away", unused.join, "x", "Di", "white")


def sample(change=None, version=1):
    for folder, name, source in [("codes", "4711", "table"), ("games", "the-game", "game")]:
        (home() / folder).mkdir()
        shutil.copy(
            SAMPLES / f"{source}-v{version if source == 'table' else 1}.json",
            home() / folder / f"{name}.json",
        )
    if change:
        change(table := json.loads((home() / "codes/4711.json").read_bytes()))
        (home() / "codes/4711.json").write_text(json.dumps(table))
    return server()


@pytest.mark.parametrize(("version", "rules"), [(1, []), (2, ["two_dice"]), (3, ["two_dice"])])
def test_the_sample_opens_and_looking_writes_nothing(version, rules):
    table, before = sample(version=version).find("4711"), stored()
    assert (table.lobby.rules.names(), table.lobby.coach) == (rules, True)
    table.arrive(print, table.host)
    assert [player.name for player in table.lobby.players] == list(table.session.game.players)
    assert table.name_of(table.host) == table.session.game.players[0]
    assert table.lobby.players[0].most_help == "none"
    assert table.players_on(table.host) == table.session.game.players[:1]
    assert stored() == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda table: table.update(version=4), "newer Cluedose"),
        (lambda table: table.update(game="../codes/4711"), "damaged"),
        (lambda table: table.update(seats=table["seats"] * 2), "damaged"),
        (lambda table: table["seats"][0].update(device=None), "damaged"),
        (lambda table: table["options"].update(short="yes"), "damaged"),
        (lambda table: table.clear(), "damaged"),
    ],
)
def test_a_table_that_cannot_be_read_is_left_as_it_is(change, words):
    tables = sample(change)
    tables.tidy()
    refused(words, tables.find, "4711")
    assert len(stored()) == 2


def test_a_table_whose_game_is_damaged_says_so_and_can_begin_another():
    tables, game = sample(), home() / "games/the-game.json"
    game.write_bytes(game.read_bytes()[:-40])
    table = tables.find("4711")
    assert (table.session, "damaged" in str(table.trouble)) == (None, True)
    table.start(table.host)
    assert table.playing
    assert game.exists()
