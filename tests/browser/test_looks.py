"""Every notebook as it opens: light and dark, on a laptop and on a tablet."""

from itertools import product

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
WITH_SCREENS = [path for path in notebook_files.in_language("sv") if "start" not in path]


@pytest.mark.parametrize("path", WITH_SCREENS)
def test_the_long_swedish_words_fit_and_axe_finds_nothing(lab, path):
    notebook = lab.open(path)
    page = notebook.page
    notebook.screen.locator("button:visible").first.wait_for()
    for theme, (width, height) in product(("Light", "Dark"), (TABLET, LAPTOP)):
        page.emulate_media(color_scheme=theme.lower())
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.wait_for_function(f"jupyterapp.shell.currentWidget.node.offsetWidth > {width - 120}")
        page.wait_for_function(f"jupyterapp.shell.currentWidget.node.offsetWidth < {width}")
        assert page.evaluate(MISFITS) == []
        if width == LAPTOP[0]:
            assert notebook.axe() == []
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
