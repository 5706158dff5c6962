import json

from cluedose import deduce
from cluedose.cli.main import main


def test_json_holds_notes_that_leave_just_the_solution(capsys):
    assert main(["puzzle", " Owl ", "--level", "3", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["notes"].startswith("players: ")
    assert list(deduce(printed["notes"]).envelopes()) == [tuple(printed["solution"])]


def test_the_answer_is_printed_only_on_request(capsys):
    command = ["puzzle", "uggla", "--level", "2", "--small", "--theme", "cake", "--lang", "sv"]
    assert main(command) == 0
    printed = capsys.readouterr().out
    assert " 1. Du har " in printed and "åt upp tårtan" not in printed and "mord" not in printed
    assert main([*command, "--solution"]) == 0
    assert "åt upp tårtan" in capsys.readouterr().out


def test_an_empty_code_is_wrong_usage(capsys):
    assert main(["puzzle", " "]) == 2
    assert "needs a code" in capsys.readouterr().err
