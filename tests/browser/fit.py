"""Whether a screen fits: what matters just now is in view, with no scrolling."""

from tests.browser.harness import LAPTOP, LYING_TABLET, PHONE, TABLET

SIZES = {"laptop": LAPTOP, "lying": LYING_TABLET, "standing": TABLET, "phone": PHONE}

_OUT_OF_VIEW = """selectors => {
    const faults = [];
    const root = document.querySelector(".cluedose");
    for (let up = root; up; up = up.parentElement) up.scrollTop = up.scrollLeft = 0;
    for (const element of root.querySelectorAll(selectors)) {
        const box = element.getBoundingClientRect();
        if (box.width < 2 || box.height < 2) continue;
        const frames = [{left: 0, top: 0, right: innerWidth, bottom: innerHeight}];
        for (let up = element.parentElement; up !== document.body; up = up.parentElement)
            if (getComputedStyle(up).overflow !== "visible")
                frames.push(up.getBoundingClientRect());
        const past = Math.max(...frames.flatMap(frame => [frame.left - box.left,
            frame.top - box.top, box.right - frame.right, box.bottom - frame.bottom]));
        const name = element.ariaLabel || element.textContent.slice(0, 40);
        if (past > 1) faults.push(`${name} (${element.className}): ${Math.round(past)} px out`);
    }
    if (document.documentElement.scrollWidth > innerWidth + 1) faults.push("scrolls sideways");
    return faults;
}"""


def assert_fits(page, *selectors):
    """Every element on show that matches is whole in the window, scrolled to its top."""
    assert page.locator(f".cluedose :is({', '.join(selectors)}):visible").count(), selectors
    faults = page.evaluate(_OUT_OF_VIEW, ", ".join(selectors))
    assert not faults, (page.viewport_size, faults)
