"""The one grammar of clues, and the search for every way that a line fits it.

In a rule, CAPITALS name another rule. A small word stands for a name (`card`, `holder`), for any
spelling in the catalogue's list of that name, or for what lies between two words (`GAPS`). As in
a regular expression, `?`, `*` and `+` repeat. `a/b` is either. `label:` keeps what was matched.
`!cause` matches nothing, but says why a line that gets no further is refused.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cluedose.errors import CluedoseError

GRAMMAR = """
LINE       = next? TURN | next? ACCUSATION | next? FACT | COLUMNS | section
           | next? who:holder verb:no_suggestion
REPLY      = next/then? ANSWER | holder | that_was* OUTCOME

TURN       = ASKING TRIO ASKED? then* ANSWER?
           | ASKING TRIO then* arrow row:holder
           | ASKING TRIO ASKED? then* PASS* shower:holder has SHOWN
           | who:holder TRIO ASKED? then* ANSWER?
           | who:owner turn TRIO ASKED? then* ANSWER?
           | who:holder TRIO ASKED_OF? row:holder EMPTY_CELL?
           | ASKING TRIO right/wrong !not_accused
ASKING     = who:holder verb:suggests about? | next verb:suggests who:holder about?
TRIO       = JOINER* card:card TRIO_GOES_ON*
TRIO_GOES_ON = JOINER* card:card
JOINER     = filler/article/unit/and/slash
ASKED      = tight question
ASKED_OF   = ASKED close
EMPTY_CELL = cell question/unseen

ANSWER     = PASS+ | PASS* SHOW | PASS+ row:holder | PASS+ shower:holder could
PASS       = passer:holder PASSER* PASSES then*
PASSER     = and? passer:holder
PASSES     = passes | lacks it/unit? | close says? no
SHOW       = shower:holder SHOWS WHAT
           | shower:holder has article UNNAMED?
           | shown_by shower:holder WHAT
           | SHOWN shown_by shower:holder
           | to:holder? was_shown a_card/it? SHOWN? from shower:holder
           | next shows shower:holder WHAT
           | it has shower:holder | it has nobody:nobody
           | row:holder SHOWN
           | shown_by? nobody:nobody WHAT_NOBODY?
           | nobody:all_pass AROUND*
SHOWS      = shows/disproves | has it/a_card | close says? yes
WHAT       = AROUND* SHOWN? AROUND* EMPTY_CELL?
UNNAMED    = apart WHAT | unseen unit?
WHAT_NOBODY = shows/disproves/could WHAT | cell nothing
SHOWN      = article? shown:card unit?
AROUND     = article/a_card/it/unseen/unit/to/them | to:holder

ALL_LINE   = LINE | next? ASKING TRIO ASKED? then* SEVERAL | next? who:holder TRIO ASKED? SEVERAL
SEVERAL    = PASS* ONE_SHOWS AND_MORE+ | PASS* MANY_SHOW AND_MORE*
AND_MORE   = then* ONE_SHOWS | then* MANY_SHOW | then* PASS
ONE_SHOWS  = shower:holder SHOWS WHAT
MANY_SHOW  = shower:holder SHOWER_TOO+ SHOWS each? UNNAMED_CARD* each?
SHOWER_TOO = and? shower:holder
UNNAMED_CARD = article/a_card/unseen/unit

ACCUSATION = ACCUSING TRIO ASKED? then* that_was* OUTCOME?
           | who:holder outcome:right/wrong verb:accuses TRIO then*
           | who:holder TRIO OUTCOME
ACCUSING   = who:holder verb:accuses | next verb:accuses who:holder about?
OUTCOME    = outcome:right | outcome:wrong OUT?
OUT        = then/that_was* out

FACT       = KNOWING? who:holder verb:has HELD
           | KNOWING? who:holder verb:lacks any_of/unit? ANY
           | KNOWING? who:holder has/shows SEER? ONE_OF
           | next verb:has who:holder HELD
           | next verb:lacks who:holder ANY
           | next verb:shows who:holder SEER? HELD TO_SEER?
           | who:holder verb:passes on:about? ANY
           | who:holder verb:shows SEER? HELD TO_SEER?
           | who:holder shows SEER? verb:about ANY
           | who:holder verb:disproves SEER? about? ANY
           | who:holder disproves SEER? ONE_OF
           | myself verb:saw who:owner HELD
           | who:owner verb:hand/unit HELD
           | NAMED verb:is_in/is_not_in who:pile
           | myself saw !whose_card
           | nobody has !nobody_has
           | holder and? holder !one_player | pronoun !one_player
KNOWING    = myself saw
SEER       = to? me:myself | to? seer:holder close | them
TO_SEER    = to SEER
ONE_OF     = verb:one_of ANY | verb:a_card/it about? ANY | verb:article apart ANY
           | unit verb:about ANY
HELD       = unit? and? NAMED HELD_TOO*
HELD_TOO   = and? NAMED
ANY        = NAMED ANY_TOO*
ANY_TOO    = and/or/nor? NAMED
NAMED      = BEFORE* card:card AFTER*
BEFORE     = scene:filler | article/unit tight
AFTER      = tight unit | tight scene:filler
CARDS      = HELD | nothing?

COLUMNS    = turn_column? asker_column kind_column kind_column kind_column SHOW_COLUMNS
SWAPPED    = turn_column/card_column* shower_column kind_column+ asker_column card_column?
SHOW_COLUMNS = shower_column card_column?
"""
GAPS = {
    "tight": re.compile(r"\s*"),
    "apart": re.compile(r"\s*\S.*"),
    "close": re.compile(r"[^,;|]*"),
    "cell": re.compile(r".*[,;|\t].*"),
    "arrow": re.compile(r".*[>→⇒➔➜➡].*"),
}
MOST_STATES = 8_000  # a real line takes some dozens

RULES = {
    name: [tuple(way.split()) for way in ways.split("|")]
    for name, ways in re.findall(r"^(\w+) *=(.*(?:\n +\|.*)*)", GRAMMAR, re.MULTILINE)
}
Todo = tuple[str, ...]
Slots = tuple[tuple[str, str], ...]  # (label, what was matched), from left to right


class WordMatch(NamedTuple):
    """One way to take the words that start at some place."""

    symbol: str
    value: str
    end: int
    is_name: bool = False  # a whole name, not a short form


class Fits(NamedTuple):
    ways: list[tuple[int, Slots]]  # each with the number of words that it takes as names
    stuck_at: int  # how far the best try came,
    expected: set[str]  # what could have stood there,
    so_far: Slots  # and what it had found


def fits(rule: str, matches: Sequence[Sequence[WordMatch]]) -> Fits:
    """Every way in which all the words of a line fit the rule. Its last place matches `end`."""
    reached: list[list[tuple[Todo, Slots, int]]] = [[] for _ in range(len(matches) + 1)]
    reached[0].append(((rule, "end"), (), 0))
    seen = set()
    for at, here in enumerate(matches):
        for todo, slots, names in reached[at]:  # grows, since a gap takes no word
            steps = _steps(todo)
            for symbol, value, end, is_name in here:
                for label, rest in steps.get(symbol, ()):
                    kept = (*slots, (label, value)) if label else slots
                    state = rest, kept, names + (end - at if is_name and label != "to" else 0)
                    if (end, state) not in seen:
                        seen.add((end, state))
                        reached[end].append(state)
            if len(seen) > MOST_STATES:
                raise CluedoseError("reading.tangled")
    ways = [(names, slots) for _, slots, names in reached.pop()]
    stuck_at = max(at for at, states in enumerate(reached) if states)
    tries = [] if ways else reached[stuck_at]
    expected = {symbol for todo, _, _ in tries for symbol in _steps(todo)}
    return Fits(ways, stuck_at, expected, reached[stuck_at][0][1])


@cache
def _steps(todo: Todo) -> dict[str, list[tuple[str, Todo]]]:
    """For each symbol that can come next: its label, and what is then left to match."""
    item, rest = todo[0], todo[1:]
    if item[-1] in "?*+":
        once, again = item[:-1], () if item[-1] == "?" else (item[:-1] + "*",)
        ways = [(once, *again, *rest)] + ([] if item[-1] == "+" else [rest])
    elif item in RULES:
        ways = [way + rest for way in RULES[item]]
    else:
        label, _, symbols = item.rpartition(":")
        return {symbol: [(label, rest)] for symbol in symbols.split("/")}
    steps: dict[str, list[tuple[str, Todo]]] = {}
    for way in ways:
        for symbol, more in _steps(way).items():
            steps.setdefault(symbol, []).extend(more)
    return steps
