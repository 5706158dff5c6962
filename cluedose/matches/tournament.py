"""A tournament: a folder of bots, ranked by many games at changing tables."""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from itertools import islice
from math import ceil
from os import PathLike
from pathlib import Path

from cluedose.bots.roster import bot
from cluedose.engine.rules.dealing import FEWEST_PLAYERS, MOST_PLAYERS
from cluedose.errors import CluedoseError
from cluedose.matches.bot_files import enter_file, imported_by, may_hold_a_bot
from cluedose.matches.entrants import Entrant, enter
from cluedose.matches.faults import SLOW_FAULTS, fault_words, refusal_words
from cluedose.matches.pool import GAMES, LARGEST_SEED, PATIENCE, SEED, GamePool, seconds, whole
from cluedose.matches.ranking import BotFault, Played, Tournament, ranked
from cluedose.matches.referee import MOST_GAMES, Fixture, MatchSettings, Report
from cluedose.matches.runner import Runner
from cluedose.matches.schedule import schedule
from cluedose.pupil_code.handed_in import HandedIn, delivery_at
from cluedose.pupil_code.pupil_names import Submission, newest, submissions, told_apart
from cluedose.reports.terminal import with_progress
from cluedose.words import Phrase, catalogue, say

MOST_FILES, MOST_GAMES_EACH = 60, 10_000
_MOST_VERSIONS = 1000  # before each pupil's newest is picked
SEATS = 3  # as in lesson 7's final
TRIAL_GAMES = 2
MOST_SLOW_FAULTS = 3

Ending = tuple[Fixture, Report]
Endings = Generator[Ending, None, None]


def tournament(
    folder: str | PathLike[str],
    *,
    games: int = GAMES,
    seed: int = SEED,
    yardsticks: Sequence[str] = (),
    seats: int = SEATS,
    replay: int | None = None,
    cores: int | None = None,
    patience: float = PATIENCE,
    in_process: bool = False,
    progress: bool = True,
    lang: str = "en",
) -> Tournament:
    """Rank the bots in a folder or a zip file: `tournament("class", games=100)`.

    Each plays at least `games` games, at tables with so many `seats`. `yardsticks` are built-in
    bots that take part. `replay` tells the game with that number, and what the bots print in it.
    The other options are those of `arena`.
    """
    pool = GamePool(cores, in_process)
    runner = TournamentRunner(folder, games, seed, yardsticks, seats, replay, pool, patience, lang)
    return runner.finish(progress)


class TournamentRunner(Runner[Tournament]):
    """A tournament under way."""

    def __init__(
        self,
        folder: str | PathLike[str],
        games: int,
        seed: int,
        yardsticks: Sequence[str],
        seats: int,
        replay: int | None,
        pool: GamePool,
        patience: float,
        lang: str,
    ) -> None:
        catalogue(lang)
        if not isinstance(folder, str | PathLike):
            raise CluedoseError("tournament.not_a_folder", thing=repr(folder)[:60])
        self._games = whole("games", games, 1, MOST_GAMES_EACH)
        self._seed = whole("seed", seed, 0, LARGEST_SEED)
        self._seats = whole("seats", seats, FEWEST_PLAYERS, MOST_PLAYERS)
        self._replay = None if replay is None else whole("replay", replay, 1, MOST_GAMES)
        self._pool, self._settings = pool, MatchSettings((), seconds(patience), lang)
        self._yardsticks = [yardsticks] if isinstance(yardsticks, str) else list(yardsticks)
        for name in self._yardsticks:
            bot(name)
        self._delivery = delivery_at(Path(folder).expanduser())
        self._ignored = [one.file for one in self._delivery.files if not one.kind]
        work = self._delivery.work(_MOST_VERSIONS)
        self._bot_files = set(filter(may_hold_a_bot, work))
        self._files = self._entries(submissions(work))
        self._remarks = [one.which_counts() for one in self._files if one.older]
        self._classes: dict[str, str] = {}
        self._faults: dict[str, BotFault] = {}
        self._played: list[Played] = []
        self._slow_faults: Counter[int] = Counter()
        self._planned = 0

    def play(self, progress: bool) -> None:
        self._progress = progress
        self._settings = replace(self._settings, entrants=self._field())
        bots = len(self._settings.entrants)
        self._seats = min(self._seats, bots)
        total = bots * ceil(self._games / self._seats)
        fixtures = list(islice(schedule(bots, self._seats, self._seed), total))
        if self._replay is not None:
            *before, told = fixtures[: whole("replay", self._replay, 1, total)]
            # Only the games before it can tell whether one of its bots had been withdrawn.
            with self._counted(self._first_tries(before), len(before), "arena.progress") as tries:
                deque(tries, maxlen=0)
            fixtures, self._settings = [told], replace(self._settings, aloud=True)
        self._planned = len(fixtures)
        with self._counted(self._endings(fixtures), len(fixtures), "arena.progress") as endings:
            for fixture, report in endings:
                self._record(fixture, report)

    def result(self) -> Tournament:
        games = tuple(sorted(self._played))
        names = [entrant.name for entrant in self._settings.entrants]
        shown = games[0].bots if games and self._replay else names
        classes = {name: self._classes.get(name) for name in shown}
        faults, why = dict(self._faults), Phrase("tournament.withdrawn", times=MOST_SLOW_FAULTS)
        for name in faults.keys() & {names[number] for number in self._withdrawn()}:
            faults[name] = replace(faults[name], message=self._said(faults[name].message, why))
        return Tournament(
            bots=ranked(classes, games),
            faults=tuple(faults[name] for name in sorted(faults)),
            games=games,
            planned=self._planned,
            seed=self._seed,
            seats=self._seats,
            ignored=tuple(self._ignored),
            remarks=tuple(self._said(one) for one in [*self._remarks, self._pool.how_confined()]),
            _lang=self._settings.lang,
        )

    @contextmanager
    def _counted(self, endings: Endings, total: int, key: str) -> Iterator[Iterator[Ending]]:
        with closing(endings):
            yield (
                with_progress(endings, total, key, self._settings.lang)
                if self._progress
                else endings
            )

    @contextmanager
    def _reports(
        self, settings: MatchSettings, fixtures: list[Fixture]
    ) -> Iterator[Iterator[Ending]]:
        with closing(self._pool.reports(settings, fixtures)) as reports:
            yield zip(fixtures, reports, strict=True)

    # Who takes part

    def _entries(self, found: list[Submission]) -> list[Submission]:
        """Each pupil's newest bot. The other files in a pupil's folder are its helpers."""
        bots = [one for one in found if one.handed_in in self._bot_files]
        imported = {path for one in bots if one.own_folder for path in imported_by(one.handed_in)}
        pupils = {one.pupil for one in bots}
        folders = {one.handed_in.path.parent for one in bots if one.own_folder}
        entries = []
        for one in found:
            path = one.handed_in.path
            if one.handed_in in self._bot_files:
                is_helper = path in imported
            else:
                is_helper = one.pupil in pupils or not folders.isdisjoint(path.parents)
            if not is_helper:
                entries.append(one)
        entries = told_apart(newest(entries))
        if len(entries) > MOST_FILES:
            name = self._delivery.name
            raise CluedoseError(
                "handed_in.too_many", found=len(entries), most=MOST_FILES, folder=name
            )
        return entries

    def _field(self) -> tuple[Entrant, ...]:
        """The draw is made without those that cannot play at all, so they change nothing."""
        read: list[Entrant] = []
        for one in self._files:
            try:
                read.append(enter_file(one, self._delivery, self._rivals_files(one)))
            except CluedoseError as error:
                self._leave_out(one.name, "unfit", [error.phrase])
        with self._counted(self._trials(read), len(read), "tournament.progress") as trials:
            for fixture, report in trials:
                self._admit(read, fixture.seated[0], report)
        field = [entrant for entrant in read if entrant.name in self._classes]
        for name in dict.fromkeys(self._yardsticks):
            taken = any(one.name == name for one in self._files)
            shown = say(self._settings.lang, "tournament.ours", name=name) if taken else name
            field.append(Entrant(shown, built_in=name))
        if len(field) < FEWEST_PLAYERS:
            reasons = "".join(f"\n{fault.message}" for fault in self._faults.values())
            raise CluedoseError("tournament.too_few", reasons=reasons)
        return tuple(field)

    def _rivals_files(self, own: Submission) -> set[HandedIn]:
        """A bot gets no other bot's file, unless that lies in the pupil's own folder."""
        folder = own.handed_in.path.parent
        entered = {one.handed_in for one in self._files} & self._bot_files
        if own.own_folder:
            return {one for one in entered if one.path.parent != folder}
        return self._bot_files

    def _trials(self, entrants: list[Entrant]) -> Endings:
        """Each bot's last game against notepad bots. One that begins well gets another chance."""
        rivals = (len(entrants),) * (self._seats - 1)
        settings = replace(self._settings, entrants=(*entrants, enter("notepad")))
        waiting = list(range(len(entrants)))
        for trial in range(1, TRIAL_GAMES + 1):
            fixtures, waiting = (
                [Fixture(trial, f"trial {trial}", (n, *rivals)) for n in waiting],
                [],
            )
            with self._reports(settings, fixtures) as tries:
                for fixture, report in tries:
                    if "fault" in report and report["turn"] and trial < TRIAL_GAMES:
                        waiting.append(fixture.seated[0])
                    else:
                        yield fixture, report

    def _admit(self, read: list[Entrant], number: int, report: Report) -> None:
        settings = replace(self._settings, entrants=(*read, enter("notepad")))
        name, refusals = read[number].name, refusal_words(report, settings)
        if "names" in report:
            self._classes[name] = report["names"][0][0]
            self._remarks += refusals
        else:
            words = fault_words(report, settings, [number])
            self._leave_out(name, report["fault"], [*refusals, *words])

    def _leave_out(self, name: str, kind: str, words: list[Phrase]) -> None:
        message = self._said(Phrase("tournament.left_out", name=name), *words)
        self._faults[name] = BotFault(name, kind, None, message)

    # The games

    def _endings(self, fixtures: list[Fixture]) -> Endings:
        """A game that a bot breaks off is played again without it, so the others lose nothing."""
        playing: AbstractContextManager[Iterator[Ending]] = closing(self._first_tries(fixtures))
        while fixtures:
            fixtures = []
            with playing as tries:
                for fixture, report in tries:
                    self.story += report["printed"]
                    if "fault" in report:
                        self._blame(fixture, report)
                    if "fault" in report and (culprit := report["bot"]) not in (
                        None,
                        *fixture.absent,
                    ):
                        fixtures.append(fixture._replace(absent=fixture.absent | {culprit}))
                    else:
                        yield fixture, report
            playing = self._reports(self._settings, fixtures)

    def _first_tries(self, fixtures: list[Fixture]) -> Endings:
        """A bot that keeps costing seconds is withdrawn, and forfeits its remaining games."""
        done = 0
        while done < len(fixtures):
            out = self._withdrawn()
            rest = [one._replace(absent=out.intersection(one.seated)) for one in fixtures[done:]]
            with self._reports(self._settings, rest) as tries:
                for fixture, report in tries:
                    done += 1
                    if report.get("fault") in SLOW_FAULTS and report["bot"] is not None:
                        self._slow_faults[report["bot"]] += 1
                    yield fixture, report
                    if self._withdrawn() != out:
                        break  # or what the other cores have played ahead would count

    def _withdrawn(self) -> frozenset[int]:
        return frozenset(n for n, times in self._slow_faults.items() if times >= MOST_SLOW_FAULTS)

    def _blame(self, fixture: Fixture, report: Report) -> None:
        """Only a bot's first fault is told."""
        game = fixture.seed % MOST_GAMES
        playing = sorted(set(fixture.seated) - fixture.absent - set(report.get("wrong", ())))
        words = fault_words(report, self._settings, playing)
        if not self._settings.aloud:
            words.append(Phrase("tournament.to_replay", game=game))
        for number in playing if report["bot"] is None else [report["bot"]]:
            name = self._settings.entrants[number].name
            self._faults.setdefault(name, BotFault(name, report["fault"], game, self._said(*words)))

    def _record(self, fixture: Fixture, report: Report) -> None:
        def names(numbers: Iterable[int]) -> tuple[str, ...]:
            return tuple(self._settings.entrants[number].name for number in numbers)

        winner = report.get("winner")
        self._played.append(
            Played(
                number=fixture.seed % MOST_GAMES,
                bots=names(fixture.seated),
                winner=None if winner is None else names([winner])[0],
                wrong=names(report.get("wrong", ())),
                forfeited=names(sorted(fixture.absent)),
                deal=fixture.deal,
                moves=tuple(report.get("moves", ())),
            )
        )

    def _said(self, *parts: Phrase | str) -> str:
        lang = self._settings.lang
        return "\n  ".join(part if isinstance(part, str) else part.say(lang) for part in parts)
