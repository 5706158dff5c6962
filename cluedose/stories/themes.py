"""Finds the story that a theme stands for: one of our files, somebody's own, or a code."""

import json
import os
import re
import tomllib
import zlib
from base64 import b32decode, b32encode
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from cluedose.errors import CluedoseError
from cluedose.store.decoding import decoded
from cluedose.stories.checking import OF_A_TELLING, VERSION, checked_story
from cluedose.stories.story import Story
from cluedose.words import LANGUAGES, Listing

MANOR = "manor"
_OURS = files("cluedose.stories")
_FOUND = sorted(file.name[:-5] for file in _OURS.iterdir() if file.name.endswith(".toml"))
THEMES = (MANOR, *(name for name in _FOUND if name != MANOR))
LARGEST_STORY = 20_000  # bytes
_CODE = re.compile(r"story([0-9]{1,3})x([a-z2-7]*)")


def theme_from(given: str | os.PathLike[str]) -> str:
    """Return the theme for what a user gave: one of our names, a code, or the path of a file.

    Only for what the computer's own user gives. A theme in a save, in notes or from a pupil's
    browser goes to `story_of`, which opens no file.
    """
    if isinstance(given, str) and (given in THEMES or _CODE.fullmatch(given)):
        story_of(given)
        return given
    path = Path(given if isinstance(given, os.PathLike) else str(given)).expanduser()
    if not path.suffix and not os.path.isfile(path):  # noqa: PTH113  # It never raises.
        raise _unknown(given)
    try:
        try:
            with path.open("rb") as file:
                data = file.read(LARGEST_STORY + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise CluedoseError("stories.file.unreadable", cause=cause) from None
        return theme_in(data)
    except CluedoseError as error:
        raise CluedoseError("stories.file.in_file", file=str(path), cause=error.phrase) from None


def theme_in(data: bytes) -> str:
    """Return the code of the story in a file's bytes."""
    if len(data) > LARGEST_STORY:
        raise CluedoseError("stories.file.too_big", most=LARGEST_STORY)
    if (text := decoded(data)) is None:
        raise CluedoseError("stories.file.not_text")
    return code_of(_table_in(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))))


def _table_in(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise CluedoseError("stories.file.not_toml", line=1) from None
    except tomllib.TOMLDecodeError as error:
        # A word processor curls the quotes around a name, and may put in unbreakable spaces.
        straight = re.sub(
            r"(?<=[=\[,\n])(\s*)[“”„]|[“”](?=\s*([,\]}#]|$))", r'\1"', text, flags=re.M
        )
        straight = straight.replace("\u00a0", " ")
        straight = re.sub(r"^```\w*[ \t]*$", "", straight, flags=re.M)  # from a chat or a manual
        straight = re.sub(r"^(\s*)(\w*[åäöÅÄÖ]\w*)(?=\s*=)", r'\1"\2"', straight, flags=re.M)
        if straight != text:
            return _table_in(straight)
        line = re.search(r"line (\d+)", str(error))
        number = line[1] if line else text.rstrip().count("\n") + 1
        raise CluedoseError("stories.file.not_toml", line=number) from None


def code_of(table: Mapping[str, Any]) -> str:
    """Return the code of a story, given as its file's table. It is only letters and digits."""
    checked_story(table, pictures())
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"), default=str)
    packed = zlib.compress(text.encode("utf-8", "replace"), 9)
    return f"story{VERSION}x" + b32encode(packed).decode().rstrip("=").lower()


def table_of(theme: str) -> dict[str, Any]:
    """Return what the story's file says."""
    if theme in THEMES:
        table = tomllib.loads((_OURS / f"{theme}.toml").read_text(encoding="utf-8"))
        for lang in LANGUAGES:  # A new language tells our stories in its own folder.
            told = files("cluedose.words") / lang / "stories" / f"{theme}.toml"
            if told.is_file():
                english = {key: table[key] for key in OF_A_TELLING if key in table}
                table[lang] = english | tomllib.loads(told.read_text(encoding="utf-8-sig"))
        return table
    if not (code := _CODE.fullmatch(theme)):
        raise _unknown(theme)
    if int(code[1]) > VERSION:
        raise CluedoseError("stories.file.newer")
    try:
        unpacker = zlib.decompressobj()
        packed = b32decode(code[2].upper() + "=" * (-len(code[2]) % 8))
        text = unpacker.decompress(packed, 2 * LARGEST_STORY)
        if unpacker.eof and isinstance(table := json.loads(text), dict):
            return table
    except (ValueError, RecursionError, zlib.error):
        pass
    raise CluedoseError("stories.file.damaged")


@lru_cache(maxsize=64)
def story_of(theme: str) -> Story:
    if not isinstance(theme, str):
        raise _unknown(theme)
    return checked_story(table_of(theme), None if theme in THEMES else pictures())


def is_theme(theme: object) -> bool:
    try:
        return isinstance(theme, str) and bool(story_of(theme))
    except CluedoseError:
        return False


def is_murder(theme: str) -> bool:
    return story_of(theme).is_murder


def themes_offered(chosen: str) -> tuple[str, ...]:
    """Return the stories to choose from. Whoever has chosen a gentle one is offered no murder."""
    ours = [theme for theme in THEMES if is_murder(chosen) or not is_murder(theme)]
    return tuple(dict.fromkeys([*ours, chosen]))


@cache
def pictures() -> Mapping[str, tuple[str, str]]:
    """Return the built-in pictures by name, each with the first theme and card that has it."""
    found: dict[str, tuple[str, str]] = {}
    for theme in THEMES:
        for card, picture in story_of(theme).pictures.items():
            found.setdefault(picture, (theme, card))
    return found


def _unknown(theme: object) -> CluedoseError:
    return CluedoseError("stories.unknown", theme=str(theme)[:60], known=Listing(THEMES, "or"))
