"""Somebody with a browser profile on disk, at a site of ours. Tests and benchmarks share them."""

from tests.browser.harness import CHROMIUM, LAPTOP, PATIENCE, QUIET, watched

_GO = """search => {
    history.pushState(null, "", search);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


class Visitor:
    def __init__(self, browser_type, host, profile, **options):
        self.browser_type, self.host, self.profile = browser_type, host, profile
        self.options = options  # Playwright's
        self.asked = []  # every address, by the pages and by their workers
        self.start_browser()

    def start_browser(self):
        context = self.browser_type.launch_persistent_context(
            self.profile,
            executable_path=CHROMIUM,
            args=QUIET,
            viewport={"width": LAPTOP[0], "height": LAPTOP[1]},
            **self.options,
        )
        self.context, self.page = watched(context), context.pages[0]
        context.set_default_timeout(PATIENCE * 2000)  # Python starts anew with each page
        context.on("request", lambda request: self.asked.append(request.url))

    def open(self, search=""):
        """A page that is open already goes there as by Forward, and keeps its Python if it can."""
        if self.page.url.startswith(self.host.address):
            self.page.evaluate(_GO, search or "?")
        else:
            self.page.goto(self.host.address + search)
        return self.wait()

    def reload(self):
        self.page.reload()
        return self.wait()

    def wait(self):
        """If the page asks who is working, it is the same person as before."""
        ready = "#cd-site-cover[hidden], .cd-site-try_again"
        self.page.wait_for_selector(f"{ready}, #cd-site-who", state="attached")
        if self.page.locator("#cd-site-who").count():
            self.page.locator(".cd-site-person, .cd-site-mine").first.click()
        self.page.wait_for_selector(ready, state="attached")
        assert self.page.locator("#cd-site-cover").is_hidden(), "the site did not start"
        self.page.wait_for_selector("[data-cluedose=live]")
        return self.page

    def download(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.path().read_bytes()

    def asked_of_others(self):
        own = (self.host.address, "blob:", "data:", "attachment:")
        return [address for address in self.asked if not address.startswith(own)]
