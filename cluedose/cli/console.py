"""What every command needs of the terminal: any encoding, either language, numbers in range."""

import argparse
import codecs
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from anyascii import anyascii

from cluedose.errors import CluedoseError
from cluedose.stories import theme_from
from cluedose.words import catalogue, say


def tolerate_any_encoding() -> None:
    """A console that lacks a character shows the nearest one that it has."""
    codecs.register_error("cluedose", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cluedose")


def _nearest(error: Any) -> tuple[str, int]:
    return anyascii(error.object[error.start : error.end]), error.end


@contextmanager
def argparse_in(lang: str) -> Iterator[None]:
    """Python ships no translation of argparse, so lend it ours in place of gettext."""
    ours = {
        english: catalogue(lang)[key]
        for key, english in catalogue("en").items()
        if key.startswith("command.argparse.")
    }
    names = vars(argparse)
    gettext = names["_"]
    names["_"] = lambda text: ours.get(text, text)
    try:
        yield
    finally:
        names["_"] = gettext


def whole_number(low: int, high: int, lang: str) -> Callable[[str], int]:
    """An argparse `type` for a number from `low` to `high`."""

    def read(text: str) -> int:
        if text.isdecimal() and len(text) <= len(str(high)) and low <= int(text) <= high:
            return int(text)
        raise argparse.ArgumentTypeError(say(lang, "command.range", text=text, low=low, high=high))

    return read


def theme_argument(lang: str) -> Callable[[str], str]:
    """Return the type of `--theme`, which takes one of our stories or the path of a file."""

    def theme(typed: str) -> str:
        try:
            return theme_from(typed)
        except CluedoseError as error:
            raise argparse.ArgumentTypeError(error.say(lang)) from None

    return theme
