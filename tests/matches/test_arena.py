import json
import os
import random
import re
import signal
import subprocess
import sys
import textwrap
import threading
import time
from random import choice

import numpy as np
import psutil
import pytest

import cluedose
from cluedose import Bot, CluedoseError, arena
from cluedose.cli.main import main
from cluedose.engine.rules.chance import Chance
from cluedose.matches import referee
from cluedose.matches.results import wilson


def cell(source):
    """The names from code that, like a notebook cell, is in no file."""
    names = {"__name__": "__main__", "Bot": Bot}
    exec(textwrap.dedent(source), names)
    return names


def workers(parent=None):
    children = psutil.Process(parent).children(recursive=True)
    return [child for child in children if "pupil_code" in " ".join(child.cmdline())]


def script(folder, source):
    (folder / "lesson.py").write_text(textwrap.dedent(source), encoding="utf-8")
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, "lesson.py"], cwd=folder, stdout=pipe, stderr=pipe, text=True
    )


def wait_for(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("it never happened")


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(autouse=True)
def no_process_is_left_behind():
    yield
    assert workers() == []


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [  # Newcombe 1998, Statistics in Medicine 17, the score method
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0.0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
        (29, 29, (0.8830, 1.0)),
    ],
)
def test_intervals_are_wilsons(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("players", range(2, 7))
def test_every_bot_gets_every_seat_of_the_same_deal(players):
    tables = [referee.table(5_000_000 + number, players) for number in range(players + 1)]
    hands = [[game.view(seat).hand for seat in game.players] for game, _ in tables]
    assert all(dealt == hands[0] for dealt in hands[:players])
    assert hands[players] != hands[0]
    for seat in tables[0][0].players:
        assert sorted(seats[seat] for _, seats in tables[:players]) == list(range(players))


def test_a_match_adds_up_the_games_as_they_go_when_played_by_hand():
    names = ["beginner", "logician", "notepad"]
    wins, turns = [0, 0, 0], 0
    for seed in range(4_000_000, 4_000_009):
        game, seats = referee.table(seed, 3)
        bots = {
            seat: cluedose.bot(names[n], Chance(seed, "bot", n).below(2**31))
            for seat, n in seats.items()
        }
        while not game.over:
            game.play(bots[game.to_act].choose(game.view(game.to_act)))
        wins[seats[game.winner]] += 1
        turns += game.view(None).turn
    match = arena(*names, games=9, seed=4)
    assert [(score.name, score.wins) for score in match.bots] == list(zip(names, wins, strict=True))
    assert (match.games, match.turns, match.faults) == (9, turns / 9, ())


ASKED = []


class Untidy(Bot):
    """Leans on every kind of state that could leak from one game to the next."""

    def suggest(self, view):
        type(self).calls = getattr(self, "calls", 0) + 1
        ASKED.append(view.turn)
        suspects, weapons, _ = self.candidates(view)
        luck = len(ASKED) + self.calls + random.randrange(9) + np.random.randint(9)
        return list(set(suspects))[luck % len(suspects)], choice(weapons)


def test_the_result_is_the_same_on_any_number_of_cores_even_for_an_untidy_bot():
    results = []
    for cores in (1, 3):
        random.seed(cores)
        results.append(arena(Untidy, Untidy(), "notepad", games=15, cores=cores))
    assert results[0] == results[1]
    assert results[0].faults == ()
    assert ASKED == []


class Leaky(Untidy):
    def suggest(self, view):
        _, weapon = super().suggest(view)  # its suspect rests on the order of a set
        suspects, _, _ = self.candidates(view)
        return suspects[(self.calls + len(ASKED) + np.random.randint(9)) % len(suspects)], weapon


def test_in_process_the_result_is_the_same_and_the_caller_is_left_as_it_was(monkeypatch):
    bots, habit = (Leaky, Leaky(), "notepad"), Leaky.suggest
    apart = arena(*bots, games=9, cores=1)
    before = random.getstate(), np.random.get_state()[1].tolist(), input, sys.gettrace()
    monkeypatch.setattr(subprocess, "Popen", None)
    assert arena(*bots, games=9, in_process=True) == apart
    assert (apart.faults, ASKED, hasattr(Leaky, "calls"), Leaky.suggest) == ((), [], False, habit)
    assert before == (random.getstate(), np.random.get_state()[1].tolist(), input, sys.gettrace())


@pytest.mark.parametrize(
    ("mishap", "kind"),
    [
        ("while True: pass", "stuck"),
        ("while True: self.candidates(view)", "stuck"),
        ("exec('while 1:\\n try:\\n  while 1: pass\\n except: pass')", "stuck"),
        ("import time; time.sleep(0.6)", "stuck"),
        ("input()", "raised"),
        ("sys.exit()", "raised"),
        ("import cluedose; cluedose.arena('notepad', 'notepad')", "raised"),
    ],
)
def test_a_browser_plays_in_process_and_still_stops_a_bot(mishap, kind, monkeypatch, capsys):
    shaky = cell(SOMETIMES.format(mishap=mishap))["Shaky"]
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr(subprocess, "Popen", None)
    match = arena(shaky, "beginner", games=6, seed=SEED, patience=0.5, progress=False)
    assert [(fault.kind, fault.bot) for fault in match.faults] == [(kind, "Shaky")]
    assert (match.games, capsys.readouterr().out) == (6, "")


def test_a_bot_from_a_cell_may_be_any_class_or_object_with_choose():
    own = cell("""
        class Rash:
            def __init__(self, name="Rash"):
                self.name = name
            def choose(self, view):
                print("hm")
                return view.legal_actions[-1]
    """)["Rash"]
    match = arena(own, own("<b>$x$"), "notepad", games=6, lang="sv")
    assert [(s.name, s.wins, s.wrong_accusations) for s in match.bots] == [
        ("Rash", 0, 6),
        ("<b>$x$", 0, 6),
        ("notepad", 6, 0),
    ]
    assert "&lt;b&gt;$x$" in match._repr_html_()
    assert "Felaktiga anklagelser" in str(match)
    ax = match.plot()
    ax.figure.draw_without_rendering()
    assert [bar.get_width() for bar in ax.patches] == [0, 0, 1]
    assert ax.get_title("left") == "Vinster i 6 partier"


SOMETIMES = """
    import itertools, os, sys
    class Shaky(Bot):
        def choose(self, view):
            if view.turn > 4 and {{"rope", "hall", "plum"}} <= set(view.hand):
                print("here goes")
                {mishap}
            return super().choose(view)
"""


@pytest.fixture(scope="module")
def unharmed():
    return arena(cell(SOMETIMES.format(mishap="pass"))["Shaky"], "beginner", games=6, seed=SEED)


SEED = 1  # only in one of its first six games does Shaky hold those cards


@pytest.mark.parametrize(
    ("mishap", "kind", "words"),
    [
        ("1 / 0", "raised", "ZeroDivisionError: division by zero\n  It happened on line 7"),
        ("sys.exit()", "raised", "SystemExit"),
        ("return input()", "raised", "EOFError"),
        ("return 'roll'", "illegal", "'roll' is not an action"),
        ("os._exit(1)", "died", "shut down"),
        ("sum(itertools.repeat(0))", "stuck", "still thinking after 0.5 s"),
        ("__import__('time').sleep(99)", "stuck", "waited for more than 0.5 s"),
    ],
)
def test_a_faulty_bot_loses_that_game_alone_and_the_seed_replays_it(
    mishap, kind, words, unharmed, capsys
):
    shaky = cell(SOMETIMES.format(mishap=mishap))["Shaky"]
    match = arena(shaky, "beginner", games=6, seed=SEED, patience=0.5)
    (fault,) = match.faults
    assert (fault.kind, fault.bot) == (kind, "Shaky")
    for part in (words, f"turn {fault.turn}", f"replay={fault.seed}"):
        assert part in fault.message
    assert fault.message in str(match)
    lost = [before.wins - now.wins for before, now in zip(unharmed.bots, match.bots, strict=True)]
    assert (match.games, sorted(lost)) == (6, [0, 1])

    (again,) = arena(shaky, "beginner", replay=fault.seed, patience=0.5).faults
    assert (again.kind, again.turn, again.seed) == (kind, fault.turn, fault.seed)
    story = capsys.readouterr().out
    assert re.findall(r"Turn (\d+):", story)[-1] == str(fault.turn)
    assert story.endswith("here goes\n")


def test_a_game_that_nobody_ends_is_broken_off_and_so_is_a_match_of_them():
    idle = cell("""
        class Idle:
            def choose(self, view):
                return view.legal_actions[-1 if view.phase == "arrived" else 0]
    """)["Idle"]
    match = arena(idle, idle, games=500)
    assert [(fault.kind, fault.turn) for fault in match.faults] == [("endless", 1000)] * 3
    assert "No accusation came from Idle" in str(match)
    assert "stopped after 3 of 500 games" in str(match)
    assert match.turns is None


def test_a_class_that_cannot_be_made_is_told_so():
    needy = cell("class Needy(Bot):\n def __init__(self, mood): pass")["Needy"]
    assert "before the first turn: TypeError" in arena(needy, "notepad", games=1).faults[0].message


class Locked(Bot):
    def __init__(self):
        self.lock = threading.Lock()


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        (["notepad"], {}, "2 to 6 bots"),
        (["notepad"] * 7, {}, "2 to 6 bots"),
        (["notepad", "genius"], {}, "no bot called “genius”"),
        (["notepad", len], {}, "is not a bot"),
        (["notepad", Locked()], {}, "Locked cannot be copied"),
        (["notepad"] * 2, {"games": 0}, "games must be"),
        (["notepad"] * 2, {"games": 10**7}, "games must be"),
        (["notepad"] * 2, {"seed": "x"}, "seed must be"),
        (["notepad"] * 2, {"cores": 0}, "cores must be"),
        (["notepad"] * 2, {"patience": float("nan")}, "patience must be"),
        (["notepad"] * 2, {"lang": "de"}, "does not speak"),
    ],
)
def test_bad_input_is_refused_before_anything_starts(bots, options, words):
    with pytest.raises(CluedoseError, match=words):
        arena(*bots, **options)


def test_a_script_needs_no_main_guard(tmp_path):
    source = """
        import cluedose
        class Mine(cluedose.Bot):
            pass
        print("once")
        match = cluedose.arena(Mine, "beginner", games=4)
        print(sum(score.wins for score in match.bots))
    """
    assert script(tmp_path, source).communicate(timeout=60) == ("once\n4\n", "")


SPINNING = """
    import cluedose, pathlib
    class Spinner(cluedose.Bot):
        def suggest(self, view):
            pathlib.Path("spinning").touch()
            while True:
                pass
    cluedose.arena(Spinner, "notepad", cores=1, patience=600)
"""


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_a_match_that_is_interrupted_or_killed(tmp_path, how):
    own_handler = "\n    import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = script(tmp_path, own_handler + SPINNING)
    try:
        wait_for((tmp_path / "spinning").exists)
        started = workers(process.pid)
        process.send_signal(getattr(signal, how))
        out, _ = process.communicate(timeout=60)
    finally:
        process.kill()
    assert len(started) > 1 and wait_for(lambda: all(gone(one.pid) for one in started))
    assert ("stopped after 0 of 100 games" in out) == (how == "SIGINT")


@pytest.mark.skipif(os.name != "posix", reason="forks")
@pytest.mark.parametrize(("then", "faults"), [("pass", []), ("os._exit(0)", ["died"] * 2)])
def test_a_bots_own_processes_end_with_its_game(tmp_path, then, faults):
    forker = cell(f"""
        import os, pathlib, time
        class Forker(Bot):
            def __init__(self):
                if (child := os.fork()) == 0:
                    time.sleep(600)
                pathlib.Path({str(tmp_path)!r}, str(child)).touch()
                {then}
    """)["Forker"]
    match = arena(forker, "notepad", games=2, cores=1)
    assert [fault.kind for fault in match.faults] == faults
    children = [int(file.name) for file in tmp_path.iterdir()]
    assert len(children) == 2
    assert wait_for(lambda: all(map(gone, children)))


def test_progress_is_redrawn_on_a_terminal_and_then_cleared(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    cluedose.arena("notepad", "notepad", games=2, cores=1, lang="sv")
    printed, drawn = capsys.readouterr()
    assert not printed
    assert drawn.startswith(f"\r[{' ' * 24}] 0 av 2 partier")
    assert drawn.endswith("\r") and not drawn.split("\r")[-2].strip()


def test_the_command_prints_json_in_the_order_given_and_draws_a_chart(tmp_path, capsys):
    own = tmp_path / "min bot å.py"
    own.write_text("import cluedose\nprint('hi')\nclass Mine(cluedose.Bot): pass\n")
    chart = tmp_path / "wins.svg"
    words = ["notepad", str(own), "notepad", "--games", "5", "--seed", "3", "--chart", str(chart)]
    assert main(["arena", *words, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["games"] == sum(bot["wins"] for bot in result["bots"]) == 5
    assert [bot["name"] for bot in result["bots"]] == ["notepad", "Mine", "notepad"]
    for bot in result["bots"]:
        assert bot["interval"] == list(wilson(bot["wins"], 5))
        assert bot["wrong_accusations"] == 0
    assert "<svg" in chart.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1", "There is no bot in"),
        ("x = 1\nx +", "cannot read line 2"),
        ("x = 1\ny", "NameError: name 'y' is not defined It happened on line 2"),
        (None, "own.py"),
    ],
)
def test_the_command_explains_a_file_without_a_usable_bot(tmp_path, capsys, source, words):
    if source:
        (tmp_path / "own.py").write_text(source)
    assert main(["arena", "notepad", str(tmp_path / "own.py")]) == 2
    assert words in capsys.readouterr().err


def test_the_chart_tells_of_broken_games_and_whose_fault_they_were():
    class Crasher(cluedose.Bot):
        def choose(self, view):
            raise ValueError

    def written(*bots):
        ax = cluedose.arena(*bots, games=2, cores=1, progress=False).plot()
        return " ".join(text.get_text() for text in ax.texts)

    assert "2 games were broken off" in (words := written(Crasher, "notepad"))
    assert "Mend Crasher" in words and "ValueError" in words and "raise ValueError" in words
    assert "broken off" not in written("notepad", "notepad")
