"""`cluedose classroom` on loopback, met as a pupil's browser meets it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from tornado import netutil
from websocket import WebSocketBadStatusException

from cluedose import notebook_files
from cluedose.cli import classroom
from cluedose.cli.classroom import announcement, shared_hosts
from cluedose.cli.main import main
from cluedose.engine.rules.cards import STANDARD
from cluedose.school.classroom import process
from cluedose.school.classroom.notebooks import served
from cluedose.school.classroom.workplaces import MOST_PAGES
from cluedose.words import LANGUAGES, say
from tests.browser.harness import Server, wait_until
from tests.school.classroom.pupil import Closed

LESSON = "/03-silence.ipynb"
PLACES = 32
# As on a Mac, and with no way to raise it.
FEW_FILES = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", sys.executable, "-m", "cluedose"]


@pytest.fixture(scope="module")
def server():
    with Server("classroom", command=FEW_FILES if os.name == "posix" else None) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def ada(server, new_pupil):
    """She has marked a box in a lesson's notepad."""
    ada = new_pupil(server).open(LESSON)
    blank = view_of(ada)
    ada.press(last_box(ada))
    assert view_of(ada) != blank
    return ada


def last_box(pupil):
    return [label for label in pupil.buttons() if label.startswith("box ")][-1]


def view_of(pupil):
    """The marks that are in view."""
    html = "".join(state.get("html", "") for _, state in pupil.shown())
    return re.findall(r'class="cd-box[^>]*aria-label="(.*?)"', html)


def test_it_listens_on_loopback_only_and_is_one_process(server, ada):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
    assert "on this computer only" in server.log
    assert not server.children()


@pytest.mark.parametrize("path", ["/", "/en", "/start.ipynb", "/sv", "/sv/", "/sv/start.ipynb"])
def test_the_front_page_leads_to_four_lessons_and_the_activities(server, new_pupil, path):
    links = re.findall(r'<a href="/(.+?)"', new_pupil(server).ask(path)[1])
    links = [link for link in links if not link.endswith("/who")]
    assert set(links) <= set(notebook_files.in_language("sv" if "sv" in path else "en"))
    assert " ".join(link.split("/")[-1][:2] for link in links) == "01 02 03 04 tr pu pl no ma"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_way_to_the_cake_leads_past_no_murder(server, new_pupil, lang):
    pupil = new_pupil(server)
    for path in (f"/{lang}", f"/{lang}?theme=cake", f"/{lang}"):
        page = pupil.ask(path)[1]
        assert not re.search(r"murder|dead|mord|död", page, re.IGNORECASE)
    assert STANDARD.themed("cake").story.opening.say(lang) in page
    assert STANDARD.story.opening.say(lang) in pupil.ask(f"/{lang}?theme=manor")[1]


@pytest.mark.parametrize("path", served())
def test_every_cell_gives_a_screen_or_a_picture_and_no_code_is_seen(server, new_pupil, path):
    pupil = new_pupil(server).open(f"/{path}")
    assert all(pupil.outputs.values())
    sent = pupil.page + json.dumps(pupil.widgets)
    assert "from cluedose" not in sent
    assert len(sent) < 250_000  # scripts, styles and the house are fetched once, not with each page


@pytest.mark.parametrize(
    "path",
    [
        "/log",  # a file in the folder where the teacher started the classroom
        "/files/log",
        "/api/contents",
        "/api/kernels",
        "/de/",
        "/worksheets.ipynb",
        "/05-possible-worlds.ipynb",
        "/live/05-possible-worlds.ipynb",
        "/sv/../../pyproject.toml",
        "/assets/views.js",
        "/assets/../server.py",
        "/assets/%2e%2e/server.py",
    ],
)
def test_nothing_else_is_served(server, new_pupil, path):
    pupil = new_pupil(server)
    assert pupil.ask(re.search(r"/assets/[\w.]+", pupil.ask("/")[1])[0])[0] == 200
    assert pupil.ask(path)[0] == 404
    assert pupil.ask(path, "POST", b"{}")[0] in (404, 405)


def test_a_browser_can_set_the_value_of_a_field_and_nothing_else(server, new_pupil):
    pupil = new_pupil(server).open("/play.ipynb")
    field, before = pupil.having("value"), json.dumps(pupil.widgets)
    for widget, _ in pupil.shown():
        state = {"html": "x", "_esm": "x", "children": [], "_dom_classes": ["x"], "value": ["x"]}
        pupil.send({"widget": widget, "method": "update", "state": state, **state})
    pupil.send({"widget": pupil.having("index"), "value": True})
    pupil.connect("/play.ipynb", pupil.name)
    assert json.dumps(pupil.wait_for_the_rest().widgets) == before
    pupil.send({"widget": field, "value": "Åsa"})
    pupil.connect("/play.ipynb", pupil.name)
    assert pupil.wait_for_the_rest().widgets[field]["value"] == "Åsa"


def test_nonsense_changes_nothing_and_prints_no_traceback(server, ada):
    before = view_of(ada)
    for text in ("not a message", "[]", "[" * 100_000, "null"):
        ada.socket.send(text)
    ada.socket.send_binary(b"\xff" * 64)
    for widget in (None, [], "no such", ada.having("html")):
        for more in ({}, {"content": None}, {"content": {}, "buffers": 3}, {"value": 1}):
            ada.send({"widget": widget, **more})
    assert view_of(ada) == before
    assert "Traceback" not in server.log


def test_a_pupil_can_neither_see_nor_press_the_page_of_another(server, new_pupil, ada):
    before, bo = view_of(ada), new_pupil(server).open(LESSON)
    assert view_of(bo) != before
    assert bo.send(ada.buttons()[last_box(ada)]) == {"done": True}
    bo.connect(LESSON, ada.name)
    assert bo.name != ada.name
    assert not bo.wait_for_the_rest().widgets.keys() & ada.widgets.keys()
    ada.catch_up()
    assert view_of(ada) == view_of(ada.open(LESSON)) == before


def test_a_socket_needs_the_cookie_and_a_page_of_our_own(server, new_pupil, ada):
    with pytest.raises(WebSocketBadStatusException, match="403"):
        new_pupil(server).connect(LESSON)
    with pytest.raises(WebSocketBadStatusException, match="403"):
        new_pupil(server, ada.cookies).connect(LESSON, origin="http://example.org")


def test_a_press_just_before_a_reload_is_kept(ada):
    before = view_of(ada)
    ada.socket.send(json.dumps(ada.buttons()[last_box(ada)]))
    assert view_of(ada.open(LESSON)) != before


def test_a_pupil_who_drops_gets_the_very_same_page_back(server, ada):
    name, widgets = ada.name, ada.widgets
    ada.drop()
    ada.connect(LESSON, name)
    assert (ada.name, ada.wait_for_the_rest().widgets) == (name, widgets)
    for _ in range(5):  # and in the middle of a page's building
        ada.connect(LESSON)
        ada.drop()
    ada.open(LESSON)
    assert "Traceback" not in server.log


def test_two_tabs_take_turns_on_the_same_work_and_one_too_many_rests(server, new_pupil, ada):
    second = new_pupil(server, ada.cookies).open(LESSON)
    assert view_of(second) == view_of(ada)
    second.press(last_box(second))
    ada.press(last_box(ada))
    assert view_of(second) != view_of(ada) == view_of(second.open(LESSON))
    for _ in range(MOST_PAGES - 1):
        new_pupil(server, ada.cookies).open("/puzzles.ipynb")
    with pytest.raises(Closed, match="paused"):
        ada.hear()


def test_a_full_class_works_at_once_and_the_next_is_told_to_wait(server, new_pupil):
    def work(pupil):
        pupil.open("/puzzles.ipynb")
        pupil.send({"widget": pupil.having("value"), "value": "otter"})
        pupil.press(say("en", "solving.start"))
        pupil.press(say("en", "solving.hint.0"))
        return [state.get("html") for _, state in pupil.shown()]

    pupils = [new_pupil(server) for _ in range(PLACES)]
    with ThreadPoolExecutor(PLACES) as threads:
        first, *others = threads.map(work, pupils)
    assert "otter" in str(first)
    assert others == [first] * (PLACES - 1)
    late = new_pupil(server)
    status, page = late.ask("/sv/play.ipynb")
    assert (status, say("sv", "classroom.full.title") in page) == (503, True)
    with pytest.raises(Closed, match="full"):
        late.connect("/play.ipynb")
    pupils[0].open("/play.ipynb")  # takes no second place


def test_a_tablet_that_changes_hands_starts_afresh(ada):
    before = view_of(ada)
    ada.ask("/", "POST", b"")
    assert view_of(ada.open(LESSON)) != before


@pytest.mark.skipif(os.name != "posix", reason="POSIX signals")
@pytest.mark.slow
def test_work_survives_however_the_classroom_is_stopped(tmp_path, new_pupil):
    cookies, marks = None, None
    for name in ("SIGKILL", "SIGTERM", "SIGINT"):
        with Server("classroom", "--lang", "sv", env={"CLUEDOSE_HOME": str(tmp_path)}) as server:
            pupil = new_pupil(server, cookies).open(LESSON)
            assert marks in (None, view_of(pupil))
            pupil.press(last_box(pupil))
            cookies, marks = pupil.cookies, view_of(pupil)
            assert say("sv", "classroom.learn") in pupil.ask("/")[1]
            server.process.send_signal(getattr(signal, name))
            wait_until(lambda: server.process.poll() is not None)
            assert server.process.returncode == (-9 if name == "SIGKILL" else 0)
            assert "Traceback" not in server.log


def test_with_host_it_says_what_to_write_and_who_can_reach_it(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "WSL": "192.0.2.200",
        "wifi": "192.0.2.7",
        "cable": "192.0.2.99",
    }
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    states = {name: SimpleNamespace(isup=name != "cable") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(classroom, "_default_route_host", lambda: "192.0.2.7")
    assert shared_hosts("0.0.0.0") == shared_hosts("::") == ["192.0.2.7", "192.0.2.200"]
    assert (shared_hosts("192.0.2.99"), shared_hosts("::1")) == (["192.0.2.99"], [])
    said = announcement("0.0.0.0", 8866, "en", ["http://192.0.2.7:8866"])
    assert re.findall(r"http\S+", said) == ["http://192.0.2.7:8866"]
    assert "Anyone on the same network" in said
    assert "on no network" in announcement("0.0.0.0", 8866, "en", [])


def test_the_default_route_is_looked_up_without_sending_anything(monkeypatch):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as ours:
        ours.bind(("127.0.0.1", 0))
        ours.setblocking(False)
        monkeypatch.setattr(classroom, "_BEYOND_EVERY_NETWORK", ours.getsockname())
        assert classroom._default_route_host() == "127.0.0.1"
        with pytest.raises(BlockingIOError):
            ours.recv(1)


def test_two_colons_let_in_the_ipv4_addresses_that_are_shown(monkeypatch, cluedose_home):
    listened = []
    monkeypatch.setattr(netutil, "bind_sockets", lambda port, host, **_: listened.append(host))
    monkeypatch.setattr(classroom, "free_port", lambda *_: 8866)
    monkeypatch.setattr(classroom, "_default_route_host", lambda: None)
    monkeypatch.setattr(process, "run_loop", lambda work: work.close())
    assert main(["classroom", "--host", "::", "--no-browser"]) == 0
    assert listened == [""]  # which is every address of both kinds
    assert (cluedose_home / "classroom/classes/running.txt").read_text() == "http://127.0.0.1:8866"


def test_a_second_classroom_on_the_same_saves_says_where_the_first_is(server):
    command = [sys.executable, "-m", "cluedose", "classroom", "--no-browser", "--port", "0"]
    env = os.environ | {"CLUEDOSE_HOME": str(server.scratch / "home")}
    second = subprocess.run(command, env=env, capture_output=True, text=True, timeout=90)
    assert second.returncode != 0
    assert server.origin + server.teacher_path in second.stderr
    assert "Traceback" not in second.stderr


def test_a_classroom_starts_by_deleting_the_drafts_that_a_kill_left(tmp_path):
    draft = tmp_path / "tables/games/0123456789abcdef.draft"
    draft.parent.mkdir(parents=True)
    draft.write_text("Ada")
    with classroom._alone_in(tmp_path):
        assert not draft.exists()


def test_a_press_that_is_sent_twice_counts_once(ada):
    press = ada.buttons()[last_box(ada)] | {"number": 1}
    before = view_of(ada)
    assert ada.send(press)["done"] == 1
    after = view_of(ada)
    assert ada.send(press | {"again": True})["done"] == 1
    assert before != after == view_of(ada)
