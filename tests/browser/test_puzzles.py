import pytest
from playwright.sync_api import expect

from cluedose.engine.rules.cards import SMALL
from cluedose.puzzles.puzzle import DECKS, puzzle
from cluedose.words import say
from tests.browser.fit import SIZES, assert_fits, assert_hides_nothing
from tests.browser.harness import PHONE, TABLET, axe

BUTTONS = ".cd-case-side button, .cd-case-bar button"


def button(page, name):
    return page.locator(".cluedose").get_by_role("button", name=name, exact=True)


def box(page, card, holder="envelope"):
    return page.locator(f"""[data-pick='["{card}", "{holder}"]']""")


def test_a_case_from_code_to_stars_with_a_reload_on_the_way(classroom):
    page, case = classroom.open("puzzles.ipynb"), puzzle("owl-7", 1, SMALL)
    screen = page.locator(".cluedose")
    screen.get_by_role("textbox", name="Code").press_sequentially("Owl - 7")
    page.keyboard.press("Enter")
    expect(screen).to_contain_text("Did you mean owl-7?")
    assert axe(page) == []
    button(page, "Yes, owl-7").click()
    for card in SMALL.cards:
        box(page, card).click(click_count=2 if card in case.solution else 1)
    expect(button(page, "Open the envelope")).to_be_enabled()

    page.reload()
    expect(screen.locator(".cd-box.cd-has")).to_have_count(3)
    button(page, "Check").click()
    expect(screen).to_contain_text("Every mark is right")
    assert axe(page) == []
    button(page, "Open the envelope").dblclick()
    expect(screen.locator(".cd-star-won")).to_have_count(3)
    expect(screen).to_contain_text("Step by step")
    page.wait_for_function("document.getAnimations().every(a => a.playState != 'running')")
    assert axe(page) == []

    expect(button(page, "Another case")).to_be_focused()
    page.keyboard.press("Enter")
    expect(screen).to_contain_text("code owl-8")
    box(page, "blue", "Ada").focus()
    for key in ("ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(box(page, "red", "Bo")).to_have_text("✕")


def test_hints_by_touch_in_swedish_and_the_dark(classroom):
    page = classroom.open("sv/puzzles.ipynb", size=TABLET, dark=True, has_touch=True)
    button(page, "Börja lösa").tap()
    for name in ("Tips", "Vilken regel?", "Berätta", "Fyll i det"):
        page.wait_for_timeout(600)  # or it would be a double tap
        button(page, name).tap()
    expect(page.locator(".cd-box.cd-has").first).to_be_visible()
    sizes = [target.bounding_box() for target in page.locator(".cluedose button:visible").all()]
    assert min(min(size["width"], size["height"]) for size in sizes) >= 43.5
    assert axe(page) == []


def solve_and_check_fit(page, lang, code, level, cards, sizes):
    """From the menu, by a wrong mark and every stage of a hint, to the stars."""
    case = puzzle(code, level, DECKS[cards])

    def fits(*selectors):
        for size in reversed(sizes):
            page.set_viewport_size({"width": size[0], "height": size[1]})
            assert_fits(page, *selectors)

    def press(control):
        before = page.locator(".cluedose").inner_html()
        control.dispatch_event("click")
        page.wait_for_function(
            "old => document.querySelector('.cluedose').innerHTML != old", arg=before
        )

    def step(control):
        press(control)
        fits(BUTTONS, ".cd-case-advice > *:first-child, .cd-case-advice > p", ".cd-box")

    page.locator(".cd-level").nth(level - 1).click()
    button(page, say(lang, f"solving.deck.{cards}")).click()
    page.locator(".cluedose input").fill(code)
    fits(".cd-case-menu button", ".cd-case-menu input")
    button(page, say(lang, "solving.start")).click()
    expect(page.locator(".cd-clue")).to_have_count(len(case.clues))
    fits(BUTTONS, ".cd-case-advice > *:first-child, .cd-case-advice > p", ".cd-box")
    press(box(page, case.solution[0]))
    step(button(page, say(lang, "solving.check_button")))
    expect(page.locator(".cd-box.cd-wrong")).to_be_visible()
    step(button(page, say(lang, "solving.undo")))
    for stage in range(4):
        step(button(page, say(lang, f"solving.hint.{stage}")))
    for card in case.solution:
        while "cd-has" not in box(page, card).get_attribute("class"):
            press(box(page, card))
    step(button(page, say(lang, "solving.check_button")))
    step(button(page, say(lang, "solving.accuse")))
    expect(page.locator(".cd-star-won").first).to_be_visible()


@pytest.mark.parametrize(
    ("lang", "path", "level", "cards"), [("en", "", 3, 9), ("sv", "sv/", 5, 21)]
)
@pytest.mark.slow
def test_every_step_fits_tablets_and_a_phone(classroom, lang, path, level, cards):
    page = classroom.open(
        f"{path}puzzles.ipynb", size=PHONE, has_touch=True, reduced_motion="reduce"
    )
    sizes = [SIZES[name] for name in ("phone", "standing", "lying")]
    solve_and_check_fit(page, lang, "c2", level, cards, sizes)


@pytest.mark.slow
def test_the_longest_puzzle_fits_a_laptop_and_stays_out_of_the_notebook(lab):
    assert len(puzzle("c2", 5).clues) == 11
    notebook = lab.open("sv/puzzles.ipynb", reduced_motion="reduce")
    solve_and_check_fit(notebook.page, "sv", "c2", 5, 21, [SIZES["laptop"]])
    assert_fits(notebook.page, ".cd-clue")
    assert "kod c2" not in notebook.save()


def test_a_clue_that_does_not_fit_has_an_arrow_that_leads_to_it(classroom):
    page = classroom.open("puzzles.ipynb", size=(1024, 700))
    page.get_by_role("textbox", name="Code").fill("owl")
    page.keyboard.press("Enter")
    last, arrow = (
        page.locator(".cd-case-clues [data-pick]").last,
        page.locator(".cd-more-down span"),
    )
    expect(last).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size({"width": 1024, "height": 600})
    expect(last).not_to_be_in_viewport(ratio=0.9)
    assert_hides_nothing(page)
    arrow.click()
    expect(last).to_be_in_viewport(ratio=0.9)
    expect(arrow).to_have_count(0)
