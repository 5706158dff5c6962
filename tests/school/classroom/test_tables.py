"""Tables on the real server, with scripted devices."""

import hashlib
import random
import re
from functools import partial
from html import unescape

import pytest

from cluedose.school.classroom.tables import reachable_address
from tests.browser.harness import Server
from tests.school.classroom.table_player import TablePlayer


@pytest.fixture(scope="module")
def server():
    with Server("classroom", "--pupils", "2") as server:
        yield server
        assert "Traceback" not in server.log


def test_a_wrong_code_is_named_and_asked_for_again(server):
    device = TablePlayer(server.origin)
    for path in ("/en/table?code=0042", "/table/0042", "/table/0042/projector"):
        status, page = device.ask(path)
        assert (status, "no table with the code “0042”" in page) == (404, True)
        assert 'name="code"' in page
    status, page = device.ask("/sv/table?code=%3Cb%3E..%2F")
    assert (status, "koden ”&lt;b&gt;../”" in page) == (404, True)
    assert device.ask("/en/table", "POST", b"")[0] == 400  # with no cookie
    assert not (server.home / "classroom/tables/codes/0042.json").exists()


def test_a_pupil_who_chose_the_cake_is_asked_before_a_murder_table(server):
    host, guest = TablePlayer(server.origin), TablePlayer(server.origin)
    host.ask("/")
    path = "/en/table/" + re.search(r"Table (\d{4})", host.ask("/en/table", "POST", b"")[1])[1]
    guest.ask("/?theme=cake")
    page = guest.ask(path)[1]
    assert "plays the other story" in page and "cd-output" not in page
    for asked in (path + "?anyway=1", path):
        assert "cd-output" in guest.ask(asked)[1]
    for device in (host, guest):
        device.ask("/", "POST", b"")  # which gives up its place


def test_a_tables_link_opens_in_the_language_that_the_device_has_chosen(server):
    host, guest = TablePlayer(server.origin), TablePlayer(server.origin)
    host.ask("/")
    code = re.search(r"Table (\d{4})", host.ask("/en/table", "POST", b"")[1])[1]
    guest.ask("/")
    assert f"Bord {code}" in guest.ask(f"/sv/table/{code}")[1]  # It has chosen none.
    guest.ask("/sv/start.ipynb")
    assert f"Bord {code}" in guest.ask(f"/en/table/{code}")[1]
    for device in (host, guest):
        device.ask("/", "POST", b"")  # which gives up its place


def test_the_address_in_the_qr_code_is_one_that_others_can_reach():
    first, second = "http://192.0.2.1:8866", "http://192.0.2.2:8866"
    assert reachable_address("http://127.0.0.1:8866", [first, second]) == first
    assert reachable_address(second, [first, second]) == second
    assert reachable_address("http://127.0.0.1:8866", []) is None


def test_bots_go_on_without_the_page_that_began_them_and_a_projector_takes_no_place(server):
    host, guest, projector = (TablePlayer(server.origin) for _ in range(3))
    code = host.open_table()
    assert "--host 0.0.0.0" in host.html("cd-invitation")
    assert f"/en/table/{code}" in host.ask("/")[1]
    guest.ask("/")
    guest.ask("/", "POST", b"name=Bo")
    guest.open(f"/en/table/{code}")
    guest.send(guest.wait_for("join"))  # the name that the front page was given
    host.wait_to_read("cd-table-seats", "Bo")
    projector.open(f"/en/table/{code}/projector")  # both places are taken
    assert not projector.buttons()
    host.send(host.wait_for("add_bot"))
    host.send(host.wait_for("start"))
    host.leave()
    guest.send(guest.wait_for("menu"))
    guest.send(guest.offered("pace")[-1])
    guest.send(guest.wait_for("table"))
    guest.send(guest.wait_for("to_bot"))
    guest.leave()
    projector.wait_to_read("cd-strip", "cd-turn-picture")
    projector.leave()


def test_a_reload_a_lost_network_and_a_restart_all_resume_in_the_same_seat(tmp_path):
    start = partial(Server, "classroom", env={"CLUEDOSE_HOME": str(tmp_path)})
    chance, heard = random.Random(1), []

    def screen(device):
        return [device.html(css) for css in ("cd-prompt", "cd-hand", "cd-strip", "cd-pad")]

    def play(actions):
        for _ in range(actions):
            device, press = next((d, p) for d in devices if (p := d.next_action(chance)))
            device.send(press)
            (other,) = set(devices) - {device}
            while other.events != device.events:
                other.hear()
            heard.append(str(other.widgets))

    with start() as server:
        devices = ada, bo = TablePlayer(server.origin), TablePlayer(server.origin)
        code = ada.open_table()
        path = f"/en/table/{code}"
        ada.join(code, "Ada")
        bo.join(code, "Bo")
        ada.send(ada.wait_for("start"))
        bo.wait_for("menu")
        play(6)
        bo.send(next(press for label, press in bo.buttons().items() if label.startswith("box ")))
        before = list(map(screen, devices))
        assert before[0][1] != before[1][1]
        ada.open(path)
        bo.drop()
        bo.connect(path, bo.name)
        bo.wait_for_the_rest()
        assert list(map(screen, devices)) == before
        server.process.kill()
    with start() as server:
        for device in devices:
            device.drop()
            device.origin = server.origin
            device.open(path)
        assert list(map(screen, devices)) == before
        play(4)
        stored = "".join(f"{f} {f.read_text('utf-8')}" for f in tmp_path.rglob("*.json"))
        for device in devices:
            device.leave()
            (cookie,) = (cookie.value for cookie in device.cookies)
            known_as = hashlib.sha256(cookie.encode()).hexdigest()[:24]
            assert (known_as in stored, cookie in stored) == (True, False)
            assert not re.search(f"{cookie}|{known_as}", unescape("".join(heard)))
