"""A table across devices, in real browsers: each device is a profile of its own."""

import pytest
from playwright.sync_api import expect

from cluedose import Game
from tests.browser.fit import assert_fits
from tests.browser.harness import PHONE, PROJECTOR, axe, new_page
from tests.browser.player import Player

# A page that lags behind: what it sends is held back until `letThrough()`.
LAG = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (data) {
        data === "ping" ? send.call(this, data) : held.push([this, data]);
    };
    window.letThrough = () => {
        WebSocket.prototype.send = send;
        for (const [socket, data] of held) socket.send(data);
    };
}"""
COUNT_TONES = """() => {
    const start = OscillatorNode.prototype.start;
    window.tones = 0;
    OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
}"""


@pytest.fixture
def device(classroom):
    pages = []

    def open_page(path="", size=PHONE):
        pages.append(new_page(classroom.browser, size, has_touch=True, reduced_motion="reduce"))
        pages[-1].goto(f"{classroom.origin}/{path}")
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()


def open_table(page):
    page.locator("form.cd-join[method=post] button").tap()
    return page.locator(".cd-code b").inner_text()


def pick_pawn(page, name):
    page.locator(".cd-joining input").fill(name)
    page.locator(".cd-do-join:enabled").first.tap()


def sit(page, name):
    pick_pawn(page, name)
    page.wait_for_selector(".cd-do-pawn.cd-on")
    return page


def enter_code(page, code):
    page.locator("#code").fill(code)
    page.locator("#code + button").tap()


def stored(classroom):
    return {path: path.read_bytes() for path in classroom.home.glob("classroom/**/tables/*/*.json")}


@pytest.mark.slow
def test_each_wrong_step_gets_a_clear_answer_and_changes_nothing(classroom, device):
    def answered(page, where, words, step):
        before = stored(classroom)
        step()
        expect(page.locator(where)).to_contain_text(words)
        assert stored(classroom) == before != {}

    def let_through(page, words):
        answered(page, ".cd-notice", words, lambda: page.evaluate("letThrough()"))

    ada, bo = device(), device()
    code = open_table(ada)
    sit(ada, "Ada").get_by_role("button", name="Short game").tap()
    ada.wait_for_selector(".cd-do-short.cd-on")
    answered(bo, "[role=alert]", "no table with the code “0042”", lambda: enter_code(bo, "0042"))
    enter_code(bo, code)

    second_tab = bo.context.new_page()
    second_tab.goto(ada.url)
    second_tab.evaluate(LAG)
    pick_pawn(second_tab, "Bo again")
    sit(bo, "Bo")
    let_through(second_tab, "You already have a seat at this table, as Bo")

    cy, di, eve = (device(f"table/{code}") for _ in range(3))
    sit(cy, "Cy")
    eve.evaluate(LAG)
    pick_pawn(eve, "Eve")
    sit(di, "Di")
    let_through(eve, "This table is full")
    expect(ada.locator(".cd-table-seats li b")).to_have_text(["Ada", "Bo", "Cy", "Di"])
    assert not axe(ada)

    second_tab.close()
    ada.locator(".cd-do-start").tap()
    for page in (ada, bo, cy, di):
        page.wait_for_selector(".cd-game .cd-board")
    (on_turn,) = (page for page in (ada, bo, cy, di) if page.locator(".cd-calling").count())
    assert "Your turn" in on_turn.title()
    waiting = bo if on_turn is ada else ada
    room = waiting.locator(".cd-place").first
    answered(waiting, ".cd-notice", "not your turn", lambda: room.dispatch_event("click"))

    second_tab = on_turn.context.new_page()
    second_tab.goto(on_turn.url)
    second_tab.evaluate(LAG)
    second_tab.locator(".cd-do-roll").tap()
    on_turn.locator(".cd-do-roll").tap()
    expect(second_tab.locator(".cd-game .cd-prompt")).to_contain_text("You rolled")
    let_through(second_tab, "came too late")
    assert "Your turn" not in on_turn.title()


@pytest.mark.slow
def test_a_game_is_played_on_phones_and_followed_on_a_projector(classroom, device):
    before, first, second = stored(classroom), device("sv"), device("sv")
    code = open_table(first)
    projector = device(f"sv/table/{code}/projector", PROJECTOR)
    enter_code(second, code)
    players = [Player(sit(page, name), "touch") for page, name in [(first, "Åsa"), (second, "Ib")]]
    expect(projector.locator(".cd-table-seats li")).to_have_count(2)
    for page in (first, second):
        page.evaluate(COUNT_TONES)
    players[0].act(".cd-do-short")
    players[0].act(".cd-do-sound")
    assert_fits(first, ".cd-prompt", ".cd-do-start", ".cd-code", ".cd-table-seats")
    players[0].start()

    def game():
        files = [path for path in stored(classroom).keys() - before if path.parent.name == "games"]
        return Game.load(files[0].read_bytes())

    def awaited():
        player = players[game().to_act == "Ib"]
        player.page.wait_for_selector(".cd-game:not(.cd-at-watch)")
        return player

    second.wait_for_selector(".cd-game")
    hands = [game().view(name).hand for name in ("Åsa", "Ib")]
    deck, stage = game().view(None).deck, None
    while stage != "end" or not any("show" in player.visited for player in players):
        player = awaited()
        assert_fits(player.page, ".cd-game .cd-prompt", ".cd-buttons button", ".cd-tools button")
        if (stage := player.next()) == "suggest":  # ask for something that the other has
            for kind in (deck.suspects, deck.weapons):
                card = max(kind, key=hands[player is players[0]].__contains__)
                player.act(player.find(".cd-tray button").filter(has_text=deck.label(card, "sv")))
            player.act(".cd-do-suggest:enabled")
        elif player.step() == "show":
            expect(projector.locator(".cd-seat[data-role=shows]")).to_be_visible()
            assert_fits(
                projector, ".cd-public .cd-prompt", ".cd-board", ".cd-seat", ".cd-strip-turn"
            )
    assert (first.evaluate("tones") >= 2, second.evaluate("tones")) == (True, 0)
    sizes = "all => all.map(e => parseFloat(getComputedStyle(e).fontSize))"
    assert (
        min(projector.locator(".cd-public :is(.cd-seat b, .cd-prompt)").evaluate_all(sizes)) >= 28
    )
    assert not axe(projector)

    held = hands[0] + hands[1]
    awaited().accuse([deck.label(card, "sv") for card in deck.cards if card not in held])
    expect(projector.locator(".cd-ending")).to_be_visible()
    assert_fits(projector, ".cd-ending", ".cd-ending *")
    players[1].act(".cd-do-review")
    expect(second.locator(".cd-review")).to_be_visible()
    players[0].act(".cd-do-again")
    expect(first.locator(".cd-table-seats")).to_contain_text("1 vinst")
    players[0].start()
    second.locator(".cd-status button").tap()
    expect(second.locator(".cd-game:not(.cd-at-over)")).to_be_visible()
