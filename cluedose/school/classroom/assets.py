"""The scripts and styles of the pages. They are text of ours, in memory: no file is served."""

import hashlib
from functools import cache
from importlib.resources import files

from boltons.cacheutils import LRU
from tornado.web import HTTPError, RequestHandler

from cluedose.school.front_end.comms import FILE_TYPES

_published: LRU[str, str] = LRU(max_size=100)  # bounded, as an uploaded game may bring a house


@cache
def own_file(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def address_of(text: str, suffix: str) -> str:
    """Publish a text. The address changes with it, so a tablet may keep it for ever."""
    name = hashlib.sha256(text.encode()).hexdigest()[:16] + suffix
    _published[name] = text
    return f"/assets/{name}"


class Handler(RequestHandler):
    def set_default_headers(self) -> None:
        # A browser would keep six connections open, and a Mac allows a process 256 files.
        self.set_header("Connection", "close")
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")  # an address may hold the teacher's key


class Asset(Handler):
    def get(self, stem: str, suffix: str) -> None:
        if (text := _published.get(stem + suffix)) is None:
            raise HTTPError(404)
        self.set_header("Content-Type", f"{FILE_TYPES[suffix]}; charset=utf-8")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.finish(text)
