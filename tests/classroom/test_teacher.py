"""The teacher's pages on loopback, met as a browser meets them."""

import re
from urllib.parse import urlencode

import pytest
from websocket import WebSocketBadStatusException

from cluedose.words import say
from tests.browser.harness import Server, wait_until
from tests.classroom.pupil import ScriptedPupil


@pytest.fixture(scope="module")
def server():
    with Server("classroom", "--pupils", "3") as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def teacher(server):
    teacher = ScriptedPupil(server.origin).open(server.teacher_path)
    yield teacher
    teacher.leave()


def html_of(tab):
    tab.catch_up()
    return "".join(state.get("html", "") for _, state in tab.shown())


def name(pupil, typed):
    pupil.ask("/")
    return pupil.ask("/", "POST", urlencode({"name": typed}).encode())


def test_only_the_key_opens_the_teachers_pages(server, teacher, new_pupil):
    key = server.teacher_path.partition("=")[2]
    projector = re.search(r'href="(/projector\?view=(\w+))"', html_of(teacher))
    assert len(key) == 32
    for query in ("", "?key=", f"?key={key[:-1]}", "?key=%C3%A5", f"?key={projector[2]}"):
        for path in ("/teacher", "/teacher/results.csv", "/projector"):
            assert teacher.ask(path + query)[0] == 403
        for path in ("/teacher", "/projector"):
            with pytest.raises(WebSocketBadStatusException, match="403"):
                new_pupil(server).connect(path + query)
    assert teacher.ask(f"/teacher/results.csv?key={key}")[0] == 200
    for path in (projector[1], "/puzzles.ipynb"):
        tab = new_pupil(server).open(path)
        assert key not in f"{tab.page}{tab.widgets}{tab.ask('/')}"


def test_a_name_is_given_once_and_stays_text(server, teacher, new_pupil):
    pupil = new_pupil(server)
    for typed, fault in ((" \u202e", "empty"), ("x" * 200, "long")):
        status, page = name(pupil, typed)
        assert (status, say("en", f"classroom.name.{fault}", most=24) in page) == (400, True)
    assert "Hello, &lt;b&gt;Åsa!" in name(pupil, " <b>Åsa\n")[1]
    assert "Hello, &lt;b&gt;Åsa!" in name(pupil, "Bo")[1]
    wait_until(lambda: "&lt;b&gt;Åsa" in html_of(teacher))
    teacher.press("Hide names")
    assert "Åsa" not in html_of(teacher)
    teacher.press("Hide names")


def test_a_pause_holds_on_the_server(server, teacher, new_pupil):
    pupil = new_pupil(server).open("/puzzles.ipynb")
    teacher.press("Pause")
    assert pupil.press(say("en", "solving.start")) == {"done": True}
    teacher.press("Pause")
    assert "widgets" in pupil.press(say("en", "solving.start"))
