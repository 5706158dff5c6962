import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.fit import assert_fits

MATTERS = ("h1", "button", "input", "progress", ".cd-live")


@pytest.mark.slow
def test_a_teacher_makes_and_downloads_worksheets(lab):
    notebook = lab.open("sv/worksheets.ipynb", dark=True)
    page, screen = notebook.page, notebook.screen
    screen.get_by_label("Elever").fill("3")
    assert_fits(page, *MATTERS)
    screen.get_by_role("button", name="Letter").click()
    screen.get_by_role("button", name="Skapa arbetsbladen").click()
    expect(screen.get_by_role("progressbar")).to_be_visible()
    files = {}
    for label in ("Ladda ner bladen", "Ladda ner facit"):
        with page.expect_download() as download:
            screen.get_by_role("button", name=label).click()
        files[download.value.suggested_filename] = PdfReader(download.value.path()).pages
    assert_fits(page, *MATTERS)
    assert len(files["cluedose-uggla-1.pdf"]) == 3
    assert "uggla-1" in files["cluedose-uggla-1-facit.pdf"][0].extract_text()
    assert notebook.axe() == []
