"""The one reader, on a made-up format."""

import json
from dataclasses import dataclass, field

import pytest

from cluedose.store.formats import Format, Unreadable, require


@dataclass
class Team:
    name: str
    wins: int
    open: bool
    players: list[tuple[str, ...]] = field(default_factory=list)

    def __post_init__(self):
        require(self.wins >= 0)


MIGRATIONS = {
    1: lambda old: {"name": old["title"], "wins": old["wins"]},
    2: lambda old: old | {"open": True},
}
TEAM = Format("team", Team, "record", 3, MIGRATIONS)
OWLS = Team('Ugglorna, "wins": 5', 120, False, [("Åsa", "Ek"), ("Bo",), ("Cy",)])
TEXT = TEAM.write(OWLS)


def changed(**fields):
    return json.dumps(json.loads(TEXT) | fields)


def test_an_old_file_goes_through_every_migration_and_is_written_as_the_current_version():
    team = TEAM.read('{"format": "team", "version": 1, "title": "Owls", "wins": 2}')
    assert team == Team("Owls", 2, True)
    assert json.loads(TEAM.write(team))["version"] == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_survives_an_editor(encoding):
    assert TEAM.read(TEXT.replace("\n", "\r\n").encode(encoding)) == OWLS


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "foreign"),
        ("[" * 100_000, "foreign"),
        (changed(format="other"), "foreign"),
        (TEXT + " " * 1_000_000, "too_large"),
        (changed(version=4), "newer"),
        (changed(version=4)[:-9], "newer"),
        (changed(version=True), "damaged"),
        (changed(version=1), "damaged"),
        (TEXT[:-9], "damaged"),
        (TEXT[:-9].encode("utf-16"), "damaged"),
        (changed(name=7), "damaged"),
        (changed(wins="7"), "damaged"),
        (changed(wins=True), "damaged"),
        (changed(wins=-1), "damaged"),
        (changed(open="no"), "damaged"),
        (changed(players=["Bo"]), "damaged"),
        (changed(players={}), "damaged"),
        (TEXT.replace("players", "plaxers"), "damaged"),
    ],
    ids=lambda part: part if str(part).isidentifier() else "",
)
def test_nothing_is_coerced_or_passed_over(text, reason):
    with pytest.raises(Unreadable) as refused:
        TEAM.read(text)
    assert refused.value.reason == reason
    assert refused.value.say("sv") != refused.value.say("en")


def test_wherever_a_file_breaks_off_only_true_values_are_rescued():
    for end in range(len(TEXT)):
        rescued = TEAM.rescue(TEXT[:end].encode())
        players = rescued.pop("players", [])
        assert rescued.items() <= vars(OWLS).items()
        assert players == OWLS.players[: len(players)]
    assert TEAM.rescue(TEXT[:-7].encode()) == vars(OWLS) | {"players": OWLS.players[:2]}


def test_damage_in_the_middle_costs_only_its_own_field_or_item():
    text = TEXT.replace('["Bo"]', "7").encode().replace(b"Ugg", b"\xff\xfe\xfd")
    assert TEAM.rescue(text) == {
        "wins": 120,
        "open": False,
        "players": [("Åsa", "Ek"), None, ("Cy",)],
    }
