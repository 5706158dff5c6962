"""Every notebook as it opens: light on a laptop, and dark on a tablet."""

import pytest
from playwright.sync_api import expect

from cluedose import notebook_files
from tests.browser.harness import LAPTOP, TABLET

# Text that is cut off, and anything that sticks out of its screen sideways.
MISFITS = """() => [...document.querySelectorAll(".cluedose :is(button, th, li, p, h1, h2, img)")]
    .filter(e => e.checkVisibility() && !e.matches(".cd-remove"))
    .filter(e => {
        const [own, screen] = [e, e.closest(".cluedose")].map(x => x.getBoundingClientRect());
        return e.scrollWidth > e.clientWidth + 1 || own.right > screen.right + 1;
    })
    .map(e => e.outerHTML.slice(0, 200))"""
_WIDTH = "jupyterapp.shell.currentWidget.node.offsetWidth"


@pytest.mark.slow
def test_the_long_swedish_words_fit_and_axe_finds_nothing(lab):
    """All in one page, since loading JupyterLab and changing its theme are what take time."""
    paths = notebook_files.in_language("sv")
    notebook = lab.open(paths[0])
    page = notebook.page
    for theme, (width, height) in (("Light", LAPTOP), ("Dark", TABLET)):
        page.emulate_media(color_scheme=theme.lower())
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        for path in paths:
            notebook.switch_to(path)
            notebook.screen.locator("button:visible, table:visible").first.wait_for()
            page.wait_for_function(f"{_WIDTH} > {width - 120} && {_WIDTH} <= {width}")
            assert page.evaluate(MISFITS) == [], (path, theme)
            shown = page.evaluate("jupyterapp.shell.currentWidget.id")
            assert notebook.axe(f"#{shown} .cluedose") == [], (path, theme)
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
