from playwright.sync_api import expect

from cluedose.engine.rules.cards import SMALL
from cluedose.puzzles.puzzle import puzzle
from tests.browser.harness import TABLET

# A puzzle with as many clues as any has.
LONGEST = "puzzles(lang='sv', code='c2', level=5, cards=21)"


def button(notebook, name):
    return notebook.screen.get_by_role("button", name=name, exact=True)


def box(notebook, card, holder="envelope"):
    return notebook.screen.locator(f"""[data-pick='["{card}", "{holder}"]']""")


def test_a_case_from_code_to_stars_with_a_restart_on_the_way(lab):
    notebook, case = lab.open("puzzles.ipynb"), puzzle("dd", 1, SMALL)
    notebook.screen.get_by_role("textbox", name="Code").press_sequentially("dd")
    assert notebook.axe() == []
    notebook.page.keyboard.press("Enter")
    for card in SMALL.cards:
        box(notebook, card).click(click_count=2 if card in case.solution else 1)
    expect(button(notebook, "Open the envelope")).to_be_enabled()

    notebook.restart_kernel()
    expect(notebook.screen.locator(".cd-box.cd-has")).to_have_count(3)
    button(notebook, "Check").click()
    expect(notebook.screen).to_contain_text("Every mark is right")
    assert notebook.axe() == []
    button(notebook, "Open the envelope").dblclick()
    expect(notebook.screen.locator(".cd-star-won")).to_have_count(3)
    expect(notebook.screen).to_contain_text("Step by step")
    notebook.page.wait_for_function("document.getAnimations().every(a => a.playState != 'running')")
    assert notebook.axe() == []

    expect(button(notebook, "Another case")).to_be_focused()
    notebook.page.keyboard.press("Enter")
    expect(notebook.screen).to_contain_text("code dd-2")
    box(notebook, "blue", "Ada").focus()
    for key in ("ArrowDown", "ArrowRight", "Space"):
        notebook.page.keyboard.press(key)
    expect(box(notebook, "red", "Bo")).to_have_text("✕")
    assert "dd-2" not in notebook.save()


def test_hints_by_touch_in_swedish_and_the_dark(lab):
    notebook = lab.open("sv/puzzles.ipynb", size=TABLET, dark=True, has_touch=True)
    button(notebook, "Börja med fallet").tap()
    for name in ("Tips", "Vilken regel?", "Berätta", "Fyll i det"):
        notebook.page.wait_for_timeout(600)  # or it would be a double tap
        button(notebook, name).tap()
    expect(notebook.screen.locator(".cd-box.cd-has").first).to_be_visible()
    sizes = [target.bounding_box() for target in notebook.screen.locator("button:visible").all()]
    assert min(min(size["width"], size["height"]) for size in sizes) >= 43.5
    assert notebook.axe() == []


def test_the_longest_puzzle_fits_a_laptop(lab):
    assert len(puzzle("c2", 5).clues) == 11
    notebook = lab.open_code(f"from cluedose.screens import puzzles\n{LONGEST}")
    expect(notebook.screen.locator(".cd-clue")).to_have_count(11)
    for part in (".cd-clue", ".cd-box", ".cd-case-advice"):
        expect(notebook.screen.locator(part).last).to_be_in_viewport(ratio=1)
