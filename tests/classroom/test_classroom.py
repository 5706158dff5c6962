"""The classroom on loopback, met as a pupil's browser meets it."""

import asyncio
import gc
import os
import re
import signal
import socket
from types import SimpleNamespace

import psutil
import pytest
from cluedose.classroom.places import GRACE, Places
from websocket import WebSocketBadStatusException

from cluedose import notebook_files
from cluedose.classroom.assets import Assets, content
from cluedose.cli.classroom import announcement
from cluedose.words import say
from tests.browser.harness import Server, wait_until
from tests.classroom.pupil import Pupil

START = say("en", "lobby.start")


@pytest.fixture(scope="module")
def classroom():
    with Server("classroom", "--pupils", "2") as server:
        yield server


@pytest.fixture(scope="module")
def ada(classroom):
    """She has begun a game."""
    ada = Pupil(classroom.origin).open("/play.ipynb")
    ada.press(START)
    yield ada
    ada.leave()


@pytest.fixture(scope="module")
def bo(classroom, ada):
    bo = Pupil(classroom.origin).open("/play.ipynb")
    yield bo
    bo.leave()


def test_it_listens_on_loopback_only(classroom):
    sockets = psutil.Process(classroom.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
    assert "on this computer only" in classroom.log


@pytest.mark.parametrize("lang", ["en", "sv"])
def test_the_front_page_leads_to_the_game_the_puzzles_and_four_lessons(classroom, lang):
    _, page = Pupil(classroom.origin).ask("/" + notebook_files.path_of("start.ipynb", lang))
    links = re.findall(r'<a href="/(.+?)"', page)
    assert set(links) <= set(notebook_files.in_language(lang))
    assert [link.split("/")[-1][:2] for link in links] == ["01", "02", "03", "04", "pu", "pl"]


def test_a_pupil_sees_no_code(ada):
    assert "cluedose.screens" not in ada.page


def test_a_pupil_can_run_no_code(ada, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    ada.heard.clear()
    for channel in ("shell", "control"):
        ada.send("execute_request", {"code": code, "silent": False}, channel)
        ada.send("inspect_request", {"code": "play", "cursor_pos": 4, "detail_level": 1}, channel)
        ada.send("shutdown_request", {"restart": False}, channel)
    ada.send("comm_open", {"comm_id": "x", "target_name": "jupyter.widget", "data": {}})
    ada.socket.send("not a message")
    ada.socket.send_binary(b"\xff" * 64)
    ada.finish(ada.send("comm_info_request", {}))  # the kernel takes its messages in order
    assert not (tmp_path / "ran").exists()
    assert "comm_close" not in ada.heard  # which is how a kernel turns down a comm_open
    assert ada.heard.count("status") == 2  # busy and idle, for the last message alone


@pytest.mark.parametrize(
    "path",
    [
        "/log",  # a file in the folder where the teacher started the classroom
        "/voila/files/log",
        "/files/log",
        "/voila/tree",
        "/voila/api/contents",
        "/voila/render/play.ipynb",
        "/api/contents",
        "/api/kernels",
        "/api/sessions",
        "/notepad.ipynb",
        "/05-possible-worlds.ipynb",
        "/sv/../../pyproject.toml",
        "{assets}/static/../index.html.j2",
        "{assets}/static/%2e%2e/page.html",
    ],
)
def test_nothing_else_is_served(ada, path):
    assets = re.search(r"/assets/\w+", ada.page)[0]
    assert ada.ask(f"{assets}/static/voila.js")[0] == 200
    assert ada.ask(path.format(assets=assets))[0] == 404
    assert ada.ask(path.format(assets=assets), "POST", b"{}")[0] in (404, 405)


def test_a_pupil_cannot_reach_the_game_of_another(classroom, ada, bo):
    assert START in bo.buttons()  # and not Ada's game, resumed
    assert ada.ask(f"/api/kernels/{ada.ticket}")[0] == 200
    for other in (bo, Pupil(classroom.origin)):
        assert other.ask(f"/api/kernels/{ada.ticket}")[0] == 404
        with pytest.raises(WebSocketBadStatusException, match="404"):
            other.connect(ada.ticket)
        other.ask(f"/voila/api/shutdown/{ada.ticket}", "POST", b"")
        other.ask(f"/api/kernels/{ada.ticket}", "DELETE")
    ada.finish(ada.send("kernel_info_request", {}))
    assert ada.ask(f"/api/kernels/{ada.ticket}")[0] == 200


def test_the_pupil_past_the_cap_is_told_to_wait(classroom, ada, bo):
    status, page = Pupil(classroom.origin).ask("/sv/play.ipynb")
    assert (status, say("sv", "classroom.full.title") in page) == (503, True)
    assert len(classroom.children()) == 2


def hand_of(pupil):
    shown = (state for _, state in pupil.shown() if "cd-hand" in state["_dom_classes"])
    return next(shown)["html"]


def test_a_reload_keeps_the_game_and_takes_no_second_place(classroom, ada, bo):
    kernels, hand, ticket = set(classroom.children()), hand_of(ada), ada.ticket
    ada.open("/play.ipynb")
    assert hand_of(ada) == hand
    assert set(classroom.children()) == kernels
    assert ada.ask(f"/api/kernels/{ticket}")[0] == 404  # the old tab has no way back in


def test_a_killed_kernel_loses_no_work(classroom, ada, bo):
    hand, kernels = hand_of(ada), classroom.children()
    for kernel in kernels:
        kernel.kill()
    wait_until(lambda: not any(kernel.is_running() for kernel in kernels))
    assert hand_of(ada.open("/play.ipynb")) == hand


def test_a_tablet_that_changes_hands_starts_afresh(ada):
    ada.ask("/", "POST", b"")
    assert START in ada.open("/play.ipynb").buttons()


@pytest.mark.skipif(os.name != "posix", reason="POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_it_leaves_no_process_behind(name):
    with Server("classroom", "--pupils", "1") as server:
        kernels = wait_until(server.children)
        if name != "SIGINT":  # Ctrl-C comes while the kernel is still starting
            wait_until(lambda: "warmed up" in server.log)
        server.process.send_signal(getattr(signal, name))
        wait_until(lambda: not any(map(running, kernels)))
        assert server.process.wait(60) == (-9 if name == "SIGKILL" else 0)
        assert "Traceback" not in server.log


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_with_host_it_says_what_to_write_and_who_can_reach_it(monkeypatch):
    addresses = {"lo": "127.0.0.1", "wifi": "192.0.2.7", "cable": "192.0.2.99"}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    states = {name: SimpleNamespace(isup=name != "cable") for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    said = announcement("0.0.0.0", 8866, "en")
    assert re.findall(r"http\S+", said) == ["http://192.0.2.7:8866"]
    assert "Anyone on the same network" in said
    del found["wifi"]
    assert "on no network" in announcement("0.0.0.0", 8866, "en")


class Kernels:
    """Stands in for the processes, so that a test can move the clock."""

    def __init__(self):
        self.alive, self.started, self.now = set(), 0, 0

    async def start_kernel(self, kernel_name):
        self.started += 1
        self.alive.add(self.started)
        return self.started

    async def shutdown_kernel(self, kernel_id, now):
        self.alive.remove(kernel_id)

    async def is_alive(self, kernel_id):
        return kernel_id in self.alive

    def list_kernel_ids(self):
        return list(self.alive)


def in_a_room(story, cap, tmp_path):
    kernels = Kernels()
    places = Places(kernels, tmp_path, cap, 1200, "en", lambda: kernels.now)
    places._run = lambda *_: asyncio.sleep(0)
    asyncio.run(story(places, kernels))


def test_an_idle_kernel_is_ended_and_never_handed_on(tmp_path):
    async def story(places, kernels):
        idle = await (await places.seat("ada")).kernel
        kernels.now = 1000
        busy = await (await places.seat("bo")).kernel
        await places.tend()
        assert kernels.alive == {idle, busy}
        kernels.now = 1201
        await places.tend()
        assert idle not in kernels.alive
        assert busy in kernels.alive
        assert await (await places.seat("cy")).kernel not in (idle, busy)

    in_a_room(story, 2, tmp_path)


def test_a_waiting_pupil_gets_the_place_of_one_who_has_left(tmp_path):
    async def story(places, kernels):
        place = await places.seat("ada")
        await place.kernel
        place.sockets.add("her open page")
        kernels.now = GRACE + 1
        assert await places.seat("bo") is None
        place.sockets.clear()
        place.active = kernels.now
        assert await places.seat("bo") is None  # she may only be reloading
        kernels.now += GRACE + 1
        await (await places.seat("bo")).kernel
        assert len(kernels.alive) == 1

    in_a_room(story, 1, tmp_path)


def test_a_rush_never_passes_the_cap(tmp_path):
    async def story(places, kernels):
        await places.tend()
        seats = await asyncio.gather(*(places.seat(f"pupil {n % 8}") for n in range(24)))
        seated = {await place.kernel for place in seats if place}
        assert len(seated) == kernels.started == 5

    in_a_room(story, 5, tmp_path)


def test_closing_in_the_middle_of_a_warm_up_is_quiet(tmp_path, caplog):
    async def cell(*_):
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            raise RuntimeError("Kernel died") from None  # as nbclient answers being cancelled

    async def story(places, kernels):
        await (await places.seat("ada")).kernel
        places._run = cell
        await places.tend()
        await asyncio.sleep(0)
        assert len(kernels.alive) == 2
        await places.close()
        assert not kernels.alive

    in_a_room(story, 2, tmp_path)
    gc.collect()  # asyncio complains of an unread exception when its task is collected
    assert not caplog.text


def test_the_widget_scripts_are_served_with_more_patience():
    scripts = [path for path in Assets().files.values() if path.suffix == ".js"]
    changed = {path.parts[-3] for path in scripts if content(path) != path.read_bytes()}
    assert changed == {"anywidget", "jupyterlab-manager"}
