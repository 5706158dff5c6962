"""Training, proofs and the check-up in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, axe

pytestmark = pytest.mark.slow


def box(page, card, holder):
    return page.locator(f"button.cd-box[data-pick='{json.dumps([card, holder])}']")


def test_a_proof_is_built_by_touch_on_a_phone(classroom):
    page = classroom.open("sv/04-proving-it.ipynb", size=PHONE, has_touch=True)
    proof = page.locator(".cluedose", has=page.locator(".cd-proving"))
    proof.locator(".cd-question-numbers button").nth(1).tap()
    expect(proof).to_contain_text("Bevisa det, eller visa")
    clues = proof.locator(".cd-switches button")
    for number in (0, 2):
        clues.nth(number).tap()
    box(proof, "candlestick", "Cy").tap()
    conclusion = proof.locator(".cd-conclusion").first
    expect(conclusion).to_be_in_viewport()
    expect(proof.locator(".cd-what-to-do")).to_be_in_viewport()
    conclusion.tap()
    expect(proof.locator(".cd-reply")).to_contain_text("Två uteslutna")
    expect(proof.locator(".cd-reply")).to_be_in_viewport()
    clues.nth(1).tap()
    box(proof, "candlestick", "envelope").tap()
    box(proof, "wrench", "envelope").tap()
    conclusion.tap()
    expect(proof.locator(".cd-reply")).to_contain_text("Nu är det bevisat")
    assert axe(page, ".cd-proving") == []


def test_a_round_goes_on_after_a_reload_with_the_next_question_in_view(classroom):
    page = classroom.open("training.ipynb", size=PHONE, has_touch=True)
    assert axe(page) == []
    page.get_by_role("button", name="Start a round").tap()
    page.get_by_role("button", name="? Can’t know").tap()
    expect(page.locator(".cd-verdict")).to_be_in_viewport()
    assert axe(page) == []
    page.get_by_role("button", name="Next", exact=True).tap()
    expect(page.get_by_text("one clue has changed")).to_be_in_viewport()
    page.reload()
    page.get_by_role("button", name="Go on with your round").tap()
    expect(page.locator(".cd-fresh")).to_be_in_viewport()
    expect(page.locator(".cd-answers")).to_be_in_viewport()
