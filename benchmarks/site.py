"""The static site, beside a plain JupyterLite whose notebook shows one ipywidgets button.

    python -m benchmarks.site [--rounds N]

Both have the same JupyterLite and Pyodide, and come gzipped from 127.0.0.1 to a new browser
profile. The plain one is given its packages at the start, and its cell is run as soon as it can
be. A click is timed inside Chromium, to the frame after the last change, and includes the save.
"""

import argparse
import json
import shutil
import sys
import time
from contextlib import redirect_stdout
from hashlib import sha256
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

import nbformat
from playwright.sync_api import sync_playwright

from benchmarks.measuring import BARE_BUTTON, repaint_ms
from cluedose.cli.main import main as cluedose
from cluedose.school.site import lite, packages
from cluedose.school.site.runtime import LOCK, Distribution, Package, Runtime
from tests.browser.player import CONTROLS, Player
from tests.school.site.host import serving
from tests.school.site.runtime import download_wheel, runtime_folder
from tests.school.site.visitor import Visitor

CLICKS = 30
ONLY_OURS = (
    "anywidget boltons cattrs charset-normalizer cloudpickle platformdirs segno tabulate tqdm"
)
RUN_THE_BUTTON = """async content => {
    while (!window.jupyterapp) await new Promise(done => setTimeout(done, 20));
    await jupyterapp.restored;
    const path = "button.ipynb";
    await jupyterapp.serviceManager.contents.save(path, {format: "json", content});
    const panel = await jupyterapp.commands.execute("docmanager:open", {path});
    await panel.context.ready;
    await panel.sessionContext.ready;
    void jupyterapp.commands.execute("notebook:run-all-cells");
}"""


def write_plain(folder):
    python = folder.with_name("plain-python")
    place = str(runtime_folder())
    runtime = Runtime(Distribution(place, place), python, "en")
    runtime.fetch_core()
    packed = packages.pack_requirements(python)
    packed = {name: one for name, one in packed.items() if name not in ONLY_OURS.split()}
    wheels = {name: download_wheel(name, python) for name in ("micropip", "jedi", "parso")}
    names = [*packed, *wheels, "piplite", "ipykernel", "pyodide-kernel"]
    kernel = {"pyodideUrl": "./python/pyodide.mjs", "disablePyPIFallback": True}
    kernel["loadPyodideOptions"] = {"packages": names}
    settings = {"exposeAppInBrowser": True, "litePluginSettings": {lite.KERNEL_PLUGIN: kernel}}
    lite.write_application(folder, settings)
    for name in names[-3:]:
        (wheel,) = (folder / lite.KERNEL_WHEELS).glob(f"{name.replace('-', '_')}-*.whl")
        wheels[name] = Path(shutil.copy(wheel, python))
    for name, wheel in wheels.items():
        packed[name] = Package(wheel.name, sha256(wheel.read_bytes()).hexdigest())
    (python / LOCK).write_text(json.dumps(lite.lock_file(runtime.info, packed)))
    python.rename(folder / "python")


def open_button(visitor):
    kernel = {"name": "python", "display_name": "Python"}
    cells = [nbformat.v4.new_code_cell(BARE_BUTTON)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    visitor.page.goto(f"{visitor.host.address}lab/index.html")
    visitor.page.evaluate(RUN_THE_BUTTON, notebook)
    visitor.page.wait_for_selector(".peer button")


def open_game(visitor):
    visitor.page.goto(f"{visitor.host.address}?page=play")
    visitor.wait()
    visitor.page.wait_for_selector(".cd-do-start")


def click_button(page):
    return [repaint_ms(page.locator(".peer button"), ".peer", ".peer") for _ in range(CLICKS)]


def click_game(page):
    """Three friends, so that no bot moves while a click is being timed."""
    page.emulate_media(reduced_motion="reduce")  # The prompt would wait for the animation.
    player, times = Player(page), []
    player.start_with_friends()
    while len(times) < CLICKS:
        stage = player.next()
        if stage == "suggest":
            player.pick_open_cards()
        page.wait_for_timeout(300)
        target = player.find(".cd-target" if stage == "move" else CONTROLS[stage]).last
        times.append(repaint_ms(target, ".cd-game", ".cd-game .cd-prompt"))
    return times


def visit(visitor, open_page):
    """Seconds to the first screen, and the megabytes that the host sent."""
    visitor.host.sent.clear()
    start = time.perf_counter()
    open_page(visitor)
    return time.perf_counter() - start, sum(size for *_, size in visitor.host.sent) / 1e6


def measure(scratch, rounds):
    write_plain(scratch / "plain")
    with redirect_stdout(sys.stderr):
        assert cluedose(["site", str(scratch / "ours"), "--runtime", str(runtime_folder())]) == 0
    with (
        serving(scratch / "plain", zipped=True) as plain,
        serving(scratch / "ours", zipped=True) as ours,
        sync_playwright() as playwright,
    ):
        sides = [(plain, open_button, click_button), (ours, open_game, click_game)]
        firsts, columns = {plain: [], ours: []}, []
        for number in range(1, rounds + 1):
            for host, open_page, click in sides:
                visitor = Visitor(playwright.chromium, host, mkdtemp(dir=scratch))
                firsts[host].append(visit(visitor, open_page))
                if number == rounds:
                    visitor.context.close()
                    visitor.start_browser()
                    first = map(median, zip(*firsts[host], strict=True))
                    columns.append(
                        [*first, *visit(visitor, open_page), median(click(visitor.page))]
                    )
                visitor.context.close()
    return columns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="first visits to each")
    with TemporaryDirectory() as scratch:
        plain, ours = measure(Path(scratch), parser.parse_args().rounds)
    rows = [
        ("First screen, first visit (median)", "{:.1f} s"),
        ("Fetched on the first visit", "{:.1f} MB"),
        ("First screen, second visit", "{:.1f} s"),
        ("Fetched on the second visit", "{:.2f} MB"),
        (f"A click (median of {CLICKS})", "{:.0f} ms"),
    ]
    print("| | JupyterLite with one button | The game | Ratio |\n|---|--:|--:|--:|")
    for (what, form), theirs, mine in zip(rows, plain, ours, strict=True):
        ratio = f"{mine / theirs:.2f}" if theirs else ""
        print(f"| {what} | {form.format(theirs)} | {form.format(mine)} | {ratio} |")


if __name__ == "__main__":
    main()
