"""A match: many games between the same bots, with the seats rotated over the same deals."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from math import inf
from typing import Any

from cluedose.engine.rules.dealing import FEWEST_PLAYERS, MOST_PLAYERS, check_names
from cluedose.engine.rules.house_rules import Rules, as_rules
from cluedose.errors import CluedoseError
from cluedose.matches.entrants import enter
from cluedose.matches.faults import SLOW_FAULTS, fault_words
from cluedose.matches.pool import GAMES, LARGEST_SEED, PATIENCE, SEED, GamePool, seconds, whole
from cluedose.matches.referee import MOST_GAMES, SEATS, MatchSettings, Report, rotation
from cluedose.matches.results import Fault, Match, Score, wilson
from cluedose.matches.runner import Runner
from cluedose.reports.terminal import with_progress
from cluedose.words import Phrase, catalogue


def arena(
    *bots: object,
    games: int = GAMES,
    seed: int = SEED,
    replay: int | None = None,
    cores: int | None = None,
    patience: float = PATIENCE,
    in_process: bool = False,
    progress: bool = True,
    lang: str = "en",
    rules: Rules | None = None,
) -> Match:
    """Let 2 to 6 bots play a match: `arena(MyBot, "notepad", "notepad", games=300)`.

    A bot is the name of a built-in one, or a class or an object with `choose(view)`. Each game
    gets a fresh copy. `patience` is its seconds of processor time for one decision. `replay` takes
    the seed from a fault's message, and tells that one game along with what the bots print.
    `in_process` plays without starting other processes, as is always done in a browser.
    `rules` are the house rules of every game.
    """
    runner = MatchRunner(
        bots, games, seed, replay, GamePool(cores, in_process), patience, lang, rules=rules
    )
    return runner.finish(progress)


class MatchRunner(Runner[Match]):
    """A match under way."""

    def __init__(
        self,
        bots: Sequence[Any],
        games: int,
        seed: int,
        replay: int | None,
        pool: GamePool,
        patience: float,
        lang: str,
        budget: float = inf,
        rules: Rules | None = None,
    ) -> None:
        """The match is stopped when the first bot has used `budget` seconds in all."""
        catalogue(lang)
        if len(bots) == 1 and isinstance(bots[0], list | tuple):
            bots = bots[0]
        if not FEWEST_PLAYERS <= len(bots) <= MOST_PLAYERS:
            raise CluedoseError("arena.how_many", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
        rules = as_rules(rules)
        check_names(SEATS[: len(bots)], rules.short)
        if replay is None:
            first = whole("seed", seed, 0, LARGEST_SEED) * MOST_GAMES
            self._seeds = range(first, first + whole("games", games, 1, MOST_GAMES))
        else:
            first = whole("replay", replay, 0, (LARGEST_SEED + 1) * MOST_GAMES)
            self._seeds = range(first, first + 1)
        self._pool, self.seconds_left = pool, budget
        self._settings = MatchSettings(
            tuple(map(enter, bots)), seconds(patience), lang, replay is not None, rules=rules
        )
        self._wins: Counter[int | None] = Counter()
        self._wrong: Counter[int] = Counter()
        self._lengths: list[int] = []
        self._faults: list[Fault] = []

    def play(self, progress: bool) -> None:
        slow_faults, lang = 0, self._settings.lang
        fixtures = (rotation(seed, len(self._settings.entrants)) for seed in self._seeds)
        with closing(self._pool.reports(self._settings, fixtures)) as endings:
            counted = with_progress(endings, len(self._seeds), "arena.progress", lang)
            for played, report in enumerate(counted if progress else endings, 1):
                self._record(report)
                # A bot that often does this will do it again.
                slow_faults += report.get("fault") in SLOW_FAULTS
                self.seconds_left -= report.get("spent", {}).get(0, 0)
                if (slow_faults >= 3 and slow_faults > played / 10) or self.seconds_left < 0:
                    break

    def result(self) -> Match:
        games = len(self._lengths) + len(self._faults)
        scores = []
        for number, entrant in enumerate(self._settings.entrants):
            wins, wrong = self._wins[number], self._wrong[number]
            scores.append(
                Score(entrant.name, wins, wins / (games or 1), wilson(wins, games), wrong)
            )
        return Match(
            games=games,
            planned=len(self._seeds),
            seed=self._seeds[0] if self._settings.aloud else self._seeds[0] // MOST_GAMES,
            bots=tuple(scores),
            turns=sum(self._lengths) / len(self._lengths) if self._lengths else None,
            faults=tuple(self._faults),
            _lang=self._settings.lang,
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
        entrants, seed = self._settings.entrants, report["seed"]
        parts = fault_words(report, self._settings, range(len(entrants)))
        if not self._settings.aloud:
            parts.append(Phrase("arena.to_replay", seed=seed))
        message = "\n  ".join(part.say(self._settings.lang) for part in parts)
        bot = None if report["bot"] is None else entrants[report["bot"]].name
        return Fault(report["fault"], bot, report["turn"], seed, message)
