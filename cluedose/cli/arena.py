"""`cluedose arena`: a match between bots."""

import argparse
import errno
import json
import os
import runpy
import sys
import traceback
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path

from cluedose.bots.roster import BOT_NAMES
from cluedose.cli.console import whole_number
from cluedose.errors import CluedoseError
from cluedose.matches import venue
from cluedose.matches.match import MatchRunner
from cluedose.matches.ranking import Tournament
from cluedose.matches.referee import MOST_GAMES
from cluedose.matches.results import Match
from cluedose.matches.runner import Runner
from cluedose.words import Listing, say

CHART_FORMATS = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")
    known = Listing(BOT_NAMES, "or")
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help=say(lang, "arena.help.bots", known=known)
    )
    numbers = {
        "games": (1, MOST_GAMES, venue.GAMES),
        "replay": (0, (venue.LARGEST_SEED + 1) * MOST_GAMES, None),
    }
    add_options(parser, "arena", numbers)


def add_options(
    parser: argparse.ArgumentParser, topic: str, numbers: Mapping[str, tuple[int, int, int | None]]
) -> None:
    """A command's own `numbers`, each with its range and default, and those of all matches."""
    lang = parser.get_default("lang")
    shared = {
        "seed": (0, venue.LARGEST_SEED, venue.SEED),
        "cores": (1, venue.MOST_CORES, None),
        "patience": (1, venue.MOST_PATIENCE, venue.PATIENCE),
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
    bots = [_bot(word) for word in args.bots]
    runner = MatchRunner(
        bots, args.games, args.seed, args.replay, venue.Venue(args.cores), args.patience, args.lang
    )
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


def _bot(word: str) -> object:
    """A built-in bot's name, or the class that `FILE.py` or `FILE.py:NAME` points to."""
    file, _, name = (word, "", "") if word.endswith(".py") else word.rpartition(":")
    if not file.endswith(".py"):
        return word
    Path(file).stat()
    sys.path.append(str(Path(file).resolve().parent))  # for the bot's own imports
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(file, run_name="own_bot")
    except (Exception, SystemExit) as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        line = lines[-1] if lines else getattr(error, "lineno", None) or 1
        cause = traceback.format_exception_only(error)[-1].strip()
        raise CluedoseError("arena.file_failed", file=file, line=line, cause=cause) from None
    own = [
        key
        for key, value in names.items()
        if isinstance(value, type) and value.__module__ == "own_bot" and hasattr(value, "choose")
    ]
    if name in names or (not name and len(own) == 1):
        return names[name or own[0]]
    choices = Listing((f"{file}:{key}" for key in own), "or")
    raise CluedoseError("arena.which_bot" if own else "arena.no_bot_in", file=file, known=choices)
