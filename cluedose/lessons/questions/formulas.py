"""Formulas of propositional logic, as they are written on a board or in Python.

What is typed is parsed here and never run. A sign that could be read in two ways is refused.

>>> print(read_formula("not rope or (red and kitchen)"))
¬rope ∨ (red ∧ kitchen)
>>> print(as_clauses(read_formula("red <-> rope")))
(red ∨ ¬rope) ∧ (¬red ∨ rope)
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, product

from cluedose.errors import CluedoseError
from cluedose.words import LANGUAGES, Listing, say

NOT, AND, OR, IMPLIES, IFF = "¬", "∧", "∨", "→", "↔"
LONGEST_FORMULA, MOST_SYMBOLS = 200, 6
_MOST_BRACKETS = 30
_TOKEN = re.compile(r"<-+>|<=+>|-+>|=+>|<-+|[=!<>]=|&&|\|\||/\\|\\/|\w+|\S")
# The words for each of these are in `formula.spelled`, in every language.
_SIGNS = {
    "not": "¬ ~ ! -",
    "and": "∧ & && /\\ * ·",
    "or": "∨ | || \\/ + v",
    "implies": "→ ⇒ ⟹ ⟶ ⊃ -> --> => ==>",
    "implied": "← ⇐ ⟸ <- <--",
    "iff": "↔ ⇔ ⟺ ⟷ ≡ <-> <--> <=> <==>",
    "equal": "== =",
    "unequal": "!= ≠ ⊕",
    "true": "⊤ 1",
    "false": "⊥ 0",
    "open": "( [",
    "close": ") ]",
    "comma": ",",
}
_WORDS = ("not", "and", "or", "implies", "iff", "unequal", "if", "then", "else", "true", "false")
_IN_DOUBT = {"^": "caret", "<=": "comparison", ">=": "comparison"}

Row = Mapping[str, bool]  # the value of each symbol


@dataclass(frozen=True)
class Proposition:
    """A connective with its parts, or else a symbol, True or False, which have none."""

    sign: str
    parts: tuple["Proposition", ...] = ()
    in_brackets: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        parts = [f"({part})" if len(part.parts) > 1 else str(part) for part in self.parts]
        if self.sign == NOT:
            return NOT + parts[0]
        return f" {self.sign} ".join(parts) or self.sign

    def holds(self, row: Row) -> bool:
        values = [part.holds(row) for part in self.parts]
        if self.sign == NOT:
            return not values[0]
        if self.sign == AND:
            return all(values)
        if self.sign == OR:
            return any(values)
        if self.sign == IMPLIES:
            return not values[0] or values[1]
        if self.sign == IFF:
            return values[0] == values[1]
        return self == TRUE or (self != FALSE and row[self.sign])

    def pieces(self) -> list["Proposition"]:
        """Return the formula and all that stands inside it, from left to right."""
        return [self, *(piece for part in self.parts for piece in part.pieces())]

    def split(self, sign: str) -> list["Proposition"]:
        """Return what this connective joins, however the brackets group it."""
        if self.sign != sign:
            return [self]
        return [piece for part in self.parts for piece in part.split(sign)]

    @property
    def is_clause(self) -> bool:
        unsigned = (part.parts[0] if part.sign == NOT else part for part in self.split(OR))
        return not any(part.parts for part in unsigned)


TRUE, FALSE = Proposition("True"), Proposition("False")


def negated(formula: Proposition) -> Proposition:
    return Proposition(NOT, (formula,))


def implication(condition: Proposition, result: Proposition) -> Proposition:
    return Proposition(IMPLIES, (condition, result))


def joined_by(sign: str, parts: Iterable[Proposition]) -> Proposition:
    """Join the parts with "and" or "or". With no parts, those are true and false."""
    match found := tuple(parts):
        case ():
            return TRUE if sign == AND else FALSE
        case (only,):
            return only
    return Proposition(sign, found)


def symbols_in(*formulas: Proposition) -> list[str]:
    pieces = (piece for formula in formulas for piece in formula.pieces())
    named = (piece for piece in pieces if not piece.parts and piece not in (TRUE, FALSE))
    return list(dict.fromkeys(piece.sign for piece in named))


def rows_of(symbols: Sequence[str]) -> list[Row]:
    values = product((False, True), repeat=len(symbols))
    return [dict(zip(symbols, row, strict=True)) for row in values]


def with_not_moved_in(formula: Proposition, is_negated: bool = False) -> Proposition:
    """Return the formula, or its negation, with no arrows and "not" only before symbols."""
    if formula.sign == NOT:
        return with_not_moved_in(formula.parts[0], not is_negated)
    if formula.sign == IMPLIES:
        condition, result = formula.parts
        return with_not_moved_in(joined_by(OR, [negated(condition), result]), is_negated)
    if formula.sign == IFF:
        both_ways = [implication(*formula.parts), implication(*formula.parts[::-1])]
        return with_not_moved_in(joined_by(AND, both_ways), is_negated)
    if formula.sign in (AND, OR):
        sign = {AND: OR, OR: AND}[formula.sign] if is_negated else formula.sign  # De Morgan's laws
        return joined_by(sign, (with_not_moved_in(part, is_negated) for part in formula.parts))
    return negated(formula) if is_negated else formula


def as_clauses(formula: Proposition) -> Proposition:
    """Return an equivalent list of short clauses. Each forbids some rows that are false."""
    symbols = symbols_in(formula)
    rows, clauses = rows_of(symbols), []
    to_forbid = [row for row in rows if not formula.holds(row)]
    for size in range(len(symbols) + 1):
        for some in combinations(symbols, size):
            for values in rows_of(some):
                forbidden = [row for row in rows if values.items() <= row.items()]
                is_new = any(row in to_forbid for row in forbidden)
                if is_new and not any(map(formula.holds, forbidden)):
                    to_forbid = [row for row in to_forbid if row not in forbidden]
                    literals = (with_not_moved_in(Proposition(s), values[s]) for s in some)
                    clauses.append(joined_by(OR, literals))
    return joined_by(AND, clauses)


def read_formula(text: str, symbols: Sequence[str] | None = None) -> Proposition:
    """Parse a formula. If `symbols` are given it may use only those, in capitals or not."""
    if len(text) > LONGEST_FORMULA or sum(map(text.count, "([")) > _MOST_BRACKETS:
        raise CluedoseError("formula.too_long", most=LONGEST_FORMULA, brackets=_MOST_BRACKETS)
    return _FormulaReader(text, symbols).whole()


@cache
def _meanings() -> dict[str, str]:
    found = {sign: meaning for meaning, signs in _SIGNS.items() for sign in signs.split()}
    for lang, meaning in product(LANGUAGES, _WORDS):
        found |= dict.fromkeys(say(lang, f"formula.spelled.{meaning}").split(), meaning)
    return found


class _FormulaReader:
    """Each method reads one level of the grammar, from the loosest connective to the tightest."""

    def __init__(self, text: str, symbols: Sequence[str] | None) -> None:
        text = re.sub("[–—−]", "-", unicodedata.normalize("NFC", text))
        self._tokens: list[str] = _TOKEN.findall(text.strip().rstrip("."))
        self._symbols = symbols
        self._names = {symbol.casefold(): symbol for symbol in symbols or ()}

    def whole(self) -> Proposition:
        if not self._tokens:
            raise CluedoseError("formula.empty")
        for token in self._tokens:
            if token in _IN_DOUBT:
                raise CluedoseError(f"formula.in_doubt.{_IN_DOUBT[token]}", sign=token)
        formula = self._choice()
        if self._tokens:
            raise self._unexpected()
        return formula

    def _take(self, *meanings: str) -> str:
        """Move past the next token if it has one of these meanings, and return which."""
        meaning = _meanings().get(self._tokens[0].casefold(), "") if self._tokens else ""
        if meaning not in meanings:
            return ""
        del self._tokens[0]
        return meaning

    def _need(self, meaning: str) -> None:
        if not self._take(meaning):
            if meaning == "close" and not self._tokens:
                raise CluedoseError("formula.unclosed")
            raise self._unexpected()

    def _unexpected(self) -> CluedoseError:
        if not self._tokens:
            return CluedoseError("formula.ends_early")
        return CluedoseError("formula.unexpected", token=self._tokens[0])

    def _choice(self) -> Proposition:
        """Read Python's `result if condition else other`."""
        result = self._both_ways()
        if not self._take("if"):
            return result
        condition = self._both_ways()
        self._need("else")
        branches = implication(condition, result), implication(negated(condition), self._choice())
        return joined_by(AND, branches)

    def _both_ways(self) -> Proposition:
        left = self._one_way()
        if not (meaning := self._take("iff", "equal", "unequal")):
            return left
        sides = left, self._one_way()
        # Python takes `==` before `and`, but a board takes it after.
        is_mixed = any(len(side.parts) > 1 and not side.in_brackets for side in sides)
        if self._take("iff", "equal", "unequal") or (is_mixed and meaning != "iff"):
            raise CluedoseError("formula.needs_brackets")
        same = Proposition(IFF, sides)
        return negated(same) if meaning == "unequal" else same

    def _one_way(self) -> Proposition:
        if self._take("if"):
            condition = self._either()
            self._take("comma")
            self._need("then")
            return implication(condition, self._one_way())
        left = self._either()
        if not (meaning := self._take("implies", "implied")):
            return left
        right = self._either()
        if self._take("implies", "implied"):
            raise CluedoseError("formula.needs_brackets")
        return implication(left, right) if meaning == "implies" else implication(right, left)

    def _either(self) -> Proposition:
        return self._chain("or", OR, self._all)

    def _all(self) -> Proposition:
        return self._chain("and", AND, self._single)

    def _chain(self, meaning: str, sign: str, read_part: Callable[[], Proposition]) -> Proposition:
        parts = [read_part()]
        while self._take(meaning):
            parts.append(read_part())
        return joined_by(sign, parts)

    def _single(self) -> Proposition:
        if self._take("not"):
            inner = self._single()
            is_third = inner.sign == NOT and inner.parts[0].sign == NOT
            return inner.parts[0] if is_third else negated(inner)  # A long row of them stays flat.
        if self._take("open"):
            inner = self._choice()
            self._need("close")
            return replace(inner, in_brackets=True)
        if value := self._take("true", "false"):
            return TRUE if value == "true" else FALSE
        return self._symbol()

    def _symbol(self) -> Proposition:
        token = self._tokens[0] if self._tokens else ""
        name = token.casefold()
        # A "v" is "or" between two formulas, and may be a symbol elsewhere.
        if not token[:1].isalpha() or (name in _meanings() and name != "v"):
            raise self._unexpected()
        if self._symbols is not None and name not in self._names:
            raise CluedoseError("formula.other_symbol", token=token, known=Listing(self._symbols))
        del self._tokens[0]
        return Proposition(self._names.setdefault(name, token))
