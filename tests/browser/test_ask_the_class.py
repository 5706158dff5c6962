"""A teacher, a projector and two pupils in Chromium: a handout, and a question to the class."""

import pytest
from playwright.sync_api import expect

from cluedose.words import say
from tests.browser.fit import assert_fits
from tests.browser.harness import PHONE, PROJECTOR, Classroom, axe, new_page

SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".cd-clue-words, .cd-prompt")]
    .map(words => parseFloat(getComputedStyle(words).fontSize)))"""
SHOWN = (
    ".cd-lesson-clues li",
    ".cd-prompt",
    ".cd-poll-answers",
    ".cd-poll-answer",
    ".cd-poll-reasons",
)


def button(page, name, within=".cluedose"):
    return page.locator(within).get_by_role("button", name=name, exact=True)


@pytest.mark.slow
def test_the_class_gets_a_handout_and_answers_a_question_on_the_projector(browser):
    with Classroom(browser) as room:
        teacher, projector = new_page(browser), new_page(browser, PROJECTOR)
        teacher.goto(room.origin + room.teacher_path)
        link = teacher.locator("a[href^='/projector']").get_attribute("href")
        projector.goto(room.origin + link)
        alva, nils = room.open("notepad.ipynb"), room.open("sv/notepad.ipynb", size=PHONE)

        button(teacher, "Own exercises").click()
        text = teacher.get_by_label("The exercise")
        example = text.input_value()
        text.fill(example + "\n? wok")
        button(teacher, "Hand out").click()
        expect(teacher.locator(".cd-handout-preview")).to_contain_text("Line 13")
        text.fill(example)
        teacher.get_by_label("Title").fill("<b>Friday")
        button(teacher, "Hand out").click()
        expect(alva.get_by_role("heading", name="<b>Friday")).to_be_visible()
        button(nils, "? Går inte att veta").click()
        expect(nils.locator(".cluedose")).to_contain_text("Rätt!")
        assert axe(teacher) == []

        button(teacher, "Misconceptions").click()
        button(teacher, "Project a case").first.click()
        expect(projector.locator(".cd-prompt")).to_have_text("Is Mrs Blue in the envelope?")
        asked = nils.frame_locator(".cd-question iframe")
        button(alva.frame_locator(".cd-question iframe"), "✕ It isn’t").click()
        button(asked, "✕ Nej").click()
        expect(projector.locator(".cd-poll-count")).to_have_text("2 have answered.")
        expect(teacher.locator(".cd-poll-bars")).to_contain_text("a shown card clears all three")
        for label, part, count in [
            ("Show the bars", ".cd-poll-bars li", 3),
            ("Next step", ".cd-proof-deal", 1),
            ("Next step", ".cd-proof-deal", 2),
            ("Show the answer", ".cd-poll-answer", 1),
        ]:
            button(teacher, label).click()
            expect(projector.locator(part)).to_have_count(count)
            assert_fits(projector, *SHOWN, part)
        assert projector.evaluate(SMALLEST_TYPE) >= 36
        assert (
            len(
                {
                    round(bar.bounding_box()["width"])
                    for bar in projector.locator(".cd-poll-bars li").all()
                }
            )
            == 1
        )
        expect(asked.locator(".cd-verdict")).to_contain_text("Inte riktigt")
        assert axe(teacher) == axe(projector) == axe(nils) == []

        teacher.get_by_label("Question from").select_option(label="4+ The master’s case")
        button(teacher, "2", ".cd-question-numbers").click()
        button(teacher, "Ask the class", ".cd-halves:visible").click()
        expect(projector.locator(".cd-lesson-clues li")).to_have_count(9)
        assert_fits(projector, *SHOWN)
        assert projector.evaluate(SMALLEST_TYPE) >= 24

        button(teacher, "End the question").click()
        expect(nils.locator(".cd-question")).to_be_hidden()
        expect(nils.locator(".cluedose")).to_contain_text("Rätt!")
        alva.get_by_role("link", name="←").click()
        expect(alva.get_by_role("link", name="<b>Friday")).to_be_visible()
        button(teacher, "Own exercises").click()
        button(teacher, "Take back").click()
        expect(nils.locator("main")).to_contain_text(say("sv", "ask.nothing"))
        text.fill("players: half typed")
        teacher.reload()
        button(teacher, "Own exercises").click()
        expect(text).to_have_value("players: half typed")
        for page in (teacher, projector):
            page.context.close()
        room.reset()
