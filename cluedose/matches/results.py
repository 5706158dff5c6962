"""What a match showed, and how sure we can be of it."""

from dataclasses import asdict, dataclass, field
from math import sqrt
from typing import TYPE_CHECKING, Any

from cluedose.reports.terminal import text_table
from cluedose.words import number, percent, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations
_FAULTS_TOLD = 3


def wilson(wins: float, games: float) -> tuple[float, float]:
    """The 95% interval for a share of wins. Unlike the textbook one it also holds near 0 and 1."""
    if not games:
        return 0.0, 1.0
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return middle - reach if wins else 0.0, middle + reach if wins < games else 1.0


@dataclass(frozen=True)
class Score:
    name: str
    wins: int
    share: float  # of all games played
    interval: tuple[float, float]
    wrong_accusations: int


@dataclass(frozen=True)
class Fault:
    """A game that was broken off. `arena(the same bots, replay=seed)` plays it again."""

    kind: str  # "raised", "illegal", "stuck", "died" or "endless"
    bot: str | None  # None when no single bot is to blame
    turn: int
    seed: int
    message: str


@dataclass(frozen=True, repr=False)
class Match:
    """What `arena` returns: `arena(["notepad", "logician"], games=20).bots[0].wins`."""

    games: int  # played, those broken off included
    planned: int
    seed: int
    bots: tuple[Score, ...]  # in the order given
    turns: float | None  # the mean length of the games that reached their end
    faults: tuple[Fault, ...]
    _lang: str = field(compare=False)

    def as_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "planned": self.planned,
            "seed": self.seed,
            "turns": self.turns,
            "bots": [asdict(score) | {"interval": list(score.interval)} for score in self.bots],
            "faults": [asdict(fault) for fault in self.faults],
        }

    def plot(self, ax: "Axes | None" = None, lang: str | None = None) -> "Axes":
        """Draw each bot's share of the wins, with its interval."""
        from cluedose.pictures.wins_chart import wins_chart

        return wins_chart(self, ax, lang or self._lang)

    def _repr_html_(self) -> str:
        from cluedose.pictures.standings import standings_html

        rows, lang = table_rows(self, self._lang), self._lang
        return standings_html(rows, summary(self, lang), warnings(self, lang), lang)

    def __repr__(self) -> str:
        remarks = [*summary(self, self._lang), *warnings(self, self._lang)]
        return "\n".join([text_table(table_rows(self, self._lang)), "", *remarks])


def table_rows(match: Match, lang: str) -> list[list[str]]:
    """The headings, then a row for each bot."""
    columns = ("bot", "wins", "share", "interval", "wrong")
    rows = [[say(lang, f"arena.column.{column}") for column in columns]]
    for score in match.bots:
        interval = interval_words(score.interval, lang)
        wins, wrong = number(score.wins, lang), number(score.wrong_accusations, lang)
        rows.append([score.name, wins, percent(score.share, lang, 1), interval, wrong])
    return rows


def interval_words(interval: tuple[float, float], lang: str) -> str:
    return " – ".join(percent(end, lang, 1) for end in interval)


def summary(match: Match, lang: str) -> list[str]:
    lines = [say(lang, "arena.played", count=match.games, seed=match.seed)]
    if match.turns is not None:
        lines.append(say(lang, "arena.length", turns=number(match.turns, lang, 1)))
    return [" ".join(lines), say(lang, "arena.by_chance", share=1 / len(match.bots))]


def warnings(match: Match, lang: str) -> list[str]:
    """The first few faults, and what became of the match."""
    return [fault.message for fault in match.faults[:_FAULTS_TOLD]] + mishaps(match, lang)


def mishaps(match: Match, lang: str) -> list[str]:
    """How many games were broken off, and whether the match was."""
    lines = []
    if match.faults:
        lines.append(say(lang, "arena.broken_off", count=len(match.faults)))
    if match.games < match.planned:
        lines.append(say(lang, "arena.stopped", games=match.games, planned=match.planned))
    return lines
