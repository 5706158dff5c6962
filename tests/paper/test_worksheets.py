import re
from dataclasses import replace
from io import BytesIO
from itertools import product

import pytest
from pypdf import PdfReader

from cluedose import CluedoseError
from cluedose.engine.deduction.proofs import in_words
from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.paper import worksheets
from cluedose.paper.worksheets import ClassSet, Order, key
from cluedose.paper.worksheets.flow import Flow
from cluedose.paper.worksheets.paper import PAPERS
from cluedose.paper.worksheets.sheet import sheet
from cluedose.puzzles.puzzle import puzzle
from cluedose.words import LANGUAGES
from tests.paper.printed import assert_tidy, squeezed


def pages(pdf):
    return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(pdf)).pages]


@pytest.fixture(scope="module")
def made():
    work = ClassSet(Order(" Räv $x$ ", 5, 2, STANDARD.themed("cake"), "sv", "letter"))
    assert list(work.make()) == list(range(1, work.steps + 1))
    return work


def test_the_code_on_each_sheet_gives_the_puzzle_on_that_sheet(made):
    assert len(pages(made.sheets)) == 2
    for number, page in enumerate(pages(made.sheets), 1):
        assert f"Kodräv$x$-{number}Nivå5·21kort" in page
        case = puzzle(f"RÄV $X$-{number}", 5, made.order.deck)
        assert all(squeezed(clue.say("sv")) in page for clue in case.clues)
        assert all(squeezed(made.order.deck.label(card, "sv")) in page for card in STANDARD.cards)


def test_the_key_has_every_answer_and_step_and_the_sheets_have_none(made):
    key, sheets = "".join(pages(made.key)), "".join(pages(made.sheets))
    for (case,) in made.order.sheets():
        deck = case.notes.deck
        solved = deck.story.solved(**deck.names(case.solution)).say("sv")
        row = case.code + "5" + "".join(deck.label(card, "sv") for card in case.solution)
        for words in (row, solved, *in_words(case.steps, "sv")):
            assert squeezed(words) in key
            assert squeezed(words) not in sheets


def test_the_cake_theme_has_no_murder_on_paper(made):
    assert not re.search("mord|död|pistol", "".join(pages(made.sheets) + pages(made.key)), re.I)


def test_all_pages_are_of_the_size_asked_for(made):
    for pdf in (made.sheets, made.key):
        assert {tuple(page.mediabox[2:]) for page in PdfReader(BytesIO(pdf)).pages} == {(612, 792)}


def test_a_repeated_puzzle_is_skipped(monkeypatch):
    def repeating(code, level, deck):
        return replace(puzzle(code.replace("-2", "-1"), level, deck), code=code)

    monkeypatch.setattr(worksheets, "puzzle", repeating)
    codes = [case.code for (case,) in Order("owl", 1, 3, SMALL).sheets()]
    assert codes == ["owl-1", "owl-3", "owl-4"]


def test_the_largest_class_on_the_smallest_deck_gets_different_puzzles():
    cases = [case for (case,) in Order("owl", 1, worksheets.MOST_PUPILS, SMALL).sheets()]
    assert len({frozenset(case.notes.text().splitlines()) for case in cases}) == 200


def test_by_default_the_codes_are_the_released_ones_although_neighbours_share_answers():
    cases = [case for (case,) in Order("owl", 1, 30, SMALL).sheets()]
    assert [case.code for case in cases] == [f"owl-{n}" for n in range(1, 31)]
    assert any(len({case.solution for case in cases[n : n + 9]}) < 9 for n in range(21))


def test_with_varied_answers_no_nine_sheets_in_a_row_share_one_at_any_level():
    order = Order("owl", 1, 24, SMALL, per_sheet=2, vary_answers=True)
    sheets = list(order.sheets())
    for first, place in product(range(16), range(2)):
        assert len({cases[place].solution for cases in sheets[first : first + 9]}) == 9
    for cases in sheets:
        assert cases == tuple(puzzle(cases[0].code, level, SMALL) for level in (1, 2))
    assert list(replace(order, pupils=5).sheets()) == sheets[:5]


def test_three_puzzles_take_both_sides_of_a_sheet_and_all_are_in_the_key():
    work = ClassSet(Order("owl", 1, 1, SMALL, per_sheet=3))
    list(work.make())
    (front, back), in_key = pages(work.sheets), "".join(pages(work.key))
    assert (front.count("Howdoyouknow?"), back.count("Howdoyouknow?")) == (2, 1)
    for level, side in ((1, front), (2, front), (3, back)):
        case = puzzle("owl-1", level, SMALL)
        assert all(squeezed(clue.say()) in side for clue in case.clues)
        assert all(squeezed(line) in in_key for line in in_words(case.steps))


@pytest.mark.parametrize(("lang", "paper"), list(product(LANGUAGES, PAPERS)))
@pytest.mark.parametrize(("deck", "clues", "count"), [(STANDARD, 11, 1), (SMALL, 6, 3)])
def test_the_longest_puzzles_with_the_widest_code_fit_their_sheet(lang, paper, deck, clues, count):
    case = puzzle("owl", 5, deck)
    _, longest = max(zip(case.clues, case.notes.lines, strict=True), key=lambda p: len(str(p[0])))
    notes = replace(case.notes, lines=(longest,) * clues)
    for page in sheet([replace(case, code="w" * 20 + "-200", notes=notes)] * count, lang, paper):
        assert_tidy(page)


def test_a_long_solution_and_a_long_table_flow_over_pages():
    case, flow = puzzle("owl", 5), Flow("en", "letter")
    case.__dict__["steps"] = case.steps * 3
    key.answers(flow, "Key", [[case]] * 45)
    key.reasoning(flow, case, "owl")
    words = [[line.text for line in page.lines] for page in flow.pages]
    assert "Pupil" in words[0] and "Pupil" in words[1] and "owl (continued)" in words[-1]
    assert any(f"{len(case.steps)}." in page for page in words[-2:])
    for page in flow.pages[1:]:
        assert_tidy(page)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"code": "  "}, "needs a code"),
        ({"code": "x" * 21}, "at most 20"),
        ({"code": "x" * 200}, "at most 20"),
        ({"code": "🦄"}, "cannot be printed"),
        ({"pupils": 0}, "1 to 200"),
        ({"pupils": 201}, "1 to 200"),
        ({"per_sheet": 3}, "with 21 cards, a sheet can hold from 1 to 2"),
        ({"level": 5, "per_sheet": 2}, "only one puzzle"),
        ({"paper": "a3"}, "a4 or letter"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(change, cause):
    with pytest.raises(CluedoseError, match=cause):
        Order(**{"code": "owl", "level": 1, "pupils": 3} | change)
