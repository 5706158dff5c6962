"""Our JupyterLab extension runs our notebooks unasked, and nothing else."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cluedose import notebook_files
from cluedose.cli import notebooks
from cluedose.words import say
from tests.browser.harness import Server, new_page, wait_until
from tests.browser.player import Player

PLAY = notebook_files.cells_of("play.ipynb")[0]["source"]


def test_a_cell_that_is_not_ours_is_never_run(lab):
    lab.write("play.ipynb", "added = True", PLAY + "\nchanged = True", PLAY)
    notebook = lab.open("play.ipynb")
    expect(notebook.screen).to_have_count(1)
    assert notebook.python("print('added' in dir(), 'changed' in dir())") == "False False\n"


def test_a_notebook_that_is_not_ours_is_never_run(lab):
    lab.write("mine.ipynb", PLAY, "mine = True")
    notebook = lab.open("mine.ipynb", run=False)
    assert notebook.python("print('play' in dir(), 'mine' in dir())") == "False False\n"
    assert notebook.page.locator("[data-cluedose]").count() == 0


def test_the_game_comes_back_by_itself(lab):
    notebook = lab.open("play.ipynb")
    page = notebook.page
    Player(page).start_with_friends()
    log = page.locator(".cd-log:has(p)").inner_text()

    def shut_down_and_resume():
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.locator(".cluedose").click(position={"x": 5, "y": 5}, force=True)
        page.get_by_role("button", name=say("en", "screen.resume")).click()

    for mishap in (notebook.restart_kernel, notebook.kill_kernel, shut_down_and_resume):
        page.evaluate("document.querySelector('.cluedose').id = 'old'")
        mishap()
        expect(page.locator(".cluedose:not(#old) .cd-log")).to_have_text(log, use_inner_text=True)
    notebook.reload()
    expect(page.locator(".cd-log")).to_have_text(log, use_inner_text=True)
    assert not page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty")


@pytest.mark.skipif(not shutil.which("bash"), reason="Binder's start script needs bash")
def test_binders_start_script_opens_the_start_notebook_and_makes_it_live(browser, tmp_path):
    """Plain `jupyter lab` behind binder/start, as in Binder's image."""
    notebooks.copy_to(tmp_path / "notebooks")
    start = Path(__file__).parents[2] / "binder/start"
    env = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    env |= {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA")}
    plain = ["jupyter-lab", "--allow-root", "-y", "--ip=127.0.0.1", f"--notebook-dir={tmp_path}"]
    with Server(env=env, command=["bash", start, *plain]) as server:
        page = new_page(browser)
        page.goto(wait_until(lambda: re.search(r"http://127\S+token=\w+", server.log))[0])
        page.locator(".jp-MarkdownOutput a[href*='play.ipynb']").first.click()
        expect(page.get_by_role("button", name=say("en", "lobby.start"))).to_be_visible()
        page.context.close()
