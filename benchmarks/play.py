"""The game: opening it beside many saves, a click, and many games in one kernel.

    python -m benchmarks.play [--games N] [--no-browser]

Opening and a click are processor time, with no browser. A repaint is timed inside Chromium, from
the click to the frame after the last change to the page. Both include the autosave. Memory is the
kernel's resident set.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import repaint_ms, report, report_bare_button, usual_and_slow
from cluedose import Game, bot
from cluedose.game.screen import GameScreen
from cluedose.store.files import Store
from cluedose.widgets.surroundings import Surroundings
from tests.browser.harness import Lab, chromium
from tests.browser.player import CONTROLS, Player, quick_game
from tests.game.playing import Clock
from tests.user import click, controls

CLICKS = 40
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
    times, order = [], ("roll", "passage", "suggest", "end", "card", "square")
    for seed in range(5):
        with TemporaryDirectory() as home:
            clock = Clock()
            screen = GameScreen(Surroundings(Store(Path(home)), later=clock), seed=seed)
            screen.do(screen.visit.start)
            screen.do(screen.seat.choose_help, help_level)
            while screen.seat.stage != "over" and screen.seat.view.turn <= 30:
                offered = controls(screen, "cd-controls")
                if "suspect" in screen.seat.picks:  # the weapons come last
                    offered.reverse()
                press = [c for name in order for c in offered if f"cd-do-{name}" in c.classes]
                start = time.process_time()
                click(press[0]) if press else clock.tick()
                times.append((time.process_time() - start) * 1000)
            screen.retire()
    return times


def clicks(lab, help_level):
    """Four friends, so that no bot moves while a repaint is being timed."""
    player = Player(lab.open_code(quick_game()).page)
    player.press(player.page.get_by_role("button", name="Add a player"))
    player.start_with_friends(4)
    times = []
    while len(times) < CLICKS:
        stage = player.next()
        target = player.find(".cd-target" if stage == "move" else CONTROLS[stage]).last
        if stage == "roll":
            player.act(".cd-do-look")
            player.find(".cd-pad select").select_option(index=help_level)
        elif stage == "suggest":
            player.pick_open_cards()
        player.page.wait_for_timeout(300)
        times.append(repaint_ms(target, ".cd-game", ".cd-game .cd-prompt"))
    lab.reset()
    return times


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
        for level, name in ((0, "no help"), (2, "chances shown")):
            times = clicks(lab, level)
            what = f"Click to repaint, {name}: median, 90th centile"
            report(what, usual_and_slow(times))
        report("  its kernel", f"{weigh(report_bare_button(lab))[0]:.0f} MiB")
        lab.reset()
        many_games(lab, args.games)


if __name__ == "__main__":
    main()
