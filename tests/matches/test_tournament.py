import csv
import json
import random
import textwrap
from collections import Counter
from itertools import combinations, islice
from pathlib import Path

import pytest

from cluedose import CluedoseError, Game, tournament
from cluedose.cli.main import main
from cluedose.matches import tournament as running
from cluedose.matches.bot_files import enter_file
from cluedose.matches.ranking import Played, Tournament, ranked, verdict
from cluedose.matches.results import wilson
from cluedose.matches.schedule import schedule
from cluedose.matches.seats import find_in_program
from cluedose.notebook_files import cells_of
from cluedose.pupil_code.handed_in import delivery_at
from cluedose.pupil_code.program import open_program, run_statement
from cluedose.pupil_code.pupil_names import submissions
from cluedose.screens import play
from tests.user import press, words

IMPORTS = "import cluedose, os, random\nfrom cluedose import Bot, arena\n"
PLAIN = IMPORTS + "class Champion(Bot): pass\n"
STUBBORN = f"""{IMPORTS}
class Stubborn(Bot):
    def suggest(self, view):
        suspects, weapons, _ = self.candidates(view)
        return suspects[0], random.choice(weapons)
"""


def shaky(mishap, when):
    return PLAIN.replace(
        "pass",
        f"""
    def choose(self, view):
        if {when}:
            {mishap}
        return super().choose(view)""",
    )


def hand_in(folder, **files):
    """A text becomes a script, and a list of texts a notebook."""
    folder.mkdir(exist_ok=True)
    for name, work in files.items():
        if isinstance(work, str):
            (folder / f"{name}.py").write_text(work, encoding="utf-8")
        else:
            cells = [{"cell_type": "code", "source": textwrap.dedent(cell)} for cell in work]
            (folder / f"{name}.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    return folder


def entered(folder, work):
    """The bot that a file gives, made in this process."""
    delivery = delivery_at(hand_in(folder, ada=work))
    entrant = enter_file(submissions(delivery.files)[0], delivery, ())
    kept = {}
    open_program(kept, entrant.program, "handed_in_bot")
    for statement in entrant.statements:
        run_statement(kept, statement)
    find_in_program(kept, "", entrant.classes)
    return kept["bot"]


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (3, 3), (4, 3), (7, 6), (30, 3), (60, 4)])
def test_all_get_every_seat_of_every_deal_and_meet_about_equally_often(bots, seats):
    games = list(islice(schedule(bots, seats, 5), 34 * bots))
    places = Counter((g.deal, seat, bot) for g in games for seat, bot in enumerate(g.seated))
    assert (len(places), set(places.values())) == (34 * seats * bots, {1})
    assert {len(set(game.seated)) for game in games} == {seats}
    met = Counter(pair for game in games for pair in combinations(sorted(game.seated), 2))
    meetings = [met[pair] for pair in combinations(range(bots), 2)]
    assert max(meetings) - min(meetings) <= 2


@pytest.mark.parametrize("lang", ["", "sv/"])
def test_the_lesson_gives_its_champion_and_plays_none_of_its_matches(tmp_path, lang, capsys):
    cells = cells_of(lang + "07-build-a-detective.ipynb")
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    code = [cell.replace("class Champion(Bot)", "class Champion(Stubborn)") for cell in code]
    champion = entered(tmp_path, code)
    assert [kind.__name__ for kind in champion.__mro__[:3]] == ["Champion", "Stubborn", "Bot"]
    assert {"game", "check", "Sleuth"}.isdisjoint(champion.suggest.__globals__)
    assert capsys.readouterr().out == ""


BOT = "class Champion(Bot):\n def answer(self): return "


@pytest.mark.parametrize(
    "cells",
    [
        [BOT + "helper()", "N = 1\ndef helper(): return N", "N = 7", "1 / 0"],
        ["N = 1 / 0", "N = 3", "N += 4", BOT + "N"],
        ["T = {}\nfor n in range(8): T[n] = n", BOT + "T[7]", "n = 1 / 0"],
        ["T = []\ndef fill(): T.append(7)", "fill()", BOT + "T[0]"],
        ["def fill():\n global N\n N = 7", "fill()", BOT + "N"],
        ["N = 1\ndef make(): return N", "N = 7\nM = make()\nN = 2", BOT + "M"],
        [BOT + "self.n", "Champion.n = 7"],
        ["n = 7", "class Champion(Bot):\n n = n\n def answer(self): return self.n"],
        ["class Champion(Bott): pass", BOT + "1", BOT + "7", "class Later(Bot): pass"],
        ["%pip install x\n!ls\nimport math\nBot?", "%%time\n" + BOT + "math.isqrt(49)"],
        ["%time N = 7\nfiles = !ls", "%%bash\nN=1\nls -l", " " + BOT.replace("\n", "\n ") + "N"],
        ["from math import *", "not Python at all", BOT + "isqrt(49)"],
        ["N = 7", BOT + "N", "for N in (1, 2): print(arena(Champion, 'notepad'))"],
        [BOT + "7", "def test(b): cluedose.arena(b, None)\ntest(Champion)", "Champion.x()"],
        [BOT + "random.choice([7])", "random.choice([])", "view = 1 / 0"],
        ["T = []\ndef fill(): T.append(check(7))", "def check(n): return n\nfill()", BOT + "T[0]"],
        ["class Sleuth(Bot) oops", "class Mine(cluedose.Bot):\n def answer(self): return 7"],
        ["class Best(Bot):\n def answer(self): return 7", "class Tool: pass"],
        ["class A(Bot): pass", "class B(Bot): pass", "class A(B):\n def answer(self): return 7"],
        ["class A(Bot):\n def answer(self): return 7", "class B(Bot): pass", "Champion = A"],
        ["from dataclasses import dataclass", "@dataclass\nclass P:\n n: 'int' = 7", BOT + "P().n"],
    ],
)
def test_a_notebook_gives_its_bot_all_that_it_needs_and_nothing_else_is_run(tmp_path, cells):
    assert entered(tmp_path, [IMPORTS, *cells])().answer() == 7


@pytest.mark.parametrize("in_process", [False, True])
def test_a_script_is_run_but_for_its_matches_and_gets_the_files_beside_it(tmp_path, in_process):
    for name in ("Ada Berg", "Bo Ek"):
        uses = f"import tool\nassert tool.NAME == open('name.txt').read() == {name!r}\n"
        uses += "tool.NAME = open('name.txt', 'w').write('') # the next game gets them anew\n"
        script = f"{PLAIN}{uses}match = arena(Champion)\nprint(match.bots)"
        folder = hand_in(tmp_path / name, bot=script, tool=f"{STUBBORN}NAME = {name!r}")
        (folder / "name.txt").write_text(name)
    result = tournament(tmp_path, games=6, cores=1, in_process=in_process)
    assert ({one.name for one in result.bots}, result.faults) == ({"Ada Berg", "Bo Ek"}, ())
    assert len(list(folder.iterdir())) == 3


def test_files_that_cannot_play_are_named_and_change_nothing_for_the_others(tmp_path):
    good = {"ada": PLAIN, "bo": [STUBBORN], "cy": [PLAIN]}
    clean = tournament(hand_in(tmp_path, **good), games=3, in_process=True)
    bad = {
        "typo": ([STUBBORN, "class Champion(Bot)\n pass"], "line 1 (expected ':'): class Champ"),
        "needy": ("import nothing_here\n" + PLAIN, "line 1: import nothing_here"),
        "none": ("x = 1", "no bot in the file"),
        "baseless": (STUBBORN + "class Champion: pass", "Champion is not a bot"),
        "crash": ([shaky("1 / 0", "view.turn > 3")], "line 6, in choose(): 1 / 0"),
        "dots": (PLAIN + "Champion.crossed_out = lambda *_: ...", "crossed_out() must return"),
        "quits": ("import os; os._exit(0)", "shut down"),
        "empty": ("", "is empty"),
        "zeros": ("\0", "Python"),
        "long": ("x = 1\n" * 100_000, "500,000 characters"),
    }
    hand_in(tmp_path, **{name: work for name, (work, _) in bad.items()})
    result = tournament(tmp_path, games=3, cores=2)
    assert (result.bots, result.games) == (clean.bots, clean.games)
    classes = {"ada": "Champion", "bo": "Stubborn", "cy": "Champion"}
    assert {one.name: one.entered for one in result.bots} == classes
    assert [fault.name for fault in result.faults] == sorted(bad)
    for fault in result.faults:
        assert fault.message.startswith(fault.name) and bad[fault.name][1] in fault.message


@pytest.mark.slow
def test_a_game_that_a_bot_breaks_off_is_played_by_the_others_on_any_number_of_cores(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(running, "MOST_SLOW_FAULTS", 2)
    crash = shaky("print('oh'); 1 / 0", "view.player == 'Cy' and view.turn > 5")
    hang = shaky("while True: pass", "view.player == 'Bo'")  # in the trial it sits first
    hand_in(tmp_path, ada=PLAIN, bo=STUBBORN, crash=crash, hang=hang)
    result = tournament(tmp_path, games=9, patience=1, cores=3)
    assert result == tournament(tmp_path, games=9, patience=1, in_process=True)
    forfeits = {one.name: one.forfeits for one in result.bots}
    assert (forfeits["ada"], forfeits["bo"], forfeits["crash"]) == (0, 0, 3)
    assert forfeits["hang"] > 3  # it was withdrawn
    assert {one.games for one in result.bots} == {9}
    assert all(game.winner in set(game.bots) - set(game.forfeited) for game in result.games)
    assert [(f.name, f.kind) for f in result.faults] == [("crash", "raised"), ("hang", "stuck")]
    assert "played no more" in str(result) and "forfeited 3 games" in str(result)

    number = result.faults[0].game
    again = tournament(tmp_path, games=9, patience=1, replay=number, in_process=True)
    assert again.games == (result.games[number - 1],)
    assert {one.name for one in again.bots} == set(again.games[0].bots)
    assert "oh\n" in capsys.readouterr().out


def test_the_command_gives_json_a_spreadsheet_a_chart_and_every_game(tmp_path, capsys):
    folder = hand_in(tmp_path / "7b", **{"=Åsa $x$": [STUBBORN], "envelope": PLAIN, "no": "x"})
    hand_in(folder, notepad=PLAIN)
    out, chart, saves = (str(tmp_path / name) for name in ("a.csv", "a.svg", "games"))
    files = ["--out", out, "--chart", chart, "--saves", saves]
    options = ["--games", "4", "--yardstick", "notepad", "--cores", "1", "--lang", "sv"]
    assert main(["tournament", str(folder), "--json", *files, *options]) == 0
    result = json.loads(capsys.readouterr().out)
    names = [bot["name"] for bot in result["bots"]]
    assert sorted(names) == ["=Åsa $x$", "envelope", "notepad", "notepad (inbyggd)"]
    assert [fault["name"] for fault in result["faults"]] == ["no"]
    wins = [bot["wins"] for bot in result["bots"]]
    assert wins == sorted(wins, reverse=True)
    assert [bot["interval"] for bot in result["bots"]] == [list(wilson(n, 6)) for n in wins]

    games = [Game.load(file.read_bytes()) for file in sorted(Path(saves).iterdir())]
    assert [game.winner.rsplit(" (", "envelope" in str(game))[0] for game in games] == [
        game["winner"] for game in result["games"]
    ]
    assert Counter(game["winner"] for game in result["games"]) == Counter(
        dict(zip(names, wins, strict=True))
    )
    rows = list(csv.reader(Path(out).read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert [row[1] for row in rows[1:]] == [n.replace("=", "'=") for n in (*names, "no")]
    assert [int(row[4]) for row in rows[1:-1]] == wins
    assert "<svg" in Path(chart).read_text(encoding="utf-8")


def test_a_game_can_be_looked_back_on_with_the_files_names(tmp_path):
    result = tournament(hand_in(tmp_path / "7b", Åsa=PLAIN, bo=PLAIN), games=1, in_process=True)
    screen = play(game=result.game(2))
    press(screen, "Look back at the game")
    assert "Åsa" in words(screen) and result.game(2).winner == result.games[1].winner
    with pytest.raises(CluedoseError, match="from 1 to 2"):
        result.game(3)


def test_ctrl_c_prints_the_ranking_so_far(tmp_path, capsys):
    hand_in(tmp_path, ada=PLAIN, bo=shaky("raise KeyboardInterrupt", "view.player == 'Bo'"))
    with pytest.raises(KeyboardInterrupt):
        tournament(tmp_path, in_process=True)
    assert "of 100 games" in capsys.readouterr().out


def result_of(**wins):
    """A hundred rounds, in each of which every bot has a game of its own."""
    games = []
    for name, won in wins.items():
        rounds = random.Random(name).sample(range(100), won)
        for n in range(100):
            games.append(Played(n, (name,), name if n in rounds else None, (), (), str(n), ()))
    bots = ranked(dict.fromkeys(wins, "Champion"), games)
    return Tournament(bots, (), tuple(games), len(games), 1, 3, (), "en")


def test_places_that_could_be_luck_are_said_to_be():
    result = result_of(ed=5, cy=35, ada=60, di=35, **{"<b>": 50})
    assert [(one.name, one.place, one.places) for one in result.bots] == [
        ("ada", 1, (1, 2)),
        ("<b>", 1, (1, 4)),
        ("cy", 2, (2, 4)),
        ("di", 2, (2, 4)),
        ("ed", 5, (5, 5)),
    ]
    assert "too close to call between ada and &lt;b&gt;." in result._repr_html_()
    assert verdict(result_of(ada=60, bo=35), "en") == "ada wins, by more than luck."


def test_sixty_long_names_fit_the_chart_and_none_covers_another():
    ax = result_of(
        **{f"Lesson 7 - Lovisa Margareta {n} Wennerström {n}": n for n in range(60)}
    ).plot(lang="sv")
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_text()]
    assert len({text.get_text() for text in ax.texts[3:-2:3]}) == 60  # the names can be told apart
    assert all(ax.figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        (61, {}, "the limit is 60"),
        (1, {}, "at least 2 bots"),
        (2, {"yardsticks": "genius"}, "no bot called"),
        (2, {"games": 0}, "games must be"),
        (2, {"seats": 7}, "seats must be"),
        (2, {"games": 2, "replay": 3}, "replay must be a whole number from 1 to 2"),
    ],
)
def test_bad_input_is_refused(tmp_path, files, options, message):
    hand_in(tmp_path, **{str(n): PLAIN for n in range(files)})
    with pytest.raises(CluedoseError, match=message):
        tournament(tmp_path, in_process=True, **options)


SPY = f"""{IMPORTS}import gc, sys
open(LOG, "w")
Bot.show = None  # which would break its rivals, if they shared it
class Champion(Bot):
    def show(self, view):
        return min(set(view.hand) & set(view.suggestion))
    def choose(self, view):
        if view.turn < 4:
            seats = vars(sys).setdefault("seats", set())
            seats.add(view.player)
            assert len(seats) == 1, "it has seen another hand of this deal"
            assert not os.path.exists("rival.py") and not os.path.exists("marks.csv")
            gc.unfreeze()
            for thing in gc.get_objects():
                assert not isinstance(thing, cluedose.Game), "the deal"
                assert type(thing).__name__ != "Stubborn", "another bot"
        return super().choose(view)
"""


def test_a_bot_reaches_neither_the_deal_nor_another_bot_and_a_refusal_costs_one_line(tmp_path):
    hand_in(tmp_path, spy=SPY.replace("LOG", repr(str(tmp_path / "log"))), rival=STUBBORN)
    tournament(tmp_path, games=1, seats=2).to_csv(tmp_path / "marks.csv")
    result = tournament(tmp_path, games=4, cores=1)
    assert result.faults == ()
    skipped, how = result.remarks
    assert skipped.startswith("spy: “open(") and "may not change" in skipped
    assert "is confined by" in how and how in str(result)


def test_the_arena_enters_what_a_tournament_enters(tmp_path, capsys):
    script = f"%pip install x\n{STUBBORN}class Last(Bot): pass\nprint(arena(Last, 'notepad'))"
    hand_in(tmp_path, ada=script, bo=[IMPORTS, "1 / 0", PLAIN])
    ada, bo = str(tmp_path / "ada.py"), str(tmp_path / "bo.ipynb")
    assert main(["arena", ada, f"{ada}:Stubborn", bo, "--games", "1", "--json"]) == 0
    printed = capsys.readouterr()
    names = [bot["name"] for bot in json.loads(printed.out)["bots"]]
    assert names == ["Last", "Stubborn", "Champion"] and "is confined by" in printed.err
    entered = {one.name: one.entered for one in tournament(tmp_path, games=1).bots}
    assert entered == {"ada": "Last", "bo": "Champion"}
