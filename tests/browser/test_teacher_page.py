"""A teacher, a projector and three pupils at once, across a restart."""

import random
import re
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from cluedose.engine.rules.chance import Chance
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.session import ExerciseSession
from cluedose.maker.session import MakerSession
from cluedose.school.classroom.classes import Classes
from cluedose.store.files import Store
from cluedose.words import say
from tests.browser.harness import PHONE, PROJECTOR, TABLET, Classroom, Server, axe, new_page
from tests.maker.test_maker import fair_case

SAMPLES = Path(__file__).parents[1] / "samples"
TITLE = "The <great> sock & shoe mystery"
NAMES = ("Ada", "Bo", "<b>Cy")


def earlier_pupils(home, count):
    session, chance = Classes(home / "classroom", "en").current, random.Random(15)
    for number in range(count):
        session.rename(member := session.pupil_at(str(number)), f"Pupil {number}")
        for exercise in grid_exercises()[6 : 6 + chance.randrange(3)]:
            work = ExerciseSession(exercise.questions(), member.store, exercise.source())
            for at, question in enumerate(work.questions):
                work.go_to(at)
                work.act(work.answer, question.solve())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def row(teacher, name):
    return teacher.locator(".cd-grid-row", has=teacher.get_by_text(name, exact=True))


@pytest.mark.slow
def test_a_class_is_seen_and_steered_across_a_restart(browser, tmp_path):
    env, requests = {"CLUEDOSE_HOME": str(tmp_path)}, []
    earlier_pupils(tmp_path, 27)
    with Server("classroom", env=env) as server:
        teacher, key = new_page(browser), server.teacher_path.partition("=")[2]
        teacher.goto(server.origin + server.teacher_path)
        teacher.context.on(
            "request", lambda request: requests.append((request.url, request.headers))
        )
        with teacher.context.expect_page() as opened:
            teacher.get_by_role("link", name="Projector").click()
        projector = opened.value
        projector.set_viewport_size(dict(zip(("width", "height"), PROJECTOR, strict=True)))
        ada, bo, cy = pupils = [new_page(browser, TABLET) for _ in NAMES]
        for pupil, name in zip(pupils, NAMES, strict=True):
            pupil.goto(server.origin + "/sv" * (pupil is bo))
            pupil.locator("#name").fill(name)
            pupil.locator("#name").press("Enter")
        expect(projector.locator(".cd-arrived li")).to_have_text(sorted(NAMES))
        assert key not in f"{teacher.url}{projector.url}{projector.content()}{requests}"

        teacher.get_by_label("Send all to…").select_option(index=3)
        press(teacher, "Send")
        expect(bo).to_have_url(re.compile("/sv/02-"))
        expect(teacher.get_by_label("Send all to…")).to_have_value("Send all to…")
        first = ada.locator(".cd-lesson").first
        question = grid_exercises()[6].questions()[0]
        answers = first.locator(".cd-answers button")
        wrong = next(
            n for n, o in enumerate(question.rows[0]) if not question.judge((o.key,)).right
        )
        answers.nth(wrong).click()
        cy.locator(".cd-raise").click()
        expect(row(teacher, "<b>Cy").get_by_role("img", name="Hand up")).to_be_visible()
        row(teacher, "Ada").locator(".cd-is-working").click()
        expect(teacher.locator(".cd-tries .cd-try-wrong")).to_have_count(1)
        expect(teacher.locator(".cd-grid-row")).to_have_count(31)
        assert teacher.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert axe(teacher) == []

        press(teacher, "Pause")
        expect(ada.locator(".cd-pause")).to_be_visible()
        ada.keyboard.press("Escape")
        expect(ada.locator(".cd-pause")).to_be_visible()
        press(teacher, "Pause")
        expect(ada.locator(".cd-pause")).to_be_hidden()
        solution = first.get_by_role("button", name=say("en", "exercise.solution"))
        expect(solution).to_be_visible()
        press(teacher, "Settings")
        press(teacher, "Withheld")
        expect(solution).to_be_hidden()
        press(teacher, "English")
        expect(bo).to_have_url(ada.url)
        with teacher.expect_download() as download:
            press(teacher, "Download for a spreadsheet (.xlsx)")
        sheet = load_workbook(BytesIO(download.value.path().read_bytes())).active
        assert ("Ada", 0, 1) in [(row[0], *row[2:4]) for row in sheet.values]
        assert "Traceback" not in server.log

    with Server("classroom", env=env, port=str(urlsplit(server.origin).port)) as server:
        expect(row(teacher, "Ada").locator(".cd-is-working")).to_be_visible()
        teacher.reload()
        expect(teacher.locator(".cd-grid-name.cd-away")).to_have_count(27)
        assert key not in teacher.url
        teacher.get_by_label("Send all to…").select_option(index=1)
        press(teacher, "Send")
        expect(bo.locator(".cd-hello b")).to_have_text("Hello, Bo!")
        row(teacher, "Ada").locator(".cd-grid-name").click()
        press(teacher, "Move to another tablet")
        teacher.locator(".cd-pupil").get_by_role("button", name="Bo", exact=True).click()
        expect(bo.locator(".cd-hello b")).to_have_text("Hello, Ada!")
        press(ada, "I am new here")
        expect(ada.locator("#name")).to_be_visible()
        expect(teacher.locator(".cd-grid-name:not(.cd-away) span")).to_have_count(3)

        press(teacher, say("en", "teacher.tabs.tables"))
        press(teacher, "Seat 3 pupils")
        for pupil in pupils:
            expect(pupil).to_have_url(re.compile(r"/en/table/\d{4}"))
        expect(teacher.locator(".cd-class-tables .cd-card")).to_contain_text("Ada")
        assert "Traceback" not in server.log
    for page in (teacher, *pupils):
        page.context.close()


def test_every_tab_follows_and_a_pupil_gets_her_work_back_under_a_teacher_with_a_phone(
    browser, tmp_path
):
    earlier_pupils(tmp_path, 3)
    with Server("classroom", env={"CLUEDOSE_HOME": str(tmp_path)}) as server:
        teacher, ada = new_page(browser, PHONE, has_touch=True), new_page(browser, PHONE)
        teacher.goto(server.origin + server.teacher_path)
        ada.goto(server.origin + "/sv")
        ada.locator("#name").fill("Åsa")
        ada.locator("#name").press("Enter")
        expect(ada.locator(".cd-secret span")).to_have_count(3)
        secret = [words.split()[1] for words in ada.locator(".cd-secret span").all_inner_texts()]
        assert teacher.locator("button.cd-state").first.bounding_box()["width"] >= 30
        assert teacher.evaluate("document.documentElement.scrollWidth <= innerWidth")

        second, asleep = ada.context.new_page(), [False]
        sockets = []

        def connect(socket):
            sockets.append(socket)
            socket.close() if asleep[0] else socket.connect_to_server()

        second.route_web_socket("**/steering*", connect)
        second.goto(server.origin + "/sv/puzzles.ipynb")
        expect(second.locator(".cd-raise")).to_be_enabled()
        expect(second.locator(".cd-whose")).to_have_text("Åsa")
        asleep[0] = True
        sockets[-1].close()
        teacher.get_by_label("Send all to…").focus()
        for _ in range(2):
            teacher.keyboard.press("ArrowDown")
        press(teacher, "Send")
        expect(ada).to_have_url(re.compile("/sv/01-"))
        asleep[0] = False
        expect(second).to_have_url(ada.url)
        press(teacher, "Undo")
        expect(ada).to_have_url(server.origin + "/sv")
        expect(second).to_have_url(re.compile("puzzles"))
        press(second, "Börja lösa")
        case = second.locator(".cd-case-heading:has(h2)").inner_text()

        for lang, by_secret in (("sv", True), ("en", False)):
            other = new_page(browser, PHONE)
            other.goto(f"{server.origin}/{lang}")
            other.get_by_role("link", name=say(lang, "classroom.who.been_here")).click()
            press(other, "Åsa")
            if by_secret:
                for picture in secret:
                    other.get_by_role("checkbox", name=picture, exact=True).check()
                assert axe(other, "body") == []
                press(other, say(lang, "classroom.name.button"))
                expect(second.get_by_role("heading")).to_have_text("Vem är här?")
                other.goto(server.origin + "/sv/puzzles.ipynb")
                expect(other.locator(".cd-case-heading")).to_have_text(case, use_inner_text=True)
            else:
                press(other, "Ask my teacher")
                press(teacher, "Let 1 pupil in")
                expect(other.locator(".cd-hello b")).to_have_text("Hello, Åsa!")
            other.context.close()
        assert "Traceback" not in server.log
    for page in (teacher, ada):
        page.context.close()


@pytest.mark.slow
def test_the_teacher_locks_her_own_story_and_hands_out_a_case_that_a_pupil_made(browser, tmp_path):
    story, case = SAMPLES / "story-v1.toml", fair_case(0)
    with Classroom(browser) as room:
        teacher = new_page(browser)
        teacher.goto(room.origin + room.teacher_path)
        draft = Store(tmp_path / "draft")
        MakerSession(draft, "en", "manor", Chance(1)).change_case(
            lambda own: vars(own).update(vars(case))
        )
        maker = room.open("maker.ipynb", draft.folder)
        friend = room.open("sv/puzzles.ipynb", size=PHONE)

        press(teacher, "Settings")
        upload = teacher.locator("input[type=file]")
        upload.set_input_files({"name": "a.toml", "mimeType": "", "buffer": b'title = "Half"'})
        expect(teacher.get_by_role("status").first).not_to_be_empty()
        upload.set_input_files(story)
        expect(friend.locator(".cd-case-story h1")).to_have_text(TITLE)
        expect(teacher.locator(".cd-on", has_text=TITLE)).to_be_visible()
        expect(maker.get_by_role("button", name="Make a story")).to_have_count(0)

        press(teacher, "Own exercises")
        press(maker, "Hand it to the teacher")
        expect(maker.get_by_text("Your teacher has it.")).to_be_visible()
        teacher.locator(".cd-handouts").get_by_role("button").click()
        expect(teacher.locator(".cd-handout-preview .cd-card")).to_contain_text("Granny")
        press(teacher, "Hand out")
        expect(friend.locator(".cd-answers").first).to_contain_text("Granny")
        assert "Traceback" not in room.log
        teacher.context.close()
        room.reset()
