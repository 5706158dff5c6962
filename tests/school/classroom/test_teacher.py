"""The teacher's pages on loopback, met as a browser meets them."""

import json
import re
from urllib.parse import urlencode
from urllib.request import Request

import pytest
from websocket import WebSocketBadStatusException

from cluedose.lessons.course import grid_exercises
from cluedose.school.classroom.classes import Classes
from cluedose.school.classroom.pupil import PICTURES
from cluedose.words import say
from tests.browser.harness import Server, fetch, wait_until
from tests.school.classroom.pupil import Closed, ScriptedPupil
from tests.school.classroom.test_session import solve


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
    assert pupil.press(say("en", "solving.start")) == {"done": True, "dropped": True}
    teacher.press("Pause")
    assert "widgets" in pupil.press(say("en", "solving.start"))


def test_with_the_cake_locked_no_page_offers_or_opens_the_murder(server, teacher, new_pupil):
    pupil = new_pupil(server)
    pupil.ask("/?theme=manor")
    pupil.open("/play.ipynb").press(say("en", "lobby.start"))
    table = re.search(r"Table (\d{4})", pupil.ask("/en/table", "POST", b"")[1])[1]
    teacher.press("Settings")
    teacher.press("The vanished cake")
    with pytest.raises(Closed, match="changed"):
        while True:
            pupil.hear()
    pupil.drop()
    murder = re.compile("murder|dagger|revolver|mystery at the manor", re.IGNORECASE)
    assert not murder.search(pupil.ask("/?theme=manor")[1])
    assert pupil.ask(f"/en/table/{table}")[0] == 404
    for path in ("/puzzles.ipynb", "/notepad.ipynb", "/play.ipynb"):
        assert not murder.search(re.sub("<.*?>", "", html_of(pupil.open(path))))
    other = [label for label in pupil.buttons() if say("en", "lobby.other_story") in label]
    assert len(other) == 1  # her saved game, and no choice of story
    pupil.press(other[0])
    assert say("en", "lobby.story_locked") in html_of(pupil)
    teacher.press("Svenska")
    for path in ("/", "/en", "/play.ipynb", "/en/table"):
        assert '<html lang="sv">' in pupil.ask(path)[1]
    teacher.press("Erase this class’s data")
    teacher.socket.send(json.dumps(teacher.buttons()["Erase for good"]))
    wait_until(lambda: "Who is here?" in pupil.ask("/")[1])
    assert [path.name for path in (server.home / "classroom").iterdir()] == ["classes"]


def test_the_front_page_shows_the_pupils_own_progress(tmp_path, new_pupil):
    session = Classes(tmp_path / "classroom", "en").current
    for exercise in [one for one in grid_exercises() if one.lesson in (2, 3) and not one.extra][:5]:
        solve(session.pupil_at("a" * 32).store, exercise)
    with Server("classroom", env={"CLUEDOSE_HOME": str(tmp_path)}) as server:
        request = Request(server.origin, headers={"Cookie": f"cluedose-pupil={'a' * 32}"})
        with fetch(request) as answer:
            shown = re.findall('"cd-come">(.*?)<', answer.read().decode())
        assert shown == ["●●●● Done!", "●○○○○ 1 of 5 done"]
        assert "cd-come" not in new_pupil(server).ask("/")[1]


def post(tab, path, **fields):
    return tab.ask(path, "POST", urlencode(fields, doseq=True).encode())[1]


def test_a_pupil_gets_her_work_on_another_tablet_and_the_old_one_is_refused(
    server, teacher, new_pupil
):
    old, new, third = (new_pupil(server) for _ in range(3))
    page = name(old, "Greta")[1]
    secret = [number for number, picture in enumerate(PICTURES) if picture in page]
    other = [number for number in range(len(PICTURES)) if number not in secret]
    old.open("/puzzles.ipynb").press(say("en", "solving.start"))
    stamp, hint = re.search(r'data-stamp="(\w+)"', old.page)[1], old.buttons()["Hint"]

    page = name(new, "greta")[1]
    assert "already has somebody called greta" in page
    greta = re.search(r'name="pupil" value="(\w+)"', page)[1]
    assert "not the right pictures" in post(new, "/en/who", pupil=greta, picture=other[:3])
    assert "no more and no fewer" in post(new, "/en/who", pupil=greta, picture=secret + other)
    assert "Hello, Greta!" in post(new, "/en/who", pupil=greta, picture=secret, next="//x")
    with pytest.raises((Closed, ConnectionError)):
        while old.send(hint)["dropped"]:
            pass
    old.drop()
    assert "Who is here?" in old.ask("/puzzles.ipynb")[1]
    post(old, "/")
    with pytest.raises(Closed, match="changed"):
        old.connect(f"/puzzles.ipynb?stamp={stamp}")
    assert "Hello" not in post(old, "/", name="Hugo", stamp=stamp)
    assert "Hint" in new.open("/puzzles.ipynb").buttons()

    third.ask("/")
    for _ in range(3):
        post(third, "/en/who", pupil=greta, picture=other[:3])
    assert "Ask your teacher to let" in post(third, "/en/who", pupil=greta, picture=secret)
    assert "I am another Greta" in name(third, "Greta")[1]
    assert "Hello, Greta (2)!" in post(third, "/", name="Greta", namesake=1)
