"""The game in real JupyterLab: click to repaint, and memory over many games in one kernel.

    python -m benchmarks.play [--games N]

A repaint is timed inside Chromium, from the click to the frame after the last change to the page.
It includes the autosave. Memory is the kernel's resident set.
"""

import argparse
from statistics import median

from benchmarks.measuring import repaint_ms, report, report_bare_button, usual_and_slow
from tests.browser.harness import Lab, chromium
from tests.browser.player import CONTROLS, Player, quick_game

CLICKS = 80
WEIGH = """
import gc, psutil
from ipywidgets.widgets.widget import _instances
gc.collect()
print(psutil.Process().memory_info().rss / 2**20, len(_instances))
"""
# Every decision is painted and autosaved. The person takes the coach's advice, with all help on.
ONE_MORE_GAME = """
from cluedose.bots.coach import advise
screen._seed += 1
screen.do(screen._open_lobby)
for seat, name in zip(screen._lobby.seats[1:], ("logician", "master")):
    seat.bot = name
screen.do(screen._start)
sitting = screen._sitting
sitting.pad.choose_help("chances")
while not sitting.game.over:
    if sitting.waits_for_bot:
        screen.do(sitting.let_bot_act)
    else:
        screen.do(sitting.play, advise(sitting.view).action)
screen.do(screen._open_review)
"""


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
    for _ in range(games):
        notebook.python(ONE_MORE_GAME)
        weights.append(weigh(notebook))
    for game in sorted({1, games // 4, games // 2, games} - {0}):
        memory, widgets = weights[game - 1]
        what = f"After game {game} and its review: {widgets} widgets, and"
        report(what, f"{memory:.0f} MiB", "200 MiB", memory <= 200)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20, help="in one kernel")
    games = parser.parse_args().games
    with chromium() as browser, Lab(browser) as lab:
        for level, name in ((0, "no help"), (2, "chances shown")):
            times = clicks(lab, level)
            what = f"Click to repaint, {name}: median, 90th centile"
            report(what, usual_and_slow(times), "100 ms", median(times) <= 100)
        report("  its kernel", f"{weigh(report_bare_button(lab))[0]:.0f} MiB")
        lab.reset()
        many_games(lab, games)


if __name__ == "__main__":
    main()
