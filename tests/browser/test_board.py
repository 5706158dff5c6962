from importlib.resources import files

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

BOARD_CSS = (files("cluedose.widgets") / "board.css").read_text(encoding="utf-8")
TWO_BOARDS = """
import ipywidgets
from cluedose import Game
from cluedose.widgets.board import BoardWidget

game, picked = Game(["Ada", "Bo"], seed=1), []
board, other = BoardWidget(picked.append), BoardWidget(print)
board.show(game.view(None), "en", ["hall", "study", (4, 8), (5, 7), (5, 9)], advised=(5, 9))
other.show(game.view(None), "sv", ["kitchen"])
both = ipywidgets.VBox([board, other], layout={"width": "620px"})
both.add_class("cluedose")
"""
WALK = """
for kind in ("roll", "move"):
    game.play(game.view(game.to_act).options(kind)[-1])
board.show(game.view(None), "en")
print(len(game.view(None).events[-1].route))
"""
COUNT_STOPS = """() => {
    const animate = Element.prototype.animate;
    window.stops = [];
    Element.prototype.animate = function (frames, timing) {
        if (this.dataset.piece) stops.push(frames.length);
        return animate.call(this, frames, timing);
    };
}"""


def test_the_board_by_mouse_keyboard_and_touch(lab):
    notebook = lab.open_code(TWO_BOARDS, has_touch=True)
    notebook.page.add_style_tag(content=BOARD_CSS)
    page, board = notebook.page, notebook.page.locator(".cd-board").first
    expect(page.locator(".cd-target")).to_have_count(6)
    assert notebook.axe() == []

    board.get_by_role("button", name="Hall").click()
    board.locator("[data-at=library]").click()
    square = board.locator("[data-place='4,8']").bounding_box()
    page.touchscreen.tap(square["x"] + square["width"] / 2 + 20, square["y"] + 20)
    board.locator("[data-place='5,9']").focus()
    reached = set()
    for _ in range(5):
        page.keyboard.press("ArrowRight")
        reached.add(page.evaluate("document.activeElement.dataset.place"))
    assert len(reached) == 5
    for key in ("Enter", "ArrowUp", "Space", "d", "d"):
        page.keyboard.press(key)
    assert notebook.python("print(picked)") == "['hall', 'library', (4, 8), (5, 9), (4, 8)]\n"
    expect(board).to_be_visible()

    page.evaluate(COUNT_STOPS)
    steps = int(notebook.python(WALK))
    expect(board.locator(".cd-target")).to_have_count(0)
    (frames,) = page.evaluate("stops")
    assert frames >= 2 * steps - 1  # a hop for each step
    assert board.evaluate("board => board.closest('.cluedose').contains(document.activeElement)")

    board.evaluate("board => board.parentNode.style.setProperty('--cd-board-height', '312px')")
    size = board.bounding_box()
    assert (round(size["width"]), round(size["height"])) == (412, 312)

    # Pawns do not glide for those who prefer less motion.
    page.emulate_media(reduced_motion="reduce")
    pawn = board.locator(".cd-on-turn").first
    before = pawn.get_attribute("aria-label")
    notebook.python('game = Game(["Ada", "Bo"], seed=2)' + WALK)
    expect(pawn).not_to_have_attribute("aria-label", before)
    assert page.evaluate("stops") == [frames]
