"""`cluedose tournament`: a ranking of the bots in a folder."""

import argparse
import re
import sys
from pathlib import Path

from cluedose.bots.roster import BOT_NAMES
from cluedose.cli.arena import (
    add_options,
    check_chart,
    need_empty_folder,
    need_folder_of,
    play_and_print,
    save_chart,
)
from cluedose.engine.rules.dealing import FEWEST_PLAYERS, MOST_PLAYERS
from cluedose.errors import CluedoseError
from cluedose.matches.pool import GAMES, GamePool
from cluedose.matches.ranking import Tournament, replayed, sheet_rows
from cluedose.matches.referee import MOST_GAMES
from cluedose.matches.tournament import MOST_GAMES_EACH, SEATS, TournamentRunner
from cluedose.reports.spreadsheet import check_table_name, table_bytes
from cluedose.reports.terminal import with_progress
from cluedose.store.files import write_whole
from cluedose.words import Listing, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def about(name: str) -> str:
        known = Listing(BOT_NAMES, "or")
        return say(parser.get_default("lang"), f"tournament.help.{name}", known=known)

    parser.add_argument("folder", type=Path, metavar="PATH", help=about("folder"))
    numbers = {
        "games": (1, MOST_GAMES_EACH, GAMES),
        "seats": (FEWEST_PLAYERS, MOST_PLAYERS, SEATS),
        "replay": (1, MOST_GAMES, None),
    }
    add_options(parser, "tournament", numbers)
    parser.add_argument(
        "--yardstick", action="append", default=[], metavar="BOT", help=about("yardstick")
    )
    parser.add_argument("--out", type=Path, metavar="FILE.xlsx", help=about("out"))
    parser.add_argument("--saves", type=Path, metavar="FOLDER", help=about("saves"))
    parser.add_argument("--final", type=Path, metavar="FILE.json", help=about("final"))


def run(args: argparse.Namespace) -> int:
    check_chart(args.chart)
    if args.out:
        check_table_name(args.out)
    need_folder_of(args.out)
    need_empty_folder(args.saves)
    need_folder_of(args.final)
    if args.final and args.final.exists():
        raise CluedoseError("tournament.final_exists", path=args.final)
    options = args.games, args.seed, args.yardstick, args.seats, args.replay, GamePool(args.cores)
    runner = TournamentRunner(args.folder, *options, args.patience, args.lang)
    play_and_print(runner, args.json)
    result = runner.result()
    if args.json:
        print(*result.remarks, sep="\n", file=sys.stderr)
    if args.out:
        write_whole({args.out: table_bytes(sheet_rows(result, args.lang), args.out, args.lang)})
    save_chart(result, args.chart)
    if args.final:
        write_whole({args.final: result.final().save().encode()})
    if args.saves:
        _save_games(result, args.saves, args.lang)
    return 0


def _save_games(result: Tournament, folder: Path, lang: str) -> None:
    """Named by number and winner."""
    folder.mkdir(exist_ok=True)
    for played in with_progress(result.games, len(result.games), "tournament.saving", lang):
        winner = re.sub(r"\W+", "-", played.winner or "")[:40]
        name = f"{played.number:04} {winner}".strip(" -")
        (folder / f"{name}.json").write_text(replayed(played).save(), encoding="utf-8")
