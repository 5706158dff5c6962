"""Whether a screen fits: what matters just now is in view, with no scrolling."""

from contextlib import suppress

from playwright.sync_api import TimeoutError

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

# Each box whose content is cut off, and that has no arrow at one of its edges.
_HIDDEN_WITH_NO_SIGN = """() => {
    const arrows = [...document.querySelectorAll(".cd-more span")];
    const hasArrow = box => arrows.some(arrow => {
        const [a, b] = [arrow.getBoundingClientRect(), box.getBoundingClientRect()];
        return a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;
    });
    const hides = box => {
        const style = getComputedStyle(box);
        const onPurpose = style.textOverflow === "ellipsis" || style.clipPath !== "none";
        const cut = Math.max(style.overflowY !== "visible" && box.scrollHeight - box.clientHeight,
            style.overflowX !== "visible" && box.scrollWidth - box.clientWidth);
        return cut > 12 && box.clientHeight > 2 && !onPurpose && box.innerText?.trim();
    };
    return [...document.querySelectorAll(".cluedose :not(textarea, select, input)")]
        .filter(box => hides(box) && !hasArrow(box)).map(box => box.className);
}"""


def assert_hides_nothing(page):
    """Whatever is cut off lies in a box that shows that it scrolls."""
    with suppress(TimeoutError):  # the signs come a moment after the content
        page.wait_for_function(f"!({_HIDDEN_WITH_NO_SIGN})().length", timeout=3000)
    hiding = page.evaluate(_HIDDEN_WITH_NO_SIGN)
    assert not hiding, (page.viewport_size, hiding)


def assert_fits(page, *selectors):
    """Every element on show that matches is whole in the window, scrolled to its top."""
    assert page.locator(f".cluedose :is({', '.join(selectors)}):visible").count(), selectors
    faults = page.evaluate(_OUT_OF_VIEW, ", ".join(selectors))
    assert not faults, (page.viewport_size, faults)
    assert_hides_nothing(page)
