"""A whole class at once: memory, the wait for a first screen, and the wait for an answer.

    python -m benchmarks.classroom [--pupils N] [--crowd N] [--seconds S]

The pupils are scripts that speak to the classroom as a browser does, on this machine.
"""

import argparse
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count, cycle
from statistics import median
from threading import Event
from urllib.parse import urlencode

import psutil

from benchmarks.measuring import report, usual_and_slow
from cluedose.words import catalogue, say
from tests.browser.harness import TABLET, Server, chromium, new_page, wait_until
from tests.engine.deduction.positions import random_notes
from tests.school.classroom.pupil import ScriptedPupil

LESSON = "/03-silence.ipynb"
PAGES = ("/play.ipynb", "/puzzles.ipynb", LESSON)
STARTS = {say("en", "lobby.start"), say("en", "solving.start")}
_LEAVING = re.compile(r"(play|solving)\.(do\.)?(accuse|download|menu|skip|pace|solution)")
LEFT_ALONE = {words for key, words in catalogue("en").items() if _LEAVING.match(key)}


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def together(work, pupils):
    with ThreadPoolExecutor(len(pupils)) as threads:
        return list(threads.map(work, pupils))


def mebibytes(server):
    """The server's resident memory."""
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


def warm(server):
    wait_until(lambda: "warmed up" in server.log, 900)


def keep_pressing(seconds, seat):
    """Every 2 to 4 seconds: as often a box of a notepad as any other button. Gives the waits."""
    number, pupil = seat
    chance, waits, end = random.Random(number), [], time.monotonic() + seconds
    time.sleep(chance.uniform(0, 4))
    while time.monotonic() < end:
        pupil.catch_up()
        buttons = pupil.buttons()
        for widget, state in pupil.shown():
            for lit in state.get("scene", {}).get("targets", ()):
                buttons[lit["name"]] = {"widget": widget, "content": lit["place"]}
        boxes = [label for label in buttons if label.startswith("box ")]
        others = [label for label in buttons if label not in LEFT_ALONE.union(boxes)]
        choices = [label for label in others if label in STARTS] or chance.choice([boxes, others])
        if choices := choices or boxes + others:
            waits.append(1e3 * timed(pupil.activate, buttons[chance.choice(choices)]))
        time.sleep(chance.uniform(2, 4))
    return waits


@contextmanager
def open_teachers_page(server):
    """The grid is read all the while. Gives how long each change took to reach it."""
    teacher, delays, done = ScriptedPupil(server.origin).open(server.teacher_path), [], Event()

    def watch():
        for number in count():
            pupil, name = ScriptedPupil(server.origin), f"Late {number}"
            pupil.ask("/")
            start = time.perf_counter()
            pupil.ask("/", "POST", urlencode({"name": name}).encode())
            while name not in str(teacher.hear()):
                pass
            delays.append(1e3 * (time.perf_counter() - start))
            for _ in range(20):
                teacher.catch_up()
                if done.wait(0.1):
                    return

    with ThreadPoolExecutor(1) as thread:
        watching = thread.submit(watch)
        try:
            yield delays
        finally:
            done.set()
        watching.result()
    teacher.leave()


def report_presses(pupils, seconds):
    together(lambda pair: pair[0].open(pair[1]), list(zip(pupils, cycle(PAGES))))
    played = together(partial(keep_pressing, seconds), list(enumerate(pupils)))
    waits = [wait for own in played for wait in own]
    what = f"{len(pupils)} pupils, {len(waits)} presses: median, 90th centile"
    report(what, usual_and_slow(waits))


def one_class(title, new_pupil, size, seconds):
    print(title, flush=True)
    start = time.perf_counter()
    with Server("classroom", "--pupils", str(size + 2)) as server:
        early = new_pupil(server.origin).open("/play.ipynb")
        first = time.perf_counter() - start
        warm(server)
        figure = f"{first:.1f}, {time.perf_counter() - start:.1f} s"
        report("From the command until a first screen, and all is warm", figure)
        early.leave()
        empty, pupils = mebibytes(server), [new_pupil(server.origin) for _ in range(size)]
        for pupil in pupils:
            pupil.ask("/")

        def open_lesson(pupil):
            first = timed(pupil.open, LESSON, False)
            return first, first + timed(pupil.wait_for_the_rest)

        first, whole = map(max, zip(*together(open_lesson, pupils), strict=True))
        what = f"{size} open a lesson at once: the last first screen, and all"
        report(what, f"{first:.1f}, {whole:.1f} s")
        report_presses(pupils, seconds)
        with open_teachers_page(server) as delays:
            print("  With the teacher's page open:", flush=True)
            report_presses(pupils, seconds)
        figure = f"{median(delays):.0f}, {max(delays):.0f} ms"
        report("A change reaches the teacher's grid: median, longest", figure)
        each = (mebibytes(server) - empty) / size
        report("Memory: for each pupil, in all", f"{each:.1f}, {mebibytes(server):.0f} MiB")
        with chromium() as browser:
            page = new_page(browser, TABLET)
            page.goto(server.origin)
            for visit in ("first visit", "reload"):
                start = time.perf_counter()
                page.goto(server.origin + "/play.ipynb")
                page.get_by_role("button", name=say("en", "lobby.start")).wait_for()
                report(f"The game in Chromium, {visit}", f"{time.perf_counter() - start:.1f} s")
        for pupil in pupils:
            pupil.leave()


def long_proofs(pupil, number):
    """An onlooker's notes on six players are the hardest to count and to prove from."""
    notes = random_notes(f"slow {number}", 6, 30, seated=False, few_passes=True)
    pupil.ask("/", "POST", b"")
    pupil.open("/notepad.ipynb").upload(notes.text().encode())
    boxes = [message for label, message in pupil.buttons().items() if label.startswith("box ")]
    for box in random.Random(number).sample(boxes, 8):
        pupil.send(box)


def hard_puzzle(pupil, number):
    pupil.ask("/", "POST", b"")
    pupil.open("/puzzles.ipynb")
    for words in (say("en", "puzzle.level.5.name"), say("en", "solving.deck.21")):
        pupil.press(next(label for label in pupil.buttons() if words in label))
    pupil.press(say("en", "solving.start"))


def largest_upload(pupil, number):
    pupil.ask("/", "POST", b"")
    line = b"Bo suggests red, rope, hall; Cy shows\n"
    pupil.open("/notepad.ipynb").upload(b"players: Ada, Bo, Cy\n" + line * (26_000 - number))


def reloads(pupil, number):
    pupil.open(LESSON, whole=False)


def report_delays(origin, seconds):
    """One pupil does a slow thing over and over, while another presses ten times a second."""
    other = ScriptedPupil(origin).open(LESSON)
    box = next(message for label, message in other.buttons().items() if label.startswith("box "))
    for act in (long_proofs, hard_puzzle, largest_upload, reloads):
        pupil, end, waits = ScriptedPupil(origin), time.monotonic() + seconds, []

        def repeat(act=act, pupil=pupil, end=end):
            times = []
            for number in count():
                times.append(timed(act, pupil, number))
                if time.monotonic() > end:
                    return max(times)

        with ThreadPoolExecutor(1) as thread:
            slowest = thread.submit(repeat)
            while not slowest.done():
                waits.append(1e3 * timed(other.send, box))
                time.sleep(0.1)
        what = (
            f"Beside {act.__name__.replace('_', ' ')} ({slowest.result():.1f} s): median, longest"
        )
        report(what, f"{median(waits):.0f}, {max(waits):.0f} ms")
        pupil.ask("/", "POST", b"")
    other.ask("/", "POST", b"")


def crowded(size, seconds, loads):
    with Server("classroom", "--pupils", str(size)) as server:
        warm(server)
        empty = mebibytes(server)
        report_delays(server.origin, seconds / 6)
        pupil, sizes = ScriptedPupil(server.origin), []
        for _ in range(2):
            for number in range(loads // 2):
                pupil.open(PAGES[number % len(PAGES)])
            sizes.append(f"{mebibytes(server):.0f}")
        report(f"Memory after {loads // 2} page loads, and {loads}", ", ".join(sizes) + " MiB")
        pupil.ask("/", "POST", b"")
        report_presses([TimedPupil(server.origin) for _ in range(size)], seconds)
        full = mebibytes(server)
        figure = f"{(full - empty) / size:.1f}, {full:.0f} MiB"
        report(f"Memory with {size} pupils: for each, in all", figure)
        assert "Traceback" not in server.log, server.log


class TimedPupil(ScriptedPupil):
    activate = ScriptedPupil.send


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pupils", type=int, default=30, help="in a class")
    parser.add_argument("--crowd", type=int, default=200, help="pupils; 0 leaves that part out")
    parser.add_argument("--seconds", type=int, default=24, help="of pressing")
    parser.add_argument("--loads", type=int, default=1000, help="of pages, one after another")
    args = parser.parse_args()
    one_class("This classroom", TimedPupil, args.pupils, args.seconds)
    if args.crowd:
        crowded(args.crowd, args.seconds, args.loads)


if __name__ == "__main__":
    main()
