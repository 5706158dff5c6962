"""A name that a pupil or a teacher has typed, made fit to show in a list."""

import unicodedata

from cluedose.errors import CluedoseError

LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"  # emoji and some scripts need them


def tidy_name(typed: str) -> str:
    """On one line, and without the unseen characters that could turn a row of text around."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    seen = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(seen).strip(" " + _JOINERS)


def checked_name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise CluedoseError("classroom.name.empty")
    if len(name) > LONGEST_NAME:
        raise CluedoseError("classroom.name.long", most=LONGEST_NAME)
    return name
