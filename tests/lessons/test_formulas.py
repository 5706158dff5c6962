"""Typed formulas, beside Python's own reading of them, and the questions that take them."""

import random
from contextlib import suppress

import pytest

from cluedose import CluedoseError, NotesError
from cluedose.cli.main import main
from cluedose.lessons import case, exercise
from cluedose.lessons.questions.formulas import AND, as_clauses, read_formula, rows_of
from cluedose.lessons.questions.script import questions_in
from cluedose.school.classroom.teacher.poll import Poll
from cluedose.widgets.parts import TextField
from cluedose.words import say
from tests import user
from tests.lessons.course import press

ROWS = rows_of("abc")
STYLES = [
    ("¬{}", "({} ∧ {})", "({} ∨ {})", "({} → {})", "({} ↔ {})"),
    ("~{}", "({} & {})", "({} v {})", "[{} => {}]", "({}<=>{})"),
    ("inte {}", "({} OCH {})", "({} eller {})", "(om {}, så {})", "({} omm {})"),
    ("(not {})", "({} and {})", "({} or {})", "({1} if {0} else True)", "({} == {})"),
]


def some_formula(chance, depth=3):
    """One formula, written in each style. The last is Python."""
    if depth == 0 or chance.random() < 0.2:
        return [chance.choice("abc")] * len(STYLES)
    kind, parts = chance.randrange(5), [some_formula(chance, depth - 1) for _ in range(2)]
    return [style[kind].format(*pair) for style, *pair in zip(STYLES, *parts, strict=True)]


def table(text):
    return [read_formula(text).holds(row) for row in ROWS]


def judged(line, answer):
    return questions_in(f"? {line}")[0].judge((answer,))


def test_every_style_means_what_python_says_and_so_do_the_models():
    chance = random.Random(1)
    for _ in range(150):
        written = some_formula(chance)
        truth = [eval(written[-1], dict(row)) for row in ROWS]
        formula = read_formula(written[0])
        clauses = as_clauses(formula)
        for text in (*written, str(formula), str(clauses)):
            assert table(text) == truth, text
        assert all(part.is_clause for part in clauses.split(AND))
        with suppress(NotesError):  # Its opposite may be too long to type.
            (question,) = questions_in(f"? negate {written[1]}")
            assert table(question.solve()[0]) == [not value for value in truth]
            assert question.solution().right


@pytest.mark.parametrize(
    "text", ["not a or b and c", "a and not b or not c", "not a == b", "a != b"]
)
def test_without_brackets_it_is_read_as_python_reads_it(text):
    assert table(text) == [eval(text, dict(row)) for row in ROWS]


@pytest.mark.parametrize(
    "text, key",
    [
        ("", "empty"),
        ("a ^ b", "in_doubt.caret"),
        ("a <= b", "in_doubt.comparison"),
        ("a -> b -> a", "needs_brackets"),
        ("a and b == a", "needs_brackets"),
        ("(a or b", "unclosed"),
        ("a or", "ends_early"),
        ("a b", "unexpected"),
        ("a, b", "unexpected"),
        ("print(a)", "other_symbol"),
        ("(" * 99 + "a", "too_long"),
        ("a or " * 40 + "b", "too_long"),
    ],
)
def test_what_cannot_be_read_in_just_one_way_is_no_miss(text, key):
    reply = judged("clauses a -> b", text)
    assert (reply.right, reply.words[0].key) == (None, f"formula.{key}")


def test_any_typing_gets_a_reply():
    chance, signs = random.Random(2), [*"ab()¬∧|-><=!,.v1 é\0", "if ", " then ", " else ", "not "]
    for _ in range(2000):
        text = "".join(chance.choices(signs, k=chance.randrange(9)))
        assert all(words.say("sv") for words in judged("negate a -> b", text).words)
    assert judged("negate a", "¬" * 199 + "a").right


@pytest.mark.parametrize(
    "line, answer, right, told",
    [
        ("formula a -> b: S", "not (A and not b)", True, "¬(a ∧ ¬b)"),
        ("formula a -> b: S", "b <- a", True, "a → b"),
        ("formula a -> b: S", "b -> a", False, "converse"),
        ("contrapositive a -> b", "not b -> not a", True, "same rows"),
        ("contrapositive a -> b", "b -> a", False, "a is false and b is true"),
        ("contrapositive a -> b", "not a -> not b", False, "both sides"),
        ("contrapositive a -> b", "a -> b", None, "not the contrapositive"),
        ("contrapositive not a -> b", "not b -> not not a", True, "same rows"),
        ("negate a or b", "not a or not b", False, "change places"),
        ("negate a or b", "not (a or b)", None, "Move it in"),
        ("clauses a <-> b", "(a and b) or (not a and not b)", None, "no clause"),
        ("clauses a <-> b", "(b | -a) & ((a | -b) & (a | -a))", True, "These are clauses"),
        ("resolve a or b; not b or c", "c or a", True, "clashing"),
        ("resolve a or b; not b or c", "a or b or c", None, "not what resolution gives"),
        ("resolve a or b; not b or c", "a", False, "a is false, b is true and c is true"),
        ("följer a -> b; B; a", "yes", False, "a is false and b is true"),
        ("follows a -> b; not b; not a", "no", False, "every row"),
    ],
)
def test_an_answer_is_judged_by_its_meaning_and_then_by_its_shape(line, answer, right, told):
    reply = judged(line, answer)
    assert reply.right is right and told in " ".join(map(str, reply.words))
    assert bool(reply.table) == (right is False)


@pytest.mark.parametrize(
    "line",
    [
        "formula a -> b",
        "contrapositive a or b",
        "resolve a or b; not a or not b",
        "resolve a and b; not a",
        "follows a",
        "clauses a or b or c or d or e or f or g",
        "clauses ((a <-> b) <-> (c <-> d)) <-> (e <-> f)",
        "negate True",
    ],
)
def test_a_question_that_cannot_be_asked_is_refused_with_its_line(line):
    with pytest.raises(CluedoseError, match="ine 2"):
        exercise(f"? negate a\n? {line}")


def test_a_formula_is_typed_on_screen_and_is_there_the_next_time():
    screen = exercise(case("in symbols", "sv"), "sv")
    (field,) = (widget for widget in user.widgets(screen) if isinstance(widget, TextField))
    for typed, shown in (
        ("<b>", "kan inte stå"),
        ("rope", "<mark>"),
        ("rope -> inte kitchen", "→"),
    ):
        field.value = typed
        press(screen, say("sv", "exercise.check"))
        assert shown in user.html(screen, "cd-lesson-reply")
    again = exercise(case("in symbols"))
    assert again.session.page.picked == [field.value] and again.session.settled


@pytest.mark.slow
def test_the_class_can_vote_on_a_formula_and_it_can_be_printed(tmp_path):
    poll = Poll(questions_in("? clauses a -> b")[0])
    poll.votes = {"1": ("not a or b",), "2": ("¬A ∨ B",), "3": ("a",)}
    assert [bar[:3] for bar in poll.bars()] == [("¬a ∨ b", 2, True), ("a", 1, False)]
    (file := tmp_path / "logic.txt").write_text(case("tangled testimony"), "utf-8")
    assert main(["exercise", str(file), "--out", str(tmp_path / "logic.pdf"), "--reasons"]) == 0
