"""A whole class at once: memory for each pupil, time to the first screen, and click latency.

    python -m benchmarks.classroom [--pupils N] [--seconds S]

The pupils are scripts that speak to the classroom as a browser does, on this machine. They all
open the game in the same instant, and then each presses a button every 2 to 4 seconds while their
two bots move. The peer is plain Voilà, serving the same notebook to the same number of pupils.
"""

import argparse
import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import psutil

from benchmarks.measuring import report, usual_and_slow
from cluedose import notebook_files
from cluedose.cli.ports import LOOPBACK, free_port
from cluedose.game.settings import PACES
from cluedose.words import say
from tests.browser.harness import TABLET, Server, chromium, new_page, wait_until
from tests.classroom.pupil import Pupil

START = say("en", "lobby.start")
LEFT_ALONE = {say("en", f"play.do.{key}") for key in ("accuse", "download", "menu", "skip")}
LEFT_ALONE |= {say("en", f"play.pace.{pace}") for pace in PACES}


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def together(work, pupils):
    with ThreadPoolExecutor(len(pupils)) as threads:
        return list(threads.map(work, pupils))


def play(seconds, seat):
    number, pupil = seat
    chance, waits, end = random.Random(number), [], time.monotonic() + seconds
    time.sleep(chance.uniform(0, 4))
    while time.monotonic() < end:
        pupil.finish(pupil.send("kernel_info_request", {}))  # catch up with the bots
        labels = [x for x in pupil.buttons() if x not in LEFT_ALONE]
        if labels:
            waits.append(timed(pupil.press, START if START in labels else chance.choice(labels)))
        time.sleep(chance.uniform(2, 4))
    assert START not in pupil.buttons(), "the clicks did nothing"
    return waits


def report_first_screens(what, times, target=""):
    figure = f"{median(times):.1f}, {max(times):.1f} s"
    report(f"{what}: median, last", figure, target, median(times) <= 5)


def report_memory(server):
    kernels = [child.memory_full_info() for child in server.children()]
    resident, own = (median(getattr(k, kind) for k in kernels) / 2**20 for kind in ("rss", "uss"))
    what = f"Memory for each of {len(kernels)} ({own:.0f} MiB of it unshared)"
    report(what, f"{resident:.0f} MiB", "150 MiB", resident <= 150)


def one_tablet(server):
    with chromium() as browser:
        page = new_page(browser, TABLET)
        page.goto(server.origin)
        for visit in ("first visit", "reload"):
            start = time.perf_counter()
            page.goto(server.origin + "/play.ipynb")
            page.get_by_role("button", name=START).wait_for()
            report(f"One pupil in Chromium, {visit}", f"{time.perf_counter() - start:.1f} s")


def ours(count, seconds):
    start = time.perf_counter()
    with Server("classroom", "--pupils", str(count + 1)) as server:
        wait_until(lambda: say("en", "classroom.ready", count=count + 1) in server.log, 600)
        report("From the command until all places are warm", f"{time.perf_counter() - start:.0f} s")
        one_tablet(server)
        pupils = [Pupil(server.origin) for _ in range(count)]
        for pupil in pupils:
            pupil.ask("/")
        times = together(lambda pupil: timed(pupil.open, "/play.ipynb"), pupils)
        report_first_screens(f"First screen, {count} at once", times, "5 s")
        played = together(partial(play, seconds), list(enumerate(pupils)))
        waits = [1e3 * wait for own in played for wait in own]
        report(f"Click to answer, of {len(waits)}: median, 90th centile", usual_and_slow(waits))
        report_memory(server)
        for pupil in pupils:
            pupil.leave()


def plain_voila(count):
    port = free_port(LOOPBACK, 0, 0)
    command = [sys.executable, "-m", "voila", "--no-browser", f"--Voila.ip={LOOPBACK}"]
    command += [f"--port={port}", notebook_files.PACKAGED / "play.ipynb"]
    with TemporaryDirectory() as home:
        env = os.environ | {"CLUEDOSE_HOME": home}
        voila = psutil.Popen(command, env=env, stdout=DEVNULL, stderr=DEVNULL)
        try:
            wait_until(lambda: any(each.laddr.port == port for each in voila.net_connections()))
            pupils = [Pupil(f"http://{LOOPBACK}:{port}") for _ in range(count)]
            times = together(lambda pupil: timed(pupil.ask, "/"), pupils)
            report_first_screens("Peer: plain Voilà, the page alone", times)
        finally:
            for process in (*voila.children(recursive=True), voila):
                process.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=60, help="of play")
    args = parser.parse_args()
    ours(args.pupils, args.seconds)
    plain_voila(args.pupils)


if __name__ == "__main__":
    main()
