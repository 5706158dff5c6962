"""Clues are read aloud by a voice of the device's own, and by no other. The voices are fakes."""

from playwright.sync_api import expect

VOICES = """voices => {
    window.spoken ??= [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => voices.map(([lang, localService]) => ({lang, localService}));
    speechSynthesis.speak = ({text, voice}) => spoken.push([text, voice.lang, voice.localService]);
    speechSynthesis.dispatchEvent(new Event("voiceschanged"));
}"""
UNFIT = [["sv-SE", False], ["en-GB", True]]


def test_a_clue_is_read_only_by_a_local_voice_of_its_language(classroom):
    page = classroom.open("sv/02-crossing-out.ipynb")
    page.evaluate(VOICES, UNFIT)
    expect(page.locator(".cd-lesson-clues .cd-icon-cake-blue").first).to_be_visible()
    expect(page.locator(".cd-speaker:visible")).to_have_count(0)
    page.evaluate(VOICES, [*UNFIT, ["sv_SE", True]])
    page.get_by_role("button", name="Läs upp").first.click()
    assert page.evaluate("spoken") == [["Du har fru Blå, skeden och hallen.", "sv_SE", True]]

    page.goto(f"{classroom.origin}/puzzles.ipynb")
    page.get_by_role("button", name="Start").first.click()
    page.evaluate(VOICES, UNFIT)
    first, second = (page.locator(".cd-clue").nth(number) for number in (0, 1))
    first.locator(".cd-speaker").click()
    second.locator(".cd-clue-number").click()
    expect(second).to_have_attribute("aria-pressed", "true")
    expect(first).to_have_attribute("aria-pressed", "false")  # listening does not tick it off
    assert page.evaluate("spoken")[0][0].startswith("You hold ")
