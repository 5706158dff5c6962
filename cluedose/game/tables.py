"""All the tables of one server, by their codes. It belongs to one thread."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from cluedose.engine.rules.cards import STANDARD, game_deck
from cluedose.engine.rules.dealing import FEWEST_PLAYERS, check_names, plain_name
from cluedose.engine.rules.house_rules import Rules
from cluedose.errors import CluedoseError
from cluedose.game.session import Later
from cluedose.game.shared_table import SharedTable, free_name
from cluedose.store.files import Store
from cluedose.words import say, tidy_name

MOST_TABLES = 200
_KIND = "codes"
_CODES = range(1000, 10000)  # digits are read alike in every language
_DAY = 24 * 3600
KEPT_UNUSED, KEPT_WITH_GAME = _DAY, 30 * _DAY


class TableState(NamedTuple):
    """What anybody may know of a table."""

    code: str
    stage: Literal["waiting", "playing", "over"]
    players: tuple[str, ...]
    away: tuple[str, ...]  # the people who have no page open
    turn: int = 0
    to_act: str | None = None
    winner: str | None = None


class Tables:
    def __init__(self, store: Store, later: Later) -> None:
        self._store, self._later = store, later
        self._tables: dict[str, SharedTable] = {}
        for file in reversed(store.files(_KIND)):
            with suppress(CluedoseError):  # left as it is; `find` says what is wrong with it
                self.find(file.name)

    def __iter__(self) -> Iterator[SharedTable]:
        """The latest first."""
        return (table for table in reversed(list(self._tables.values())) if not table.closed)

    def find(self, code: str) -> SharedTable:
        code = "".join(code.split())
        if code not in self._tables and code.isascii() and code.isdigit() and len(code) == 4:
            file = self._store.file(_KIND, code)
            if file.path.exists():
                self._tables[code] = SharedTable(file, self._later)
        if code not in self._tables or self._tables[code].closed:
            raise CluedoseError("together.refused.no_such_code", code=code[:12])
        return self._tables[code]

    def of(self, device: str) -> list[SharedTable]:
        """Those that this device hosts or has a seat at."""
        return [table for table in self if device in (table.host, *table.devices.values())]

    def open(self, host: str, theme: str = STANDARD.theme) -> SharedTable:
        """A second press gives the same table, as long as nobody has sat down at it."""
        for table in self.of(host):
            if not table.lobby.players and not table.game_name and table.lobby.theme == theme:
                return table
        return self._new(host, theme, Rules())

    def seat(
        self,
        people: Sequence[tuple[str, str]],
        theme: str = STANDARD.theme,
        lang: str = "en",
        short: bool = False,
    ) -> SharedTable:
        """A new table for these (device, name). The first is its host, and one alone gets a bot."""
        people = list(dict(people).items())
        if len(people) not in range(1, len(game_deck(short, theme).suspects) + 1):
            check_names([name for _, name in people], short)  # which says how many there may be
        table = self._new(people[0][0], theme, Rules(short=short))
        for number, (device, name) in enumerate(people):
            name = tidy_name(name) or say(lang, "lobby.code_names").split()[number]
            taken = {plain_name(player.name) for player in table.lobby.players}
            table.join(device, free_name(name, taken), table.lobby.free_pawns[0])
        if len(people) < FEWEST_PLAYERS:
            table.add_bot(table.host, lang)
        return table

    def states(self) -> list[TableState]:
        return [state_of(table) for table in self]

    def tidy(self) -> None:
        """Put away the tables that have been left for good."""
        for table in self:
            kept = KEPT_WITH_GAME if table.game_name else KEPT_UNUSED
            with suppress(CluedoseError, OSError):
                if not table.watched and time.time() - table.last_used > kept:
                    table.close(table.host)
        self._tables = {code: table for code, table in self._tables.items() if not table.closed}

    def _new(self, host: str, theme: str, rules: Rules) -> SharedTable:
        taken = {*self._tables, *(file.name for file in self._store.files(_KIND))}
        if len(taken) >= MOST_TABLES:
            raise CluedoseError("together.refused.too_many", most=MOST_TABLES)
        code = secrets.choice([code for code in map(str, _CODES) if code not in taken])
        table = SharedTable(self._store.file(_KIND, code), self._later)
        table.set_up(host, theme, rules)
        self._tables[code] = table
        return table


def state_of(table: SharedTable) -> TableState:
    with table.lock:
        names = tuple(player.name for player in table.lobby.players)
        state = TableState(table.code, "waiting", names, tuple(filter(table.is_away, names)))
        if (session := table.session) is None:
            return state
        with session.lock:
            game = session.game
            return state._replace(
                stage="over" if game.over else "playing",
                turn=session.public.turn,
                to_act=game.to_act,
                winner=game.winner,
            )
