"""The teacher opens a class's homework files at once."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cluedose.school.classroom.classes import Classes
from cluedose.words import say
from tests.browser.harness import Server, axe, new_page

SAMPLE = json.loads((Path(__file__).parent.parent / "samples/homework-v1.json").read_bytes())


def file(name, text):
    return {"name": name, "mimeType": "application/json", "buffer": text.encode()}


@pytest.mark.slow
def test_the_files_of_a_class_reach_the_grid(browser, tmp_path):
    lang = "sv"
    session = Classes(tmp_path / "classroom", lang).current
    for name in ("Åsa", "Bo"):
        session.rename(session.pupil_at(name), name)
    files = [file(f"{n}.json", json.dumps(SAMPLE | {"name": n})) for n in ("Åsa", "Bosse", "<i>Cy")]
    with Server("classroom", "--lang", lang, env={"CLUEDOSE_HOME": str(tmp_path)}) as server:
        page = new_page(browser)
        page.goto(server.origin + server.teacher_path)

        def press(key, **slots):
            page.get_by_role("button", name=say(lang, key, **slots), exact=True).click()

        press("teacher.tabs.homework")
        page.locator("input[type=file]").set_input_files([*files, file("<i>.pdf", "%PDF")])
        receipts = page.locator(".cd-receipts")
        expect(receipts).to_have_text("<i>.pdf: " + say(lang, "homework.foreign"))
        assert axe(page) == []
        press("teacher.hide")
        expect(page.locator(".cd-prompt")).to_have_text(say(lang, "homework.inbox.hidden"))
        names = re.compile(r"Åsa|\.pdf")
        expect(page.locator("body")).not_to_contain_text(names, use_inner_text=True)
        press("teacher.hide")
        page.get_by_role("button", name="Åsa").click()
        expect(page.locator(".cd-prompt")).to_contain_text("Bosse")
        page.get_by_role("button", name="Bo", exact=True).click()
        expect(receipts.locator("b")).to_have_text(["<i>Cy", "Bo", "Åsa", "<i>.pdf"])
        press("teacher.tabs.grid")
        rows = page.locator(".cd-grid-row:not(.cd-grid-heads)")
        expect(rows).to_have_count(3)
        expect(rows.locator(".cd-is-working")).to_have_count(3)
        expect(rows.locator(".cd-is-missed")).to_have_count(3)
