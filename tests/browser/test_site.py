"""The static site: built once, served under a sub-path, and used in one browser profile.

Python takes many seconds to start in a browser, so the tests share a page between their reloads.
"""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from contextlib import redirect_stderr
from hashlib import sha256
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from cluedose import Game, arena, notebook_files
from cluedose.cli.main import main
from cluedose.engine.rules.cards import SMALL
from cluedose.lessons.course import lessons
from cluedose.lessons.saved_answers import judged_anew, saved_in
from cluedose.puzzles.puzzle import puzzle
from cluedose.school.homework.file import read_homework
from cluedose.school.site.build import PYTHON
from cluedose.school.site.destination import MARK
from cluedose.school.site.offline import UNVERSIONED, seal
from tests.browser.firefox import firefox
from tests.browser.harness import PHONE, Notebook, axe, new_page, wait_until
from tests.browser.player import Player
from tests.browser.webkit import webkit
from tests.lessons.course import cases_in, lesson, questions
from tests.school.marking.pupils import PupilsCopy, miss, solve_the_rest
from tests.school.site.host import serving
from tests.school.site.runtime import runtime_or_skip
from tests.school.site.visitor import Visitor

pytestmark = pytest.mark.slow

LESSON_5 = "05-possible-worlds.ipynb"
SAMPLE = Path(__file__).parent.parent / "samples/site-v1.json"
BLANK = "cluedose/site.json"  # an address of the site's that starts nothing
WORKFLOW = runpy.run_path(str(Path(__file__).parents[2] / ".github/check_site.py"))
NO_PYTHON = "Worker = class { postMessage() {} }"  # It never comes.
ERRORS = "[data-mime-type='application/vnd.jupyter.stderr']"
NO_CODE_PAGES = """
import sys
sys.path.insert(0, sys.argv[1])
import cluedose.screens
from cluedose import Game, notebook_files
from cluedose.stories import THEMES
assert not notebook_files.IN_CHECKOUT
for path in notebook_files.shipped().no_code:
    for cell in notebook_files.cells_of(path):
        if cell["cell_type"] == "code" and "worksheets" not in path:
            exec(cell["source"], {})
for lang, short, theme in [(a, b, c) for a in ("en", "sv") for b in (True, False) for c in THEMES]:
    cluedose.screens.play(lang, game=Game(["Ada", "Bo"], short=short, theme=theme))
print(*sys.modules)
"""
TWO_TABS_SAVE = """async address => {
    const { Saves } = await import(address);
    const told = [];
    const open = async name => {
        const on = { news() {}, stored() {}, overtaken: () => told.push(name) };
        const saves = new Saves(on);
        await saves.ready;
        return saves;
    };
    const asleep = await open("asleep");
    asleep.tabs.onmessage = null;
    // Another copy of the module is another tab.
    const other = new (await import(address + "?")).Saves({ news() {}, stored() {} });
    const awake = await open("awake");
    const heard = new Promise(done => (awake.on.news = done));
    await other.write("game", "move 2");
    await heard;
    await asleep.write("game", "move 1");
    const kept = (await open("later")).files.game.text;
    await awake.write("game", "move 3");
    return [told, kept, (await open("last")).files.game.text];
}"""
STORE_AS_VERSION_1 = """sample => new Promise(done => {
    Object.assign(localStorage, sample.localStorage);
    const opening = indexedDB.open("cluedose", 1);
    opening.onupgradeneeded = () => {
        const files = opening.result.createObjectStore("files");
        for (const [name, file] of Object.entries(sample.indexedDB)) files.put(file, name);
    };
    opening.onsuccess = () => done(opening.result.close());
})"""
OPEN_SAVES = """async address => {
    window.saves = new (await import(address)).Saves({ news() {}, stored() {} });
    await saves.catchUp();
    const kept = Object.entries(saves.files).filter(([, file]) => file);
    return kept.map(([name, file]) => `${name}: ${file.text}`);
}"""
WRITE_AND_NEVER_FINISH = """async () => {
    for (const name of ["answers", "deleted", "game"]) await saves.write(name, "old");
    saves.connect = () => new Promise(() => {});
    saves.write("answers", "first try");
    saves.write("answers", "second try");
    saves.write("deleted", null);
    saves.write("game", "this tab's move");
}"""
ADD_A_FIRST_CELL = """async source => {
    while (!jupyterapp.shell.currentWidget) await new Promise(requestAnimationFrame);
    const { content, model } = jupyterapp.shell.currentWidget;
    model.sharedModel.insertCell(0, { cell_type: "code", source });
    content.activeCellIndex = 0;
}"""
LOOK_FOR_A_NEW_VERSION = """async () => {
    const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
    if (installing?.state === "installing")
        await new Promise(done => (installing.onstatechange = done));
    return (installing ?? waiting)?.state ?? "redundant";
}"""
EMPTY_THE_CACHES = """async () => {
    for (const cache of await Promise.all((await caches.keys()).map(name => caches.open(name))))
        for (const key of await cache.keys()) await cache.delete(key);
}"""
BOTS = """
import contextlib, io, json, cluedose
from cluedose.lessons import check
from cluedose.lessons.questions import pupil_code

class Loops(cluedose.Bot):
    def crossed_out(self, view):
        while True: pass

with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
    match = cluedose.arena("master", "logician", "beginner", games=3, seed=5)
    stopped = cluedose.arena(Loops, "notepad", games=1, patience=0.05)
    before, pupil_code.PATIENCE = pupil_code.PATIENCE, 0.05
    checked = check("crossing_out", Loops)
    pupil_code.PATIENCE = before
print(json.dumps([match.as_dict(), str(stopped), str(checked)]))
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site å") / "site"
    with serving(runtime_or_skip()) as runtime, redirect_stderr(StringIO()) as warned:
        assert main(["site", str(folder), "--runtime", runtime.address]) == 0
    assert "lacks matplotlib" in warned.getvalue()
    with serving(folder) as host:
        yield host


@pytest.fixture(scope="module")
def one_visitor(browser, host, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    visitor = Visitor(browser.browser_type, host, profile, reduced_motion="reduce")  # cheaper
    with visitor.context.new_page() as page:  # they were here with the first version of the site
        page.goto(f"{host.address}{BLANK}")
        page.evaluate(STORE_AS_VERSION_1, json.loads(SAMPLE.read_bytes()))
    yield visitor
    visitor.context.close()


@pytest.fixture
def visitor(one_visitor):
    yield one_visitor
    one_visitor.host.is_down = False
    one_visitor.host.instead.clear()
    assert any(address.endswith(".wasm") for address in one_visitor.asked)  # workers are heard too
    assert one_visitor.asked_of_others() == []


@pytest.fixture
def newcomer(browser, host, tmp_path):
    """Somebody with an empty browser, and a host of their own."""
    with serving(host.folder) as own:
        visitor = Visitor(browser.browser_type, own, tmp_path / "profile", reduced_motion="reduce")
        yield visitor
        own.sends_python.set()
        visitor.context.close()


def python_in(page, code):
    return Notebook(None, page, "", True).python(code)


def version_of(folder):
    return json.loads((folder / MARK).read_bytes())["version"]


def saves_script(host):
    return f"{host.address}cluedose/{version_of(host.folder)}/saves.js"


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_the_pages_without_code_need_no_matplotlib(host, tmp_path):
    with ZipFile(next(host.folder.glob(f"{PYTHON}/cluedose-*.zip"))) as packed:
        packed.extractall(tmp_path)
    done = subprocess.run([sys.executable, "-c", NO_CODE_PAGES, tmp_path], capture_output=True)
    assert done.stderr == b""
    assert b"cluedose.widgets.board" in done.stdout.split()
    assert b"matplotlib" not in done.stdout.split()


def test_taps_and_typing_before_python_has_come_all_count_and_no_old_state_is_shown(newcomer):
    page, host = newcomer.page, newcomer.host
    host.sends_python.clear()
    page.goto(f"{host.address}?homework=lesson-2.puzzle-1-owl-300.nonsense&story=cake")
    expect(page.locator(".cd-assignment a")).to_have_text(
        [re.compile("Lesson 2"), re.compile("owl-300")]
    )
    page.get_by_role("link", name="Lesson 2").click()
    exercises = page.locator(".cluedose:has(.cd-exercise)")
    question = questions(cases_in(lesson(2))[0])[0]
    right = [option.key for option in question.rows[0]].index(question.solve()[0])
    for _ in range(2):
        exercises.first.locator(".cd-answers button").nth(right).click()
    expect(page.locator("#cd-site-noted")).to_be_visible()
    assert axe(page, "body") == []
    field = page.get_by_label("Your answer").first
    field.press_sequentially("12")
    host.sends_python.set()
    newcomer.wait()
    expect(exercises.first).to_contain_text(re.compile(r"1 of \d solved"))
    expect(page.locator("[data-noted]")).to_have_count(0)
    page.keyboard.type("3")
    expect(field).to_have_value("123")

    button(page, "My homework").click()
    expect(page.locator(".cd-assignment span")).to_have_text(["Begun", "Not begun"])
    expect(page.get_by_text("not understood: nonsense")).to_be_visible()
    page.get_by_label("What is your first name?").fill("Bo")
    homework = read_homework(newcomer.download(button(page, "Download my homework")))
    assert [len(saved["tries"]) for saved in homework.answers.values()] == [1]
    assert not [address for address in newcomer.asked if re.search("ipython|/build/", address)]

    count = len(cases_in(lesson(2)))
    page.context.add_init_script(NO_PYTHON)
    page.goto(f"{host.address}?lesson=2")
    expect(exercises).to_have_count(count - 1)
    expect(page.locator(".cd-output:has(.cd-loading)")).to_have_count(1)


def test_a_teacher_taps_a_link_together_and_it_leads_to_a_round_of_training(visitor):
    page = visitor.open("?lang=sv")
    page.get_by_role("link", name="gör en läxlänk").click()
    for label in ("Någon passade", "English"):
        button(page, label).click()
    link = page.locator(".cd-to-copy")
    expect(link).to_contain_text("lang=en")
    assert b"<svg xmlns" in visitor.download(button(page, "Ladda ner QR-koden"))
    assert axe(page) == []
    visitor.open(link.inner_text().removeprefix(visitor.host.address))
    page.locator(".cd-assignment a").click()
    expect(visitor.wait().locator(".cluedose")).to_contain_text("teacher")
    assert "skill" not in page.url


def test_the_maker_works_without_matplotlib_and_the_workflows_check_notices_its_lack(visitor):
    expect(visitor.open("?page=maker").locator(".cd-maker svg").first).to_be_visible()
    with pytest.raises(SystemExit, match="built without matplotlib"):
        WORKFLOW["check_worksheets"](visitor.open("?page=worksheets"))


def test_the_workflows_check_passes_where_there_is_matplotlib(lab):
    WORKFLOW["check_worksheets"](lab.open("worksheets.ipynb").page)
    WORKFLOW["check_chart"](lab.open(LESSON_5).page)


def test_what_the_first_version_stored_opens(visitor):
    homework = read_homework(visitor.download(button(visitor.open(), "Download my homework")))
    assert homework.name == "Åsa"
    expect(visitor.page.locator(".cd-site-who")).to_have_text("Åsa · Not you?")
    assert homework.answers["af5324795d688a51d1dc"]["attempts"][0]["answer"] == ["has"]
    expect(visitor.open("?lesson=6&lang=sv").locator(".jp-Notebook")).to_contain_text("# Åsas rad")


def test_the_arena_plays_as_an_installed_one_and_a_bot_that_loops_is_stopped(visitor):
    match, stopped, checked = json.loads(python_in(visitor.open("?lesson=6&lang=sv"), BOTS))
    here = arena("master", "logician", "beginner", games=3, seed=5, in_process=True)
    assert match == here.as_dict()
    assert "Loops was still thinking" in stopped
    assert "so it was stopped" in checked


@pytest.mark.parametrize("name", ["8b", "9"])
def test_the_last_lessons_run(visitor, name):
    page = visitor.open(f"?lesson={name}")
    expect(page.locator(".jp-Notebook h1").first).to_contain_text(f"Lesson {name}")
    assert page.locator(ERRORS).all_inner_texts() == []


def test_a_loop_that_prints_is_stopped_and_the_code_follows_into_the_other_language(visitor):
    page = visitor.open("?lesson=6&lang=sv")
    screens = page.locator(".cluedose[lang]:visible")
    first = screens.filter(has=page.locator(".cd-answers")).first
    first.locator(".cd-answers button").first.click()
    expect(first.locator(".cd-reply")).to_be_visible()
    page.evaluate(ADD_A_FIRST_CELL, "while True: print('om och om igen')")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(page.get_by_text("resten inte visas")).to_be_attached()
    button(page, "Stoppa koden").click()
    expect(page.locator("#cd-site-cover")).to_be_visible()
    expect(visitor.wait().locator(".jp-Notebook")).to_contain_text("while True")
    expect(first.locator(".cd-reply")).to_be_visible()

    button(page, "English").click()
    expect(visitor.wait().locator(".jp-Notebook")).to_contain_text("while True")
    expect(page.locator(".jp-Notebook")).to_contain_text("# Åsas rad")
    kept = page.evaluate(OPEN_SAVES, saves_script(visitor.host))
    assert [name.split(":")[0] for name in kept if "06-" in name[:20]] == [f"notebooks/{lesson(6)}"]


def test_a_typo_takes_away_no_later_exercise_and_the_lesson_is_translated_around_it(visitor):
    page = visitor.open("?lesson=8")
    screens = page.locator(".cluedose[lang]")
    count = screens.count()
    page.evaluate(ADD_A_FIRST_CELL, "prnt('typo')")
    page.evaluate("void jupyterapp.commands.execute('notebook:restart-run-all')")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator("#cd-site-cover")).to_be_visible()
    expect(visitor.wait().locator(ERRORS).first).to_contain_text("prnt")
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)
    expect(screens).to_have_count(count)

    button(page, "Svenska").click()
    visitor.wait()
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells.map(c => c.source)")
    swedish = [cell["source"] for cell in notebook_files.cells_of(f"sv/{lesson(8)}")]
    assert cells == ["prnt('typo')", *swedish]
    with pytest.raises(SystemExit, match="utan matplotlib"):
        WORKFLOW["check_chart"](page)


def test_a_game_from_the_start_page_with_a_reload(visitor):
    visitor.page.goto(f"{visitor.host.address}lab/index.html?lang=sv&level=2")  # as it was released
    page = visitor.wait()
    expect(page.get_by_role("alert")).to_contain_text("level=2")  # no use without a puzzle
    page.get_by_role("link", name="In English").click()
    page = visitor.wait()
    page.get_by_role("button", name="The vanished cake").click()
    expect(page.locator(".cd-story .cd-on")).to_contain_text("cake")
    page.get_by_role("link", name="Play the game").click()
    player = Player(visitor.wait())
    assert len(page.workers) == 1  # the same Python has served all three pages
    player.start_with_friends()  # A bot could win before the reload.
    player.until("move")
    before = [player.text(part) for part in (".cd-prompt", ".cd-hand", ".cd-strip")]

    page.wait_for_selector("#cd-site-offline:not([hidden])", state="attached")
    visitor.host.sent.clear()
    visitor.reload()
    assert not [path for path, *_ in visitor.host.sent if path.startswith(PYTHON)]
    player.until("move")
    assert [player.text(part) for part in (".cd-prompt", ".cd-hand", ".cd-strip")] == before
    player.act(".cd-do-menu")
    assert Game.load(visitor.download(button(page, "Download"))).view(None).deck.theme == "cake"


def test_a_link_leads_to_a_puzzle_in_swedish_which_is_solved_across_a_reload(visitor):
    page = visitor.open("?puzzle=uggla-7&level=2&lang=SV&story=cake&cards=10")
    expect(page.locator(".cluedose")).to_contain_text("uggla-7")
    expect(page.get_by_role("alert")).to_contain_text("cards=10")
    assert axe(page, "#cd-site-top") == []
    solution = puzzle("uggla-7", 2, SMALL).solution
    for card in SMALL.cards:
        box = page.locator(f"""[data-pick='["{card}", "envelope"]']""")
        box.click(click_count=2 if card in solution else 1)
    expect(button(page, "Öppna kuvertet")).to_be_enabled()

    visitor.reload()
    expect(page.locator(".cd-box.cd-has[data-pick*=envelope]")).to_have_count(3)
    button(page, "Öppna kuvertet").click()
    expect(page.locator(".cd-star-won").first).to_be_visible()


def solve(screen, case):
    asked = questions(case)
    for solved, question in enumerate(asked, 1):
        options = [*(option for row in question.rows for option in row), question.instead]
        labels = {option.key: str(option.label) for option in options if option}
        for key in question.solve():
            if question.form == "number":
                screen.get_by_label("Your answer").fill(key)
            else:
                screen.locator(".cd-answers").get_by_role("button", name=labels[key]).click()
        if question.form != "one" and not (question.instead and key == question.instead.key):
            button(screen, "Check").click()
        if solved < len(asked):
            expect(screen).to_contain_text(f"{solved} of {len(asked)} solved")
            button(screen, "Next question").click()
            expect(button(screen, "Hint")).to_be_visible()
    expect(screen.locator(".cd-all-solved")).to_be_visible()


def test_a_lesson_without_code_is_solved_across_a_reload_and_handed_in(visitor):
    page, cases = visitor.open("?lesson=2"), cases_in(lesson(2))
    exercises = page.locator(".cluedose:has(.cd-exercise)")
    for number, case in enumerate(cases):
        if number == 2:
            visitor.reload()
            expect(page.locator(".cd-all-solved")).to_have_count(2)
        solve(exercises.nth(number), case)
    expect(page.locator(".cd-lesson-done").first).to_be_visible()

    button(page, "← Start page").click()
    visitor.wait().get_by_label("What is your first name?").fill("Åsa")
    homework = read_homework(visitor.download(button(page, "Download my homework")))
    expect(page.get_by_text("The file is among your downloads")).to_be_in_viewport()
    assert homework.name == "Åsa"
    assert len(homework.answers) > len(cases)  # and the one that was there


def publish_anew(host, folder):
    """Its lessons have a new heading, and it has a matplotlib that only says that it came."""
    old = f"cluedose/{version_of(host.folder)}"
    shutil.copytree(host.folder, folder, copy_function=os.link)
    own = (folder / old).rename(folder / UNVERSIONED)

    def edit(file, change):
        text = change(file.read_text("utf-8"))
        file.unlink()  # It is a link to the old site's.
        file.write_text(text, "utf-8")

    def edit_json(file, change):
        stored = json.loads(file.read_bytes())
        change(stored)
        edit(file, lambda _: json.dumps(stored))

    for name in ("index.html", "lab/index.html", "jupyter-lite.json", MARK):
        edit(folder / name, lambda text: text.replace(old, UNVERSIONED))
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr("matplotlib/__init__.py", "raise RuntimeError('matplotlib has come')")
    (folder / PYTHON / "matplotlib.zip").write_bytes(packed.getvalue())
    entry = {"name": "matplotlib", "file_name": "matplotlib.zip", "imports": ["matplotlib"]}
    entry["sha256"] = sha256(packed.getvalue()).hexdigest()

    def add_charts(python):
        listed = python["lock"]["packages"]
        listed["matplotlib"], python["charts"] = listed["comm"] | entry, True

    edit_json(own / "python.json", add_charts)
    edit_json(own / "notebooks" / LESSON_5, lambda one: one["cells"][0].update(source="# Newer"))
    edit(own / "pages/en/04-proving-it.json", lambda text: text.replace("<h1>", "<h1>Newer "))
    light = [*json.loads((own / "python.json").read_bytes())["light"]["files"]]
    seal(folder, {f"{PYTHON}/{name}" for name in (*light, "pyodide.js", "pyodide.asm.js")})
    host.folder = folder


def test_it_works_with_no_network_and_a_new_version_comes_whole_or_not_at_all(newcomer, tmp_path):
    def running():
        return page.evaluate("document.querySelector('script[src]').src").split("/")[-2]

    page, host = newcomer.open(), newcomer.host
    first = running()
    expect(page.get_by_text("works without a network")).to_be_visible()
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and json.loads(manifest["data"])["display"] == "standalone"
    newcomer.context.close()
    host.is_down = True
    newcomer.start_browser()
    page = newcomer.open("?lesson=3")
    page.locator(".cd-answers button").first.click()
    expect(page.locator(".cd-reply")).to_be_visible()
    for name in ("puzzles", "training", "notepad", "maker", "play"):
        expect(newcomer.open(f"?page={name}").locator(".cluedose[lang]").first).to_be_visible()
    Player(page).start()
    expect(page.locator(".cd-stage svg").first).to_be_visible()

    publish_anew(host, tmp_path / "newer")
    host.instead[f"cluedose/{version_of(host.folder)}/pages/en/04-proving-it.json"] = "cut"
    host.is_down = False
    assert page.evaluate(LOOK_FOR_A_NEW_VERSION) == "redundant"
    host.instead.clear()
    host.sent.clear()
    assert page.evaluate(LOOK_FOR_A_NEW_VERSION) == "installed"
    assert sum(size for *_, size in host.sent) < 500_000
    expect(newcomer.open("?lesson=4").locator("h1").first).not_to_contain_text("Newer")
    assert running() == first

    host.is_down = True
    with page.expect_navigation():
        button(page, "Update").click()
    expect(page.locator("h1").first).to_contain_text("Newer")
    assert running() == version_of(host.folder) != first
    expect(newcomer.open("?lesson=3").locator(".cd-reply")).to_be_visible()


def test_without_a_service_worker_a_tab_follows_a_new_version_at_its_next_page(
    browser, host, tmp_path
):
    page = new_page(browser)
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # as on a host without https
    with serving(host.folder) as own:
        own.sends_python.clear()
        page.goto(own.address)
        expect(page.locator(".cd-story")).to_be_visible()
        publish_anew(own, tmp_path / "newer")
        page.get_by_role("link", name="Proving it").click()
        expect(page.locator("h1").first).to_contain_text("Newer")
        page.context.close()
        own.sends_python.set()


def test_a_python_exercise_is_passed_after_the_browser_was_closed_and_the_site_renewed(
    visitor, tmp_path
):
    page = visitor.open("?lesson=5")
    expect(page.locator(".cd-no-chart").first).to_contain_text("built without matplotlib")
    expect(page.locator(".jp-CodeCell", has_text="def bo_was_wrong")).to_contain_text("no answer")
    assert page.locator(ERRORS).count() == 0

    def write(body):
        cell = visitor.page.locator(".jp-CodeCell", has_text="def bo_passes")
        cell.locator(".cm-line").nth(1).click()
        visitor.page.keyboard.press("End")
        visitor.page.keyboard.press("Shift+Home")
        visitor.page.keyboard.insert_text(f"return {body}")
        return cell

    first = page.locator(".cluedose").first
    first.locator(".cd-answers button").first.click()
    expect(first.locator(".cd-reply")).to_be_visible()
    write('"half done"')  # and never run
    Notebook(None, page, LESSON_5, True).command("notebook:clear-all-cell-outputs")
    handed_in = visitor.download(button(page, "Download the lesson"))
    answers = saved_in(json.loads(handed_in)["cells"])  # as `cluedose mark` reads them
    states = judged_anew(answers, lessons()[4].exercises[0]).states
    assert states[0] != "untouched" == states[-1]
    page.wait_for_selector("#cd-site-offline:not([hidden])", state="attached")
    visitor.context.close()
    publish_anew(visitor.host, tmp_path / "newer")
    visitor.start_browser()
    visitor.page.goto(
        f"{visitor.host.address}?lesson=4"
    )  # Nobody has begun, so it changes at once.
    expect(visitor.page.locator("h1").first).to_contain_text("Newer", timeout=90_000)
    visitor.wait()

    visitor.host.is_down = True
    page = visitor.open("?lesson=5")
    expect(page.locator(".jp-Notebook")).to_contain_text('return "half done"')
    expect(page.locator(ERRORS).first).to_contain_text("matplotlib has come")
    cell = write('not deal["Bo"] & {"red", "rope", "kitchen"}')
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("It keeps 20,454 of 103,488 deals")

    def upload(data):
        file = {"name": "lesson.ipynb", "mimeType": "application/json", "buffer": data}
        page.locator("#cd-site-top input").set_input_files(file)

    upload(notebook_files.original("06-good-questions.ipynb"))
    expect(page.get_by_role("alert")).to_contain_text("not this lesson")
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_download() as replaced:
        upload(handed_in)
    assert 'not deal[\\"Bo\\"]' in replaced.value.path().read_text(encoding="utf-8")
    expect(page.locator(".jp-Notebook")).to_contain_text('return "half done"')
    expect(page.locator("#cd-site-top").get_by_role("alert")).to_have_count(0)

    homework = read_homework(visitor.download(button(visitor.open(), "Download my homework")))
    tries = homework.answers[lessons()[4].exercises[1].question_ids[0]]["tries"]
    written = {verdict: code for _, (code,), verdict, _ in tries}
    assert 'return not deal["Bo"]' in written["right"]
    assert any('"half done"' in code for code in written.values())


def test_a_second_tab_takes_over_and_says_so_if_python_cannot_be_fetched(visitor):
    page = visitor.open("?page=puzzles")
    before = page.locator(".cluedose").inner_text()
    page.evaluate(EMPTY_THE_CACHES)
    visitor.host.instead[f"{PYTHON}/pyodide.asm.wasm"] = b"<p>Log in to the school's network"
    second = visitor.context.new_page()
    second.goto(f"{visitor.host.address}?page=puzzles&lang=sv")
    button(second, "Åsa").click()
    button(second, "Försök igen").wait_for()
    assert axe(second, "#cd-site-cover") == []
    second.close()
    button(page, "Go on here").click()
    expect(visitor.wait().locator(".cluedose")).to_have_text(before, use_inner_text=True)


def test_a_tab_that_has_missed_a_save_does_not_write_over_it(browser, host):
    page = new_page(browser)
    page.goto(f"{host.address}{BLANK}")
    saved = page.evaluate(TWO_TABS_SAVE, saves_script(host))
    assert saved == [["asleep"], "move 2", "move 3"]
    page.context.close()


def test_the_next_page_finishes_the_writes_of_one_that_was_left(browser, host):
    def open_saves(page):
        page.goto(f"{host.address}{BLANK}")
        return page.evaluate(OPEN_SAVES, saves_script(host))

    page = new_page(browser)
    open_saves(page)
    open_saves(other := page.context.new_page())
    page.evaluate(WRITE_AND_NEVER_FINISH)
    other.wait_for_function("saves.files.game")
    other.evaluate("saves.write('game', 'a later move')")
    for _ in range(2):
        assert open_saves(page) == ["answers: second try", "game: a later move"]
        assert page.evaluate("localStorage.length") == 0
    page.context.close()


def test_a_browser_that_will_not_store_is_told_of(browser, host):
    page = new_page(browser)
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    page.add_init_script(NO_PYTHON)
    page.goto(f"{host.address}?lang=sv")
    expect(page.get_by_role("alert")).to_contain_text("sparar inte")
    page.context.close()


def test_the_answers_of_an_opened_file_outlast_a_reload_before_and_after_they_are_claimed(visitor):
    copy = PupilsCopy(6)
    copy.answer("gut", miss, solve_the_rest)
    path = copy.save(visitor.profile / "06.ipynb")
    (given,) = saved_in(json.loads(path.read_bytes())["cells"]).values()
    page = visitor.open("?lesson=6")
    page.once("dialog", lambda dialog: dialog.accept())  # The file replaces Åsa's code.
    page.locator("#cd-site-top input").set_input_files(path)
    button(page, "They are mine: go on").wait_for()
    page.reload()
    button(page, "They are mine: go on").click()
    page.wait_for_selector("[data-cluedose=running], [data-cluedose=live]")
    visitor.reload()
    handed_in = visitor.download(button(page, "Download the lesson"))
    tries = saved_in(json.loads(handed_in)["cells"])[given["exercise"]]["tries"]
    assert tries[-len(given["tries"]) :] == given["tries"]  # after any that Åsa has made here


def test_a_second_child_in_the_same_browser_starts_blank_and_the_first_loses_nothing(visitor):
    page = visitor.open("?puzzle=otter-3")
    page.locator("button.cd-box:not(.cd-given)").first.click()
    expect(page.locator("button.cd-box:not(.cd-given)").first).to_have_text("✕")
    page.locator(".cd-site-who").click()
    page.get_by_label("What is your first name?").press_sequentially("Örjan <b>")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    button(visitor.wait(), "Start the case").click()
    expect(page.locator(".cd-case-heading h2")).to_be_visible()
    homework = read_homework(visitor.download(button(visitor.open(), "Download my homework")))
    assert (homework.name, homework.answers, len(homework.puzzles)) == ("Örjan <b>", {}, 1)

    page.locator(".cd-site-who").click()
    with page.expect_navigation():
        button(page, "Åsa").click()
    first = read_homework(visitor.download(button(visitor.wait(), "Download my homework")))
    assert (first.name, first.puzzles[0].code) == ("Åsa", "otter-3")
    assert first.id != homework.id and first.answers
    assert homework.puzzles[0].key not in [work.key for work in first.puzzles]


def test_who_is_working_is_asked_at_each_visit_after_a_break_and_when_another_begins(browser, host):
    def visit():
        tab = page.context.new_page()
        tab.goto(f"{host.address}?lang=sv", wait_until="commit")
        return tab

    page = new_page(browser, PHONE)
    page.context.add_init_script(NO_PYTHON)
    page.goto(f"{host.address}{BLANK}")
    page.evaluate(OPEN_SAVES, saves_script(host))
    page.evaluate("saves.write('home/answers/old.json', 'work with no name')")

    first = visit()
    first.get_by_role("textbox").fill("Anna")
    first.keyboard.press("Enter")
    expect(first.get_by_role("alert")).to_have_text("Tryck nu på en av knapparna.")
    for _ in range(2):
        first.keyboard.press("Escape")
    assert axe(first, "#cd-site-who") == []
    button(first, "Det var jag").click()
    expect(first.get_by_role("dialog")).to_have_count(0)

    second = visit()
    second.get_by_role("textbox").fill(" anna")
    second.keyboard.press("Enter")
    expect(second.get_by_role("alert")).to_contain_text("finns redan")
    second.get_by_role("textbox").fill("")
    second.locator(".cd-site-new").click()
    expect(first.locator(".cd-site-person")).to_have_count(2)
    saved = page.evaluate("Object.keys(saves.files).sort()")
    assert saved[:2] == ["home/answers/old.json", "home/settings/homework.json"]
    assert re.fullmatch("people/[0-9a-f]{16}/home/settings/homework.json", *saved[2:])

    second.mouse.click(5, 5)
    expect(second.get_by_role("dialog")).to_have_count(0)
    second.evaluate("() => { const later = Date.now() + 3600_000; Date.now = () => later }")
    second.mouse.click(5, 5)
    expect(button(second, "Anna")).to_be_visible()
    page.context.close()


def test_a_game_and_then_a_lesson_with_no_network_in_safaris_engine(host):
    with serving(host.folder) as own, webkit() as safari:
        safari.play_a_game(f"{own.address}?page=play")
        safari.press(".cd-site-home")
        wait_until(lambda: safari.find("#cd-site-offline"))
        own.is_down = True
        safari.solve_an_exercise(f"{own.address}?lesson=2&lang=sv", "sv")


def test_an_early_tap_a_visit_with_no_network_and_a_lesson_with_code_in_firefox(host, tmp_path):
    with serving(host.folder) as own, firefox(tmp_path) as tab:
        own.sends_python.clear()
        tab.go(f"{own.address}?lesson=2")
        tab.click(wait_until(lambda: tab.find(".cd-answers button")))
        own.sends_python.set()
        wait_until(lambda: tab.find(".cd-reply"))
        tab.click(tab.find(".cd-site-home"))
        wait_until(lambda: tab.find("#cd-site-offline"))
        own.is_down = True
        tab.go(f"{own.address}?lesson=2&lang=sv")
        wait_until(lambda: tab.find(".cd-reply"))
        own.is_down = False
        tab.go(f"{own.address}lab/index.html?lesson=6")
        wait_until(lambda: tab.find(".jp-Notebook .cd-answers button"), 180)
