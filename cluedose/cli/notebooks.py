"""`cluedose notebooks DIR`: copies of the packaged notebooks for a user to keep."""

import argparse
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from cluedose.notebook_files import (
    Cell,
    cells_in,
    cells_of,
    holds_work,
    is_untouched,
    original,
    packaged,
)
from cluedose.store.files import write_whole
from cluedose.words import Listing, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lang = parser.get_default("lang")
    about = say(lang, "command.notebooks.folder")
    parser.add_argument("folder", metavar="DIR", type=Path, help=about)
    parser.add_argument("--update", action="store_true", help=say(lang, "command.notebooks.update"))


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser()
    copied = copy_to(folder)
    print(say(args.lang, "command.notebooks.copied", count=copied, folder=folder))
    if args.update:
        update(folder, args.lang)
    elif kept := len(packaged()) - copied:
        print(say(args.lang, "command.notebooks.kept", count=kept))
    return 0


def copy_to(folder: Path) -> int:
    """Copy the notebooks that the folder lacks, and say how many those were."""
    folder.mkdir(parents=True, exist_ok=True)
    return sum(_copy(original(name), folder / name) for name in packaged())


def update(folder: Path, lang: str) -> None:
    """Replace each untouched copy that is not today's, after a backup, and print what was done."""
    backup = folder / "backup" / f"{datetime.now():%Y-%m-%d-%H%M%S}"
    replaced, changed = [], []
    for name in packaged():
        copy = folder / name
        if not is_untouched(copy, name):
            changed.append(name)
        elif _outline(cells_in(copy)) != _outline(cells_of(name)):
            try:
                if _copy(copy.read_bytes(), backup / name):
                    write_whole({copy: original(name)})
                    replaced.append(name)
            except OSError as error:  # the old copy still works
                print(say(lang, "command.notebooks.not_replaced", name=name, cause=error.strerror))
    if replaced:
        print(say(lang, "command.notebooks.replaced", names=Listing(replaced), folder=backup))
    if changed:
        print(say(lang, "command.notebooks.changed", names=Listing(changed)))


def bring_work(checkout: Path, folder: Path, lang: str) -> None:
    """Copy what anybody has written in a checkout's notebooks to the folder that is played in.

    Each version comes once: its copy in `backup` tells that it has. The checkout is not changed.
    """
    brought = []
    for file in sorted(checkout.rglob("*")):
        name = file.relative_to(checkout)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if is_hidden or not file.is_file() or not holds_work(file, name.as_posix()):
            continue
        data = file.read_bytes()
        version = sha256(data).hexdigest()[:8]
        backup, target = folder / "backup" / f"checkout-{version}" / name, folder / name
        if backup.exists():
            continue
        if target.exists() and holds_work(target, name.as_posix()):
            target = target.with_stem(f"{target.stem}-{version}")
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole({target: data})
        _copy(data, backup)
        brought.append(target.relative_to(folder).as_posix())
    if brought:
        print(say(lang, "command.notebooks.brought", names=Listing(brought), checkout=checkout))


def _outline(cells: list[Cell]) -> list[object]:
    """All that we put into a notebook, without what Jupyter adds when it runs and saves one."""
    return [
        (cell.get("cell_type"), cell["source"], cell.get("metadata", {}).get("editable"))
        for cell in cells
    ]


def _copy(data: bytes, target: Path) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(data)
    except BaseException:
        target.unlink()  # half a notebook would be kept for ever, as the user's own
        raise
    return True
