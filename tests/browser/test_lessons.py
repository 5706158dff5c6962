"""One lesson of each kind, worked through in Chromium: on the board, with notes, and in Python."""

import re

import pytest
from playwright.sync_api import expect

from cluedose.lessons.course import lessons
from tests.browser.fit import SIZES
from tests.browser.harness import TABLET, axe

SMALLEST_TARGET = """screen => Math.min(...[...screen.querySelectorAll("button, summary, input")]
    .map(target => target.getBoundingClientRect()).filter(box => box.width)
    .map(box => Math.min(box.width, box.height)))"""

OUT_OF_VIEW = """(screen, selector) => [...screen.querySelectorAll(selector)].filter(part => {
    const box = part.getBoundingClientRect();
    const hidden = y => !screen.contains(document.elementFromPoint(box.left + box.width / 2, y));
    return box.height && (hidden(box.top + 2) || hidden(box.bottom - 2) || box.right > innerWidth);
}).map(part => part.textContent)"""


def assert_in_view(screen, selector):
    """Wherever the page has scrolled itself to: a lesson is longer than any window."""
    expect(screen.locator(selector).first).to_be_visible()
    for _ in range(30):
        if not (hidden := screen.evaluate(OUT_OF_VIEW, selector)):
            return
        screen.page.wait_for_timeout(100)
    raise AssertionError(hidden)


def screen(page, number):
    found = page.locator(".cluedose").nth(number)
    found.scroll_into_view_if_needed()
    return found


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def tab_to(target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(10):
        if target.evaluate("target => target === document.activeElement"):
            return
        target.page.keyboard.press(key)
    expect(target).to_be_focused()


def test_a_whole_lesson_is_solved_and_says_so(classroom):
    lesson = lessons()[2]
    page = classroom.open(lesson.file)
    for number, exercise in enumerate(lesson.needed):
        asking = page.locator(".cluedose", has=page.locator(".cd-exercise")).nth(number)
        for solved, question in enumerate(exercise.questions(), 1):
            if solved > 1:
                button(asking, "Next question").click()
                expect(button(asking, "Hint")).to_be_visible()
            options = [option for row in question.rows for option in row] + [question.instead]
            for option in options:
                if option and option.key in question.solve():
                    button(asking.locator(".cd-answers"), str(option.label)).click()
            if question.form != "one" and question.solve() != ("open",):
                button(asking, "Check").click()
            expect(asking).to_contain_text(re.compile(rf"{solved}( of \d)? solved"))
    expect(asking).to_contain_text("You have finished lesson 3!")


@pytest.mark.slow
def test_lesson_1_is_walked_by_touch_and_by_keyboard(classroom):
    page = classroom.open("sv/01-the-manor.ipynb", size=TABLET, has_touch=True)
    keys = page.keyboard
    table = screen(page, 0)
    button(table, "1").focus()
    for solved, answer in enumerate(["Ada", "Fröken Grön"], 1):
        tab_to(button(table.locator(".cd-answers"), answer))
        keys.press("Enter")
        expect(table).to_contain_text(f"{solved} av 4 klara")
        tab_to(button(table, "Nästa fråga"))
        keys.press("Enter")
        expect(table.locator("button:focus:visible")).not_to_have_text("Nästa fråga")
    tab_to(table.get_by_label("Ditt svar"), "Shift+Tab")
    keys.type("6")
    keys.press("Enter")
    expect(table).to_contain_text("3 av 4 klara")

    walking = screen(page, 1)
    walking.locator(".cd-target").nth(1).tap()
    expect(walking).to_contain_text("Inte riktigt")
    walking.locator(".cd-target").nth(2).tap()
    expect(walking).to_contain_text("1 av 6 klara")
    for solved, answer in enumerate(["Nej", "Den andra dörren", "Nej", "Nej", "Danssalongen"], 2):
        button(walking, "Nästa fråga").tap()
        expect(button(walking, "Tips")).to_be_visible()
        page.wait_for_timeout(500)  # or the two taps could count as a double tap
        button(walking.locator(".cd-answers"), answer).tap()
        expect(walking).to_contain_text(f"{solved} av 6" if solved < 6 else "Alla 6 klara!")
    assert walking.evaluate(SMALLEST_TARGET) >= 44
    assert axe(page, "body") == []


@pytest.mark.slow
def test_lesson_2_is_solved_survives_a_reload_and_leads_on(lab):
    notebook = lab.open("02-crossing-out.ipynb", dark=True)
    page = notebook.page
    first = screen(page, 0)
    button(first, "✓ It is").click()
    expect(first.get_by_role("table", name="This deal fits every clue")).to_be_visible()
    assert_in_view(first, ".cd-prompt, .cd-answers button, .cd-gist")
    for solved, answer in enumerate(["✕ It isn’t", "? Can’t know", "✕ It isn’t", "✓ It is"], 1):
        button(first, answer).click()
        expect(first).to_contain_text(f"{solved} of 5 solved")
        button(first, "Next question").click()
        expect(button(first, "Hint")).to_be_visible()
    for label in ("Colonel Red", "Cake slice", "Library", "Check"):
        button(first, label).click()
    expect(first).to_contain_text("All 5 solved!")

    wall = screen(page, 1)
    expect(wall.locator(".cd-left")).to_have_count(27)
    for switch in wall.locator(".cd-switches button").all():
        switch.click()
    expect(wall.locator(".cd-left")).to_have_count(1)
    why = page.locator("details.cd-why").first
    expect(why.locator("p")).to_be_hidden()
    why.locator("summary").click()
    expect(why.locator("p")).to_be_visible()
    assert "import" not in page.locator(".jp-Notebook").inner_text()
    assert notebook.axe() == []

    notebook.reload()
    expect(screen(page, 0)).to_contain_text("All 5 solved!")
    page.get_by_role("link", name="Lesson 3").click()
    expect(page.get_by_role("heading", name="Lesson 3: What silence tells")).to_be_visible()


@pytest.mark.slow
def test_lesson_5_checks_what_the_pupil_writes(lab):
    notebook = lab.open("05-possible-worlds.ipynb")
    page = notebook.page
    cell = page.locator(".jp-CodeCell", has_text="def bo_passes")
    cell.scroll_into_view_if_needed()
    expect(cell).to_contain_text("gives no answer yet")
    for body, told in [
        ('deal["bo"]', "KeyError: 'bo'"),
        ('"red" not in deal["Bo"]', "The deal that went wrong"),
        ('not deal["Bo"] & {"red", "rope", "kitchen"}', "It keeps 20,454 of 103,488 deals"),
    ]:
        cell.locator(".cm-line").nth(1).click()
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        page.keyboard.insert_text(f"return {body}")
        page.keyboard.press("Shift+Enter")
        expect(cell).to_contain_text(told)
    chances = page.locator(".cluedose", has_text="The kitchen is in the envelope")
    chances.get_by_label("Your answer").fill("27,3 %")
    page.keyboard.press("Enter")
    expect(chances).to_contain_text("That is 133/487")
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    assert notebook.axe() == []


@pytest.mark.parametrize("device", SIZES)
@pytest.mark.slow
def test_the_question_its_buttons_and_the_verdict_are_in_view_after_each_tap(classroom, device):
    page = classroom.open(
        "sv/04-proving-it.ipynb", size=SIZES[device], has_touch=device != "laptop"
    )
    asking = ".cd-prompt, .cd-answers button, .cd-in-view button, .cd-gist"
    beside = asking + ", .cd-box" * (device in ("laptop", "lying"))

    def tap(within, label, told, in_view):
        button(within, label).click()
        expect(within).to_contain_text(told)
        assert_in_view(within, in_view)

    first = screen(page, 0)
    tap(first, "✕ Har inte", "Inte riktigt", beside)
    tap(first, "Tips", "Titta på", beside)
    tap(first, "✓ Har", "Rätt!", beside)
    tap(first, "Nästa fråga", "Vilka ledtrådar", beside)
    if device == "phone":
        button(first, "Öppna anteckningsblocket").click()
    first.locator("""[data-pick='["red", "Bo"]']""").click()
    expect(first.locator("""[data-pick='["red", "Bo"]']""")).to_have_text("✕")

    what_if = screen(page, 2)
    what_if.locator("""[data-pick='["candlestick", "envelope"]']""").click()
    expect(what_if).to_contain_text("Krock!")
    assert_in_view(what_if, asking)
    tap(screen(page, 4), "Steg 3", "1 av 3 klara", asking)
    whole_deck = screen(page, 7)
    tap(whole_deck, "2", "Vad finns i kuvertet?", asking)
    tap(whole_deck, "? Går inte att veta än", "Inte riktigt", beside)
    if device == "standing":
        assert min(part.evaluate(SMALLEST_TARGET) for part in (what_if, whole_deck)) >= 44
        assert axe(page, "body") == []

    page.goto(page.url.replace("04-proving-it", "01-the-manor"))
    tap(screen(page, 1), "Ett steg upp", "Inte riktigt", asking + ", .cd-target")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_formula_is_typed_and_lesson_9_runs_the_solver_that_is_pasted_in(lab):
    notebook = lab.open("sv/08b-if-then.ipynb")
    page = notebook.page
    sentence = page.locator(".cluedose", has_text="Om Cy har repet så")
    for typed, told in (("inte kitchen -> rope", "omvändningen"), ("¬(rope ∧ kitchen)", "1 av 4")):
        sentence.get_by_label("Ditt svar").fill(typed)
        page.keyboard.press("Enter")
        expect(sentence).to_contain_text(told)
    page.locator("details.cd-source summary").click()
    expect(page.locator("details.cd-source pre")).to_contain_text("one_of_three")
    assert notebook.axe() == []

    notebook.switch_to("09-another-world.ipynb")
    cells = page.locator(".jp-Notebook:visible .jp-CodeCell")
    filled = cells.filter(has_text="fill_sudoku, block")
    expect(filled).to_contain_text("still has its dots")
    for exercise in lessons()[-1].exercises[:2]:
        cell = cells.filter(has_text=f'check("{exercise.task}"')
        cell.locator(".cm-line").first.click()
        page.keyboard.press("Control+a")
        check = f'check("{exercise.task}", {exercise.work})'
        page.keyboard.insert_text(f"{exercise.questions()[0].model()}\n{check}")
        page.keyboard.press("Shift+Enter")
        expect(cell).to_contain_text("Right!")
    filled.get_by_label("Hide the 1 in row 4").click()
    expect(filled.get_by_label("Put back the 1 in row 4")).to_have_text("1")
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
