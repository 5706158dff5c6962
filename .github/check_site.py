"""Opens a built site in Chrome, and has it make worksheets and draw a chart.

    python .github/check_site.py FOLDER

Both need matplotlib in the browser, which the tests do not have. It needs Playwright.
"""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright

PATIENCE_MS = 180_000
TROUBLE = ".cd-site-try_again, .cd-notice:not(:empty), .cd-loading[role=alert]"
CHART = "import cluedose; cluedose.deduce('players: Ada, Bo').plot()  # the check"
RUN_IN_A_NEW_CELL = """async text => {
    await jupyterapp.commands.execute("notebook:insert-cell-below");
    jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(text);
    await jupyterapp.commands.execute("notebook:run-cell");
}"""


def check_worksheets(page):
    """The page is the English one for worksheets."""
    page.wait_for_selector("[data-cluedose=live], .cd-site-try_again", state="attached")
    if not page.locator(".cd-worksheets").count():
        sys.exit(f"The worksheets did not open: {page.inner_text('body')}")
    page.get_by_label("Pupils").fill("2")
    page.get_by_role("button", name="Make the worksheets").click()
    download = page.get_by_role("button", name="Download the sheets")
    download.or_(page.locator(TROUBLE)).first.wait_for()
    if not download.is_visible():
        sys.exit(f"No worksheets were made: {page.locator(TROUBLE).first.inner_text()}")
    with page.expect_download() as downloaded:
        download.click()
    if not downloaded.value.path().read_bytes().startswith(b"%PDF"):
        sys.exit("The worksheets are not a PDF.")


def check_chart(page):
    """The page is a lesson with code."""
    page.wait_for_selector("[data-cluedose=live]")
    page.locator(".jp-Notebook:visible h1").first.click()
    page.evaluate(RUN_IN_A_NEW_CELL, CHART)
    output = page.locator(".jp-CodeCell", has_text="# the check").locator(".jp-OutputArea")
    output.locator(".jp-OutputArea-output").first.wait_for(state="attached")
    if not output.locator("img").count():
        sys.exit(f"No chart was drawn: {output.inner_text()}")


def main(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host, sync_playwright() as playwright:
        Thread(target=host.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(channel="chrome")
        for search, check in (("page=worksheets", check_worksheets), ("lesson=5", check_chart)):
            page = browser.new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("console", lambda message: print(message.text))
            page.goto(f"http://127.0.0.1:{host.server_port}/?{search}&lang=en")
            check(page)
            page.close()
        host.shutdown()
    print("The site makes worksheets and draws a chart.")


if __name__ == "__main__":
    main(sys.argv[1])
