"""A lesson on the static site, beside the floor: a page that starts Pyodide and imports NumPy.

    python -m benchmarks.site [--rounds N] [--slowed N]

Both come gzipped from 127.0.0.1 to a new browser profile, in turns. Times are taken inside
Chromium, from the opening of the address to the frame that shows the thing. The first answer of
lesson 2 is tapped as soon as it is there. The second visit is to lesson 3, after the browser has
been closed. Bytes include all that is fetched afterwards for use without a network.

Chromium's own throttling leaves workers out. So the browser is slowed by stopping all its
processes for three parts of every four, 25 times a second.
"""

import argparse
import shutil
import signal
import sys
import time
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event, Thread

import psutil
from playwright.sync_api import sync_playwright

from cluedose.cli.main import main as cluedose
from tests.school.site.host import serving
from tests.school.site.runtime import runtime_folder
from tests.school.site.visitor import Visitor

PERIOD = 0.04  # seconds
FLOOR_PAGE = """<!DOCTYPE html><link rel="icon" href="data:,"><script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
FLOOR_WORKER = """import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide({ packages: ["numpy"] })).runPython("import numpy");
postMessage("ready");"""
TAP_AND_TIME = """const afterFrame = action => requestAnimationFrame(() => setTimeout(action));
let isTapped = false;
new MutationObserver((_, observer) => {
    document.querySelector(".cd-site-person, .cd-site-mine")?.click();
    const answer = document.querySelector(".cd-answers button");
    if (answer && !isTapped) {
        isTapped = true;
        afterFrame(() => ((window.shown = performance.now()), answer.click()));
    }
    if (!document.querySelector(".cd-reply")) return;
    observer.disconnect();
    afterFrame(() => (window.ready = performance.now()));
}).observe(document, { childList: true, subtree: true })"""


def write_floor(folder):
    shutil.copytree(runtime_folder(), folder)
    (folder / "index.html").write_text(FLOOR_PAGE)
    (folder / "worker.js").write_text(FLOOR_WORKER)


@contextmanager
def slowed(times):
    """Let the browser that this process has started run only one part of every `times`."""
    done = Event()

    def each(processes, act):
        for process in processes:
            with suppress(psutil.Error):
                act(process)

    def hold_back():
        while not done.is_set():
            browser = []
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                browser = [one for one in children if "chrom" in one.name().lower()]
            for _ in range(5):
                each(browser, psutil.Process.suspend)
                time.sleep(PERIOD * (times - 1) / times)
                each(browser, psutil.Process.resume)
                time.sleep(PERIOD / times)
            each(browser, psutil.Process.suspend)  # also while new processes are looked for
        each(browser, psutil.Process.resume)

    thread = Thread(target=hold_back if times > 1 else None)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def visit(visitor, search, times):
    """Return the seconds until the question is shown and until the tap is judged, and megabytes."""
    page = visitor.page
    visitor.host.sent.clear()
    if search:
        page.add_init_script(TAP_AND_TIME)
    with slowed(times):
        page.goto(visitor.host.address + search, wait_until="commit")
        page.wait_for_function("window.ready", polling=200)
    if search:
        page.wait_for_selector("#cd-site-offline:not([hidden])", state="attached")
    shown, ready = page.evaluate("[window.shown ?? window.ready, window.ready]")
    return shown / 1000, ready / 1000, sum(size for *_, size in visitor.host.sent) / 1e6


def two_visits(playwright, host, searches, times, scratch):
    visitor = Visitor(playwright.chromium, host, mkdtemp(dir=scratch))
    first = visit(visitor, searches[0], times)
    visitor.context.close()
    visitor.start_browser()
    second = visit(visitor, searches[1], times)
    visitor.context.close()
    return *first, *second


def measure(scratch, rounds, times):
    write_floor(scratch / "floor")
    with redirect_stdout(sys.stderr):
        assert cluedose(["site", str(scratch / "ours"), "--runtime", str(runtime_folder())]) == 0
    with (
        serving(scratch / "floor", zipped=True) as floor,
        serving(scratch / "ours", zipped=True) as ours,
        sync_playwright() as playwright,
    ):
        sides = {floor: ("", ""), ours: ("?lesson=2", "?lesson=3")}
        results = {floor: [], ours: []}
        for _ in range(rounds):
            for host, searches in sides.items():
                results[host].append(two_visits(playwright, host, searches, times, scratch))
                print(*(f"{figure:.2f}" for figure in results[host][-1]), file=sys.stderr)
    return [list(map(median, zip(*visits, strict=True))) for visits in results.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="new profiles for each")
    parser.add_argument("--slowed", type=int, default=1, help="how many times slower")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # or the browser would stay stopped
    with TemporaryDirectory() as scratch:
        floor, ours = measure(Path(scratch), args.rounds, args.slowed)
    figures = [
        ("the question is on screen", "s"),
        ("a tap on it is judged", "s"),
        ("fetched", "MB"),
    ]
    rows = [
        (f"{which} visit: {what}", unit) for which in ("First", "Second") for what, unit in figures
    ]
    print("| Median | The floor | The site | Ratio |\n|---|--:|--:|--:|")
    for (what, unit), theirs, mine in zip(rows, floor, ours, strict=True):
        ratio = f"{mine / theirs:.2f}" if theirs else ""
        print(f"| {what} | {theirs:.2f} {unit} | {mine:.2f} {unit} | {ratio} |")


if __name__ == "__main__":
    main()
