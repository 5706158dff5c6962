"""A name that a pupil or a teacher has typed, made fit to show in a list."""

from cluedose.errors import CluedoseError
from cluedose.words import tidy_name

LONGEST_NAME = 24


def checked_name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise CluedoseError("classroom.name.empty")
    if len(name) > LONGEST_NAME:
        raise CluedoseError("classroom.name.long", most=LONGEST_NAME)
    return name
