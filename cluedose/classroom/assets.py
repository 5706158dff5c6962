"""The scripts and styles of Voilà's pages, listed at the start. No other file is served."""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

from jupyterlab_server.config import get_federated_extensions
from tornado.web import HTTPError, RequestHandler
from voila.paths import collect_static_paths
from voila.utils import get_voila_labextensions_path

EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' own table can be wrong
# Two scripts give up on a widget after 2 s, and a slow tablet needs more. Each is known by what it
# then says, and is served with a minute in place of that wait.
_IMPATIENT = {
    b"widget model not found": rb"(Date\.now\(\)-\w+<)2e3\b",
    b"Failed to initialize model": rb"(AbortSignal\.timeout\()(?:2000|2e3)\b",
}


class Assets:
    def __init__(self) -> None:
        installed = get_federated_extensions(get_voila_labextensions_path())
        static = collect_static_paths(["voila", "nbconvert"], "lab", prune=True)
        folders = [("static", folder) for folder in reversed(static)]
        folders += [(f"extensions/{name}", installed[name]["ext_path"]) for name in EXTENSIONS]
        self.files = {
            f"{route}/{path.relative_to(folder).as_posix()}": path
            for route, folder in folders
            for path in Path(folder).rglob("*")
            if path.is_file()
        }
        # The address changes with the files, so a tablet may keep them for as long as it likes.
        sizes = sorted((name, path.stat().st_size) for name, path in self.files.items())
        self.url = "/assets/" + hashlib.sha256(repr(sizes).encode()).hexdigest()[:12]


class Asset(RequestHandler):
    def get(self, name: str) -> None:
        path = self.settings["assets"].files.get(name)
        if path is None:
            raise HTTPError(404)
        kind = _TYPES.get(path.suffix) or mimetypes.guess_type(name)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(_packed(path))
        else:
            self.finish(content(path))

    def compute_etag(self) -> None:
        return None


def content(path: Path) -> bytes:
    data = path.read_bytes()
    for complaint, wait in _IMPATIENT.items():
        if complaint in data:
            data = re.sub(wait, rb"\g<1>6e4", data)
    return data


@cache
def _packed(path: Path) -> bytes:
    """A whole class fetches these over one wireless network in the same minute."""
    return gzip.compress(content(path), compresslevel=5)
