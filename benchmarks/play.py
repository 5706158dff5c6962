"""The game: opening it beside many saves, a click, and many games in one kernel.

    python -m benchmarks.play [--games N] [--no-browser]

Opening and a click are processor time, with no browser. The rest is timed inside Chromium and
JupyterLab, at normal speed and with the autosave. A tap is timed to the first frame in which
something moves, and to the frame that shows Python's answer. Memory is the kernel's resident set.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measuring import report, report_bare_button, usual_and_slow
from cluedose import Game, bot
from cluedose.game.screen import GameScreen
from cluedose.store.files import Store
from cluedose.widgets.surroundings import Surroundings
from tests.browser.harness import Lab, chromium
from tests.browser.player import CONTROLS, Player, quick_game
from tests.game.playing import Clock, walk
from tests.user import click, controls

TAPS = 30
WALKS = 6
TIMED_TAP = """target => new Promise(done => {
    const table = document.querySelector(".cd-table");
    const before = new Set(document.getAnimations());
    const times = {};
    const afterThisFrame = name => {
        times[name] = null;
        setTimeout(() => {
            times[name] = performance.now() - start;
            if (times.moving && times.answered) done(times);
        });
    };
    function look() {
        const moves = document.getAnimations().some(one => !before.has(one) &&
            one.effect.getKeyframes().some(frame => frame.transform));
        if (moves && !("moving" in times)) afterThisFrame("moving");
        if (table.dataset.moment && !("answered" in times)) afterThisFrame("answered");
        if (Object.keys(times).length < 2) requestAnimationFrame(look);
    }
    const start = performance.now();
    target.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    requestAnimationFrame(look);
})"""
# The time between frames, from the tap until the pawn stands still.
TIMED_WALK = """target => new Promise(done => {
    const [pawn, gaps] = [document.querySelector(".cd-piece.cd-on-turn"), []];
    let last = null;
    function look(now) {
        if (last) gaps.push(now - last);
        last = now;
        pawn.getAnimations().length ? requestAnimationFrame(look) : done(gaps);
    }
    target.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    requestAnimationFrame(look);
})"""
WEIGH = """
import gc, psutil
from ipywidgets.widgets.widget import _instances
gc.collect()
print(psutil.Process().memory_info().rss / 2**20, len(_instances))
"""
# The first call pays for the imports. With the latest game finished, the set-up lists the saves.
OPEN = """
import time
from ipywidgets.widgets.widget import _instances
from cluedose import screens
screens.play()
start = time.process_time()
screens.play()
print(time.process_time() - start, len(_instances))
"""
# Every decision is painted and autosaved. The person takes the coach's advice, with all help on.
ONE_MORE_GAME = """
from cluedose.bots.coach import advise
from tests.game.playing import Clock
from tests.user import press
screen.surroundings.later = clock = Clock()
screen.do(screen.visit.open_lobby)
for player, name in zip(screen.lobby.players[1:], ("logician", "master")):
    player.bot = name
screen.do(screen.table.begin, screen.lobby.deal("en", {seed}), "en")
seat = screen.seat
seat.choose_help("chances")
clock.run()
while seat.stage != "over":
    screen.do(seat.play, advise(seat.view).action)
    clock.run()
press(screen, css="cd-do-review")
"""
ROOT = Path(__file__).parent.parent


def opening(counts):
    game = Game(["Ada", "Bo", "Cy"], 1)
    while not game.over:
        game.play(bot("logician").choose(game.view(game.to_act)))
    for count in counts:
        with TemporaryDirectory() as home:
            Path(home, "games").mkdir()
            for number in range(count):
                Path(home, "games", f"{number}.json").write_text(game.save())
            env = os.environ | {"CLUEDOSE_HOME": home}
            printed = subprocess.check_output([sys.executable, "-c", OPEN], env=env, cwd=home)
        seconds, widgets = printed.split()
        what = f"Opening with {count} saves: {int(widgets)} widgets, and"
        report(what, f"{float(seconds) * 1000:.0f} ms")


def click_times(help_level):
    """Every press and every move of a bot, in 30 turns of five games of one person and two bots."""
    times, order = [], ("roll", "passage", "suggest", "end", "card")
    for seed in range(5):
        with TemporaryDirectory() as home:
            clock = Clock()
            screen = GameScreen(Surroundings(Store(Path(home)), later=clock), seed=seed)
            screen.do(screen.visit.start)
            screen.do(screen.seat.choose_help, help_level)
            while screen.seat.stage != "over" and screen.seat.view.turn <= 30:
                offered = controls(screen)
                if "suspect" in screen.seat.picks:  # the weapons come last
                    offered.reverse()
                press = [c for name in order for c in offered if f"cd-do-{name}" in c.classes]
                start = time.process_time()
                if screen.seat.stage == "move":
                    walk(screen)
                else:
                    click(press[0]) if press else clock.tick()
                times.append((time.process_time() - start) * 1000)
            screen.retire()
    return times


def four_friends(lab):
    """No bot moves while something is being timed. Their notepads work out every chance."""
    player = Player(lab.open_code(quick_game(pauses=1)).page)
    player.press(player.page.get_by_role("button", name="Add a player"))
    player.start_with_friends(4)
    return player


def ready_to_tap(player):
    """Return the next stage and what to tap at it, with the last animation skipped."""
    player.page.evaluate("document.querySelector('.cd-animating')?.click()")
    stage = player.next()
    if stage == "roll" and player.find(".cd-do-look").count():
        player.act(".cd-do-look")
        player.choose_in_menu(".cd-do-help:last-child")
    elif stage == "suggest":
        player.pick_open_cards()
    player.page.wait_for_timeout(300)
    rooms = player.find(".cd-lit-room")
    return stage, (rooms if rooms.count() else player.find(CONTROLS[stage])).last


def taps(player):
    times = defaultdict(list)
    while len(times["moving"]) < TAPS:
        stage, target = ready_to_tap(player)
        if stage in ("roll", "move", "suggest"):
            for what, ms in target.evaluate(TIMED_TAP).items():
                times[what].append(ms)
        else:
            player.act(target)
    return times


def walks(player):
    """Return the times between frames with the page's processor slowed four times."""
    tools, gaps = player.page.context.new_cdp_session(player.page), []
    for _ in range(WALKS):
        while (ready := ready_to_tap(player))[0] != "move":
            player.act(ready[1])
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        gaps += ready[1].evaluate(TIMED_WALK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return gaps


def in_browser(lab):
    player = four_friends(lab)
    times, gaps = taps(player), walks(player)
    lab.reset()
    notebook, bare = report_bare_button(lab)
    report("  its kernel", f"{weigh(notebook)[0]:.0f} MiB")
    report("A tap to the first moving frame: median, 90th centile", usual_and_slow(times["moving"]))
    ratio = median(times["moving"]) / bare
    report("  times the bare button", f"{ratio:.1f}", "at most 2", ratio <= 2)
    report("A tap to Python's answer: median, 90th centile", usual_and_slow(times["answered"]))
    report("  times the bare button", f"{median(times['answered']) / bare:.1f}")
    share = sum(gap < 34 for gap in gaps) / len(gaps)  # Two frames at 60 Hz take 33.3 ms.
    what = f"Of {len(gaps)} frames of a walk, slowed 4 times: within 33 ms"
    report(what, f"{share:.0%}", "90%", share >= 0.9)
    lab.reset()


def weigh(notebook):
    memory, widgets = notebook.python(WEIGH).split()
    return float(memory), int(widgets)


def many_games(lab, games):
    notebook, weights = lab.open_code(quick_game()), []
    notebook.python(f"import sys; sys.path.append({str(ROOT)!r})")
    for seed in range(games):
        notebook.python(ONE_MORE_GAME.format(seed=seed))
        weights.append(weigh(notebook))
    for game in sorted({1, games // 4, games // 2, games} - {0}):
        memory, widgets = weights[game - 1]
        what = f"After game {game} and its review: {widgets} widgets, and"
        report(what, f"{memory:.0f} MiB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10, help="in one kernel")
    parser.add_argument("--no-browser", action="store_true")
    args = parser.parse_args()
    opening((1, 2000))
    for level in ("none", "chances"):
        times = usual_and_slow(click_times(level), decimals=1)
        report(f"A press or a bot's move, help {level}: median, 90th centile", times)
    if args.no_browser:
        return
    with chromium() as browser, Lab(browser) as lab:
        in_browser(lab)
        many_games(lab, args.games)


if __name__ == "__main__":
    main()
