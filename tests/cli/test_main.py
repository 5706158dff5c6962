import os
import socket
import subprocess
import sys

import pytest

from cluedose import notebook_files
from cluedose.cli import notebooks
from cluedose.cli.main import COMMANDS, main
from cluedose.errors import Contradiction, NotesError


def cluedose(*words, env=None, **options):
    command = [sys.executable, "-m", "cluedose", *map(str, words)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run(command, env=os.environ | (env or {}), timeout=120, **options)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("lang", "usage"), [("en", "usage: "), ("sv", "användning: ")])
def test_every_command_has_help_in_both_languages(command, lang, usage, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--lang", lang, "--help"])
    assert capsys.readouterr().out.startswith(f"{usage}cluedose {command}")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["dance"], "invalid choice: 'dance'"),
        (["--lang", "fi"], "invalid choice: 'fi'"),
        (["--lang"], "expected one argument"),
        (["--port", "70000"], "from 0 to 65535"),
        (["--port", "9" * 5000], "from 0 to 65535"),
        (["--lang", "sv", "notebooks"], "det här måste anges: DIR"),
        (["notebooks", "--lang=sv"], "det här måste anges: DIR"),
    ],
)
def test_wrong_usage_exits_with_2(words, complaint, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(words)
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (Contradiction([3], list, "command.interrupted"), 1, "Avbrutet."),
        (NotesError(7, "command.interrupted"), 2, "Rad 7"),
        (PermissionError(13, "Permission denied", "x.txt"), 2, "använda ”x.txt”"),
        (KeyboardInterrupt(), 130, "Avbrutet."),
    ],
)
def test_errors_become_a_sentence_and_a_status(error, status, said, monkeypatch, capsys):
    def run(args):
        raise error

    monkeypatch.setattr(notebooks, "run", run)
    assert main(["--lang", "sv", "notebooks", "x"]) == status
    printed = capsys.readouterr()
    assert said in printed.err
    assert not printed.out


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        assert main(["--no-browser", "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_a_console_without_swedish_letters_gets_the_nearest():
    done = cluedose("--lang", "sv", "--help", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"anvandning: cluedose")


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = cluedose("notebooks", tmp_path, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_notebooks_are_copied_and_nothing_is_overwritten(tmp_path, capsys):
    folder = tmp_path / "klass 4 åäö" / "spel"
    assert main(["notebooks", str(folder)]) == 0
    assert (folder / "sv/play.ipynb").read_bytes() == (
        notebook_files.BUILT / "sv/play.ipynb"
    ).read_bytes()

    (folder / "play.ipynb").write_text("mine")
    (folder / "start.ipynb").unlink()
    assert main(["notebooks", str(folder)]) == 0
    assert (folder / "play.ipynb").read_text() == "mine"
    assert (folder / "start.ipynb").exists()
    assert "Put 1 notebook into" in capsys.readouterr().out


def test_notebooks_do_not_go_into_a_file(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    assert main(["notebooks", str(tmp_path / "taken")]) == 2
    assert "taken” cannot be used" in capsys.readouterr().err
