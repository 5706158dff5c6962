"""The set-up, every step of a whole game and its review fit on all four screens."""

from functools import partial

import pytest
from playwright.sync_api import expect

from cluedose import Game
from cluedose.engine.rules.cards import STANDARD
from cluedose.game.settings import Settings
from tests.browser.fit import SIZES, assert_fits
from tests.browser.harness import LAPTOP
from tests.browser.player import Player, upload
from tests.game.playing import until_known

pytestmark = pytest.mark.slow

NAMES = ["Christoffer", "Christina", "Ann-Charlotte Ekberg", "Anna", "Bo", "Maximilian"]
ALWAYS = (".cd-prompt", ".cd-notice", ".cd-tip p", ".cd-do-menu", ".cd-hand .cd-face", ".cd-seat")
ANSWERS = (".cd-laid", ".cd-said > span", ".cd-curtain", ".cd-proof-claim", ".cd-pointer p")
CONFIRMING = (".cd-confirm > div",)
ENDING = (".cd-ending > :not(.cd-confetti)",)
BUTTONS = (":is(.cd-buttons, .cd-tools, .cd-over-board, .cd-hand) button", ".cd-do-close")
REVIEW = (".cd-review-verdict", ".cd-review-findings button", ".cd-review-chart", ".cd-board")
TOUCHED = {name: size for name, size in SIZES.items() if name != "laptop"} | {"older": (1024, 700)}
NARROWEST_BOARD = {"laptop": 560, "lying": 620, "older": 560, "standing": 790, "phone": 388}
SET_UP = (".cd-lobby :is(button, input, select)",)


class Measurer(Player):
    """Looks at the page in every size whenever the prompt or the kind of layout has changed."""

    def __init__(self, page, sizes):
        super().__init__(page, "press")
        self.sizes, self.seen, self.last = sizes, set(), None

    def act(self, target):
        self.measure()  # the program may have moved since the last press
        super().act(target)
        self.measure()

    def upload(self, game):
        upload(self.page, game)
        self.next()

    def measure(self):
        looks, _ = now = self.page.evaluate(_LOOKS)
        if now == self.last:
            return
        for name, (width, height) in self.sizes.items():
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            assert_fits(
                self.page, *ALWAYS, *ANSWERS, *ENDING, *BUTTONS, *REVIEW, *SET_UP, *CONFIRMING
            )
            if "cd-game" in looks:
                assert self.page.evaluate(_BOARD_WIDTH) >= NARROWEST_BOARD[name], (name, looks)
            covered = any(part in looks for part in ("cd-do-close", "cd-do-yes", "cd-at-over"))
            if "cd-notes" in looks and not covered and looks not in self.seen:
                self.measure_notepad()
        self.last = now
        self.seen.add(looks)

    def measure_notepad(self):
        a_tap_away = self.find(".cd-do-pad").count()
        if a_tap_away:
            super().act(".cd-do-pad")
        expect(self.find(".cd-sheet tbody tr")).to_have_count(21)
        assert_fits(self.page, ".cd-pad", ".cd-pad-tools button", ".cd-pad-tools .cd-small")
        if self.page.evaluate("matchMedia('(any-pointer: coarse)').matches"):
            assert self.page.evaluate(_SMALLEST_BOX) >= 39  # and its border
        # Past three players, or on a phone on its side, boxes that large have to scroll.
        is_low = self.page.viewport_size["height"] < 500
        if (self.find(".cd-of-3").count() and not is_low) or "laptop" in self.sizes:
            assert_fits(self.page, ".cd-box")
        if a_tap_away:
            super().act(".cd-do-pad")

    def ask_why(self):
        """About a box that cannot be known yet, and then about a card in the hand."""
        width, height = next(iter(self.sizes.values()))
        self.page.set_viewport_size({"width": width, "height": height})
        Player.act(self, ".cd-do-why")
        self.act(self.find("button.cd-box:not(.cd-given)").last)
        expect(self.find(".cd-proof-deal")).to_have_count(2)
        self.act(".cd-do-close")


_BOARD_WIDTH = "document.querySelector('.cd-game .cd-board').offsetWidth"
_SMALLEST_BOX = """Math.min(...[...document.querySelectorAll("button.cd-box")]
    .flatMap(box => [box.offsetWidth, box.offsetHeight]))"""
_LOOKS = """() => {
    const panel = document.querySelector(":is(.cd-game, .cd-lobby, .cd-review):not(.cd-hidden)");
    const parts = [".cd-tip p", ".cd-notes", ".cd-do-yes", ".cd-do-close"]
        .filter(it => document.querySelector(it));
    const looks = [...panel.classList, ...parts].filter(name => name.includes("cd-"));
    const said = [...panel.querySelectorAll(".cd-prompt, .cd-tip")];
    return [looks.sort().join(" "), said.map(it => it.textContent).join()];
}"""


def whole_game(player, count):
    """Some turns in public and some with the coach. Then all but the last accuse wrongly."""
    game = Game(NAMES[:count], 5)
    Settings(pace="fast", auto_show=count > 3, help=dict.fromkeys(game.players, "chances")).store(
        game
    )
    player.upload(game)
    for turn in range(4):
        player.until("roll")
        if turn % 2:
            player.act(".cd-do-look")
            player.act(".cd-do-coach")
        if turn == 1:
            player.ask_why()
        player.step()
        while player.next() not in ("roll", "passage"):
            if player.find(".cd-do-coach").count() and turn % 2:
                player.act(".cd-do-coach")
            player.step()
    held = {card for name in game.players for card in game.view(name).hand}
    solution = [card for card in STANDARD.cards if card not in held]
    wrong = next(trio for trio in STANDARD.trios if list(trio) != solution)
    for trio in [*[wrong] * (count - 1), solution]:
        if trio is solution:
            player.act(".cd-do-look")
        player.accuse(STANDARD.label(card, "sv") for card in trio)
    expect(player.find(".cd-game .cd-prompt")).to_contain_text("vinner!")
    assert set(player.visited) >= {"roll", "move", "suggest", "curtain", "end"}


def review_and_set_up(player):
    player.measure()
    game = until_known(Game(NAMES, 2))
    player.upload(game)
    for part in ("look", "coach"):
        player.act(f".cd-do-{part}")
    while player.find(".cd-do-hint").count():
        player.act(".cd-do-hint")
    for part in ("answer", "accuse", "go_on", "yes"):
        player.act(f".cd-do-{part}")
    expect(player.find(".cd-ending h2")).to_have_text(f"{game.to_act} vinner!")
    player.act(".cd-do-review")
    player.act(player.find(".cd-do-player").get_by_text(game.to_act, exact=True))
    for part in ("card", "close", "first", "next", "last", "done", "menu", "lobby"):
        player.act(f".cd-do-{part}")
    for _ in range(5):  # more than a page of saves
        for part in ("start", "menu", "lobby"):
            Player.act(player, f".cd-do-{part}")
    if player.find(".cd-tabs").count():
        player.act(".cd-do-saved")
    player.act(".cd-do-remove")


WALKS = {
    "3 players": partial(whole_game, count=3),
    "6 players": partial(whole_game, count=6),
    "review and set-up": review_and_set_up,
}


@pytest.mark.parametrize("walk", WALKS)
def test_every_step_fits_on_tablets_and_phones(classroom, walk):
    page = classroom.open("sv/play.ipynb", has_touch=True, reduced_motion="reduce")
    WALKS[walk](Measurer(page, TOUCHED))


def test_a_phone_on_its_side_has_a_large_board_and_a_box_stays_put_when_tapped(classroom):
    page = classroom.open("sv/play.ipynb", size=(844, 390), has_touch=True, reduced_motion="reduce")
    player = Player(page, "touch")
    Measurer.upload(player, Game(NAMES[:4], 5))
    while player.step() != "end":
        assert_fits(page, *ALWAYS, *ANSWERS, *BUTTONS)
        assert page.evaluate(_BOARD_WIDTH) >= 420
    for part in ("look", "pad"):
        player.act(f".cd-do-{part}")
    box = player.find("button.cd-box:not(.cd-given)").last
    box.evaluate("box => box.scrollIntoView({block: 'center'})")
    before = box.bounding_box()
    player.act(box)
    assert (box.inner_text(), box.bounding_box()) == ("✕", before)


def test_every_step_of_six_players_fits_on_a_laptop_in_jupyterlab(lab):
    WALKS["6 players"](
        Measurer(lab.open("sv/play.ipynb", reduced_motion="reduce").page, {"laptop": LAPTOP})
    )


@pytest.mark.parametrize("walk", ["3 players", "review and set-up"])
def test_the_rest_fits_in_the_room_that_jupyterlab_leaves_on_a_laptop(classroom, walk):
    """The classroom is several times faster, and its bar is higher than JupyterLab's tabs."""
    page = classroom.open("sv/play.ipynb", reduced_motion="reduce")
    WALKS[walk](Measurer(page, {"laptop": (1356, LAPTOP[1])}))
