"""The notepad for the cardboard game, in Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from cluedose import deduce
from cluedose.engine.deduction.counting import fits
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.notes.entries import Line, Suggestion, written
from tests.browser.fit import SIZES, assert_fits
from tests.browser.harness import axe, wait_until
from tests.browser.note_taker import NoteTaker
from tests.browser.troubles import READ_ONLY, posix_only
from tests.engine.deduction.positions import random_game, random_notes

pytestmark = pytest.mark.slow

GAME = random_notes(0, 4, 6)
NAMES = ["Charlotte", "Annabella", "Christoffer", "Bo", "Anna-Lena", "Ebba"]
# What says what to do, the buttons that do it, the answer, and the whole table.
ESSENTIAL = (
    ".cd-prompt > *, .cd-notice, .cd-entry :is(button, input), .cd-tools button, .cd-tabs button",
    ".cd-edits button, .cd-box, .cd-slots, .cd-clash-why, .cd-findings > .cd-repair:first-of-type",
    ".cd-proof-claim, .cd-proof-deal, .cd-advised h3, .cd-field button, .cd-cover button",
    ".cd-chairs :is(input, button), .cd-seating :is(.cd-deck, .cd-page-end, .cd-seating-end)",
)


def autosaves(lab):
    return sorted(file.read_text("utf-8") for file in (lab.home / "notepads").glob("*.txt"))


def in_mid_game(page, notes=GAME, **options):
    taker = NoteTaker(page, notes, **options)
    taker.upload(notes.text())
    expect(taker.find(".cd-history button")).to_have_count(len(notes.lines))
    return taker


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))


class Evening(NoteTaker):
    """Checks the fit at every size. The page is left at the phone's, where least is in view."""

    def fits(self, *on_the_phone):
        for selector in on_the_phone:
            self.find(selector).first.wait_for()
        for size in SIZES:
            resize(self.page, size)
            assert_fits(self.page, *ESSENTIAL)

    def step(self, target, *on_the_phone):
        self.press(target)
        self.fits(*on_the_phone)

    def part(self, name):
        return self.button(".cd-parts", self.said(f"part.{name}"))

    def wait_for_lines(self, count):
        expect(self.page.locator(".cd-history button")).to_have_count(count)


def with_a_slip(players):
    """A game until it is solved, and the same with a slip that is not noticed at once."""
    for seed in range(100):
        game, dealt = random_game(seed, players, 7)
        text = game.plus(Suggestion(game.me, dealt["envelope"], None)).text()
        for old, new in zip(game.players, NAMES, strict=False):
            text = text.replace(old, f'"{new}"') if old != new else text
        game = deduce(text).notes
        true = game.lines[1]
        slip = Line(true.number, replace(true.entry, shower=None, shown=None))
        slipped = replace(game, lines=tuple(slip if x is true else x for x in game.lines))
        late = fits(slipped.only(range(8))) and not fits(slipped) and not true.entry.shown
        if late and len(Knowledge(game).envelopes()) == 1:
            return game, slipped, dealt["envelope"]
    raise AssertionError("no such game")


@pytest.mark.parametrize(("players", "lang"), [(3, "en"), (6, "sv")])
def test_every_step_of_an_evening_fits_at_every_size(classroom, players, lang):
    game, slipped, envelope = with_a_slip(players)
    path = "sv/notepad.ipynb" if lang == "sv" else "notepad.ipynb"
    page = classroom.open(path, size=SIZES["phone"], has_touch=True, accept_downloads=True)
    taker = Evening(page, game, "touch", lang)
    for seat, name in enumerate(game.players):
        taker.find(".cd-chairs input").nth(seat).fill(name)
    taker.step(taker.find(".cd-do-me").nth(game.players.index(game.me)))
    taker.step(".cd-do-to_deal", ".cd-deck")
    taker.step(".cd-do-start", ".cd-notice:not(:empty)")
    for card in taker.hand:
        taker.press(taker.card(card))
    taker.step(".cd-do-start", ".cd-entry")

    clashed = False
    for count, line in enumerate(slipped.lines[1:], 2):
        *first, last = taker.taps(line.entry)
        for target in first:
            target.dispatch_event("click")  # quicker than a tap, and their fit is checked
        taker.wait_until_ready_for(line.entry)
        if count == 2 or taker.find(".cd-which").count():  # the other turns look the same
            taker.fits()
        taker.press(last)
        taker.wait_for_lines(count)
        taker.fits()
        if not (clashed or fits(slipped.only(range(line.number + 1)))):
            clashed = True
            taker.fits(".cd-clash-why", ".cd-repair")
        if not taker.find(".cd-entry").count():
            taker.step(taker.part("entry"), ".cd-entry")
        if count == 4:
            taker.step(taker.part("sheet"), ".cd-box")
            taker.step(".cd-box.cd-share", ".cd-proof-deal")
            taker.step(".cd-do-close", ".cd-box")
            taker.step(taker.part("advice"), ".cd-advised")
            taker.step(taker.part("clues"), ".cd-slots")
            taker.step(".cd-history button", ".cd-do-save")
            taker.step(".cd-do-cancel", ".cd-who")
            expect(taker.find(".cd-do-save")).to_have_count(0)

    taker.step(taker.part("clues"), ".cd-clash-why")
    assert axe(page) == []
    true = game.lines[1]
    repair = page.locator(".cd-repair").filter(has_text=f" {true.number} {true.entry.shower} ")
    if not repair.is_visible():
        taker.press(".cd-findings summary")
    taker.step(repair, ".cd-solved")
    expect(taker.find(".cd-found")).to_have_text([game.deck.label(c, lang) for c in envelope])
    taker.step(".cd-found", ".cd-proof-claim")
    taker.step(taker.part("entry"), ".cd-entry")
    for mode in ("fact", "accusation"):
        chosen = f".cd-modes .cd-on:text-is('{taker.said(mode + '.name')}')"
        taker.step(taker.button(".cd-modes", taker.said(f"{mode}.name")), chosen)
    taker.step(taker.part("text"), ".cd-all-text")
    with page.expect_download() as download:
        taker.press(".cd-do-download")
    assert download.value.path().read_text("utf-8") == game.text()
    taker.step(".cd-do-understood", ".cd-understood")
    taker.step(".cd-do-hide", ".cd-do-uncover")
    page.reload()
    expect(taker.find(".cluedose button")).to_have_text([taker.said("do.uncover")])
    taker.step(".cd-do-uncover", ".cd-solved")
    taker.step(".cd-do-undo", ".cd-clash-why")
    taker.step(taker.part("text"), ".cd-all-text")
    taker.step(".cd-do-setup", ".cd-chairs")
    taker.find(".cd-chairs input").first.fill("Eve")
    taker.step(".cd-do-apply", ".cd-change")
    assert axe(page) == []
    taker.step(".cd-do-rename", ".cd-prompt")
    taker.step(taker.part("text"), ".cd-all-text")
    taker.step(".cd-do-new", ".cd-chairs")
    taker.step(".cd-do-earlier", ".cd-do-resume")


def test_six_players_fit_a_laptop_in_jupyterlab_and_no_card_moves(lab):
    notebook, notes = lab.open("sv/notepad.ipynb", dark=True), random_notes(3, 6, 14)
    page = notebook.page
    page.wait_for_selector(".cd-do-start")
    assert_fits(page, *ESSENTIAL)
    assert notebook.axe() == []
    taker = in_mid_game(page, notes, lang="sv")
    taker.press(taker.button(".cd-who", notes.me))
    place = taker.card("study").bounding_box()
    for target in (*map(taker.card, ("red", "rope", "hall")), ".cd-answer button"):
        taker.press(target)
    taker.find(".cd-which").wait_for()
    assert_fits(page, *ESSENTIAL, ".cd-likeliest")
    assert taker.card("study").bounding_box() == place
    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert taker.find(".cluedose :is(.jupyter-button, th)").evaluate_all(clipped) == []
    taker.press(taker.button(".cd-pages", "Råd"))
    expect(taker.find(".cd-advised")).to_contain_text("I hallen")
    assert notebook.axe() == []
    taker.press(taker.button(".cd-pages", "Ledtrådar"))
    for target, sign in [(".cd-history button", ".cd-do-save"), (".cd-share", ".cd-proof-deal")]:
        taker.press(target)
        taker.find(sign).first.wait_for()
        assert_fits(page, *ESSENTIAL)
    assert "repet" not in notebook.save().lower()


def test_what_is_tapped_on_a_tablet_is_large_enough(classroom):
    page = classroom.open("sv/notepad.ipynb", size=SIZES["standing"], has_touch=True)
    taker = NoteTaker(page, random_notes(0, 6, 2), "touch", "sv")

    def smaller(than, targets):
        sizes = taker.find(f".cluedose {targets}").evaluate_all(
            "all => all.map(e => [e.offsetWidth, e.offsetHeight, e.outerHTML])"
        )
        return [size for size in sizes if min(size[:2]) < than]

    controls = ":is(button:not(.cd-box), select, input)"
    assert smaller(44, controls) == []
    taker.set_up()
    for line in taker.notes.lines[1:]:
        assert taker.enter(line.entry) <= 6
    assert smaller(44, controls) + smaller(30, ".cd-box") + axe(page) == []
    resize(page, "lying")
    assert smaller(23, ".cd-box") == []  # with its border, 24


def test_by_keyboard_alone_with_a_box_of_ones_own(lab):
    notebook = lab.open("notepad.ipynb")
    taker, keys = NoteTaker(notebook.page, GAME, "keyboard"), notebook.page.keyboard
    taker.find(".cd-chairs input").first.focus()
    keys.type("Ada<b>dd")
    keys.press("Tab")
    keys.type("Bo")
    for part in (".cd-do-watch", ".cd-do-box"):
        taker.press(part)
    taker.find(".cd-names textarea").first.focus()
    for key in ("Tab", "Control+End"):
        keys.press(key)
    keys.type("\nAxe\nPoison")
    expect(taker.find(".cd-box-words")).to_contain_text("23 cards")
    taker.press(".cd-do-start")
    for label in ("Mrs Blue", "Axe", "Hall"):
        taker.press(taker.button(".cd-deck", label))
    taker.press(taker.button(".cd-answer", "Bo"))
    expect(taker.find("[role=status].cd-prompt > span")).to_contain_text("Bo asks. Tap the three")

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


def test_pasted_text_and_unsent_edits_are_never_lost(classroom):
    page = classroom.open("notepad.ipynb", has_touch=True)
    taker, text = NoteTaker(page, GAME, "touch"), GAME.only(range(9)).text().upper()
    taker.press(".cd-do-paste")
    taker.find(".cd-pasted textarea").fill(text)
    taker.press(".cd-do-start")
    taker.press(taker.button(".cd-pages", "Text and file"))
    field = taker.find(".cd-all-text textarea")
    expect(field).to_have_value(text)
    field.fill(text + "Bo has rpoe\n")
    taker.press(".cd-all-text button")
    expect(taker.find(".cd-notice")).to_contain_text("Line 9")
    assert field.evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)") == "Bo has rpoe"
    taker.press(".cd-do-discard")
    expect(field).to_have_value(text)
    taker.upload(b"x" * 20_000_000)
    expect(taker.find(".cd-notice")).to_contain_text("too long")
    field.fill(text := text + "# Friday\n")
    with page.expect_download() as download:
        taker.press(".cd-do-download")
    assert download.value.path().read_text("utf-8") == text
    field.fill(text := text + "# evening\n")
    last = written(GAME.lines[-1].entry)
    taker.type(last)
    expect(taker.find(".cd-history button")).to_have_count(len(GAME.lines))
    page.reload()
    taker.press(taker.button(".cd-pages", "Text and file"))
    expect(field).to_have_value(f"{text}{last}\n")


def test_saved_notes_in_doubt_are_asked_about_and_typing_survives_a_reload(lab):
    text = "players: Ada, Bo, Cy\n#1 Ada suggests red, rope, hall; Cy shows\n"
    (lab.home / "notepads").mkdir(parents=True, exist_ok=True)
    (lab.home / "notepads" / "old.txt").write_text(text, "utf-8")
    notebook = lab.open("sv/notepad.ipynb")
    taker = NoteTaker(notebook.page, GAME, lang="sv")
    expect(taker.find(".cd-doubt")).to_contain_text("Rad 2")
    taker.press(".cd-do-as_clue")
    expect(taker.find(".cd-history button")).to_have_count(1)
    taker.press(taker.button(".cd-pages", taker.said("page.text")))
    taker.find(".cd-all-text textarea").fill(edited := text.replace("#", "") + "Cy har r")
    wait_until(lambda: list(lab.home.glob("notepad-unfinished/*.json")))
    notebook.restart_kernel()
    expect(taker.find(".cd-all-text textarea")).to_have_value(edited)


def test_a_reload_a_restart_and_a_killed_kernel_resume_at_the_last_entry(lab):
    notebook = lab.open("notepad.ipynb")
    taker = in_mid_game(notebook.page, GAME.only(range(7)))
    for line, mishap in zip(
        GAME.lines[4:], ("reload", "restart_kernel", "kill_kernel"), strict=True
    ):
        taker.enter(line.entry)
        getattr(notebook, mishap)()
        envelopes = len(Knowledge(GAME.only(range(line.number + 1))).envelopes())
        expect(taker.find(".cd-findings")).to_contain_text(f"{envelopes} envelopes")
        expect(taker.find(".cd-history button")).to_have_count(line.number - 2)
    assert autosaves(lab) == [GAME.text()]


@posix_only
def test_notes_that_cannot_be_saved_go_on_and_can_be_downloaded(lab):
    notebook = lab.open("notepad.ipynb")
    taker = in_mid_game(notebook.page, GAME.only(range(9)))
    before = autosaves(lab)
    notebook.python(READ_ONLY)
    taker.enter(GAME.lines[-1].entry)
    expect(taker.find(".cd-notice")).to_contain_text("could not be saved")
    taker.press(taker.button(".cd-pages", "Text and file"))
    with notebook.page.expect_download() as download:
        taker.press(".cd-do-download")
    (lab.home / "notepads").chmod(0o755)
    assert (download.value.path().read_text("utf-8"), autosaves(lab)) == (GAME.text(), before)


def test_ten_play_with_the_classic_box_and_everybody_answers(classroom):
    page = classroom.open("notepad.ipynb")
    taker = NoteTaker(page, GAME)
    page.get_by_role("button", name=taker.said("setup.more_chairs")).click()
    for seat, name in enumerate([*NAMES, "Gus", "Hanna", "Ivo", "Jo"]):
        page.locator(".cd-chairs input").nth(seat).fill(name)
    for control in (".cd-do-watch", ".cd-do-box", ".cd-do-classic_orchid"):
        page.locator(control).click()
    page.get_by_role("button", name=taker.said("setup.all_answer")).click()
    page.locator(".cd-do-start").click()
    page.locator(".cd-answer").wait_for()
    for name in ("Dr Orchid", "Rope", "Hall"):
        taker.button(".cd-deck", name).click()
    for name in ("Bo", "Jo"):
        taker.button(".cd-answer", name).click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".cd-history button")).to_have_count(1)
    page.reload()
    taker.type("Annabella no suggestion")
    expect(page.locator(".cd-history button")).to_have_count(2)
    expect(page.locator(".cd-who .cd-on")).to_have_text("Christoffer")
    (saved,) = (classroom.saves / "notepads").glob("*.txt")
    known = deduce(saved.read_text("utf-8"))
    assert known.probability("rope", "Ivo") == 0 < known.probability("rope", "Jo")
