"""A table across devices: who sits where, what the host may do, and its file.

A `device` is the id that the server knows a person by, on whichever tablet they are. Seats, wins
and limits on help belong to that id, never to a name. Every change is given the id of whoever asks
for it, and checks it here.
"""

import re
import time
from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules import saves
from cluedose.engine.rules.cards import game_deck
from cluedose.engine.rules.dealing import FEWEST_PLAYERS, RESERVED_NAMES, plain_name
from cluedose.engine.rules.game import Game
from cluedose.engine.rules.house_rules import Rules
from cluedose.errors import CluedoseError
from cluedose.game.lobby import LONGEST_NAME, Lobby, NewPlayer
from cluedose.game.session import GameSession, Later
from cluedose.game.settings import MOST_HELP, Settings
from cluedose.game.table import GAMES, Table
from cluedose.store.files import Autosave, NotSaved, SaveFile
from cluedose.store.formats import Format, Json, require
from cluedose.stories import is_theme
from cluedose.words import say, tidy_name

STAND_IN = "notepad"  # the bot that plays for somebody who has left


@dataclass
class TableSeat:
    name: str
    pawn: str
    bot: str | None
    device: str | None
    most_help: str


@dataclass
class TableFile:
    host: str
    theme: str
    rules: list[str]  # the names of the house rules that are on
    coach: bool
    auto_show: bool
    seats: list[TableSeat]
    game: str | None  # the name of the game's file
    played: dict[str, str]  # a person's device -> their name in that game
    wins: dict[str, int]  # by device, before that game
    most_help: dict[str, str]  # by device, also for those who have left their seats
    ready: list[str] = field(default_factory=list)  # the devices that are done with that game

    def check(self) -> None:
        require(set(self.most_help.values()) <= set(MOST_HELP))
        require(all(0 <= count < 10**6 for count in self.wins.values()))
        require(self.host and (self.game is None or re.fullmatch(r"[\w-]+", self.game)))
        require(is_theme(self.theme))
        pawns = game_deck(Rules.named(self.rules).short, self.theme).suspects
        for seat in self.seats:
            require(seat.name and seat.pawn in pawns and seat.most_help in MOST_HELP)
            require(seat.bot in BOT_NAMES if seat.bot else seat.device)
        names, taken = [seat.name for seat in self.seats], [seat.pawn for seat in self.seats]
        devices = [seat.device for seat in self.seats if not seat.bot]
        for values in (names, taken, devices):
            require(len(set(values)) == len(values))


def _with_people(old: Json) -> Json:
    """Version 2 knew a game's players only by the names of the seats."""
    people = [seat for seat in old["seats"] if not seat["bot"]]
    return old | {
        "played": {seat["device"]: seat["name"] for seat in people},
        "wins": {},
        "most_help": {seat["device"]: seat["most_help"] for seat in people},
    }


_MIGRATIONS = {1: saves.options_as_rules, 2: _with_people}
TABLE = Format("cluedose-table", TableFile, "together.file", 3, _MIGRATIONS, indent=1)


class SharedTable(Table):
    """Its file has the lobby and the seats. Its latest game has a file of its own."""

    def __init__(self, file: SaveFile, later: Later) -> None:
        lobby = Lobby()  # Every player in it has a name.
        lobby.players, lobby.auto_show = [], False
        super().__init__("", lobby, later)
        self.file, self.code = file, file.name
        self.devices: dict[str, str] = {}  # a person's name -> their device
        self.game_name: str | None = None  # of the latest game's file
        self._played: dict[str, str] = {}  # These three are explained in `TableFile`.
        self._wins: dict[str, int] = {}
        self._most_help: dict[str, str] = {}
        self.ready: set[str] = set()  # the devices that are done with the finished game
        self.removed: set[str] = set()  # the devices whose seats somebody else has taken away
        self._autosave = Autosave(file, self._dump, self._load)
        if (data := file.read()) is not None:
            self._load(data)
            self._autosave.mark_saved()

    @property
    def session(self) -> GameSession | None:
        """The latest game, which is replayed when it is first wanted."""
        with self.lock:
            if self._session is None and self.game_name and not self.trouble:
                try:
                    self._use_session(GameSession(self._game_file, self._later))
                except CluedoseError as error:
                    self.trouble = error.phrase
            return self._session

    @property
    def is_unsaved(self) -> bool:
        """Whether the store is holding a change to the table or its game that the disk refused."""
        unsaved = self.file.store.unsaved
        return self.file.path in unsaved or self._game_file.path in unsaved

    @property
    def watched(self) -> bool:
        return bool(self._pages)

    @property
    def last_used(self) -> float:
        if self.is_unsaved:
            return time.time()
        files = [self.file, *([self._game_file] if self.game_name else [])]
        return max((f.path.stat().st_mtime for f in files if f.path.exists()), default=0)

    @property
    def open_pawns(self) -> list[str]:
        """A bot gives its pawn to a person who wants it."""
        taken = {player.pawn for player in self.lobby.players if not player.bot}
        return [pawn for pawn in self.lobby.deck.suspects if pawn not in taken]

    def name_of(self, device: str | None) -> str | None:
        return next((name for name, own in self.devices.items() if own == device), None)

    def is_away(self, name: str) -> bool:
        return name in self.devices and self.devices[name] not in self._pages.values()

    def has_stand_in(self, name: str | None) -> bool:
        session = self.session if self.playing else None
        return session is not None and name in self.devices and name in session.settings.bots

    def leads(self, device: str | None) -> bool:
        """Whether this device leads the table: the host's, or any seated one while that is away."""
        deputy = self.host not in self._pages.values() and self.name_of(device) is not None
        return device == self.host or deputy

    def may_replace(self, device: str | None, name: str) -> bool:
        """Whether this device may take that player off their seat."""
        missed = self.is_away(name) or name not in self.devices
        return device in (self.host, self.devices.get(name, "")) or (missed and self.leads(device))

    def players_on(self, device: str | None) -> tuple[str, ...]:
        name, session = self._played.get(device or ""), self.session
        return (name,) if name and session and name in session.game.players else ()

    def wins_of(self, name: str) -> int:
        """Return how many games the person or bot in this seat has won at the table."""
        session, device = self.session, self.devices.get(name)
        tally = session.settings.tally(session.game) if session else {}
        if device is None:
            return 0 if name in self._played.values() else tally.get(name, 0)
        return tally.get(self._played.get(device, ""), self._wins.get(device, 0))

    def may_start(self, device: str | None) -> bool:
        return self.leads(device) and not self.playing

    def may_choose_options(self, device: str | None) -> bool:
        return device == self.host and not self.playing

    def has_left_ending(self, device: str | None) -> bool:
        if device is None:  # A projector stays until the last of the players who are here leaves.
            here = {one for one in self._played if one in self._pages.values()}
            return bool(self.ready) and here & set(self.devices.values()) <= self.ready
        belongs_here = device == self.host or self.name_of(device) is not None
        return device in self.ready or not belongs_here

    def enter_lobby(self) -> None:
        """The game goes on, since the others are still at it."""

    def leave_lobby(self, lang: str) -> None:
        """The language is each device's own affair."""

    # Between games

    def set_up(self, host: str, theme: str, rules: Rules) -> None:
        with self._changing():
            self.host, self.lobby.theme, self.lobby.rules = host, theme, rules

    def join(self, device: str, name: str, pawn: str) -> None:
        with self._changing(between_games=True):
            name = tidy_name(name)
            if (own := self.name_of(device)) is not None:
                raise CluedoseError("together.refused.seated", name=own)
            if not self.open_pawns:
                raise CluedoseError("together.full")
            self.check_name(name)
            self._free_pawn(pawn)
            most_help = self._most_help.get(device, "all")
            self.lobby.players.append(NewPlayer(pawn, None, name, most_help))
            self.devices[name] = device
            self.ready.add(device)
            self.removed.discard(device)

    def check_name(self, name: str) -> None:
        if not name:
            raise CluedoseError("together.refused.no_name")
        if len(name) > LONGEST_NAME:
            raise CluedoseError("table.long_name", most=LONGEST_NAME)
        if plain_name(name) in RESERVED_NAMES:
            raise CluedoseError("table.reserved_name", name=name)
        if plain_name(name) in self._plain_names:
            raise CluedoseError("together.refused.name_taken", name=name)

    def choose_pawn(self, device: str, pawn: str) -> None:
        with self._changing(between_games=True):
            player = self._player(self.name_of(device))
            if pawn != player.pawn:
                self._check_pawn(pawn)
                self.lobby.choose_pawn(self.lobby.players.index(player), pawn)

    def remove(self, device: str, name: str) -> None:
        with self._changing(between_games=True):
            player = self._player(name)
            _only_if_allowed(self.may_replace(device, name))
            self.lobby.players.remove(player)
            if (own := self.devices.pop(name, device)) != device:
                self.removed.add(own)

    def add_bot(self, device: str, lang: str) -> None:
        with self._changing(between_games=True):
            _only_if_allowed(self.leads(device))
            if not self.lobby.free_pawns:
                raise CluedoseError("together.full")
            name = self._free_bot_name(lang)
            self.lobby.players.append(NewPlayer(self.lobby.free_pawns[0], BOT_NAMES[0], name))

    def choose_bot(self, device: str, name: str, level: str) -> None:
        with self._changing(between_games=True):
            _only_if_allowed(self.leads(device))
            if (player := self._player(name)).bot and level in BOT_NAMES:
                player.bot = level

    def toggle(self, device: str, option: str) -> None:
        with self._changing(between_games=True):
            _only_if_allowed(device == self.host)
            self.lobby.toggle(option)

    def play_again(self, device: str, seed: int | None = None, lang: str = "en") -> None:
        """Each goes back to the set-up when they like, so that nobody is robbed of the ending."""
        with self._changing():
            if not self.playing:
                self.ready.add(device)

    def start(self, device: str, seed: int | None = None, lang: str = "en") -> None:
        with self._changing(between_games=True):
            _only_if_allowed(self.leads(device))
            if len(self.lobby.players) < FEWEST_PLAYERS:
                raise CluedoseError("together.refused.too_few")
            game, last = self.lobby.deal(lang, seed), self._session
            self._carry_over(game)
            file = self.file.store.new(GAMES)
            with suppress(NotSaved):
                file.write(game.save())
            self.game_name, self.trouble, self.ready = file.name, None, set()
            self._use_session(GameSession(file, self._later))
        if last:
            last.file.delete()

    def _carry_over(self, game: Game) -> None:
        """Give a newly dealt game its players' wins and chosen help, and the last one's pace."""
        settings = Settings.of(game)
        settings.wins = {name: self.wins_of(name) for name in game.players}
        if last := self._session:
            settings.pace, tally = last.settings.pace, last.settings.tally(last.game)
            for device, old_name in self._played.items():
                self._wins[device] = tally.get(old_name, 0)
                if (name := self.name_of(device)) and old_name in last.settings.help:
                    settings.help[name] = last.settings.help[old_name]
        settings.store(game)
        self._played = {device: name for name, device in self.devices.items()}

    # At any time

    def limit_help(self, device: str, name: str, most: str) -> None:
        with self._changing():
            _only_if_allowed(device == self.host)
            if (player := self._player(name)).bot or most not in MOST_HELP:
                return
            player.most_help = self._most_help[self.devices[name]] = most
            if self.playing and self._session:
                with self._session.changing():
                    self._session.settings.most_help[name] = most

    def give_to_bot(self, device: str, name: str) -> None:
        with self._changing_seat(name) as session:
            _only_if_allowed(self.may_replace(device, name))
            session.settings.bots[name] = STAND_IN
            self._note_stand_ins(session)

    def give_back(self, device: str, name: str) -> None:
        with self._changing_seat(name) as session:
            _only_if_allowed(self.leads(device) or device == self.devices[name])
            session.settings.bots.pop(name, None)
            self._note_stand_ins(session)
            session.rushing = False

    def _note_stand_ins(self, session: GameSession) -> None:
        bots = session.settings.bots
        session.settings.stand_ins = [name for name in self._played.values() if name in bots]

    def _use_session(self, session: GameSession) -> None:
        if not session.game.over:  # The release did not save who was only stood in for.
            self._note_stand_ins(session)
        super()._use_session(session)

    def rename(self, names: Mapping[str, str]) -> None:
        """Call people by these names, which are given by device, in the seats and in the game."""
        with self.lock:
            seated = {device: name for name, device in self.devices.items()}
            present = self._played | seated
            if self.closed or all(names.get(one, name) == name for one, name in present.items()):
                return
            with self._changing():
                new = self._distinct({one: names.get(one, name) for one, name in present.items()})
                for player in self.lobby.players:
                    if not player.bot:
                        player.name = new[self.devices[player.name]]
                self.devices = {new[device]: device for device in seated}
                renamed = {name: new[device] for device, name in self._played.items()}
                self._played = {device: new[device] for device in self._played}
                self._rename_in_game(renamed)

    def _distinct(self, names: Mapping[str, str]) -> dict[str, str]:
        """Return the names, changed where they are too long or would clash with another's."""
        in_game = set(self.session.game.players if self.session else ())
        others = in_game - set(self._played.values())
        others |= {player.name for player in self.lobby.players if player.bot}
        taken, distinct = {plain_name(name) for name in others}, {}
        for device, name in names.items():
            distinct[device] = free_name(name, taken)
            taken.add(plain_name(distinct[device]))
        return distinct

    def forget(self, device: str, lang: str) -> None:
        """Take a person's name out of the table and its game. A bot gets the seat."""
        with self.lock:
            others = [other for other in self.devices.values() if other != device]
            if not others and (device == self.host or self.name_of(device)):
                self.close(self.host)
                return
            if device not in (self.host, *self.devices.values(), *self._played, *self._wins):
                return
            with self._changing():
                if device == self.host:
                    self.host = others[0]
                played = self.session.game.players if self.session else ()
                new = self._free_bot_name(lang, {plain_name(one) for one in played})
                if (name := self.name_of(device)) is not None:
                    player = self._player(name)
                    player.name, player.bot = new, STAND_IN
                    del self.devices[name]
                self._wins.pop(device, None)
                self._most_help.pop(device, None)
                if (name := self._played.pop(device, None)) is not None:
                    self._rename_in_game({name: new}, to_bot=new)

    def _rename_in_game(self, renamed: Mapping[str, str], to_bot: str = "") -> None:
        """`renamed` gives new names by the old. A bot takes the seat that is renamed `to_bot`."""
        session = self.session
        if session is None or all(renamed.get(name, name) == name for name in session.game.players):
            return
        session.stop()
        record = saves.read(session.save())
        players = tuple(renamed.get(name, name) for name in record.setup.players)
        dealt = {renamed.get(name, name): hand for name, hand in record.setup.dealt.items()}
        setup = replace(record.setup, players=players, dealt=dealt)
        game = Game.load(saves.write(replace(record, setup=setup)))
        settings = session.settings.renamed(renamed)
        if to_bot:
            settings.give_to_bot(to_bot, STAND_IN)
        settings.store(game)
        with suppress(NotSaved):
            session.file.write(game.save())
        self._use_session(GameSession(session.file, self._later))

    def _free_bot_name(self, lang: str, taken: Set[str] = frozenset()) -> str:
        names = say(lang, "lobby.bot_names").split() + say(lang, "lobby.code_names").split()
        return next(name for name in names if plain_name(name) not in self._plain_names | taken)

    def close(self, device: str) -> None:
        """Put the table away, with its names and its game."""
        with self.lock:
            _only_if_allowed(device == self.host)
            self.closed = True
            if self._session:
                self._session.stop()
            self._tell_pages()
            if self.game_name:
                self._game_file.delete()
            self.file.delete()

    @contextmanager
    def _changing(self, between_games: bool = False) -> Iterator[None]:
        with self.lock:
            if self.closed:
                raise CluedoseError("together.closed")
            self._autosave.catch_up()
            if between_games and self.playing:
                raise CluedoseError("together.refused.begun")
            # A change that the disk refuses holds all the same, and `is_unsaved` tells of it.
            with suppress(NotSaved):
                yield
            with suppress(NotSaved):
                self._autosave.save()
            self._tell_pages()

    @contextmanager
    def _changing_seat(self, name: str) -> Iterator[GameSession]:
        with self._changing():
            if not self.playing or self._session is None or name not in self.devices:
                raise CluedoseError("together.refused.late")
            with self._session.changing():
                yield self._session

    @property
    def _game_file(self) -> SaveFile:
        return self.file.store.file(GAMES, str(self.game_name))

    @property
    def _plain_names(self) -> set[str]:
        return {plain_name(player.name) for player in self.lobby.players}

    def _player(self, name: str | None) -> NewPlayer:
        for player in self.lobby.players:
            if player.name == name:
                return player
        raise CluedoseError("together.refused.late")

    def _check_pawn(self, pawn: str) -> None:
        if pawn not in self.open_pawns:
            raise CluedoseError("together.refused.pawn_taken")

    def _free_pawn(self, pawn: str) -> None:
        """A bot that has it takes another, or else leaves the table."""
        self._check_pawn(pawn)
        for bot in [player for player in self.lobby.players if player.pawn == pawn]:
            if self.lobby.free_pawns:
                bot.pawn = self.lobby.free_pawns[0]
            else:
                self.lobby.players.remove(bot)

    def _dump(self) -> str:
        lobby, seats = self.lobby, []
        for player in lobby.players:
            device = self.devices.get(player.name)
            seats.append(TableSeat(player.name, player.pawn, player.bot, device, player.most_help))
        options = lobby.theme, lobby.rules.names(), lobby.coach, lobby.auto_show
        people = self._played, self._wins, self._most_help, sorted(self.ready)
        return TABLE.write(TableFile(self.host, *options, seats, self.game_name, *people))

    def _load(self, data: bytes) -> None:
        saved = TABLE.read(data)
        with TABLE.checking():
            saved.check()
        lobby = Lobby(saved.theme)
        lobby.rules = Rules.named(saved.rules)
        lobby.coach, lobby.auto_show = saved.coach, saved.auto_show
        lobby.players = [NewPlayer(s.pawn, s.bot, s.name, s.most_help) for s in saved.seats]
        self.host, self.lobby = saved.host, lobby
        self.devices = {seat.name: str(seat.device) for seat in saved.seats if not seat.bot}
        self._played, self._wins, self._most_help = saved.played, saved.wins, saved.most_help
        self.ready = set(saved.ready)
        if saved.game != self.game_name:
            self.game_name, self._session, self.trouble = saved.game, None, None


def free_name(name: str, taken: Set[str]) -> str:
    """Return the name, cut to fit, and with a number if its plain form is taken or reserved."""
    free, number = name[:LONGEST_NAME].strip(), 1
    while plain_name(free) in taken or plain_name(free) in RESERVED_NAMES:
        number += 1
        free = f"{name[: LONGEST_NAME - 2].strip()} {number}"
    return free


def _only_if_allowed(allowed: bool) -> None:
    if not allowed:
        raise CluedoseError("together.refused.not_host")
