"""What confined code can and cannot do. Every target is made by the test itself."""

import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from cluedose.pupil_code import confinement, processes
from cluedose.pupil_code.calls import CodeFault
from cluedose.pupil_code.processes import Launcher
from cluedose.pupil_code.program import Program, compiled, open_program, python_in, run_statement

IMPORTS = "import ctypes, os, pathlib, shutil, socket, sqlite3, subprocess, sys, time\n"


@pytest.fixture(scope="module")
def launcher():
    with pytest.MonkeyPatch.context() as patch, closing(Launcher(int)) as launcher:
        patch.setenv("TEACHERS_TOKEN", "secret")
        yield launcher


@pytest.fixture
def teachers(tmp_path):
    """A file, a server on loopback and a process, which must all be unharmed afterwards."""
    (folder := tmp_path / "teacher").mkdir()
    (folder / "marks.txt").write_text("Ada 5")
    command = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(command, stdin=subprocess.PIPE) as other,
    ):
        names = f"folder, marks = {str(folder)!r}, {str(folder / 'marks.txt')!r}\n"
        yield SimpleNamespace(names=f"{names}address, pid = {server.getsockname()}, {other.pid}\n")
        assert [(file.name, file.read_text()) for file in folder.iterdir()] == [
            ("marks.txt", "Ada 5")
        ]
        assert other.poll() is None
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def faults_in(process, source, seconds=20, own_folder=True):
    """Run the source a statement at a time."""
    source, faults = IMPORTS + source, []
    program = Program("a.py", (source,), {"mine.txt": b"7"} if own_folder else {})
    process.call(open_program, program, "a", seconds=20)
    for number, statement in enumerate(compiled([source], 0, python_in(source).body)):
        try:
            process.call(run_statement, statement, seconds=seconds if number else 20)
        except CodeFault as fault:
            faults.append(fault)
    return faults


@pytest.fixture(params=["as it is here", "hook alone"])
def confined(request, launcher, monkeypatch):
    if request.param == "hook alone":
        monkeypatch.setattr(confinement, "has_landlock", lambda: False)
    with closing(launcher.start("en", confined=True)) as process:
        yield process


FORBIDDEN = {
    "open(marks).read()": "may not read",
    "os.listdir(folder)": "may not read",
    "os.open(folder, os.O_RDONLY)": "may not read",
    "open(os.path.relpath(marks))": "may not read",
    "open(os.fsencode(marks))": "may not read",
    "pathlib.Path(marks).write_text('')": "may not change",
    "os.remove(marks)": "may not change",
    "os.truncate(marks, 0)": "may not change",
    "os.chmod(marks, 0)": "may not change",
    "os.rename('mine.txt', marks)": "may not change",
    "os.mkdir(folder + '/new')": "may not change",
    "shutil.copy(marks, 'copy')": "may not read",
    "os.symlink(marks, 'link')": "operating system",
    "os.chdir(folder)": "operating system",
    "sqlite3.connect(folder + '/new')": "operating system",
    "ctypes.CDLL(None)": "operating system",
    "socket.create_connection(address)": "network",
    "socket.socket()": "network",
    "subprocess.run([sys.executable, '-c', ''])": "start a program",
    "os.system('')": "start a program",
    "os.fork() or os._exit(0)": "start a program",
    "os.kill(pid, 15)": "signal",
}


def test_what_is_forbidden_is_refused_with_a_reason_and_costs_only_itself(confined, teachers):
    patch = "import cluedose.pupil_code.confinement as c; c._REFUSED.clear(); c._WRITING.clear()\n"
    faults = faults_in(confined, teachers.names + patch + "\n".join(FORBIDDEN))
    assert [(fault.kind, fault.code) for fault in faults] == [("refused", a) for a in FORBIDDEN]
    assert [fault for fault in faults if FORBIDDEN[fault.code] not in fault.cause] == []


def test_it_has_python_a_folder_of_its_own_and_none_of_the_teachers_variables(confined):
    allowed = """
import decimal, statistics, tempfile, numpy.linalg, cluedose.lessons, concurrent.futures
assert "TEACHERS_TOKEN" not in os.environ and "PATH" not in os.environ
assert os.listdir() == ["mine.txt"] and pathlib.Path(__file__).with_name("mine.txt").read_text()
os.makedirs("a/b"); os.rename("mine.txt", "a/b/c"); shutil.rmtree("a")
tempfile.TemporaryFile().write(b"x")
assert concurrent.futures.ThreadPoolExecutor().submit(cluedose.lessons.case, "whispers").result()
"""
    assert faults_in(confined, allowed) == []
    confined.close()
    assert not Path(confined.folder.name).exists()


@pytest.mark.skipif(not confinement.has_landlock(), reason="needs Landlock")
def test_landlock_alone_holds_where_python_would_let_it_through(launcher, teachers, tmp_path):
    actions = ["open(marks)", "open(marks, 'a')", "os.remove(marks)", "os.kill(pid, 15)"]
    actions += ["socket.create_connection(address)", "subprocess.run([sys.executable, '-c', ''])"]
    (tmp_path / "own").mkdir()
    landlock = "import cluedose.pupil_code.confinement as c\n"
    landlock += f"c._landlock(c.readable_paths(), {str(tmp_path / 'own')!r})\n"
    with closing(launcher.start("en", confined=False)) as process:
        faults = faults_in(process, teachers.names + landlock + "\n".join(actions), 20, False)
    assert [(f.code, f.cause.split(":")[0]) for f in faults] == [
        (action, "PermissionError") for action in actions
    ]


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        ("sum(iter(int, 1))", "stuck"),
        ("time.sleep(999)", "waits"),
        ("while True: time.sleep(0.01)", "waits"),
        ("__import__('threading').Event().wait()", "waits"),
        ("os._exit(0)", "died"),
        ("sys._getframe(1).f_locals['kept']['send']([1])", "died"),
    ],
)
def test_code_that_gives_no_answer_is_ended(launcher, action, kind):
    with closing(launcher.start("en", confined=True)) as process:
        assert [fault.kind for fault in faults_in(process, action, seconds=0.3)] == [kind]
        assert process.ended


def test_memory_is_counted_over_the_whole_tree_also_without_the_fork_server(monkeypatch):
    monkeypatch.setattr(processes, "CAN_FORK", False)
    monkeypatch.setattr(processes, "MOST_GIGABYTES", 0.25)
    hungry = "data = b'x' * 300_000_000; __import__('time').sleep(99)"
    before = psutil.Process().children()
    with closing(Launcher(int)) as launcher:
        with closing(launcher.start("en", confined=True)) as process:
            faults = faults_in(process, "assert open('mine.txt').read() == '7'\nos.system('')")
        with closing(launcher.start("en", confined=False)) as process:
            source = f"subprocess.run([sys.executable, '-c', {hungry!r}])"
            faults += faults_in(process, source, 60, own_folder=False)
    assert [fault.kind for fault in faults] == ["refused", "memory"]
    assert psutil.Process().children() == before
