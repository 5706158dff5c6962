"""What children do to a notebook, and the ways in which Jupyter lets a widget down."""

import pytest
from playwright.sync_api import expect

from cluedose.engine.rules.cards import STANDARD
from tests.browser.harness import faults
from tests.browser.player import Player, quick_game

pytestmark = pytest.mark.slow

COUNT = """
import sys, threading
from ipywidgets.widgets.widget import _instances
print(len(_instances), threading.active_count(), "matplotlib.pyplot" in sys.modules)
"""


def test_any_name_is_played_as_text_or_refused_with_the_cause(lab):
    notebook = lab.open_code(quick_game(), dark=True)
    player = Player(notebook.page)

    def call(*names):
        for field, name in zip(player.find(".cd-seat-row input").all(), names, strict=False):
            field.fill(name)
        player.start()

    call("Ada", " ada")
    expect(player.find(".cd-notice")).to_contain_text("ada")
    call("x" * 200, "Bo")
    expect(player.find(".cd-notice")).to_contain_text("20")
    for _ in range(2):
        player.act(notebook.page.get_by_role("button", name="Add a player"))
    call("$x$", "<b>", "🦊", "Fru Vit", "")
    player.until("roll")
    expect(player.find(".cd-seat b")).to_have_text(["<b>", "🦊", "Fru Vit", "Pixel", "$x$"])
    expect(player.find(".cd-game .cd-prompt")).to_contain_text("$x$")
    assert notebook.screen.locator("mjx-container").count() == 0
    assert notebook.axe() == []  # which finds dark text on the dark theme


def test_running_the_cell_again_leaves_one_game_and_nothing_of_the_old(lab):
    notebook = lab.open_code(quick_game(pauses=10_000), "screen.seat and screen.seat.session.game")
    player = Player(notebook.page)
    player.find(".cd-seat-row select").first.select_option("Bot: Easy")
    player.start()
    counts = []
    for _ in range(3):
        notebook.run_all()
        counts.append(notebook.python(COUNT).split())
    assert counts[1] == counts[2] and counts[2][2:] == ["False"]
    expect(notebook.page.locator(".cd-game:visible")).to_have_count(1)
    printed = notebook.page.locator(".jp-OutputArea-output").last
    expect(printed).to_contain_text("waiting for Zap")
    assert not [card for card in STANDARD.weapons if card in printed.inner_text().lower()]


def test_a_picture_is_shown_once_and_a_game_ends_the_one_in_another_cell(lab):
    picture = "from cluedose.pictures import board\nboard()"
    notebook = lab.open_code(picture, quick_game(), quick_game("sv"))
    expect(notebook.page.locator(".jp-CodeCell").first.locator("img")).to_have_count(1)
    expect(notebook.page.get_by_role("button", name="Starta spelet")).to_be_visible()
    expect(notebook.page.locator(".cd-lobby:visible")).to_have_count(1)


def test_an_accusation_cannot_be_undone(lab):
    notebook = lab.open_code(quick_game())
    player = Player(notebook.page)
    player.start_with_friends()
    player.until("roll")
    player.accuse(map(STANDARD.label, STANDARD.trios[0]))
    for key in ("Control+z", "z", "Backspace"):
        notebook.page.keyboard.press(key)
    notebook.restart_kernel()
    notebook.run_all()
    expect(player.find(".cd-is-out")).to_have_count(1)


def test_an_exception_in_a_click_or_a_bot_is_shown_in_the_screen(lab):
    notebook = lab.open_code(quick_game(pauses=1))
    player = Player(notebook.page)
    notebook.python("from cluedose.game.session import *\nGameSession.wait_for = lambda *_: 1/0")
    player.find(".cd-seat-row select").first.select_option("Bot: Easy")  # only bots
    player.start()
    notebook.page.wait_for_selector(".cd-animating")
    notebook.python("screen.do(screen.visit.hurry)")
    expect(player.find(".cd-notice")).to_contain_text("ZeroDivisionError")
    notebook.python("from cluedose import Bot\nBot.choose = lambda *_: [][0]")
    expect(player.find(".cd-notice")).to_contain_text("IndexError")
    assert faults
    faults.clear()


# Makes each anywidget's script take 3 s to load, as it can on a slow computer.
STALL = """const make = URL.createObjectURL;
URL.createObjectURL = (blob) => {
    if (blob.type !== "text/javascript") return make(blob);
    window.stalled = true;
    const wait = "await new Promise(go => setTimeout(go, 3000));";
    return make(new Blob([wait, blob], {type: blob.type}));
}"""


def assert_whole_after_a_stall(page):
    expect(page.locator(".cd-lobby-title h1")).to_have_css("font-weight", "700")
    expect(page.locator(".cd-play")).to_have_css("border-radius", "14px")
    assert page.evaluate("window.stalled")
    assert not [error for error in page.page_errors() if "anywidget" in str(error)]


def test_a_slow_computer_gets_the_whole_screen_in_jupyterlab(lab):
    page = lab.open("start.ipynb").page
    page.evaluate(f"() => {{ {STALL} }}")
    page.get_by_role("link", name="Play the game").click()
    assert_whole_after_a_stall(page)


def test_a_slow_tablet_gets_the_whole_screen_in_the_classroom(classroom):
    page = classroom.open("puzzles.ipynb")
    held = []
    page.route("**/*.js", lambda route: held.append(route))
    page.goto(classroom.origin + "/play.ipynb", wait_until="commit")
    for _ in range(30):
        if page.locator(".cluedose[lang] .cd-lobby-title h1").count():
            break
        page.wait_for_timeout(2500)
        while held:
            held.pop().continue_()
    expect(page.locator(".cd-play")).to_have_css("border-radius", "14px")
    assert not page.page_errors()
