"""Somebody at the game screen, who reads only the page. Tests and benchmarks share them."""

# What there can be to press, in the order of preference.
CONTROLS = {
    "over": ".cd-do-again",
    "curtain": ".cd-do-lift",
    "show": ".cd-to-show",
    "move": ".cd-target",
    "suggest": ".cd-do-suggest",
    "end": ".cd-do-end",
    "roll": ".cd-do-roll",
    "passage": ".cd-do-passage",
}
FAST = ".cd-do-pace:last-child"  # in the menu
_FIRST_VISIBLE = """controls => !document.querySelector(".cd-animating") &&
    controls.find(([, selector]) =>
        [...document.querySelectorAll(selector)].some(e => e.getClientRects().length))?.[0]"""


def quick_game(lang="en", seed=4, pauses=0):
    """A cell like the one in play.ipynb, but with a known deal and bots that do not pause."""
    return (
        "from cluedose.game.screen import GameScreen\n"
        "from cluedose.widgets.surroundings import current_surroundings\n"
        f"screen = GameScreen(current_surroundings(), {lang!r}, seed={seed}, pauses={pauses})\n"
        "screen"
    )


def upload(page, game):
    """Open a game from the lobby."""
    file = {"name": "game.json", "mimeType": "application/json", "buffer": game.save().encode()}
    page.locator(".cd-lobby input[type=file]").set_input_files(file)


class Player:
    def __init__(self, page, how="click"):
        self.page, self.how = page, how
        self.visited = []

    def find(self, selector):
        return self.page.locator(f"{selector}:visible")

    def press(self, target):
        target = self.find(target).first if isinstance(target, str) else target
        if self.how == "keyboard":
            target.wait_for()
            for _ in range(80):
                if target.evaluate("e => e === document.activeElement"):
                    return self.page.keyboard.press("Enter")
                self.page.keyboard.press(target.evaluate(_WAY_TO))
            raise AssertionError("the Tab key never got there")
        return target.tap() if self.how == "touch" else target.click()

    def act(self, target):
        """Press, and wait until the server has answered and the page shows it."""
        self.page.evaluate(_WATCH)
        self.press(target)
        self.page.evaluate(_SETTLED)

    def next(self):
        controls = list(CONTROLS.items())
        return self.page.wait_for_function(_FIRST_VISIBLE, arg=controls).json_value()

    def start(self):
        self.act(".cd-do-start")

    def start_with_friends(self, count=3, auto_show=True):
        for seat in range(1, count):
            self.find(".cd-seat-row").nth(seat).locator("select").first.select_option(index=0)
        if not auto_show:
            self.act(".cd-do-auto_show")
        self.start()

    def pick_open_cards(self):
        for kind in ("suspect", "weapon"):
            self.act(f".cd-pick-{kind} button:not(.cd-crossed)")
        self.find(".cd-do-suggest:enabled").wait_for()

    def step(self):
        """Do the next thing, asking about cards that the notepad has not crossed out."""
        stage = self.next()
        if stage == "suggest":
            self.pick_open_cards()
        if stage == "move" and self.how == "keyboard":
            self.act(".cd-target[tabindex='0']")
        elif stage == "move":
            rooms = self.find(".cd-target:not([data-place*=','])")
            self.act((rooms if rooms.count() else self.find(".cd-target")).last)
        elif stage != "over":
            self.act(CONTROLS[stage])
        self.visited.append(stage)
        return stage

    def until(self, stage):
        for _ in range(600):
            if self.next() == stage:
                return
            assert self.step() != "over"
        raise AssertionError(f"never came to {stage}")

    def accuse(self, labels):
        self.act(".cd-do-accuse")
        for label in labels:
            self.act(self.find(".cd-tray button").filter(has_text=label))
        self.find(".cd-do-go_on:enabled").wait_for()
        self.act(".cd-do-go_on")
        self.act(".cd-do-yes")

    def choose_in_menu(self, button):
        """Press one of the menu's buttons, and close the menu if it is still open."""
        self.act(".cd-do-menu")
        self.act(button)
        if self.find(".cd-menu").count():
            self.act(".cd-do-close")

    def text(self, selector):
        return self.find(selector).inner_text()


_WAY_TO = "e => e.compareDocumentPosition(document.activeElement) & 4 ? 'Shift+Tab' : 'Tab'"
_WATCH = """() => void (window.changed = new Promise(done => {
    const isSign = ({target, addedNodes, removedNodes}) =>
        [target, ...addedNodes, ...removedNodes].some(node => node.matches?.(".cd-scroll-signs"));
    const observer = new MutationObserver(
        records => records.every(isSign) || (observer.disconnect(), done()));
    observer.observe(document.querySelector(".cd-play"), {subtree: true, childList: true});
    setTimeout(done, 5000);
}))"""
# A kernel takes messages in order, so its answer to this one comes after the click's.
_SETTLED = """async () => {
    const kernel = window.jupyterapp?.shell.currentWidget.sessionContext.session.kernel;
    await (kernel ? kernel.requestExecute({code: "", silent: true}).done : window.changed);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""
