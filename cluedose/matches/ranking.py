"""What a tournament showed, and which of its places could be luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import permutations
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cluedose.engine.rules.dealing import check_names
from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.matches.pairing import is_better, share_interval
from cluedose.matches.pool import whole
from cluedose.matches.results import interval_words
from cluedose.reports.spreadsheet import Row, csv_bytes, xlsx_bytes
from cluedose.reports.terminal import text_table
from cluedose.words import Listing, number, percent, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NAMES_TOLD = 6
_LONGEST_PLAYER = 40


class Played(NamedTuple):
    number: int
    bots: tuple[str, ...]  # clockwise
    winner: str | None
    wrong: tuple[str, ...]  # who accused wrongly
    forfeited: tuple[str, ...]
    deal: str
    moves: tuple[int, ...]  # each a place among the legal actions


@dataclass(frozen=True)
class Standing:
    name: str
    entered: str | None  # the name of its class; None for a built-in bot
    place: int  # shared by bots that cannot be told apart
    places: tuple[int, int]  # the best and the worst that the games leave open
    games: int
    wins: int
    share: float
    interval: tuple[float, float]
    wrong_accusations: int
    forfeits: int


@dataclass(frozen=True)
class BotFault:
    name: str
    kind: str  # as for a match, or "unfit" for a file that gives no bot
    game: int | None  # the first in which it happened; None if the file was left out
    message: str


def ranked(entered: Mapping[str, str | None], games: Sequence[Played]) -> tuple[Standing, ...]:
    """Return the bots, best first. A bot's place counts only those that are clearly better."""
    played = Counter(name for game in games for name in game.bots)
    wins = Counter(game.winner for game in games)
    wrong = Counter(name for game in games for name in game.wrong)
    forfeits = Counter(name for game in games for name in game.forfeited)
    shares = {name: wins[name] / (played[name] or 1) for name in entered}
    by_round, seats = _wins_by_round(list(entered), games), len(games[0].bots) if games else 0
    beats = {
        (one, other)
        for one, other in permutations(entered, 2)
        if is_better(by_round[one], by_round[other], seats, len(entered))
    }
    standings: list[Standing] = []
    for name in sorted(entered, key=lambda name: -shares[name])[::-1]:
        best = 1 + sum((other, name) in beats for other in entered)
        worst = len(entered) - sum((name, other) in beats for other in entered)
        # A bot never stands below one with a smaller share, whose results may vary more.
        place = min([best, *(below.place for below in standings)])
        standing = Standing(
            name=name,
            entered=entered[name],
            place=place,
            places=(place, worst),
            games=played[name],
            wins=wins[name],
            share=shares[name],
            interval=share_interval(wins[name], played[name], by_round[name], seats),
            wrong_accusations=wrong[name],
            forfeits=forfeits[name],
        )
        standings.insert(0, standing)
    return tuple(standings)


def _wins_by_round(names: Sequence[str], games: Sequence[Played]) -> dict[str, list[int]]:
    """A round that was stopped halfway is left out, since not all have had every seat in it."""
    winners: dict[str, list[str | None]] = defaultdict(list)
    for game in games:
        winners[game.deal].append(game.winner)
    finished = [round_ for round_ in winners.values() if len(round_) == len(names)]
    return {name: [round_.count(name) for round_ in finished] for name in names}


@dataclass(frozen=True, repr=False)
class Tournament:
    """What `tournament` returns: `tournament("class").bots[0].name` is the winner."""

    bots: tuple[Standing, ...]  # best first
    faults: tuple[BotFault, ...]  # at most one for each file
    games: tuple[Played, ...]
    planned: int
    seed: int
    seats: int
    ignored: tuple[str, ...]  # files of other kinds
    _lang: str = field(compare=False)
    # Which versions count, which statements were refused, and how the code was confined.
    remarks: tuple[str, ...] = field(default=(), compare=False)

    def game(self, number: int) -> Game:
        """That game as it was played, to look back on: `screens.play(game=result.game(12))`."""
        number = whole("number", number, 1, self.games[-1].number if self.games else 1)
        played = next((one for one in self.games if one.number == number), None)
        if played is None:
            raise CluedoseError("tournament.not_played", game=number)
        return replayed(played)

    def final(self) -> Game:
        """The last game at the best-placed bots' table: `screens.replay(result.final())`."""
        rank = {one.name: number for number, one in enumerate(self.bots)}
        played = [one for one in reversed(self.games) if one.winner]
        if not played:
            raise CluedoseError("tournament.no_final")
        return replayed(
            min(
                played,
                key=lambda one: (bool(one.forfeited), sorted(map(rank.__getitem__, one.bots))),
            )
        )

    def as_dict(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "seats": self.seats,
            "planned": self.planned,
            "bots": [
                asdict(one) | {"places": list(one.places), "interval": list(one.interval)}
                for one in self.bots
            ],
            "faults": [asdict(fault) for fault in self.faults],
            "ignored": list(self.ignored),
            "remarks": list(self.remarks),
            "games": [
                {
                    "number": g.number,
                    "bots": [*g.bots],
                    "winner": g.winner,
                    "forfeited": [*g.forfeited],
                }
                for g in self.games
            ],
        }

    def to_xlsx(self, file: str | PathLike[str], lang: str | None = None) -> None:
        """Write the ranking for a spreadsheet, with a row also for each file that was left out."""
        Path(file).write_bytes(xlsx_bytes(sheet_rows(self, lang or self._lang)))

    def to_csv(self, file: str | PathLike[str], lang: str | None = None) -> None:
        """Write the same table for a program to read."""
        lang = lang or self._lang
        Path(file).write_bytes(csv_bytes(sheet_rows(self, lang), lang))

    def plot(self, ax: "Axes | None" = None, lang: str | None = None) -> "Axes":
        """Draw the ranking, in the shape of a projector's screen."""
        from cluedose.pictures.ranking_chart import ranking_chart

        return ranking_chart(self, ax, lang or self._lang)

    def _repr_html_(self) -> str:
        from cluedose.pictures.standings import standings_html

        rows, lang = ranking_rows(self, self._lang), self._lang
        lead, *rest = *outcome(self, lang), *self.remarks
        return standings_html(rows, rest, troubles(self, lang), lang, words=3, caption=lead)

    def __repr__(self) -> str:
        lines = [*outcome(self, self._lang), *troubles(self, self._lang), *self.remarks]
        return "\n".join([text_table(ranking_rows(self, self._lang), words=3), "", *lines])


def replayed(played: Played) -> Game:
    """The bots played under plain names, so that none knew its rivals. Here they get their own."""
    names = [name[:_LONGEST_PLAYER] for name in played.bots]
    try:
        check_names(names)
    except CluedoseError:  # such as a file called "envelope"
        names = [f"{name} ({seat})" for seat, name in enumerate(names, 1)]
    game = Game(names, played.deal)
    for move in played.moves:
        game.play(game.view(game.to_act).legal_actions[move])
    return game


def ranking_rows(result: Tournament, lang: str) -> list[list[str]]:
    """The headings, then a row for each bot."""
    ours = [say(lang, f"tournament.column.{key}") for key in ("place", "name", "entered")]
    shared = [say(lang, f"arena.column.{key}") for key in ("wins", "share", "interval")]
    rows = [[*ours, *shared, say(lang, "tournament.column.places")]]
    for one in result.bots:
        names = [str(one.place), one.name, one.entered or say(lang, "tournament.built_in")]
        figures = [number(one.wins, lang), percent(one.share, lang, 1)]
        places = "–".join(map(str, dict.fromkeys(one.places)))
        rows.append([*names, *figures, interval_words(one.interval, lang), places])
    return rows


def verdict(result: Tournament, lang: str, longest: int = 120) -> str:
    """Who won, or that it is too close to call. Past `longest` letters, names become a count."""
    close = [one.name for one in result.bots if one.places[0] == 1]
    if len(close) == 1:
        return say(lang, "tournament.clear_winner", name=close[0])
    if len(close) > _NAMES_TOLD or len(", ".join(close)) > longest:
        return say(lang, "tournament.many_close", bots=len(close))
    return say(lang, "tournament.close", names=Listing(close))


def extent(result: Tournament, lang: str) -> str:
    if len(result.games) < result.planned or not result.games:
        return say(lang, "tournament.stopped", games=len(result.games), planned=result.planned)
    if result.planned == 1:
        return say(lang, "tournament.one_game", game=result.games[0].number, seed=result.seed)
    slots = {"bots": len(result.bots), "seats": result.seats, "seed": result.seed}
    return say(lang, "tournament.played", games=result.bots[0].games, **slots)


def outcome(result: Tournament, lang: str) -> list[str]:
    if len(result.games) < 2:
        return [extent(result, lang)]
    reading = say(lang, "tournament.reading", share=1 / result.seats)
    return [verdict(result, lang), extent(result, lang), reading]


def troubles(result: Tournament, lang: str) -> list[str]:
    forfeits = {one.name: one.forfeits for one in result.bots}
    lines = []
    for fault in result.faults:
        lost = forfeits.get(fault.name)
        cost = "\n  " + say(lang, "tournament.forfeits", count=lost) if lost else ""
        lines.append(fault.message + cost)
    if files := result.ignored:
        shown = ", ".join(files[:_NAMES_TOLD]) + ", …" * (len(files) > _NAMES_TOLD)
        lines.append(say(lang, "tournament.ignored", count=len(files), files=shown))
    return list(dict.fromkeys(lines))  # an endless game is the fault of several


def sheet_rows(result: Tournament, lang: str) -> Iterator[Row]:
    columns = ["place", "name", "entered", "games", "wins", "share", "low", "high"]
    columns += ["best", "worst", "wrong", "forfeits", "fault"]
    yield [say(lang, f"tournament.column.{column}") for column in columns]
    faults = {fault.name: " ".join(fault.message.split()) for fault in result.faults}
    for one in result.bots:
        names = [one.name, one.entered or say(lang, "tournament.built_in")]
        shares = [round(100 * share) for share in (one.share, *one.interval)]
        mishaps: Row = [one.wrong_accusations, one.forfeits, faults.pop(one.name, "")]
        yield [one.place, *names, one.games, one.wins, *shares, *one.places, *mishaps]
    for name, message in faults.items():
        yield ["", name, *[""] * (len(columns) - 3), message]
