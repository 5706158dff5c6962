"""Gives a finished site its version, its service worker, and what a home screen needs."""

import json
import re
from collections.abc import Container
from hashlib import sha256
from pathlib import Path

from cluedose.pictures.lettering import bare_figure
from cluedose.pictures.shapes import draw_icon
from cluedose.school.site.destination import MARK
from cluedose.school.site.pages import write_json

UNVERSIONED = "cluedose/VERSION"  # our scripts' folder, until the version is known
SERVICE_WORKER = "service-worker.js"
_NAMING_THE_FOLDER = ("index.html", "lab/index.html", "jupyter-lite.json")
_PAGE = Path(__file__).parent / "page"
_GREEN = "#1f4a3f"
_EARLY_SCREENS = re.compile(r"/pages/.*\..*\.json")
_FOR_NOTEBOOKS = re.compile(r"/(notebooks/|manor-)")


def write_home_screen_files(site: Path, lang: str) -> None:
    icons = []
    for size in (192, 512):
        figure = bare_figure((1, 1))
        ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1))
        ax.set_axis_off()
        draw_icon(ax, "envelope", 0.5, 0.5, 0.66)  # A round mask leaves this much.
        path = f"cluedose/icon-{size}.png"
        figure.savefig(site / path, dpi=size, facecolor=_GREEN)
        icons.append({"src": path, "sizes": f"{size}x{size}", "purpose": "any maskable"})
    manifest = {"name": "Cluedose", "lang": lang, "start_url": "./", "display": "standalone"}
    colours = {"theme_color": _GREEN, "background_color": "#fbf6ea"}
    write_json(site / "manifest.webmanifest", manifest | colours | {"icons": icons})


def seal(site: Path, light_python: Container[str]) -> None:
    """Name our scripts' folder after all the files, and list them for the service worker.

    `light_python` has the paths of Python's files that the pages without code need.
    """
    (site / SERVICE_WORKER).unlink(missing_ok=True)  # JupyterLite's own is not used.
    version = sha256(json.dumps(_hashes(site)).encode()).hexdigest()[:12]
    folder = f"cluedose/{version}"
    (site / UNVERSIONED).rename(site / folder)
    for path in _NAMING_THE_FOLDER:
        content = (site / path).read_bytes()
        (site / path).write_bytes(content.replace(UNVERSIONED.encode(), folder.encode()))
    write_json(site / MARK, {"version": version})
    files = {
        path: {"hash": digest, "group": _group_of(path, light_python)}
        for path, digest in _hashes(site).items()
    }
    copies, own = ((_PAGE / name).read_text("utf-8") for name in ("copies.js", "service_worker.js"))
    (site / SERVICE_WORKER).write_text(
        f"{copies}const FILES = {json.dumps(files)};\n{own}", "utf-8"
    )


def _group_of(path: str, light_python: Container[str]) -> str:
    """See service_worker.js. A file that a host may leave out must be in no group."""
    if path in light_python or path in ("index.html", "lab/index.html", "manifest.webmanifest"):
        return "light"
    if path.startswith("cluedose/"):
        if _EARLY_SCREENS.search(path):
            return ""
        return "notebooks" if _FOR_NOTEBOOKS.search(path) else "light"
    is_unused = path.endswith((".html", ".txt")) or "licenses" in path or "/pypi/" in path
    return "" if is_unused else "notebooks"


def _hashes(site: Path) -> dict[str, str]:
    files = sorted(file for file in site.rglob("*") if file.is_file() and file.name[0] != ".")
    return {f.relative_to(site).as_posix(): sha256(f.read_bytes()).hexdigest() for f in files}
