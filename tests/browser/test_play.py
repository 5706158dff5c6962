"""The game, played in real JupyterLab and in the classroom."""

import json
import os

import pytest
from playwright.sync_api import expect

from cluedose import Game, deduce
from cluedose.engine.rules.cards import STANDARD
from tests.browser.harness import TABLET, axe
from tests.browser.player import CONTROLS, FAST, Player, quick_game
from tests.browser.troubles import FULL_DISK, posix_only


def autosaves(server):
    return sorted((server.saves / "games").glob("*.json"), key=os.path.getmtime)


def latest_game(server):
    return Game.load(autosaves(server)[-1].read_bytes())


def dealt(server):
    return latest_game(server)._setup.dealt


def envelopes_left(server, name):
    return deduce(latest_game(server).view(name).notes()).envelopes()


def alone_in_mid_turn(notebook):
    """With no bot to move in the background, and the die just rolled."""
    player = Player(notebook.page)
    player.start_with_friends()
    player.until("move")
    player.act(".cd-do-look")
    return player


def test_a_whole_game_from_the_deal_to_the_opened_envelope(classroom):
    player = Player(page := classroom.open_game())
    assert axe(page) == []
    player.start()
    player.until("suggest")
    assert axe(page) == []
    while player.step() != "over":
        pass
    assert set(player.visited) >= {"roll", "move", "suggest", "show", "end"}
    envelope = [STANDARD.label(card) for card in dealt(classroom)["envelope"]]
    expect(player.find(".cd-opened .cd-face")).to_have_text(envelope)
    assert axe(page) == []


@pytest.mark.parametrize(
    ("how", "options"),
    [("keyboard", {"dark": True}), ("touch", {"size": TABLET, "has_touch": True})],
)
@pytest.mark.slow
def test_a_whole_game_is_solved_by_keyboard_alone_and_by_touch(classroom, how, options):
    page = classroom.open_game("sv", seed=4, **options)
    player = Player(page, how)
    player.start()
    while player.next() != "end" or len(envelopes_left(classroom, "Räv")) > 1:
        assert player.step() != "over", "a bot was first"
        if how == "touch":
            player.act(".cd-do-pad")
            sizes = player.find(".cluedose :is(button, select)").evaluate_all(
                "all => all.map(e => [e.offsetWidth, e.offsetHeight, e.outerHTML])"
            )
            assert [size for size in sizes if min(size[:2]) < 40] == []
            player.act(".cd-do-pad")
    assert set(player.visited) >= {"roll", "move", "suggest", "show", "end"}
    assert axe(page) == []
    (solution,) = envelopes_left(classroom, "Räv")
    player.accuse(STANDARD.label(card, "sv") for card in solution)
    expect(player.find(".cd-prompt[role=status]")).to_have_text("Räv har löst fallet och vinner!")


@pytest.mark.slow
def test_friends_find_no_other_seats_cards_in_the_page_or_the_notebook(lab):
    notebook = lab.open("play.ipynb")
    player = Player(notebook.page)
    player.start_with_friends(auto_show=False)
    hands = dealt(lab)
    while player.visited.count("show") < 2 or player.next() != "curtain":
        stage = player.next()
        if not player.find(".cd-hand .cd-face").count():
            assert notebook.screen.locator(".cd-hand .cd-face, .cd-box, .cd-shown").count() == 0
            assert notebook.screen.locator(".cd-to-show, .cd-crossed").count() == 0
            assert " a card: " not in notebook.screen.text_content()
        else:
            assert stage in ("show", "end")
            labels = [STANDARD.label(card) for card in hands[latest_game(lab).to_act]]
            expect(notebook.screen.locator(".cd-hand .cd-face")).to_have_text(labels)
        player.step()
    player.step()
    saved = notebook.save()
    assert "widgets" not in json.loads(saved)["metadata"]
    assert not [card for card in STANDARD.weapons if card in saved.lower()]
    assert not list(lab.folder.rglob("*.json"))


@pytest.mark.slow
def test_the_game_resumes_at_the_last_action(lab):
    notebook = lab.open("play.ipynb")
    player = alone_in_mid_turn(notebook)
    before = [player.text(part) for part in (".cd-prompt", ".cd-hand", ".cd-strip")]
    for mishap in (notebook.reload, notebook.restart_kernel, notebook.kill_kernel):
        mishap()
        player.act(".cd-do-look")
        assert [player.text(part) for part in (".cd-prompt", ".cd-hand", ".cd-strip")] == before
    assert player.step() == "move"
    assert len(autosaves(lab)) == 1


@pytest.mark.slow
def test_a_dead_board_says_so_and_a_reopened_notebook_shows_none(lab):
    notebook = lab.open("play.ipynb", live=False)
    player = alone_in_mid_turn(notebook)
    notebook.save()
    notebook.restart_kernel()
    expect(player.find(".cd-asleep")).to_contain_text("lost touch")
    player.press(".cd-asleep button")
    expect(player.find(".cd-asleep")).to_contain_text("Run All Cells")
    reopened = lab.open("play.ipynb", live=False, run=False)
    expect(reopened.page.locator(".jp-OutputArea-output")).to_be_visible()
    assert reopened.page.locator(".cd-stage").count() == 0


@pytest.mark.slow
def test_two_notebooks_take_turns_on_one_save(lab):
    first = alone_in_mid_turn(lab.open("play.ipynb"))
    second = Player(lab.open("sv/play.ipynb").page)
    second.step()
    (file,) = autosaves(lab)
    saved = file.read_text()
    first.step()
    expect(first.find(".cd-notice")).to_contain_text("another window")
    assert first.next() == second.next()
    assert [path.read_text() for path in autosaves(lab)] == [saved]


@posix_only
@pytest.mark.slow
def test_a_game_that_cannot_be_saved_goes_on_and_can_be_downloaded(lab):
    notebook = lab.open("play.ipynb")
    player = alone_in_mid_turn(notebook)
    (file,) = autosaves(lab)
    before = file.read_text()
    notebook.python(FULL_DISK)
    player.step()
    expect(player.find(".cd-notice")).to_contain_text("could not be saved")
    assert file.read_text() == before
    player.act(".cd-do-menu")
    with notebook.page.expect_download() as download:
        player.press(".cd-do-download")
    later = Game.load(download.value.path().read_bytes())
    assert len(later.view(None).events) > len(Game.load(before).view(None).events)


def test_a_save_is_uploaded_and_a_bad_file_is_refused(classroom):
    player = Player(classroom.open("play.ipynb"))

    def upload(data):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": data}
        player.page.locator(".cd-lobby input[type=file]").set_input_files(file)

    upload(b"x" * 20_000_000)
    expect(player.find(".cd-notice")).to_contain_text("too large")
    upload(Game(["<b>", "$x$"], seed=1).save().encode())
    expect(player.find(".cd-seat b")).to_have_text(["<b>", "$x$"])


@pytest.mark.slow
def test_double_taps_and_stray_keys_do_no_harm(lab):
    notebook = lab.open_code(quick_game())
    player = Player(notebook.page)
    player.start_with_friends()
    player.until("end")
    player.find(".cd-do-end").dblclick(delay=120)
    expect(player.find(".cd-do-roll")).to_be_visible()
    for part in (".cd-prompt", ".cd-do-look"):
        player.press(part)
        notebook.page.keyboard.type("dd")
    expect(player.find(".cd-do-hide")).to_be_visible()


@pytest.mark.slow
def test_enter_pressed_again_or_held_lifts_no_curtain_and_ends_no_turn(classroom):
    player = Player(classroom.open_game(), "keyboard")
    keys = player.page.keyboard

    def hold_enter():
        for _ in range(8):
            keys.down("Enter")
            player.page.wait_for_timeout(80)
        keys.up("Enter")

    player.start_with_friends(auto_show=False)
    for stage in ("show", "end"):
        player.until("curtain")
        for _ in range(3):
            player.page.wait_for_timeout(100)
            keys.press("Enter")
        hold_enter()
        assert player.next() == "curtain" and not player.find(".cd-hand .cd-face").count()
        player.find(".cd-do-lift").focus()
        hold_enter()
        expect(player.find(CONTROLS[stage]).first).to_be_visible()


@pytest.mark.slow
def test_clicks_stay_live_while_bots_move_and_the_end_can_be_skipped_to(classroom):
    player = Player(classroom.open_game(pauses=1))
    player.start()
    player.choose_in_menu(FAST)
    player.until("roll")
    envelope = dealt(classroom)["envelope"]
    player.accuse(map(STANDARD.label, next(t for t in STANDARD.trios if t != envelope)))
    player.page.emulate_media(reduced_motion="reduce")  # or the tap might only skip a turn
    player.press(".cd-game:not(.cd-animating) .cd-do-rush")
    expect(player.find(".cd-ending")).to_be_visible()
