"""Real JupyterLab, started by our own launcher, and Chromium to use it with.

with chromium() as browser, Lab(browser) as lab:
    notebook = lab.open("sv/play.ipynb", size=TABLET, dark=True)
    notebook.page.screenshot(path="play.png")
"""

import hashlib
import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import psutil
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from cluedose import notebook_files
from cluedose.cli import notebooks
from cluedose.words import LANGUAGES, catalogue

# What each device leaves for the page. TABLET is standing.
LAPTOP, LYING_TABLET, TABLET = (1366, 657), (1180, 740), (820, 1110)
PHONE, PROJECTOR = (390, 750), (1920, 1080)
PATIENCE = 90  # seconds; only a failing test waits so long
# The first is Chromium without its windows and toolbars, which cost time even when unseen.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _CHROMIUMS)), None)

# The command to test: an installed wheel's, if this names one.
COMMAND = [os.environ["CLUEDOSE_COMMAND"]] if "CLUEDOSE_COMMAND" in os.environ else None

faults = []  # each time that a screen has said that something went wrong in it
fetch = build_opener(ProxyHandler({})).open
expect.set_options(timeout=PATIENCE * 1000 / 3)


QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


def new_page(browser, size=LAPTOP, dark=False, **options):
    """A page in a browser profile of its own. Options are Playwright's, such as `has_touch`."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        color_scheme="dark" if dark else "light",
        **options,
    )
    return watched(context).new_page()


def watched(context):
    context.set_default_timeout(PATIENCE * 1000)
    context.expose_function("reportFault", lambda text: faults.append(text))
    context.add_init_script(_WATCH_FOR_FAULTS)
    return context


def axe(page, selector=".cluedose"):
    """What axe-core finds serious or critical, as lines of text."""
    found = Axe().run(page, context=selector).response["violations"]
    return [
        f"{fault['id']}: {node['html'][:200]} {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result


def _heed_ctrl_c():
    """Tests that a script starts in the background would pass on their deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Server:
    """A `cluedose` command that serves pages on a free loopback port, with a scratch home."""

    def __init__(self, *words, env=None, command=COMMAND, port="0"):
        command = command or [sys.executable, "-m", "cluedose"]
        self._scratch = tempfile.TemporaryDirectory(prefix="cluedose å ")
        self.scratch = Path(self._scratch.name)
        self.home = self.saves = self.scratch / "home"  # in a classroom, the latest pupil's saves
        self._command = [*command, *words, "--no-browser"]
        self._env = os.environ | {"CLUEDOSE_HOME": str(self.home)} | (env or {})
        self._start(port)

    def restart(self):
        """Stop, and start again on the same port with the same home."""
        self.stop()
        self._start(self.origin.rpartition(":")[2])

    def _start(self, port):
        with (self.scratch / "log").open("wb") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", port],
                cwd=self.scratch,
                env=self._env,
                stdin=subprocess.DEVNULL,
                preexec_fn=_heed_ctrl_c if os.name == "posix" else None,
                stdout=log,
                stderr=log,
            )
        try:
            self.address, self.origin = wait_until(self._printed_address).group(0, 1)
        except BaseException:
            self.stop()
            raise

    @property
    def log(self):
        return (self.scratch / "log").read_text(encoding="utf-8", errors="replace")

    @property
    def teacher_path(self):
        return wait_until(lambda: re.search(r"/teacher\?key=\w+(?=\s)", self.log))[0]

    def _printed_address(self):
        assert self.process.poll() is None, self.log
        return re.search(r"(http://[\d.]+:\d+)\S*(?=\s)", self.log)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self):
        """Stop it as its user would, and return the processes that it left behind."""
        children = self.children() if self.process.poll() is None else []
        self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            _, left = psutil.wait_procs(children, timeout=5)
            for child in left:
                child.kill()
        return left

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()
        self._scratch.cleanup()


class Classroom(Server):
    """`cluedose classroom`, and pupils with a browser profile each."""

    def __init__(self, browser, *words, **options):
        super().__init__("classroom", *words, **options)
        self.browser = browser
        self._pages = []

    def open(self, path, saves=None, **options):
        """A new pupil's page, once it shows a screen. `saves` is a folder for them to begin with.

        Other options are those of `new_page`.
        """
        page, cookie = new_page(self.browser, **options), secrets.token_hex(16)
        self._pages.append(page)
        page.context.add_cookies([{"name": "cluedose-pupil", "value": cookie, "url": self.origin}])
        self.saves = self.home / "classroom" / hashlib.sha256(cookie.encode()).hexdigest()[:24]
        if saves:
            shutil.copytree(saves, self.saves)
        self.saves.mkdir(parents=True, exist_ok=True)
        page.goto(f"{self.origin}/{path}")
        page.wait_for_selector("main[aria-busy=false] .cluedose[lang]")
        return page

    def open_game(self, lang="en", seed=4, pauses=0, **options):
        """The game with a known deal, and bots that do not pause. See quick_classroom.py."""
        with tempfile.TemporaryDirectory() as saves:
            Path(saves, "quick.json").write_text(json.dumps({"seed": seed, "pauses": pauses}))
            return self.open(notebook_files.path_of("play.ipynb", lang), saves, **options)

    def reset(self):
        while self._pages:
            self._pages.pop().context.close()


class Lab(Server):
    """JupyterLab on scratch copies of the notebooks, in `folder`. Autosaves go to `home`."""

    def __init__(self, browser, *words, **options):
        super().__init__("--folder", "notebooks", *words, **options)
        self.browser = browser
        self.folder = self.scratch / "notebooks"
        self._pages = []
        self._numbers = count()

    @property
    def token(self):
        return self.address.partition("token=")[2]

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.origin}/api/{path}", method=method, headers=headers)
        with fetch(request, timeout=PATIENCE) as answer:
            return json.loads(answer.read() or "null")

    def visit(self, address, live=True, **options):
        """A new page at an address. Without `live` it is a JupyterLab that lacks our extension."""
        page = new_page(self.browser, **options)
        self._pages.append(page)
        page.add_init_script(_EXPOSE_APP)
        if not live:
            page.route("**/cluedose/packaged*", lambda route: route.fulfill(status=404))
        page.goto(address)
        return page

    def open(self, path, live=True, run=True, **options):
        """Open a notebook and wait until it has run. Options are those of `new_page`."""
        workspace = f"{self.origin}/lab/workspaces/w{next(self._numbers)}"
        page = self.visit(f"{workspace}/tree/{quote(path)}?token={self.token}", live, **options)
        notebook = Notebook(self, page, path, live and path in notebook_files.packaged())
        notebook.wait(run)
        return notebook

    def open_code(self, *cells, **options):
        """Open and run a new notebook with these code cells, collapsed as a screen's cell is."""
        path = f"scratch-{next(self._numbers)}.ipynb"
        self.write(path, *cells)
        return self.open(path, **options)

    def write(self, path, *cells):
        hidden = {"jupyter": {"source_hidden": True}}
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell, metadata=hidden) for cell in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, self.folder / path)

    def reset(self):
        """Close the pages, end the kernels, and forget autosaves and changes to notebooks."""
        while self._pages:
            self._pages.pop().context.close()
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")
        for path in [*self.home.glob("*"), *self.folder.glob("*")]:
            if path.is_file():
                path.unlink()
            elif path.name != "jupyter":
                shutil.rmtree(path)
        notebooks.copy_to(self.folder)


class Notebook:
    """An open notebook. `page` is Playwright's, and `screen` finds the first widget of ours."""

    def __init__(self, lab, page, path, runs_itself):
        self.lab, self.page, self.path, self.runs_itself = lab, page, path, runs_itself
        self.screen = page.locator(".jp-Notebook:visible .cluedose").first

    def wait(self, run=True):
        if self.runs_itself:
            self.page.wait_for_selector("[data-cluedose=live] .jp-Notebook:visible")
        else:
            self.page.wait_for_function(f"{_KERNEL}?.status === 'idle'")
            self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
            if run:
                self.run_all()
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def command(self, name):
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def switch_to(self, path):
        """Open another notebook in the same page, which is much quicker than a new page."""
        opening = "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }"
        self.page.evaluate(opening, path)
        self.path, self.runs_itself = path, path in notebook_files.packaged()
        self.wait(run=False)

    def run_all(self):
        self.command("notebook:run-all-cells")

    def python(self, code):
        """Run code in the notebook's kernel, outside any cell, and return what it printed."""
        printed, reply = self.page.evaluate(_EXECUTE, code)
        assert reply["status"] == "ok", reply
        return printed

    def reload(self, run=True):
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.page.reload()
        self.wait(run)

    def restart_kernel(self):
        """Our own notebooks then run again by themselves, unless opened with `live=False`."""
        self.page.evaluate(f"async () => {{ await {_PANEL}.sessionContext.restartKernel() }}")
        self.wait(run=False)

    def kill_kernel(self):
        """Kill the kernel's process. Jupyter starts another, and its notice is dismissed."""
        psutil.Process(int(self.python("import os; print(os.getpid())"))).kill()
        self.page.locator(".jp-Dialog .jp-mod-accept").click()
        self.wait(run=False)

    def save(self):
        """Save the notebook, and return the text of its file."""
        self.page.evaluate(f"{_PANEL}.context.save()")
        return (self.lab.folder / self.path).read_text(encoding="utf-8")

    def axe(self, selector=".cluedose"):
        return axe(self.page, selector)


_PANEL = "window.jupyterapp?.shell.currentWidget"
_KERNEL = f"{_PANEL}?.sessionContext?.session?.kernel"
_EXECUTE = f"""async code => {{
    let printed = "";
    const future = {_KERNEL}.requestExecute({{code, store_history: false}});
    future.onIOPub = message => {{ printed += message.content.text ?? "" }};
    const reply = await future.done;
    return [printed, reply.content];
}}"""
# JupyterLab sets window.jupyterapp if its page's configuration says so.
_EXPOSE_APP = """new MutationObserver((_, observer) => {
    const data = document.getElementById("jupyter-config-data");
    if (!data?.nextSibling) return;
    data.textContent = JSON.stringify({...JSON.parse(data.textContent), exposeAppInBrowser: true});
    observer.disconnect();
}).observe(document, {childList: true, subtree: true})"""
_OUR_FAULT = [catalogue(lang)["screen.our_fault"].partition("{")[0] for lang in LANGUAGES]
_WATCH_FOR_FAULTS = f"""new MutationObserver(() => {{
    for (const {{textContent}} of document.querySelectorAll(".cd-notice:not(:empty)"))
        if ({json.dumps(_OUR_FAULT)}.some(words => textContent.includes(words)))
            reportFault(textContent);
}}).observe(document, {{childList: true, subtree: true}})"""
