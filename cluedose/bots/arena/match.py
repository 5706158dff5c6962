"""A match: many games between the same bots, with the seats rotated over the same deals."""

import linecache
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from numbers import Integral
from typing import Any

from cluedose.bots.arena.entrants import enter
from cluedose.bots.arena.referee import MOST_GAMES, Orders
from cluedose.bots.arena.results import Fault, Match, Score, wilson
from cluedose.bots.arena.workers import Report, all_cores, reports
from cluedose.engine.rules.dealing import FEWEST_PLAYERS, MOST_PLAYERS
from cluedose.errors import CluedoseError
from cluedose.terminal import with_progress
from cluedose.words import Listing, Phrase, catalogue

GAMES, SEED, PATIENCE = 100, 1, 10
LARGEST_SEED, MOST_CORES, MOST_PATIENCE = 2**64, 256, 3600


def arena(
    *bots: object,
    games: int = GAMES,
    seed: int = SEED,
    replay: int | None = None,
    cores: int | None = None,
    patience: float = PATIENCE,
    progress: bool = True,
    lang: str = "en",
) -> Match:
    """Let 2 to 6 bots play a match: `arena(MyBot, "notepad", "notepad", games=300)`.

    A bot is the name of a built-in one, or a class or an object with `choose(view)`. Each game
    gets a fresh copy. `patience` is the seconds it may spend on one decision. `replay` takes the
    seed from a fault's message, and tells that one game along with what the bots print.
    """
    runner = MatchRunner(bots, games, seed, replay, cores, patience, lang)
    try:
        runner.play(progress)
    except KeyboardInterrupt:
        print(runner.result())
        raise
    print(runner.story, end="")
    return runner.result()


class MatchRunner:
    """A match under way. Its result so far can be had at any time."""

    def __init__(
        self,
        bots: Sequence[Any],
        games: int,
        seed: int,
        replay: int | None,
        cores: int | None,
        patience: float,
        lang: str,
    ) -> None:
        catalogue(lang)
        if len(bots) == 1 and isinstance(bots[0], list | tuple):
            bots = bots[0]
        if not FEWEST_PLAYERS <= len(bots) <= MOST_PLAYERS:
            raise CluedoseError("arena.how_many", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
        if replay is None:
            first = _whole("seed", seed, 0, LARGEST_SEED) * MOST_GAMES
            self._seeds = range(first, first + _whole("games", games, 1, MOST_GAMES))
        else:
            first = _whole("replay", replay, 0, (LARGEST_SEED + 1) * MOST_GAMES)
            self._seeds = range(first, first + 1)
        if not isinstance(patience, int | float) or not 0.01 <= patience <= MOST_PATIENCE:
            raise CluedoseError("arena.patience", most=MOST_PATIENCE)
        self._cores = all_cores() if cores is None else _whole("cores", cores, 1, MOST_CORES)
        self._orders = Orders(tuple(map(enter, bots)), float(patience), lang, replay is not None)
        self._wins: Counter[int | None] = Counter()
        self._wrong: Counter[int] = Counter()
        self._lengths: list[int] = []
        self._faults: list[Fault] = []
        self.story = ""  # of a replay

    def play(self, progress: bool) -> None:
        slow_faults, lang = 0, self._orders.lang
        with closing(reports(self._orders, self._seeds, self._cores)) as endings:
            counted = with_progress(endings, len(self._seeds), "arena.progress", lang)
            for played, report in enumerate(counted if progress else endings, 1):
                self._record(report)
                # Each of these costs seconds, and a bot that often does it will do it again.
                slow_faults += report.get("fault") in ("stuck", "died", "endless")
                if slow_faults >= 3 and slow_faults > played / 10:
                    break

    def result(self) -> Match:
        games = len(self._lengths) + len(self._faults)
        scores = []
        for number, entrant in enumerate(self._orders.entrants):
            wins, wrong = self._wins[number], self._wrong[number]
            scores.append(
                Score(entrant.name, wins, wins / (games or 1), wilson(wins, games), wrong)
            )
        return Match(
            games=games,
            planned=len(self._seeds),
            seed=self._seeds[0] if self._orders.aloud else self._seeds[0] // MOST_GAMES,
            bots=tuple(scores),
            turns=sum(self._lengths) / len(self._lengths) if self._lengths else None,
            faults=tuple(self._faults),
            _lang=self._orders.lang,
        )

    def _record(self, report: Report) -> None:
        self.story += report["printed"]
        self._wrong.update(report.get("wrong", ()))
        if "fault" in report:
            self._faults.append(self._fault(report))
        else:
            self._lengths.append(report["turn"])
            self._wins[report["winner"]] += 1

    def _fault(self, report: Report) -> Fault:
        names = [entrant.name for entrant in self._orders.entrants]
        kind, turn, seed = report["fault"], report["turn"], report["seed"]
        bot = None if report["bot"] is None else names[report["bot"]]
        playing = (name for n, name in enumerate(names) if n not in report.get("wrong", ()))
        what = Phrase(
            f"arena.fault.{'lost' if kind == 'died' and bot is None else kind}",
            bot=bot,
            when=Phrase("arena.on_turn" if turn else "arena.at_start", turn=turn),
            turn=turn,
            cause=report.get("cause"),
            seconds=f"{self._orders.patience:g}",
            playing=Listing(dict.fromkeys(playing)),
        )
        parts = [what]
        if report.get("where"):
            file, line, method = report["where"]
            code = linecache.getline(file, line or 0).strip()  # only here is a notebook cell known
            key = "arena.where_code" if code else "arena.where"
            parts.append(Phrase(key, line=line, method=method, code=code))
        if not self._orders.aloud:
            parts.append(Phrase("arena.to_replay", seed=seed))
        message = "\n  ".join(part.say(self._orders.lang) for part in parts)
        return Fault(kind, bot, turn, seed, message)


def _whole(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise CluedoseError("arena.range", name=name, low=low, high=high)
    return int(value)
