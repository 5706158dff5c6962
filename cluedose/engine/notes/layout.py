"""How lines are laid out: which are headings, and which go on with the list above them."""

import re
from collections.abc import Collection
from functools import cache

from cluedose.engine.notes.names import VERBS, keywords, spellings, word_is
from cluedose.engine.notes.text import (
    Word,
    as_typed,
    clipped,
    comment_in,
    items_in,
    lines_of,
    unnumbered,
    without_comment,
    words_in,
)
from cluedose.errors import CluedoseError

_LISTS = ("suspects", "weapons", "rooms", "players", "hand", "face_up")
KEYS = (*_LISTS, "me", "version", "theme", "face_down")
_COLON = re.compile(r":|=|\s[-–—]\s")
_NEXT_CELL = re.compile(r"[,;|\t]")
_PLAIN_CLUE = re.compile(r"[\w ]+, [\w ,;]+|[\w ]+")
_ONE_CELL = re.compile(r'"((?:[^"]|"")*)"[,;\t ]*')
_BULLETED = re.compile(r"(\s*[-–*+•◦]) +(.+)")
_REMARK = re.compile(r"\([^()]*\)")
# Only this whole line is a heading, since "answer: Bo" can end a turn.
_ALL_ANSWER = re.compile("(answers?|svar) (all|everyone|everybody|alla)")


def split_heading(line: str, players: Collection[str] = ()) -> tuple[str | None, str]:
    """For a line such as "Spelare: Ada, Bo", which of KEYS it is and what follows the colon.

    "Me:" can also start my turn. With the players given, a long name is not taken for one.
    """
    if _PLAIN_CLUE.fullmatch(line) and line.partition(",")[0].strip().lower() not in _headings():
        return None, line
    key, colon, value = line.partition(":")
    if (
        colon
        and len(line) < 80
        and _ALL_ANSWER.fullmatch(" ".join(word.plain for word in words_in(unnumbered(line))))
    ):
        return "answers", value
    if colon and key in KEYS and (key != "me" or value[1:].isalpha()):
        return key, value
    for parting in (_COLON, _NEXT_CELL):
        key, *rest = parting.split(unnumbered(line), maxsplit=1)
        if rest and (found := _key(key.strip('"') if parting is _NEXT_CELL else key)):
            value = rest[0].replace('"', "") if key.startswith('"') else rest[0]
            words = words_in(value)
            named = as_typed(words).casefold() in map(str.casefold, players)
            my_turn = found == "me" and not named and (words[2:] or _tells(words))
            cells = items_in(words) if parting is _NEXT_CELL else []
            columns = sum(word_is(cell[0], "kind_column") and not cell[1:] for cell in cells) > 1
            if not (my_turn or columns):
                return found, value
    return None, line


@cache
def _headings() -> frozenset[str]:
    return frozenset(word.lower() for key in KEYS for word in spellings(key))


def check_remarks(text: str) -> None:
    """What stands in brackets is dropped, so it must be no clue, nor turn the meaning round."""
    for remark in _REMARK.findall(without_comment(text)) if "(" in text else ():
        words = words_in(remark)
        turning = keywords("backwards", "not", "unsure", "watching")
        if any(turning.match(words, at)[0] for at in range(9)):
            raise CluedoseError("reading.remark", word=clipped(remark))
        clue, end = keywords("has", "lacks", "shows").match(words)
        if clue and words[end:] and not any(word.text.isdigit() for word in words):
            raise CluedoseError("reading.remark_is_clue", word=clipped(remark))


def _key(text: str) -> str | None:
    words = [] if '"' in text or comment_in(text) else words_in(_REMARK.sub("", text))
    found, end = keywords(*KEYS).match(words)
    return found if end == len(words) else None


def with_lists_gathered(text: str) -> list[str]:
    """The lines, with a list that runs over several gathered on its first. No number changes."""
    lines = lines_of(text)
    if '"' in text:  # as a spreadsheet saves one column
        lines = [c[1].replace('""', '"') if (c := _ONE_CELL.fullmatch(x)) else x for x in lines]
    if "##" in text and not any(split_heading(line)[0] == "players" for line in lines):
        lines = [_without_hashes(line) for line in lines]
    players = ""
    for at, line in enumerate(lines):
        goes_on = line.rstrip().endswith(",") and _COLON.search(line)
        if goes_on or (line and "," not in line and not line.partition(":")[2].strip("*_ \t")):
            _gather(lines, at, players)
            _gather_cards(lines, at)
        if not players and split_heading(lines[at])[0] == "players":
            players = lines[at]
    return lines


def _without_hashes(line: str) -> str:
    heading = line.lstrip("# ")
    return heading if line.startswith("##") and split_heading(heading)[0] else line


def _gather(lines: list[str], first: int, players: str) -> None:
    """A list has one item on each line under its heading, or goes on after a comma."""
    listed = lines[first].lstrip("# ").rstrip("*_ \t")
    bare_title = listed[-1:] not in ":,"  # Players, or ## Players
    if listed.count(" ") > 3 and bare_title:
        return
    if bare_title:
        listed += ":"
    key, value = split_heading(listed)
    under = not value
    if key not in _LISTS or comment_in(listed) or (lines[first].startswith("#") and not under):
        return
    for at in range(first + 1, len(lines)):
        line = without_comment(lines[at])
        more = unnumbered(line).strip()
        if not lines[at].strip() and under and listed.endswith(":"):
            continue
        if bare_title and more == line.strip() and key not in ("players", "hand"):
            break  # without a colon or bullets, both may be titles
        if not (
            (under or listed.endswith(","))
            and _goes_on(more, key, players or (listed if key == "players" else ""))
        ):
            break
        listed += f" {more}" if listed.endswith((":", ",")) else f", {more}"
        lines[first], lines[at] = listed, comment_in(lines[at])


def _gather_cards(lines: list[str], first: int) -> None:
    """The bullets under "Bo has:". They must be alike, since + and - may mean yes and no."""
    if not lines[first].rstrip("*_ \t").endswith(":") or comment_in(lines[first]):
        return
    words, verbs = words_in(lines[first]), keywords("has", "lacks", "one_of", "suggests", "accuses")
    if not any(verbs.match(words, at)[1] == len(words) for at in range(1, len(words))):
        return
    bullet = ""
    for at in range(first + 1, len(lines)):
        item = _BULLETED.fullmatch(without_comment(lines[at]))
        if not item or bullet not in ("", item[1]) or not _goes_on(item[2], "", ""):
            break
        lines[first] += f"{',' * bool(bullet)} {item[2].strip()}"
        bullet, lines[at] = item[1], comment_in(lines[at])


def _goes_on(line: str, key: str, players: str) -> bool:
    """Names are short and tell nothing, which keeps a clue from becoming a player or a card."""
    words = words_in(line)
    if not words or _tells(words) or split_heading(line)[0] or _key(line) or line.endswith(":"):
        return False
    if keywords("section").match(words)[1] == len(words) and key in ("players", "hand", "face_up"):
        return False
    seated = {word.bare for word in words_in(players[-300:]) if word.bare.isalpha()}
    people = [word.bare in seated or word_is(word, "myself", "nobody") for word in words]
    if people[0] and any(people[4:]):
        return False  # a row: who asks, three cards, who shows
    names = (re.sub(r"\(.*\)|\d.*", "", name).split() for name in line.split(","))
    return max(map(len, names)) <= (2 if key == "players" else 3)


def _tells(words: list[Word]) -> bool:
    verbs = keywords(*VERBS)
    return any(not word.quoted and verbs.match(words, at)[0] for at, word in enumerate(words))
