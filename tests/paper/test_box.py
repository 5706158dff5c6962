from functools import cache
from pathlib import Path

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from pypdf import PdfReader

from cluedose.cli.main import main
from cluedose.engine.rules.cards import game_deck
from cluedose.engine.rules.maps import manor
from cluedose.paper.box import whole_box
from cluedose.paper.box.board import tiles
from cluedose.paper.box.cards import card_backs, card_places
from cluedose.paper.box.pieces import DIE_FACES, PAWN_WIDE
from cluedose.paper.page import PAPERS, PaperPage, Printing
from cluedose.pictures.manor.plan import frame
from cluedose.stories import theme_from
from tests.paper.printed import assert_tidy, squeezed, story_file, words

DOCS = {"en": "docs/box.pdf", "sv": "docs/sv/box.pdf"}


@cache
def box(lang):
    return whole_box(game_deck(), Printing(lang))


@pytest.mark.parametrize("lang", DOCS)
def test_the_pdf_under_docs_is_current(lang):
    path = Path(__file__).parents[2] / DOCS[lang]
    refresh = f"uv run cluedose box --lang {lang} --out {DOCS[lang]} --force"
    assert PdfReader(path).metadata["/Keywords"] == box(lang).digest, f"Run: {refresh}"
    assert path.stat().st_size < 400_000


def test_each_card_is_on_one_front_and_the_first_page_says_where_things_are():
    pages, deck = box("en").pages, game_deck()
    fronts = words([pages[2], pages[4]])
    assert [fronts.count(squeezed(deck.label(card))) for card in deck.cards] == [1] * 21
    assert "backs" in words([pages[3]]) and "backs" in words([pages[5]])
    assert "Cardspages3–6" in words(pages[:1]) and "Piecespage11" in words(pages[:1])
    assert "Topsecret" in words([pages[10]])


@pytest.mark.parametrize("paper", PAPERS)
def test_a_back_lies_behind_each_front_and_all_backs_are_alike_and_dark(paper):
    page = card_backs(Printing(paper=paper))
    places = card_places(page)
    turned = sorted((page.size[0] - x - wide, y) for x, y, wide, _ in places)
    assert np.allclose(turned, sorted((x, y) for x, y, _, _ in places))
    (figure := page.figure()).set_dpi(72)
    (canvas := FigureCanvasAgg(figure)).draw()
    light = np.asarray(canvas.buffer_rgba())[..., :3].mean(axis=2)
    backs = [
        light[round(y) : round(y) + high, round(x) : round(x) + wide] for x, y, wide, high in places
    ]
    assert max(np.abs(back - backs[0]).mean() for back in backs) < 3
    assert backs[0].mean() < 128


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("short", "rows"), [(False, 2), (True, 1)])
def test_the_sheets_cover_the_board_once_and_a_pawn_fits_on_a_square(paper, short, rows):
    whole, page = frame(manor(short)), PaperPage(paper, landscape=not short)
    found = list(tiles(whole, page, rows, 2))
    assert sum(t.part.wide * t.part.high for t in found) == pytest.approx(whole.wide * whole.high)
    assert found[1].part.x == pytest.approx(whole.x + found[0].part.wide)
    for part, place, _, _ in found:
        assert place.wide / part.wide == pytest.approx(place.high / part.high)
        assert place.wide / part.wide > PAWN_WIDE
        assert place.x + place.wide <= page.right and place.y + place.high <= page.bottom


def test_the_die_folds_into_a_cube_whose_opposite_faces_make_seven():
    def fold(place, up, east, north, found):
        found[up] = DIE_FACES[place]
        down, west, south = (tuple(-n for n in way) for way in (up, east, north))
        turns = {
            (1, 0): (east, down, north),
            (-1, 0): (west, up, north),
            (0, -1): (north, east, down),
            (0, 1): (south, east, up),
        }
        for (right, lower), facing in turns.items():
            beside = place[0] + right, place[1] + lower
            if beside in DIE_FACES and DIE_FACES[beside] not in found.values():
                fold(beside, *facing, found)
        return found

    faces = fold((1, 1), (0, 0, 1), (1, 0, 0), (0, 1, 0), {})
    assert sorted(faces.values()) == [1, 2, 3, 4, 5, 6]
    assert {pips + faces[tuple(-n for n in way)] for way, pips in faces.items()} == {7}


@pytest.mark.parametrize(("short", "pages"), [(False, 13), (True, 8)])
def test_the_longest_story_fits_the_shorter_paper(tmp_path, short, pages):
    deck = game_deck(short, theme_from(story_file(tmp_path)))
    printed = whole_box(deck, Printing("sv", "letter")).pages
    assert len(printed) == pages
    for page in printed:
        assert_tidy(page)


@pytest.mark.slow
def test_the_command_writes_the_short_game_in_a_story_file(tmp_path, capsys):
    out, story = tmp_path / "box.pdf", str(story_file(tmp_path))
    command = ["box", "--out", str(out), "--short", "--theme", story, "--paper", "letter"]
    assert main(command) == 0
    pages = PdfReader(out).pages
    assert [tuple(page.mediabox[2:]) for page in pages] == [(612, 792)] * 8
    assert "<b>$22$" in pages[2].extract_text() and "<b>$22$" in pages[5].extract_text()
    out.write_bytes(b"mine")
    assert main(command) == 2
    assert "already there" in capsys.readouterr().err and out.read_bytes() == b"mine"
