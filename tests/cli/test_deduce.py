import io
import json
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical153

from cluedose import deduce
from cluedose.cli.main import main
from cluedose.engine.deduction.work import WorkLimit
from tests.engine.deduction.positions import deck_of, every_accusation, random_notes

CASES = Path(__file__).parents[3] / "shared" / "cases"
NOTES = """\
players: Åsa 6, Bo 6, Cy 6
me: Åsa
hand: plum, blue, dagger, revolver, hall, dining room
Åsa suggests red, rope, kitchen; Cy shows rope
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, *words, notes=NOTES, encoding="utf-8"):
        file = tmp_path / "my nötes.txt"
        file.write_bytes(notes.encode(encoding))
        return main([command, str(file), *words]), *capsys.readouterr()

    return run


@pytest.mark.skipif(not CASES.is_dir(), reason="needs shared/cases")
def test_json_gives_the_known_answers(capsys):
    for case in sorted(CASES.glob("icpc-*.txt")):
        assert main(["deduce", str(case), "--json"]) == 0
        answer = json.loads(case.with_suffix(".json").read_text(encoding="utf-8"))
        assert json.loads(capsys.readouterr().out) == {k: answer[k] for k in ("deals", "cards")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_table(run, encoding):
    status, out, _ = run("deduce", encoding=encoding)
    rows = [line.split() for line in out.splitlines()]
    assert status == 0
    assert rows[0] == ["Åsa", "Bo", "Cy", "Envelope"]
    assert ["Rope", "-", "-", "YES", "-"] in rows
    assert "equally likely" in " ".join(out.split())


def test_the_table_in_swedish(run):
    assert ["Repet", "-", "-", "JA", "-"] in map(
        str.split, run("deduce", "--lang", "sv")[1].split("\n")
    )


def test_a_name_cannot_steer_the_terminal(run):
    assert "\x1b" not in run("deduce", notes='players: "\\u001b[2J" 9, Bo 9')[1]


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(NOTES.encode("utf-16"))))
    assert main(["deduce", "-", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["deals"] == deduce(NOTES).deals


def test_a_clash_quotes_its_lines_and_a_repair(run):
    status, out, err = run("deduce", "--json", notes=NOTES + "Bo has red\n")
    assert (status, out) == (1, "")
    assert "Lines 4 and 5" in err
    assert "5  Bo has red" in err
    assert "would make everything fit" in err


def test_unreadable_input(run, tmp_path):
    assert run("deduce", notes=NOTES + "Bo has rpoe")[::2] == (
        2,
        "Line 5: There is no card called “rpoe”. The nearest is “rope”.\n",
    )
    assert main(["deduce", str(tmp_path / "missing.txt")]) == 2
    assert main(["deduce", str(tmp_path)]) == 2


def test_explain_quotes_the_lines_that_it_cites(run):
    status, out, _ = run("explain", "repet", "bo")
    assert status == 0
    assert out.startswith("Bo does not have the rope")
    assert "4  Åsa suggests" in out


def test_explain_json_asks_about_the_envelope(run):
    answer = json.loads(run("explain", "Colonel Red", "--json")[1])
    assert (answer["card"], answer["holder"], answer["verdict"]) == ("red", "envelope", "open")
    assert ["red" in deal["envelope"] for deal in answer["examples"]] == [True, False]


@pytest.mark.parametrize(("words", "nearest"), [(["rpoe"], "rope"), (["rope", "Bob"], "Bo")])
def test_explain_names_the_nearest_word(run, words, nearest):
    status, _, err = run("explain", *words)
    assert status == 2
    assert f"The nearest is “{nearest}”" in err


def solver_for(dimacs):
    return Cadical153(bootstrap_with=CNF(from_string=dimacs).clauses)


def test_dimacs_has_the_clauses_and_names_each_box(run):
    status, out, _ = run("deduce", "--dimacs")
    known, formula = deduce(NOTES), CNF(from_string=out)
    assert status == 0
    assert formula.clauses == known.clauses()
    assert f"p cnf {formula.nv} {len(formula.clauses)}" in out.splitlines()
    assert len(formula.comments) == len(known.cards) * len(known.holders)
    assert f"c {known.variable('lead pipe', 'Åsa')} Åsa has lead pipe" in formula.comments


def test_a_name_cannot_add_a_clause(run):
    _, out, _ = run("deduce", "--dimacs", notes='players: "A\\n1 0\\n-1 0\\n" 9, Bo 9')
    assert solver_for(out).solve()


def test_dimacs_is_printed_for_a_clash_and_for_too_many_deals(run):
    status, out, err = run("deduce", "--dimacs", notes=NOTES + "Bo has red\n")
    assert status == 1 and "Lines 4 and 5" in err and not solver_for(out).solve()
    large = random_notes(0, 6, 60, deck_of(10, 10, 14), seated=False, few_passes=True).text()
    assert run("deduce", notes=large)[0] == 2
    status, out, _ = run("deduce", "--dimacs", notes=large)
    assert status == 0 and solver_for(out).solve()


def test_json_is_what_python_gives(run):
    assert json.loads(run("deduce", "--json")[1]) == deduce(NOTES).as_dict()


def test_a_long_clash_is_quoted_in_part_and_says_what_is_left_out(run):
    status, _, err = run("deduce", notes=every_accusation(0).text())
    assert status == 1 and len(err.splitlines()) < 80
    assert "264 more lines" in err and "there may be others" in err


def test_envelopes_past_the_limit_leave_the_table_whole(run, monkeypatch):
    whole = run("deduce")[1]
    monkeypatch.setattr("cluedose.cli.deduce.WorkLimit", lambda: WorkLimit(0))
    status, out, _ = run("deduce")
    assert status == 0 and "At most" in out
    assert out.split("\n\n")[0] == whole.split("\n\n")[0]
