"""A turn as it is animated, and a proof as it is played, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from cluedose import Game, deduce
from cluedose.game.settings import Settings
from tests.browser.harness import LYING_TABLET, axe
from tests.browser.player import Player, upload
from tests.game.playing import until_known
from tests.game.test_watching import DEAL

pytestmark = pytest.mark.slow

# Notes each moment as it begins, with what could give its outcome away.
RECORD = """() => {
    const count = selector => document.querySelectorAll(selector).length;
    const table = document.querySelector(".cd-table");
    window.seen = [];
    new MutationObserver(() => {
        const {moment} = table.dataset;
        if (moment && moment !== seen.at(-1)?.[0])
            seen.push([moment, count(".cd-strip-turn"), count(".cd-pad .cd-from-turn") > 0]);
    }).observe(table, {attributeFilter: ["data-moment"]});
}"""
# A device with one voice of its own, which notes what it is given.
VOICE = """window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", {value: Object.assign(new EventTarget(), {
    getVoices: () => [{lang: "en-GB", localService: true}],
    cancel() {},
    speak(words) { said.push(words.text); words.onend(); },
})});"""
_SPOTS = "boxes => boxes.map(({dataset}) => [dataset.card, dataset.holder])"


def ada_to_ask(classroom, **options):
    """She has taken the passage to the kitchen, and has picked two cards that the bots have."""
    game = Game(list(DEAL)[:4], 1, short=True, deal=DEAL, places={"plum": "library"}, rolls=[])
    Settings(dict.fromkeys(("Bo", "Cy", "Di"), "notepad"), help={"Ada": "certain"}).store(game)
    page = classroom.open_game(pauses=1, size=LYING_TABLET, **options)
    page.add_init_script(VOICE)
    page.reload()
    upload(page, game)
    player = Player(page)
    player.next()
    player.act(".cd-do-passage")
    assert player.next() == "suggest"
    for card in ("Colonel Red", "Rope"):
        player.act(player.find(".cd-tray button").filter(has_text=card))
    page.evaluate(RECORD)
    return player


def assert_answered(player):
    assert player.next() == "end"
    roles = player.find(".cd-seat").evaluate_all("seats => seats.map(seat => seat.dataset.role)")
    assert roles == ["passes", "shows", "not_asked", "asks"]
    expect(player.find(".cd-shown")).to_have_text("Colonel Red")
    expect(player.find(".cd-strip-turn")).to_have_count(1)


def test_a_turn_plays_in_order_is_read_aloud_and_is_replayed(classroom):
    player = ada_to_ask(classroom)
    page = player.page
    player.choose_in_menu(".cd-do-read_aloud")
    player.act(".cd-do-suggest")
    assert_answered(player)
    seen = page.evaluate("seen")
    assert [moment for moment, *_ in seen] == ["suggested", "passed", "picking", "showed"]
    assert seen[:3] == [[moment, 0, False] for moment, *_ in seen[:3]]
    assert page.evaluate("said")[1:] == ["Bo passes.", "Cy shows Ada a card."]
    assert axe(page) == []

    player.press(".cd-do-replay")
    expect(player.find(".cd-replay-banner")).to_have_text("Turn 1 again")
    player.press(".cd-board")
    assert not page.locator(".cd-animating").count()
    assert_answered(player)
    assert not page.page_errors()


@pytest.mark.parametrize("way", ["tap", "key", "reload", "reduced motion"])
def test_nothing_is_lost_when_the_animation_is_cut_short(classroom, way):
    motion = "reduce" if way == "reduced motion" else "no-preference"
    player = ada_to_ask(classroom, reduced_motion=motion)
    page = player.page
    player.act(".cd-do-suggest")
    if way == "reload":
        page.reload()
    elif way != "reduced motion":
        # In one go, so that the animation cannot end by itself in between.
        skip = "click()" if way == "tap" else "dispatchEvent(new KeyboardEvent('keydown', ESCAPE))"
        page.wait_for_function(
            f"""() => {{
                const [game, ESCAPE] = [document.querySelector(".cd-animating"), {{key: "Escape"}}];
                game?.{skip};
                return game && !game.matches(".cd-animating");
            }}"""
        )
    assert_answered(player)
    if way == "reduced motion":
        assert page.evaluate("[seen, document.getAnimations().length]") == [[], 0]


def test_a_proof_opens_with_its_outline_and_fills_its_notepad_step_by_step(classroom):
    game = until_known(Game(["Ada", "Bo", "Cy"], 3))
    Settings(help=dict.fromkeys(game.players, "certain")).store(game)
    known = deduce(game.view(game.to_act).notes())
    proof = max(
        map(known.explain, next(iter(known.envelopes()))), key=lambda proof: len(proof.steps)
    )
    player = Player(classroom.open("play.ipynb"))
    upload(player.page, game)
    player.act(".cd-do-look")
    player.act(f"[data-pick='{json.dumps([proof.card, 'envelope'])}']")

    def boxes(look):
        found = player.find(f".cd-proof-pad .cd-{look}").evaluate_all(_SPOTS)
        return set(map(tuple, found))

    outline = [part["text"] for part in proof.as_dict()["outline"]]
    expect(player.find(".cd-proof-outline summary")).to_have_text(outline)
    assert not player.find(".cd-proof-steps li").count() and len(proof.steps) > 2
    for step in proof.steps:
        player.press(".cd-proof-buttons [data-by='1']")
        assert boxes("just-filled") == {fact[:2] for fact in step.facts}
        assert boxes("used") == {fact[:2] for fact in step.needs}
        turns = len(step.lines) if step.rule != "hand" else 0
        expect(player.find(".cd-turn-picture:not(.cd-compact)")).to_have_count(turns)
    assert axe(player.page) == []
    player.press(".cd-proof-outline summary")
    assert boxes("just-filled") == {fact[:2] for fact in proof.steps[0].facts}
    assert (proof.card, "envelope") not in boxes("has")
