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
from cluedose.paper.flow import Flow
from cluedose.paper.keys import add_reasoned_puzzle
from cluedose.paper.page import PAPERS, Printing
from cluedose.paper.worksheets import ClassSet, Order
from cluedose.paper.worksheets.key import add_answers
from cluedose.paper.worksheets.sheet import sheet
from cluedose.puzzles.puzzle import puzzle
from cluedose.stories import theme_from
from cluedose.words import LANGUAGES
from tests.paper.printed import as_pictured, assert_tidy, squeezed, story_file, words


def pages(pdf):
    return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(pdf)).pages]


@pytest.fixture(scope="module")
def made():
    work = ClassSet(
        Order(" Räv $x$ ", 5, 2, STANDARD.themed("cake"), Printing("sv", "letter", reasons=True))
    )
    assert list(work.make()) == list(range(1, work.steps + 1))
    return work


def test_the_code_on_each_sheet_gives_the_puzzle_on_that_sheet(made):
    assert len(pages(made.sheets)) == 2
    for number, page in enumerate(pages(made.sheets), 1):
        assert f"Kodräv$x$-{number}Nivå5·21kort" in page
        case = puzzle(f"RÄV $X$-{number}", 5, made.order.deck)
        assert all(as_pictured(line, case.notes, "sv") in page for line in case.notes.lines)
        assert all(squeezed(made.order.deck.label(card, "sv")) in page for card in STANDARD.cards)


def test_the_key_has_every_answer_and_step_and_the_sheets_have_none(made):
    key, sheets = "".join(pages(made.key)), "".join(pages(made.sheets))
    for (case,) in made.order.sheets():
        deck = case.notes.deck
        solved = deck.story.solved(**deck.names(case.solution)).say("sv")
        row = case.code + "5" + "".join(deck.label(card, "sv") for card in case.solution)
        for said in (row, solved, *in_words(case.steps, "sv")):
            assert squeezed(said) in key
            assert squeezed(said) not in sheets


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


@pytest.mark.slow
def test_three_puzzles_take_both_sides_of_a_sheet_and_all_are_in_the_key():
    work = ClassSet(Order("owl", 1, 1, SMALL, Printing(reasons=True), per_sheet=3))
    list(work.make())
    (front, back), in_key = pages(work.sheets), "".join(pages(work.key))
    assert (front.count("Howdoyouknow?"), back.count("Howdoyouknow?")) == (2, 1)
    for level, side in ((1, front), (2, front), (3, back)):
        case = puzzle("owl-1", level, SMALL)
        assert all(as_pictured(line, case.notes, "en") in side for line in case.notes.lines)
        assert all(squeezed(line) in in_key for line in in_words(case.steps))


@pytest.mark.parametrize(("lang", "paper"), list(product(LANGUAGES, PAPERS)))
@pytest.mark.parametrize(("deck", "clues", "count"), [(STANDARD, 11, 1), (SMALL, 6, 3)])
def test_the_longest_puzzles_with_the_widest_code_fit_their_sheet(lang, paper, deck, clues, count):
    case = puzzle("owl", 5, deck)
    _, longest = max(zip(case.clues, case.notes.lines, strict=True), key=lambda p: len(str(p[0])))
    notes = replace(case.notes, lines=(longest,) * clues)
    cases = [replace(case, code="w" * 20 + "-200", notes=notes)] * count
    printed = list(sheet(cases, Printing(lang, paper)))
    assert len(printed) == (count + 1) // 2
    for page in printed:
        assert_tidy(page)


def test_the_key_is_only_a_table_unless_reasons_are_asked_for_and_the_words_come_last():
    work = ClassSet(Order("owl", 3, 2, SMALL, word_page=True))
    assert list(work.make()) == [1, 2] and work.steps == 2
    (key,), (_, _, last) = pages(work.key), pages(work.sheets)
    assert "owl-2" in key and "Clue1" not in key
    assert last.startswith("Thegame’swords")


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(("deck", "levels"), [(STANDARD, [5]), (SMALL, [4, 5])])
def test_any_story_fits_in_usual_and_large_print(tmp_path, large, deck, levels):
    deck = deck.themed(theme_from(story_file(tmp_path)))
    cases = [puzzle("owl", level, deck) for level in levels]
    printed = list(sheet(cases, Printing("sv", "letter", large)))
    assert large or len(printed) == 1
    for case in cases:
        assert all(as_pictured(one, case.notes, "sv") in words(printed) for one in case.notes.lines)
    for page in printed:
        assert_tidy(page)


def test_in_large_print_the_words_of_a_clue_have_at_least_twelve_points():
    page, *_ = sheet([puzzle("owl", 3, SMALL)], Printing(large=True))
    sizes = [line.size * page.zoom for line in page.lines[page.words.index("1.") :]]
    assert min(sizes[:15]) >= 12


def test_a_long_solution_and_a_long_table_flow_over_pages():
    case, flow = puzzle("owl", 5), Flow(Printing("en", "letter"))
    case.__dict__["steps"] = case.steps * 3
    add_answers(flow, "Key", [[case]] * 45)
    add_reasoned_puzzle(flow, case, "owl")
    texts = [[line.text for line in page.lines] for page in flow.pages]
    assert "Pupil" in texts[0] and "Pupil" in texts[1] and "owl (continued)" in texts[-1]
    assert any(f"{len(case.steps)}." in page for page in texts[-2:])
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
    ],
)
def test_a_bad_order_is_refused_with_its_cause(change, cause):
    with pytest.raises(CluedoseError, match=cause):
        Order(**{"code": "owl", "level": 1, "pupils": 3} | change)


def test_an_unknown_paper_is_refused():
    with pytest.raises(CluedoseError, match="a4 or letter"):
        Printing(paper="a3")
