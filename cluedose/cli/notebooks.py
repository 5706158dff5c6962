"""`cluedose notebooks DIR`: copies of the packaged notebooks for a user to keep."""

import argparse
from pathlib import Path

from cluedose.notebook_files import PACKAGED, packaged
from cluedose.words import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = say(parser.get_default("lang"), "command.notebooks.folder")
    parser.add_argument("folder", metavar="DIR", type=Path, help=about)


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser()
    copied = copy_to(folder)
    print(say(args.lang, "command.notebooks.copied", count=copied, folder=folder))
    if kept := len(packaged()) - copied:
        print(say(args.lang, "command.notebooks.kept", count=kept))
    return 0


def copy_to(folder: Path) -> int:
    """Copy the notebooks that the folder lacks, and say how many those were."""
    folder.mkdir(parents=True, exist_ok=True)
    return sum(_copy(PACKAGED / name, folder / name) for name in packaged())


def _copy(source: Path, target: Path) -> bool:
    target.parent.mkdir(exist_ok=True)
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(source.read_bytes())
    except BaseException:
        target.unlink()  # half a notebook would be kept for ever, as the user's own
        raise
    return True
