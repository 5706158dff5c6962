import io
import json
from pathlib import Path

import pytest

from cluedose import deduce
from cluedose.cli.main import main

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
