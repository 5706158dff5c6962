"""How lines are laid out: which are headings, and which belong to the line above."""

import re

from cluedose.engine.notes.names import VERBS, keywords
from cluedose.engine.notes.text import Word, comment_in, lines_of, unnumbered, words_in

KEYS = ("version", "theme", "suspects", "weapons", "rooms", "players", "me", "hand", "face_up")
_LISTS = ("suspects", "weapons", "rooms", "players", "hand", "face_up")
_COLON = re.compile(r":|=|\s[-–—]\s")
_CELL = re.compile(r'"((?:[^"]|"")*)"[,;\t ]*')


def split_heading(line: str) -> tuple[str | None, str]:
    """For a line such as "Spelare: Ada, Bo", which of KEYS it is and what follows the colon."""
    key, colon, value = line.partition(":")
    if colon and key in KEYS and (key != "me" or value.count(" ") < 2):
        return key, value
    if ":" not in line and "=" not in line and line.isascii() and "-" not in line:
        return None, line
    key, *rest = _COLON.split(unnumbered(line), maxsplit=1)
    if rest and not comment_in(key) and '"' not in key:
        words = words_in(re.sub(r"\([^()]*\)", "", key))  # players (clockwise):
        found, end = keywords(*KEYS).match(words, 0)
        my_turn = found == "me" and _tells(value_words := words_in(rest[0])) and value_words[2:]
        if end == len(words) and not my_turn:
            return found, rest[0]
    return None, line


def whole_lines(text: str) -> list[str]:
    """The lines, with a list that runs over several gathered on its first. No number changes."""
    lines = lines_of(text)
    for at, line in enumerate(lines):
        if line[:1] == '"' and (cell := _CELL.fullmatch(line)):  # as a spreadsheet saves it
            lines[at] = cell[1].replace('""', '"')
    for at, line in enumerate(lines):
        if line.rstrip()[-1:] in (":", ",") and (key := split_heading(line)[0]) in _LISTS:
            _gather(lines, at, key)
    return lines


def _gather(lines: list[str], first: int, key: str) -> None:
    if comment_in(lines[first]):
        return
    listed = lines[first].rstrip()
    one_on_each_line = listed.endswith(":")
    for at in range(first + 1, len(lines)):
        comment = comment_in(lines[at])
        more = unnumbered(lines[at].removesuffix(comment)).strip()
        if not ((one_on_each_line or listed.endswith(",")) and _goes_on(more, key)):
            break
        listed += f" {more}" if listed.endswith((":", ",")) else f", {more}"
        lines[at] = comment
    lines[first] = listed


def _goes_on(line: str, key: str) -> bool:
    """Names are short, which keeps a mistyped clue from becoming a player or a card."""
    words = words_in(line)
    if not words or _tells(words) or split_heading(line)[0]:
        return False
    names = (re.sub(r"\(.*\)|\d.*", "", name).split() for name in line.split(","))
    return max(map(len, names)) <= (2 if key == "players" else 3)


def _tells(words: list[Word]) -> bool:
    verbs = keywords(*VERBS, "shows")
    return any(not word.quoted and verbs.match(words, at)[0] for at, word in enumerate(words))
