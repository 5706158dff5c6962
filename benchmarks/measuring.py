"""What the benchmarks share: clocks, a bare widget to compare with, and the lines they print."""

import time
from statistics import median, quantiles

BARE_BUTTON = """
import ipywidgets
button, label = ipywidgets.Button(description="Tap"), ipywidgets.Label("")
button.on_click(lambda _: setattr(label, "value", label.value + "."))
ipywidgets.VBox([button, label], _dom_classes=["peer"])
"""
_TIMED_CLICK = """(target, [root, sign]) => new Promise(done => {
    const read = () => document.querySelector(sign).textContent;
    const before = read();
    let quiet, painted;
    const observer = new MutationObserver(() => {
        requestAnimationFrame(() => setTimeout(() => (painted = performance.now())));
        clearTimeout(quiet);
        if (read() !== before)
            quiet = setTimeout(() => (observer.disconnect(), done(painted - start)), 200);
    });
    const changes = {subtree: true, childList: true, attributeFilter: ["class", "style"]};
    observer.observe(document.querySelector(root), changes);
    const start = performance.now();
    target.dispatchEvent(new MouseEvent("click", {bubbles: true}));
})"""


def seconds(work, *args, tries=3):
    """Processor time, the best of some tries."""
    times = []
    for _ in range(tries):
        start = time.process_time()
        work(*args)
        times.append(time.process_time() - start)
    return min(times)


def repaint_ms(target, root, sign):
    """From a click to the frame after the last change in `root`, once `sign` has a new text."""
    return target.evaluate(_TIMED_CLICK, [root, sign])


def report_bare_button(lab):
    """Return its notebook, and its median time."""
    notebook = lab.open_code(BARE_BUTTON)
    times = [repaint_ms(notebook.page.locator(".peer button"), ".peer", ".peer") for _ in range(30)]
    report("Peer: a bare button: median, 90th centile", usual_and_slow(times))
    return notebook, median(times)


def usual_and_slow(times, unit="ms", decimals=0):
    return f"{median(times):.{decimals}f}, {quantiles(times, n=10)[-1]:.{decimals}f} {unit}"


def report(what, figure, target="", met=True):
    verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:<58}{figure:>12}   {verdict}".rstrip(), flush=True)
