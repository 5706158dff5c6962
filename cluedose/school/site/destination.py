"""Puts a site into its folder whole or not at all, and never over something else."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from cluedose.errors import CluedoseError

MARK = "cluedose/site.json"  # only a site of ours has this


@contextmanager
def new_site(folder: Path, force: bool) -> Iterator[Path]:
    """A folder to build in. What a host adds beside an earlier site, such as CNAME, is kept."""
    _check(folder, force)
    same_disk = next(place for place in (folder, *folder.absolute().parents) if place.is_dir())
    with TemporaryDirectory(prefix=".cluedose-draft-", dir=same_disk) as scratch:
        draft, earlier = Path(scratch, "new").absolute(), Path(scratch, "old")
        draft.mkdir()
        earlier.mkdir()
        yield draft
        _check(folder, force)  # something may have appeared in the meantime
        folder.mkdir(parents=True, exist_ok=True)
        names = [entry.name for entry in draft.iterdir()]
        moves = [(folder / name, earlier / name) for name in names if (folder / name).exists()]
        _move_all([*moves, *((draft / name, folder / name) for name in names)])


def _check(folder: Path, force: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise CluedoseError("site.is_file", path=folder)
    if (folder / MARK).is_file():
        if not force:
            raise CluedoseError("site.exists", path=folder)
    elif folder.is_dir() and any(entry.name[0] != "." for entry in folder.iterdir()):
        raise CluedoseError("site.not_empty", path=folder)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, target in moves:
            done.append((source.rename(target), source))
    except BaseException:
        for moved, source in reversed(done):
            moved.rename(source)
        raise
