"""`cluedose arena`: a match between bots."""

import argparse
import errno
import json
import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from cluedose.bots.roster import BOT_NAMES
from cluedose.cli.console import whole_number
from cluedose.errors import CluedoseError
from cluedose.matches import pool
from cluedose.matches.bot_files import enter_file
from cluedose.matches.entrants import Entrant, enter
from cluedose.matches.faults import fault_words, refusal_words
from cluedose.matches.match import MatchRunner
from cluedose.matches.ranking import Tournament
from cluedose.matches.referee import MOST_GAMES, Fixture, MatchSettings
from cluedose.matches.results import Match
from cluedose.matches.runner import Runner
from cluedose.pupil_code.handed_in import delivery_at
from cluedose.pupil_code.pupil_names import submissions
from cluedose.words import Listing, say

CHART_FORMATS = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")
    known = Listing(BOT_NAMES, "or")
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help=say(lang, "arena.help.bots", known=known)
    )
    numbers = {
        "games": (1, MOST_GAMES, pool.GAMES),
        "replay": (0, (pool.LARGEST_SEED + 1) * MOST_GAMES, None),
    }
    add_options(parser, "arena", numbers)


def add_options(
    parser: argparse.ArgumentParser, topic: str, numbers: Mapping[str, tuple[int, int, int | None]]
) -> None:
    """A command's own `numbers`, each with its range and default, and those of all matches."""
    lang = parser.get_default("lang")
    shared = {
        "seed": (0, pool.LARGEST_SEED, pool.SEED),
        "cores": (1, pool.MOST_CORES, None),
        "patience": (1, pool.MOST_PATIENCE, pool.PATIENCE),
    }
    for name, (low, high, default) in {**numbers, **shared}.items():
        parser.add_argument(
            f"--{name}",
            type=whole_number(low, high, lang),
            default=default,
            metavar="N",
            help=say(lang, f"{topic if name in numbers else 'arena'}.help.{name}", default=default),
        )
    parser.add_argument("--json", action="store_true", help=say(lang, "arena.help.json"))
    parser.add_argument("--chart", type=Path, metavar="FILE", help=say(lang, "arena.help.chart"))


def run(args: argparse.Namespace) -> int:
    check_chart(args.chart)
    place = pool.GamePool(args.cores)
    bots = _entrants(args.bots, place, args.patience, args.lang)
    runner = MatchRunner(bots, args.games, args.seed, args.replay, place, args.patience, args.lang)
    play_and_print(runner, args.json)
    save_chart(runner.result(), args.chart)
    return 0


def check_chart(file: Path | None) -> None:
    """Now, rather than after a long match."""
    if file and file.suffix.lower() not in CHART_FORMATS:
        raise CluedoseError("arena.chart_format", known=Listing(CHART_FORMATS, "or"))
    need_folder_of(file)


def need_folder_of(file: Path | None) -> None:
    if file and not file.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(file))


def need_empty_folder(folder: Path | None) -> None:
    """Nothing that is there already may be written over."""
    need_folder_of(folder)
    if folder and folder.exists() and any(folder.iterdir()):
        raise CluedoseError("command.folder_not_empty", folder=folder)


def save_chart(result: Match | Tournament, file: Path | None) -> None:
    if file:
        result.plot().figure.savefig(file, dpi=150)  # type: ignore[union-attr]


def play_and_print(runner: Runner[Match] | Runner[Tournament], as_json: bool) -> None:
    def tell() -> None:
        print(runner.story, end="", file=sys.stderr if as_json else sys.stdout)
        print(json.dumps(runner.result().as_dict()) if as_json else runner.result())

    try:
        runner.play(progress=True)
    except KeyboardInterrupt:
        tell()
        raise
    tell()


def _entrants(words: list[str], place: pool.GamePool, patience: float, lang: str) -> list[Entrant]:
    """Each word is a built-in bot's name, `FILE` or `FILE:CLASS`."""
    files = {word: _file_in(word) for word in words if _file_in(word)[0]}
    if files:
        print(place.how_confined().say(lang), file=sys.stderr)
    entrants = {word: enter(word) for word in words if word not in files}
    rivals = {Path(file).resolve() for file, _ in files.values()}
    for word, (file, wanted) in files.items():
        Path(file).stat()
        delivery = delivery_at(Path(file))
        (submission,) = submissions(delivery.work(1))
        near = delivery.neighbours
        others = [one for one in near if (Path(file).parent / one.file).resolve() in rivals]
        try:
            entrant = enter_file(submission, delivery, others, wanted)
        except CluedoseError as error:
            raise CluedoseError("arena.file_failed", file=file, cause=error.phrase) from None
        entrants[word] = _tried(replace(entrant, name=file), place, patience, lang)
    return [entrants[word] for word in words]


def _file_in(word: str) -> tuple[str, str]:
    """The file and the class that a word names. Either may be empty."""
    file, _, wanted = word.rpartition(":")
    if file and wanted.isidentifier():
        return file, wanted
    return word if word not in BOT_NAMES and Path(word).suffix else "", ""


def _tried(entrant: Entrant, place: pool.GamePool, patience: float, lang: str) -> Entrant:
    """The bot under its own name. A file that gives none is refused before the match."""
    settings = MatchSettings((entrant, enter("notepad")), patience, lang, turns=0)
    (report,) = place.reports(settings, [Fixture(0, "trial", (0, 1))])
    for refusal in refusal_words(report, settings):
        print(refusal.say(lang), file=sys.stderr)
    if "names" not in report:
        cause = " ".join(words.say(lang) for words in fault_words(report, settings, [0]))
        raise CluedoseError("arena.file_failed", file=entrant.name, cause=cause)
    return replace(entrant, name=report["names"][0][1])
