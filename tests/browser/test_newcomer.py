"""From the command to the first roll, wherever Jupyter runs.

With $CLUEDOSE_COMMAND these test an installed wheel, and the Jupyter that is installed beside it.
"""

import os
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError

import psutil
import pytest
from playwright.sync_api import expect

from cluedose import notebook_files
from cluedose.cli import notebooks
from cluedose.stories import story_of
from cluedose.words import say
from tests.browser.harness import COMMAND, Lab, Server, fetch, new_page, wait_until
from tests.browser.old_browsers import AS_SAFARI_16_2

PROGRAMS = Path(COMMAND[0] if COMMAND else sys.executable).parent
BINDER_START = Path(__file__).parents[2] / "binder/start"
PLAY_LINK = ".jp-MarkdownOutput a[href*='play.ipynb']"
needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="binder/start needs bash")


def button(page, key, lang="en"):
    return page.get_by_role("button", name=say(lang, key).partition("\n")[0])


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return [socket.laddr for socket in sockets if socket.status == "LISTEN"]


def press_in_view(page, *targets):
    for target in targets:
        expect(target).to_be_in_viewport(ratio=1, timeout=90_000)
        expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
        target.click()


def start_and_roll(page, lang="en"):
    press_in_view(page, button(page, "lobby.start", lang))
    # A bot may begin, and ask for a card before the first roll.
    roll = button(page, "play.do.roll.one", lang)
    while not roll.is_visible():
        roll.or_(page.locator(".cd-to-show:visible")).first.wait_for()
        if not roll.is_visible():
            page.locator(".cd-to-show:visible").first.click()
            expect(page.locator(".cd-to-show:visible")).to_have_count(0)
    press_in_view(page, roll)
    expect(page.locator(".cd-target").first).to_be_visible()


def test_an_old_ipad_gets_from_the_command_to_the_first_roll_in_the_cake_story(browser, tmp_path):
    (tmp_path / "jupyter_server_config.py").write_text("c.ServerApp.base_url = '/elsewhere/'")
    env = {"JUPYTER_CONFIG_DIR": str(tmp_path), "JUPYTER_DATA_DIR": str(tmp_path)}
    with Lab(browser, "--lang", "sv", env=env) as lab:
        page = new_page(browser)
        page.add_init_script(AS_SAFARI_16_2)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(lab.address)
        cake = page.get_by_role("button", name="Den försvunna tårtan")
        press_in_view(page, cake)
        expect(cake).to_have_attribute("aria-pressed", "true")
        press_in_view(page, page.locator(PLAY_LINK))
        chosen = page.locator(".cd-lobby .cd-on", has_text=story_of("cake").title.say("sv"))
        chosen.wait_for()
        start_and_roll(page, "sv")
        assert not re.search("mord|död|dolk", page.locator("body").inner_text(), re.IGNORECASE)
        expect(page.locator(".cd-target").last).to_be_in_viewport(ratio=1)
        expect(page.locator("#filebrowser")).to_be_hidden()
        assert [url for url in asked if url.startswith("http") and lab.origin not in url] == []
        assert [url for url in asked if "/lab/api/news" in url or "/lab/api/update" in url] == []

        assert {address.ip for address in listening(lab)} == {"127.0.0.1"}
        with pytest.raises(HTTPError, match="403"):
            fetch(f"{lab.origin}/api/contents")
        assert [path.name for path in tmp_path.iterdir()] == ["jupyter_server_config.py"]
        assert lab.stop() == []
        page.context.close()
        last_words = say("sv", "command.lab.running", address="", folder="").splitlines()[-1]
        assert lab.log.strip().endswith(last_words[-9:])


@contextmanager
def other_jupyter(browser, folder, *command, path=""):
    """A page of a Jupyter that `cluedose` did not start."""
    notebooks.copy_to(folder / "notebooks")
    env = {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}", "JUPYTERHUB_USER": ""}
    env |= {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA")}
    options = ["--allow-root", "-y", "--ip=127.0.0.1", f"--ServerApp.root_dir={folder}"]
    with Server(env=env, command=[*command, *options]) as server:
        found = wait_until(lambda: re.search(r"http://127[\d.:]+(\S+)(\?token=\w+)", server.log))
        port = wait_until(lambda: listening(server))[0].port  # older ones print it as 0
        page = new_page(browser)
        page.add_init_script(AS_SAFARI_16_2)
        page.goto(f"http://127.0.0.1:{port}{found[1]}{path}{found[2]}")
        yield page
        page.context.close()


@needs_bash
@pytest.mark.slow
def test_binder_opens_the_start_page_and_says_that_nothing_is_kept(browser, tmp_path):
    with other_jupyter(browser, tmp_path, "bash", BINDER_START, "jupyter-lab") as page:
        page.locator(PLAY_LINK).click()
        expect(button(page, "lobby.start")).to_be_in_viewport(timeout=90_000)
        warning = page.get_by_text(say("en", "screen.notebook.temporary")).locator("visible=true")
        expect(warning).to_be_in_viewport(ratio=1)


def test_a_jupyterlab_without_our_settings_draws_on_an_old_ipad(browser, tmp_path):
    quiet = "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"
    quiet += ("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",)
    command = PROGRAMS / "jupyter-lab", *quiet
    with other_jupyter(browser, tmp_path, *command, path="/tree/notebooks/play.ipynb") as page:
        page.get_by_text("(ipykernel) | Idle").wait_for()
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(button(page, "lobby.start")).to_be_visible(timeout=90_000)
        expect(page.locator("[data-cluedose]")).to_have_count(0)


@needs_bash
@pytest.mark.notebook7
def test_notebook_7_runs_and_guards_the_game(browser, tmp_path):
    command = "bash", BINDER_START, "jupyter-notebook"
    with other_jupyter(browser, tmp_path, *command, path="/notebooks/play.ipynb") as page:
        button(page, "lobby.start").wait_for()
        page.keyboard.type("Emma")
        page.keyboard.press("ControlOrMeta+s")
        start_and_roll(page)
    assert len(notebook_files.cells_in(tmp_path / "notebooks/play.ipynb")) == 1
