"""What the commands that write a PDF share: their options, and a safe place for the file."""

import argparse
import os
from pathlib import Path

from cluedose.errors import CluedoseError
from cluedose.paper.page import PAPERS, Booklet, Printing
from cluedose.reports.terminal import with_progress
from cluedose.store.files import write_whole
from cluedose.words import say


def add_pdf_options(
    parser: argparse.ArgumentParser, topic: str = "paper", is_required: bool = True
) -> None:
    """Add --out, --paper and --force. The help for the file is in this topic of the catalogue."""
    lang, add = parser.get_default("lang"), parser.add_argument
    about = say(lang, f"{topic}.help.out")
    add("--out", type=Path, required=is_required, metavar="FILE.pdf", help=about)
    paper = say(lang, "paper.help.paper")
    add("--paper", type=str.lower, choices=list(PAPERS), default="a4", help=paper)
    add("--force", action="store_true", help=say(lang, f"{topic}.help.force"))


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    """Add --large and --reasons."""
    for option in ("large", "reasons"):
        about = say(parser.get_default("lang"), f"paper.help.{option}")
        parser.add_argument(f"--{option}", action="store_true", help=about)


def printing_of(args: argparse.Namespace) -> Printing:
    return Printing(args.lang, args.paper, args.large, args.reasons)


def write_booklet(booklet: Booklet, args: argparse.Namespace) -> None:
    check_place(args.out, args.force)
    for _ in with_progress(booklet.make(), len(booklet.pages), "paper.progress", args.lang):
        pass
    check_place(args.out, args.force)  # It may have appeared in the meantime.
    write_whole({args.out: booklet.pdf})


def check_place(path: Path, force: bool) -> None:
    """Refuse unless a PDF can be written there, and nothing is lost by it."""
    if path.suffix.lower() != ".pdf":
        raise CluedoseError("worksheets.not_pdf", path=path)
    if not path.parent.is_dir():
        raise CluedoseError("worksheets.no_folder", path=path.parent)
    if path.is_dir():
        raise CluedoseError("worksheets.is_folder", path=path)
    if os.path.lexists(path) and not force:
        raise CluedoseError("worksheets.exists", path=path)
    if not os.access(path.parent, os.W_OK):
        raise CluedoseError("worksheets.read_only", path=path.parent)
