"""Questions about formulas. They need no notes, and a wrong answer meets a row that refutes it."""

from collections.abc import Iterable, Sequence
from typing import Self

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.text import without_comment
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import (
    Answer,
    HintStage,
    Question,
    Reply,
    ReplyTable,
    Words,
    options,
    staged,
)
from cluedose.lessons.questions.formulas import (
    AND,
    IMPLIES,
    LONGEST_FORMULA,
    MOST_SYMBOLS,
    NOT,
    OR,
    Proposition,
    Row,
    as_clauses,
    implication,
    joined_by,
    negated,
    read_formula,
    rows_of,
    symbols_in,
    with_not_moved_in,
)
from cluedose.words import Listing, Phrase

_MOST_ROWS = 16  # A larger table shows only the row that matters.
_YOURS = Phrase("formula.table.yours")

Column = tuple[Words, Proposition]  # its heading, and what it shows


class AboutFormulas(Question):
    """A line gives its formulas after the verb, with semicolons between them."""

    fewest, most = 1, 1  # formulas

    def __init__(self, *formulas: Proposition) -> None:
        self.formulas, self.topic = formulas, f"formula.{self.kind}"
        self.symbols = symbols_in(*formulas)
        if not self.fewest <= len(formulas) <= self.most:
            raise CluedoseError(f"{self.topic}.usage")
        if not 0 < len(self.symbols) <= MOST_SYMBOLS:
            raise CluedoseError("formula.symbols", most=MOST_SYMBOLS)
        self._rows = rows_of(self.symbols)

    @classmethod
    def from_words(cls, words: str) -> Self:
        texts = without_comment(words).rstrip(".?; ").split(";")
        symbols: dict[str, str] = {}  # The first spelling of a symbol holds for the whole line.
        for text in texts:
            for symbol in symbols_in(read_formula(text)):
                symbols.setdefault(symbol.casefold(), symbol)
        return cls(*(read_formula(text, list(symbols.values())) for text in texts))

    def subject(self) -> Sequence[object]:
        return self.formulas

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return staged(self.topic)

    def _values(self, formula: Proposition) -> list[bool]:
        return [formula.holds(row) for row in self._rows]

    def _are_alike(self, one: Proposition, other: Proposition) -> bool:
        return self._values(one) == self._values(other)

    def _counterexample(self, clues: Sequence[Proposition], claim: Proposition) -> Row | None:
        fitting = (row for row in self._rows if all(clue.holds(row) for clue in clues))
        return next((row for row in fitting if not claim.holds(row)), None)

    def _table(self, columns: Sequence[Column], lit: Row | None = None) -> ReplyTable:
        columns = [column for column in columns if column[0] not in self.symbols]
        rows = self._rows if len(self._rows) <= _MOST_ROWS else [lit] if lit else []
        lines: list[list[Words]] = [[*self.symbols, *(heading for heading, _ in columns)]]
        for row in rows:
            values = [*row.values(), *(formula.holds(row) for _, formula in columns)]
            lines.append([Phrase(f"formula.table.{str(value).lower()}") for value in values])
        boxes = {(rows.index(lit) + 1, n) for n in range(len(lines[0]))} if lit else set()
        return ReplyTable(lines if rows else [], boxes, has_heading=True)


class Follows(AboutFormulas):
    """Does the last formula follow from the others?"""

    kind = "follows"
    fewest, most = 2, 6

    def __init__(self, *formulas: Proposition) -> None:
        super().__init__(*formulas)
        *self._clues, self._claim = formulas
        clues = Listing(_quoted(clue) for clue in self._clues)
        self.prompt = Phrase("formula.follows.ask", clues=clues, claim=_quoted(self._claim))
        self.rows = [options(self.topic, "yes", "no")]

    def judge(self, answer: Answer) -> Reply:
        row = self._counterexample(self._clues, self._claim)
        table = self._table([(str(formula), formula) for formula in self.formulas], row)
        words = [Phrase("formula.follows.every_row")]
        if row:
            words = [Phrase("formula.follows.this_row", row=_row_words(row))]
        return Reply((answer == ("no",)) == bool(row), words, table=table)


class TypedFormula(AboutFormulas):
    """Any formula that is equivalent to the `model` is right, unless its shape was asked for."""

    form = "formula"
    longest_typed = LONGEST_FORMULA + 1  # One that is too long is refused, and never cut short.

    def __init__(self, *formulas: Proposition) -> None:
        super().__init__(*formulas)
        self.given = formulas[0]
        self.model = self._model()
        read_formula(str(self.model))  # It refuses an answer that would be too long to type.
        self.prompt = Phrase(f"{self.topic}.ask", formulas=Listing(map(_quoted, formulas)))

    def solve(self) -> Answer:
        return (str(self.model),)

    def read(self, answer: Answer) -> Proposition:
        return read_formula(answer[0], self.symbols)

    def judge(self, answer: Answer) -> Reply:
        try:
            said = self.read(answer)
        except CluedoseError as error:
            return Reply(None, [error.phrase])
        read_as = Phrase("formula.read_as", formula=said)
        if not self._are_alike(said, self.model):
            reply = self._other_meaning(said)
            return Reply(reply.right, [read_as, *reply.words], table=reply.table)
        if unfinished := self._wrong_shape(said):
            return Reply(None, [read_as, unfinished])
        return Reply(True, [read_as, Phrase(f"{self.topic}.right")])

    def _model(self) -> Proposition:
        return self.given

    def _wrong_shape(self, said: Proposition) -> Phrase | None:
        return None

    def _slip(self, said: Proposition) -> str:
        """Return the name of the well-known mistake that gives this answer, if there is one."""
        if self.given.sign == IMPLIES:
            condition, result = self.given.parts
            if said.sign == IMPLIES and self._are_alike(said.parts[0], negated(condition)):
                return "inverse" if self._are_alike(said.parts[1], negated(result)) else ""
            if self._are_alike(said, implication(result, condition)):
                return "converse"
        return ""

    def _other_meaning(self, said: Proposition) -> Reply:
        row = next(row for row in self._rows if said.holds(row) != self.model.holds(row))
        key = "formula.wrongly_true" if said.holds(row) else "formula.wrongly_false"
        words = [Phrase(key, row=_row_words(row))]
        if slip := self._slip(said):
            words.append(Phrase(f"formula.slip.{slip}"))
        columns = [(_YOURS, said), (Phrase("formula.table.wanted"), self.model)]
        return Reply(False, words, table=self._table(columns, row))


class Translation(TypedFormula):
    """Write a sentence as a formula. The sentence is wording, and no part of the id."""

    kind = "formula"

    @classmethod
    def from_words(cls, words: str) -> Self:
        formula, _, sentence = words.partition(":")
        if not sentence.strip():
            raise CluedoseError("formula.formula.usage")
        question = super().from_words(formula)
        symbols = Listing(sorted(question.symbols))  # Their order must not tell the arrow's way.
        question.prompt = Phrase("formula.formula.ask", sentence=sentence.strip(), symbols=symbols)
        return question


class Contrapositive(TypedFormula):
    kind = "contrapositive"

    def _model(self) -> Proposition:
        if self.given.sign != IMPLIES:
            raise CluedoseError("formula.contrapositive.usage")
        return implication(*(with_not_moved_in(part, True) for part in self.given.parts[::-1]))

    def _wrong_shape(self, said: Proposition) -> Phrase | None:
        if said.sign == IMPLIES and all(map(self._are_alike, said.parts, self.model.parts)):
            return None
        return Phrase("formula.contrapositive.shape")


class Negation(TypedFormula):
    kind = "negate"

    def _model(self) -> Proposition:
        return with_not_moved_in(self.given, True)

    def _wrong_shape(self, said: Proposition) -> Phrase | None:
        for piece in said.pieces():
            if piece.sign == NOT and piece.parts[0].parts:
                return Phrase("formula.negate.shape", part=piece)
        return None

    def _slip(self, said: Proposition) -> str:
        # Backwards, the rows of a truth table are those with every symbol negated.
        if self._values(said) != self._values(self.given)[::-1]:
            return ""
        return "not_swapped" if self.given.sign in (AND, OR) else ""


class ToClauses(TypedFormula):
    kind = "clauses"

    def _model(self) -> Proposition:
        return as_clauses(self.given)

    def _wrong_shape(self, said: Proposition) -> Phrase | None:
        for part in said.split(AND):
            if not part.is_clause:
                return Phrase("formula.clauses.shape", part=part)
        return None


class Resolution(TypedFormula):
    kind = "resolve"
    fewest, most = 2, 2

    def _model(self) -> Proposition:
        first, second = (clause.split(OR) for clause in self.formulas)
        clashing = {literal for literal in first if with_not_moved_in(literal, True) in second}
        if len(clashing) != 1 or not all(clause.is_clause for clause in self.formulas):
            raise CluedoseError("formula.resolve.usage")
        (literal,) = clashing
        rest = [other for other in first if other != literal]
        rest += [other for other in second if other != with_not_moved_in(literal, True)]
        return joined_by(OR, dict.fromkeys(rest))

    def _other_meaning(self, said: Proposition) -> Reply:
        if (row := self._counterexample(self.formulas, said)) is None:
            return Reply(None, [Phrase("formula.resolve.follows_too")])
        columns: list[Column] = [(str(clause), clause) for clause in self.formulas]
        words = Phrase("formula.resolve.too_much", row=_row_words(row))
        return Reply(False, [words], table=self._table([*columns, (_YOURS, said)], row))


KINDS = (Follows, Translation, Contrapositive, Negation, ToClauses, Resolution)


def _quoted(formula: Proposition) -> Phrase:
    return Phrase("formula.quoted", formula=formula)


def _row_words(row: Row) -> Listing:
    keys = {True: "formula.is_true", False: "formula.is_false"}
    return Listing(Phrase(keys[value], symbol=symbol) for symbol, value in row.items())
