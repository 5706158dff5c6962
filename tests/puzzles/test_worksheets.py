import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations, product

import pytest
from matplotlib.text import Text
from pypdf import PdfReader

from cluedose import CluedoseError
from cluedose.engine.deduction.proofs import in_words
from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.puzzles import worksheets
from cluedose.puzzles.puzzle import puzzle
from cluedose.puzzles.worksheets import ClassSet, Order
from cluedose.puzzles.worksheets.key import Key
from cluedose.puzzles.worksheets.paper import PAPERS, Document
from cluedose.puzzles.worksheets.sheet import sheet
from cluedose.words import LANGUAGES


def squeezed(text):
    return "".join(text.replace("ﬁ", "fi").split())


def pages(pdf):
    return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(pdf)).pages]


def assert_tidy(page):
    """No words overlap, or leave the part of the paper that a printer reaches."""
    page.figure.set_dpi(288)  # fine enough that hinting does not widen the letters
    texts = [text for text in page.figure.axes[0].get_children() if isinstance(text, Text)]
    boxes = [(t.get_text(), t.get_window_extent().padded(-3)) for t in texts if t.get_text()]
    printable = page.figure.bbox.padded(-4 * 24)
    for words, box in boxes:
        assert printable.contains(*box.min) and printable.contains(*box.max), words
    for (words, box), (other_words, other) in combinations(boxes, 2):
        assert not box.overlaps(other), (words, other_words)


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
    for case in made.order.puzzles():
        deck = case.notes.deck
        solved = deck.phrase("solved", **deck.names(case.solution)).say("sv")
        row = case.code + "".join(deck.label(card, "sv") for card in case.solution)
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
    codes = [case.code for case in Order("owl", 1, 3, SMALL).puzzles()]
    assert codes == ["owl-1", "owl-3", "owl-4"]


def test_the_largest_class_on_the_smallest_deck_gets_different_puzzles():
    cases = list(Order("owl", 1, worksheets.MOST_PUPILS, SMALL).puzzles())
    assert len({frozenset(case.notes.text().splitlines()) for case in cases}) == 200


@pytest.mark.parametrize(("lang", "paper"), list(product(LANGUAGES, PAPERS)))
def test_the_longest_puzzle_with_the_widest_code_fits_its_sheet(lang, paper):
    case = puzzle("owl", 5)
    longest = max(case.notes.lines, key=lambda line: len(str(case.clues[line.number - 1])))
    case = replace(case, code="w" * 20 + "-200", notes=replace(case.notes, lines=(longest,) * 11))
    assert_tidy(sheet(case, lang, paper))


def test_a_long_solution_and_a_long_table_flow_over_pages(monkeypatch):
    added = []
    monkeypatch.setattr(Document, "add", lambda _, page: added.append(page))
    case = puzzle("owl", 5)
    case.__dict__["steps"] = case.steps * 3
    key = Key("Key", "en", "letter")
    key.answers([case] * 45)
    key.reasoning(case)
    key.finish()
    words = [[text.get_text() for text in page.figure.axes[0].texts] for page in added]
    assert "Pupil" in words[0] and "Pupil" in words[1] and "(continued)" in words[-1]
    assert any(f"{len(case.steps)}." in page for page in words[-2:])
    for page in added[1:]:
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
        ({"paper": "a3"}, "a4 or letter"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(change, cause):
    with pytest.raises(CluedoseError, match=cause):
        Order(**{"code": "owl", "level": 1, "pupils": 3} | change)
