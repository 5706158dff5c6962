"""The notepad for the cardboard game, in real JupyterLab."""

from dataclasses import replace

from playwright.sync_api import expect

from cluedose import deduce
from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Line, written
from cluedose.engine.rules.cards import STANDARD
from tests.browser.harness import TABLET
from tests.browser.note_taker import NoteTaker
from tests.browser.troubles import cannot_save
from tests.engine.deduction.positions import random_game, random_notes

GAME = random_notes(0, 4, 6)


def autosaves(lab):
    return sorted(file.read_text("utf-8") for file in (lab.home / "notepads").glob("*.txt"))


def in_mid_game(notebook, notes=GAME, **options):
    taker = NoteTaker(notebook.page, notes, **options)
    taker.upload(notes.text())
    expect(taker.find(".cd-history button")).to_have_count(len(notes.lines))
    return taker


def test_a_whole_game_with_a_slip_that_is_found_and_mended(lab):
    game, dealt = random_game(1389, 3, 23)  # nothing gives the slip away for twenty turns
    true = game.lines[1]
    slip = Line(true.number, replace(true.entry, shower=None))
    slipped = replace(game, lines=tuple(slip if line is true else line for line in game.lines))
    notebook = lab.open("notepad.ipynb")
    taker = NoteTaker(notebook.page, game)
    assert notebook.axe() == []
    taker.set_up()
    for line in slipped.lines[1:]:
        if line.number % 3:
            assert taker.enter(line.entry) <= 5
        else:
            taker.type(written(line.entry))
            expect(taker.find(".cd-history button")).to_have_count(line.number - 2)
        clashes = not fits(slipped.only(range(line.number + 1)))
        expect(taker.find(".cd-clash-why")).to_have_count(int(clashes))
    assert autosaves(lab) == [slipped.text()]

    expect(taker.find(".cd-clashes").filter(has_text=f" {true.number} ")).to_have_count(1)
    assert notebook.axe() == []
    taker.press(taker.find(".cd-repair").filter(has_text=f"{true.entry.shower} did show a card"))
    expect(taker.find(".cd-solved h2")).to_have_text("Accuse now!")
    expect(taker.find(".cd-found")).to_have_text(list(map(STANDARD.label, dealt["envelope"])))
    taker.press(".cd-found")
    expect(taker.find(".cd-proof-claim")).to_contain_text("is in the envelope")
    assert notebook.axe() == []

    taker.press(taker.button(".cd-pages", "Text and file"))
    with notebook.page.expect_download() as download:
        taker.press(".cd-do-download")
    assert download.value.path().read_text("utf-8") == game.text()
    assert "rope" not in notebook.save().lower()


def test_six_players_in_swedish_fit_a_laptop_and_no_card_moves(lab):
    notebook = lab.open("sv/notepad.ipynb", dark=True)
    notes = random_notes(3, 6, 14)
    taker = in_mid_game(notebook, notes, lang="sv")
    taker.press(taker.button(".cd-who", notes.me))
    place = taker.card("study").bounding_box()
    for target in (*map(taker.card, ("red", "rope", "hall")), ".cd-answer button"):
        taker.press(target)
    expect(taker.find(".cd-which button").last).to_be_in_viewport(ratio=1)
    assert taker.card("study").bounding_box() == place
    for part in (".cd-prompt", ".cd-box", ".cd-likeliest"):
        expect(taker.find(part).last).to_be_in_viewport(ratio=1)
    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert taker.find(".cluedose :is(.jupyter-button, th)").evaluate_all(clipped) == []
    taker.press(taker.button(".cd-pages", "Råd"))
    expect(taker.find(".cd-advised")).to_contain_text("I hallen")
    assert notebook.axe() == []


def test_by_touch_on_a_tablet(lab):
    notebook = lab.open("sv/notepad.ipynb", size=TABLET, has_touch=True)
    game = random_notes(0, 6, 2)
    taker = NoteTaker(notebook.page, game, "touch", "sv")

    def small_targets():
        sizes = taker.find(".cluedose :is(button, select, input)").evaluate_all(
            "all => all.map(e => [e.offsetWidth, e.offsetHeight, e.outerHTML])"
        )
        return [size for size in sizes if min(size[:2]) < 44]

    taker.find(".cd-do-start").wait_for()
    assert small_targets() == []
    taker.set_up()
    for line in game.lines[1:]:
        taker.enter(line.entry)
    assert (autosaves(lab), small_targets(), notebook.axe()) == ([game.text()], [], [])
    taker.press(taker.find(".cd-box").last)
    expect(taker.find(".cd-proof-claim")).to_be_in_viewport()
    expect(taker.find(".cd-do-hide")).to_be_in_viewport()
    taker.press(".cd-do-hide")
    expect(taker.find(".cluedose button")).to_have_text(["Visa blocket"])
    expect(taker.find(".cd-do-uncover")).to_be_in_viewport()


def test_by_keyboard_alone_with_a_box_of_ones_own(lab):
    notebook = lab.open("notepad.ipynb")
    taker, keys = NoteTaker(notebook.page, GAME, "keyboard"), notebook.page.keyboard
    taker.find(".cd-chairs input").first.focus()
    keys.type("Ada<b>dd")
    keys.press("Tab")
    keys.type("Bo")
    for part in (".cd-do-watch", ".cd-do-box"):
        taker.press(part)
    taker.find(".cd-names textarea").nth(1).wait_for()
    for key in ("Shift+Tab", "Shift+Tab", "Control+End"):
        keys.press(key)
    keys.type("\nAxe\nPoison")
    expect(taker.find(".cd-box-words")).to_contain_text("23 cards")
    taker.press(".cd-do-start")
    for label in ("Mrs Blue", "Axe", "Hall"):
        taker.press(taker.button(".cd-deck", label))
    taker.press(taker.button(".cd-answer", "Bo"))
    expect(taker.find(".cd-prompt[role=status]")).to_have_text("Bo asks. Tap the three cards.")

    taker.type("Bo has posion")
    expect(taker.find(".cd-notice")).to_contain_text("nearest is “Poison”")
    expect(taker.find(".cd-notice")).to_be_in_viewport(ratio=1)
    expect(taker.find(".cd-typed input")).to_have_value("Bo has posion")
    taker.type("Bo has poison")
    keys.press("Enter")
    expect(taker.find(".cd-history button")).to_have_count(2)
    expect(taker.find(".cd-history")).to_contain_text("Ada<b>dd suggests Mrs Blue with Axe")
    (save,) = autosaves(lab)
    assert deduce(save).probability("poison", "Bo") == 1


def test_pasting_and_a_bad_text_or_upload_that_loses_nothing(lab):
    taker = NoteTaker(lab.open("notepad.ipynb").page, GAME)
    taker.press(".cd-do-paste")
    taker.find(".cd-pasted textarea").fill(GAME.text().upper())
    taker.press(".cd-pasted button")
    taker.press(taker.button(".cd-pages", "Text and file"))
    field = taker.find(".cd-all-text textarea")
    field.fill(GAME.text() + "Bo has rpoe\n")
    taker.press(".cd-all-text button")
    expect(taker.find(".cd-notice")).to_contain_text("Line 10")
    assert field.evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)") == "Bo has rpoe"
    taker.upload(b"x" * 20_000_000)
    expect(taker.find(".cd-notice")).to_contain_text("too long")
    assert autosaves(lab) == [GAME.text().upper()]


def test_a_reload_a_restart_and_a_killed_kernel_resume_at_the_last_entry(lab):
    notebook = lab.open("notepad.ipynb")
    taker = in_mid_game(notebook, GAME.only(range(7)))
    for line, mishap in zip(
        GAME.lines[4:], ("reload", "restart_kernel", "kill_kernel"), strict=True
    ):
        taker.enter(line.entry)
        getattr(notebook, mishap)()
        envelopes = len(Knowledge(GAME.only(range(line.number + 1))).envelopes())
        expect(taker.find(".cd-findings")).to_contain_text(f"{envelopes} envelopes")
        expect(taker.find(".cd-history button")).to_have_count(line.number - 2)
    assert autosaves(lab) == [GAME.text()]


def test_two_notebooks_on_one_save_lose_nothing(lab):
    first = in_mid_game(lab.open("notepad.ipynb"))
    second = NoteTaker(lab.open("sv/notepad.ipynb").page, GAME)
    first.type("Cy lacks rope")
    expect(first.find(".cd-history")).to_contain_text("Cy does not have the rope")
    second.type("Cy saknar dolken")
    expect(second.find(".cd-notice")).to_contain_text("ett annat fönster")
    assert autosaves(lab) == [GAME.text() + "Cy lacks rope\n", GAME.text() + "Cy saknar dolken\n"]


@cannot_save
def test_notes_that_cannot_be_saved_go_on_and_can_be_downloaded(lab, trouble):
    notebook = lab.open("notepad.ipynb")
    taker = in_mid_game(notebook, GAME.only(range(9)))
    before = autosaves(lab)
    notebook.python(trouble)
    taker.enter(GAME.lines[-1].entry)
    expect(taker.find(".cd-notice")).to_contain_text("could not be saved")
    taker.press(taker.button(".cd-pages", "Text and file"))
    with notebook.page.expect_download() as download:
        taker.press(".cd-do-download")
    (lab.home / "notepads").chmod(0o755)
    assert (download.value.path().read_text("utf-8"), autosaves(lab)) == (GAME.text(), before)
