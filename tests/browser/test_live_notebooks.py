"""Our JupyterLab extension runs what was shipped and nothing else, and keeps notebooks whole."""

import json
import re
import string

import nbformat
import pytest
from playwright.sync_api import expect

from cluedose import notebook_files
from cluedose.words import say
from tests.browser.harness import Lab, wait_until

PLAY = notebook_files.cells_of("play.ipynb")[0]["source"]
_CELLS = """jupyterapp.shell.currentWidget.model.toJSON().cells
    .map(cell => [cell.cell_type, cell.source])"""
_IS_DIRTY = "jupyterapp.shell.currentWidget.context.model.dirty"


def button(page, key, lang="en"):
    return page.get_by_role("button", name=say(lang, key), exact=True)


def outline(cells):
    return [[cell["cell_type"], cell["source"]] for cell in cells]


def change(file, edit):
    notebook = nbformat.read(file, as_version=4)
    edit(notebook.cells)
    nbformat.write(notebook, file)


@pytest.mark.slow
def test_code_that_was_not_shipped_is_not_run_and_damage_is_mended(lab):
    def as_emma_left_it(cells):
        cells[:] = [nbformat.v4.new_code_cell(), nbformat.v4.new_markdown_cell(cells[0].source)]

    lab.write("play.ipynb", "added = True", PLAY + "\nchanged = True", PLAY)
    lab.write("mine.ipynb", PLAY, "mine = True")
    change(lab.folder / "sv/puzzles.ipynb", as_emma_left_it)
    notebook = lab.open("play.ipynb")
    page = notebook.page
    expect(notebook.screen).to_have_count(1)
    assert notebook.python("print('added' in dir(), 'changed' in dir())") == "False False\n"

    button(page, "screen.notebook.changed_button").click()
    expect(page.locator(".cluedose-no-code .cd-lobby")).to_be_visible()
    expect(page.locator(".cluedose-notices p")).to_have_count(0)
    assert outline(notebook_files.cells_in(lab.folder / "play.ipynb")) == [["code", PLAY]]
    assert "added = True" in (lab.folder / "play-Copy1.ipynb").read_text(encoding="utf-8")

    notebook.switch_to("sv/puzzles.ipynb")
    expect(notebook.screen).to_have_attribute("lang", "sv")
    assert page.evaluate(_CELLS) == outline(notebook_files.cells_of("sv/puzzles.ipynb"))

    notebook.switch_to("mine.ipynb")
    assert notebook.python("print('play' in dir(), 'mine' in dir())") == "False False\n"
    expect(page.locator("[data-cluedose] .jp-Notebook:visible")).to_have_count(0)
    expect(page.get_by_role("menuitem", name="File")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_no_key_and_no_command_damages_a_notebook_without_code(lab):
    def unlock(cells):  # as in an older copy, so that only our guard stands in the way
        for cell in cells:
            del cell.metadata["editable"]

    path = "02-crossing-out.ipynb"
    change(lab.folder / path, unlock)
    notebook = lab.open(path)
    page, whole = notebook.page, outline(notebook_files.cells_of(path))
    screens = page.locator(".cluedose[lang]:visible")
    notebook.screen.wait_for()
    expect(page.get_by_role("menuitem", name="File")).to_be_hidden()
    expect(page.locator(".jp-NotebookPanel-toolbar")).to_be_hidden()
    page.evaluate("document.querySelector('.cluedose').id = 'first'")
    page.keyboard.type("Emma\ndd00ii")
    page.locator(".jp-MarkdownOutput p").first.dblclick()
    page.keyboard.type(string.ascii_lowercase + "M123\n")
    assert page.evaluate(_CELLS) == whole
    expect(page.locator("#first")).to_be_visible()  # so the keys did nothing that had to be undone
    count = screens.count()

    for commands in (
        ["select-all", "change-cell-to-raw", "insert-cell-above"],
        ["clear-all-cell-outputs"],
        ["show-all-cell-code", "hide-all-cell-outputs", "collapse-all-headings"],
    ):
        for command in commands:
            notebook.command(f"notebook:{command}")
        page.wait_for_function(
            f"whole => JSON.stringify({_CELLS}) === JSON.stringify(whole)", arg=whole
        )
        expect(screens).to_have_count(count)
        notebook.wait()
    assert outline(nbformat.reads(notebook.save(), as_version=4).cells) == whole

    (lab.folder / "my lesson.ipynb").write_bytes(notebook_files.original(path))
    notebook.switch_to("my lesson.ipynb")
    notebook.command("notebook:enter-edit-mode")
    page.keyboard.type("For class 4B")
    assert "For class 4B" in page.evaluate(_CELLS)[0][1]


@pytest.mark.slow
def test_a_changed_lesson_is_saved_when_run_and_comes_back_with_one_button(lab):
    notebook = lab.open("05-possible-worlds.ipynb")
    page, file = notebook.page, lab.folder / notebook.path
    screens = page.locator(".cluedose[lang]")
    expect(button(page, "screen.notebook.waiting_button")).to_have_count(0)

    notebook.screen.locator("button:visible").first.click()
    before = file.stat().st_mtime_ns
    page.keyboard.press("ControlOrMeta+s")
    wait_until(lambda: file.stat().st_mtime_ns != before)
    count = screens.count()

    editor = page.locator(".jp-CodeCell .cm-content", has_text="worlds[0]")
    editor.fill(editor.evaluate("e => e.innerText").replace("worlds[0]", "worlds[1]"))
    page.keyboard.press("Control+Enter")
    wait_until(lambda: "worlds[1]" in file.read_text(encoding="utf-8"))
    page.wait_for_function(f"!{_IS_DIRTY}")

    for session in lab.api("sessions"):
        lab.api(f"sessions/{session['id']}", "DELETE")
    notebook.reload()
    broken = page.get_by_text(re.compile("NameError|model not found|Loading widget"))
    expect(broken).to_have_count(0)
    assert notebook.python("print('worlds' in dir())") == "False\n"
    go_on = button(page, "screen.notebook.waiting_button")
    expect(go_on).to_be_in_viewport(ratio=1)
    go_on.click()
    expect(screens).to_have_count(count)
    notebook.wait()
    expect(broken.or_(go_on)).to_have_count(0)
    assert json.loads(notebook.python("print(len(worlds))")) == 103488


@pytest.mark.slow
def test_the_game_comes_back_after_a_lost_kernel_and_from_a_second_tab(lab):
    notebook = lab.open("play.ipynb")
    page = notebook.page
    page.locator(".cd-seat-row input").first.fill("Emma")
    button(page, "lobby.start").click()
    going_on = page.locator(".cluedose:not(#old) .cd-own-seat")
    expect(going_on).to_contain_text("Emma")

    def shut_down_and_resume():
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.locator(".cluedose").click(position={"x": 5, "y": 5}, force=True)
        button(page, "screen.resume").click()

    def open_elsewhere_and_go_on_here():
        second = lab.open("play.ipynb").page
        expect(second.locator(".cd-own-seat")).to_contain_text("Emma")
        expect(page.get_by_text(say("en", "screen.elsewhere"))).to_be_in_viewport()
        button(page, "screen.go_on_here").click()
        expect(second.get_by_text(say("en", "screen.elsewhere"))).to_be_in_viewport()

    for mishap in (notebook.kill_kernel, shut_down_and_resume, open_elsewhere_and_go_on_here):
        page.evaluate("document.querySelector('.cluedose').id = 'old'")
        mishap()
        expect(going_on).to_contain_text("Emma")
        expect(page.locator(".cluedose")).to_have_count(1)
        notebook.wait()
    assert not page.evaluate(_IS_DIRTY)


@pytest.mark.slow
def test_resume_works_at_once_after_a_restart_of_the_server(browser):
    with Lab(browser) as lab:
        page = lab.open("play.ipynb").page
        page.locator(".cd-seat-row input").first.fill("Emma")
        button(page, "lobby.start").click()
        going_on = page.locator(".cluedose:not(#old) .cd-own-seat")
        expect(going_on).to_contain_text("Emma")
        page.evaluate("document.querySelector('.cluedose').id = 'old'")
        lab.restart()
        page.locator(".cluedose").dispatch_event("click")  # Jupyter's own dialog may lie over it
        page.locator(".cd-asleep button").dispatch_event("click")
        expect(going_on).to_contain_text("Emma")
        page.context.close()


@pytest.mark.slow
def test_a_story_chosen_on_the_start_page_reaches_the_open_game(lab):
    notebook = lab.open("play.ipynb")
    page = notebook.page
    button(page, "lobby.start").click()
    notebook.switch_to("start.ipynb")
    page.locator(".cd-story").get_by_role("button", name="The vanished cake").click()
    expect(page.locator(".cd-story .cd-on")).to_contain_text("cake")
    page.get_by_role("link", name="Play the game").click()
    expect(page.locator(".cd-lobby .cd-on:visible", has_text="The vanished cake")).to_be_visible()
