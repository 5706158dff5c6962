"""The answers reach the notebook's file, in our JupyterLab and in a plain one."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from cluedose.words import say
from tests.browser.harness import wait_until
from tests.lessons.course import cell

SOURCE = cell("02-crossing-out.ipynb", "first")


def saved_text(file):
    (only,) = json.loads(wait_until(file.read_bytes))["cells"]  # Jupyter empties it, then writes
    return "".join("".join(output["data"]["text/plain"]) for output in only["outputs"])


def tap(notebook, label):
    notebook.screen.get_by_role("button", name=label, exact=True).click()


@pytest.mark.slow
def test_our_lab_saves_each_answer_and_runs_nothing_over_somebody_elses(lab):
    lab.write("Ada.ipynb", SOURCE)
    notebook, file = lab.open("Ada.ipynb", run=False), lab.folder / "Ada.ipynb"
    page, in_words = notebook.page, notebook.page.locator(".cd-saved-answers")
    tap(notebook, "✓ It is")
    wait_until(lambda: "Wrong: ✓ It is" in saved_text(file))
    expect(in_words).to_be_hidden()

    def open_again():
        # Until JupyterLab has heard that the file is written, closing would ask.
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        notebook.command("application:close")
        # Or the notebook would be given the kernel that is ending.
        page.wait_for_function("jupyterapp.serviceManager.sessions.running().next().done")
        wait_until(lambda: not lab.api("kernels"))
        notebook.switch_to("Ada.ipynb")

    open_again()
    tap(notebook, "✕ It isn’t")
    wait_until(lambda: "Right: ✕ It isn’t" in saved_text(file))

    # As if another tab had saved: JupyterLab would ask which file to keep.
    file.write_bytes(file.read_bytes() + b"\n")
    tap(notebook, "Next question")
    tap(notebook, "Show the solution")
    wait_until(lambda: "Looked at the solution" in saved_text(file))

    handed_in = file.read_bytes()
    shutil.rmtree(lab.home / "answers")  # as on the teacher's computer
    open_again()
    go_on = page.get_by_role("button", name=say("en", "screen.notebook.answers_button"))
    expect(go_on).to_be_visible()
    expect(in_words).to_be_visible()
    expect(in_words).to_contain_text("Right: ✕ It isn’t")
    expect(notebook.screen).to_be_hidden()
    assert file.read_bytes() == handed_in
    go_on.click()
    expect(notebook.screen).to_contain_text("1 of 5 solved")

    notebook.save()
    shutil.rmtree(lab.home / "answers")
    open_again()
    page.get_by_role("button", name=say("en", "screen.notebook.not_my_answers_button")).click()
    expect(notebook.screen).to_contain_text("0 of 5 solved")


@pytest.mark.slow
def test_a_plain_lab_saves_the_answers_also_after_a_reload(lab):
    notebook = lab.open_code(SOURCE, live=False)
    file = lab.folder / notebook.path
    tap(notebook, "✓ It is")
    wait_until(lambda: notebook.save() and "Wrong: ✓ It is" in saved_text(file))
    notebook.reload(run=False)
    tap(notebook, "✕ It isn’t")
    wait_until(lambda: notebook.save() and "Right: ✕ It isn’t" in saved_text(file))
    assert "cluedose-answers" in notebook.save()
