"""A pupil makes a story and a case in Chromium, comes back to them, and a friend solves it."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from cluedose.stories import story_of, theme_from
from tests.browser.fit import assert_fits
from tests.browser.harness import PHONE, axe


def button(page, name):
    return page.get_by_role("button", name=name).first


def downloaded(page, label):
    with page.expect_download() as download:
        button(page, label).click()
    return download.value.path()


@pytest.mark.slow
def test_a_story_and_a_case_are_made_on_a_phone_and_kept(classroom):
    page = classroom.open("sv/maker.ipynb", size=PHONE, has_touch=True)
    first, prompt = page.get_by_label("Misstänkt 2", exact=True), page.locator(".cd-prompt:visible")
    first.fill("Fru Vit")
    first.press("Enter")
    expect(prompt).to_contain_text("Fru Vit")
    expect(page.locator(".cd-maker-fault", has_text="Fru Vit")).to_be_in_viewport()
    first.fill("<b>Anna-Karin")
    button(page, "Bild till Hallen").tap()  # Leaving the field takes the name in.
    button(page, "Gympasalen").tap()
    expect(button(page, "Bild till <b>Anna-Karin")).to_be_visible()
    story = story_of(theme_from(downloaded(page, "Ladda ner berättelsen")))
    assert (story.name("blue").say("sv"), story.pictures["hall"]) == ("<b>Anna-Karin", "gym")
    assert axe(page) == []

    page.reload()
    expect(first).to_have_value("<b>Anna-Karin")
    button(page, "Gör ett fall").tap()
    expect(page.get_by_text("Tryck på de tre korten")).to_be_visible()
    hidden = ("<b>Anna-Karin", "Repet", "Hallen")
    for name in hidden:
        button(page, name).tap()
        expect(page.locator(".cd-maker-step .cd-on", has_text=name)).to_be_visible()
    button(page, "3. Ledtrådar").tap()
    expect(page.get_by_text("Välj vem som frågar")).to_be_visible()
    assert_fits(page, ".cd-prompt", ".cd-maker-step button")
    for name in hidden:
        button(page, name).tap()
    expect(prompt).to_contain_text("Bara en lösning passar")
    assert_fits(page, ".cd-prompt")
    assert axe(page) == []
    sheet, key = PdfReader(downloaded(page, "Skriv ut, med facit")).pages
    assert "Det var <b>Anna-Karin" in key.extract_text()
    assert "Det var <b>" not in sheet.extract_text()
    code = page.locator(".cd-maker-share code").inner_text()
    assert code in sheet.extract_text()

    friend = classroom.open("sv/puzzles.ipynb", size=PHONE)
    friend.locator(".cluedose input[type=text]").fill(code.upper())
    friend.keyboard.press("Enter")
    expect(friend.locator(".cd-clue-words").last).to_contain_text("Repet")
