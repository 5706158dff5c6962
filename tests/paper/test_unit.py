import re
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from pypdf import PdfReader

from cluedose.cli.main import main
from cluedose.engine.notes.entries import Hand
from cluedose.lessons.beliefs import belief_words, led_to
from cluedose.lessons.course import grid_exercises
from cluedose.lessons.questions import logic
from cluedose.paper.unit import Unit, handouts, plans
from cluedose.paper.unit.periods import DECK, as_ticked, periods
from cluedose.words import LANGUAGES
from tests.paper.printed import assert_tidy, squeezed

DOCS = {"en": "docs/unit.pdf", "sv": "docs/sv/unit.pdf"}
REFRESH = " && ".join(
    f"uv run cluedose unit --lang {lang} --out {path} --force" for lang, path in DOCS.items()
)
unit, course = cache(Unit), cache(periods)


def words(pages):
    return squeezed("".join(word for page in pages for word in page.words))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_pdf_under_docs_is_current(lang):
    path = Path(__file__).parents[2] / DOCS[lang]
    stored = PdfReader(path).metadata["/Keywords"]
    assert stored == unit(lang).digest, f"The unit's words have changed. Run: {REFRESH}"
    assert path.stat().st_size < 1_000_000


def test_the_digest_follows_the_words_and_not_the_line_or_page_breaks():
    letter, a4 = Unit("sv", "letter"), unit("sv")
    assert [page.words for page in letter.pages] != [page.words for page in a4.pages]
    assert letter.digest == a4.digest != unit("en").digest
    for page in letter.pages:  # the shorter paper and the longer language
        assert_tidy(page)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_page_is_tidy_and_has_no_murder(lang):
    for page in unit(lang).pages:
        assert_tidy(page)
    assert not re.search("murder|dagger|revolver|mord|död|dolk|pistol", words(unit(lang).pages))


def test_the_pictures_are_grey():
    for grey in (True, False):
        figure = handouts.cards("en", "a4").figure(grey)
        figure.set_dpi(20)
        (canvas := FigureCanvasAgg(figure)).draw()
        assert np.ptp(np.asarray(canvas.buffer_rgba())[..., :3], axis=2).any() != grey


def test_the_overview_gives_the_right_pages():
    pages = unit("en").pages
    listed = re.findall(
        r"plan(\d+),sheet(\d+),cases(\d+)and(\d+),exittickets(\d+)", words(pages[:1])
    )
    assert len(listed) == 4
    for number, at in enumerate(listed, 1):
        marks = ("Minutebyminute", "Case2", "casesA", "casesB", "Exitticket")
        for page, mark in zip(at, marks, strict=True):
            text = words([pages[int(page) - 1]])
            assert mark in text and re.search(f"(Period|ticket){number}", text)
    keys = int(re.search(r"beginonpage(\d+)", words(pages[:1]))[1])
    assert words([pages[keys - 1]]).startswith("Key·Period1")
    assert "Thegamewithninecards" in words([pages[1]])  # "the rules on page 2"


def test_each_period_lasts_45_minutes_and_neighbours_have_different_answers():
    for period in course("en"):
        assert sum(period.minutes.values()) == 45
        assert [case.level for case in period.cases["A"]] == [period.number, period.number + 1]
        for a, b in zip(*period.cases.values(), strict=True):
            assert len(set(a.solution) & set(b.solution)) <= 1


def test_each_belief_shows_on_the_sheet_and_the_plan_says_where():
    for period in course("en"):
        plan = words([plans.plan(period, "en", "a4")])
        for belief in period.beliefs:
            letters = [at for at, question in period.sheet.items() if led_to(belief, question)]
            signs = re.search(f"{squeezed(belief_words(belief).say())}(.*?)(ticket|Ask)", plan)[1]
            assert letters and re.findall(r"(\w)\)", signs) == letters


def deals(notes):
    """Every deal that fits, by the rule sheet alone."""
    players, size = notes.players, notes.sizes[0]
    mine, *turns = (line.entry for line in notes.lines)
    assert isinstance(mine, Hand)
    for envelope in DECK.trios:
        rest = set(DECK.cards) - {*envelope, *mine.cards}
        for order in permutations(rest) if not set(envelope) & set(mine.cards) else ():
            cards = (*mine.cards, *order)
            deal = {p: set(cards[n * size : (n + 1) * size]) for n, p in enumerate(players)}
            if all(could_happen(turn, deal, players) for turn in turns):
                yield deal | {"envelope": set(envelope)}


def could_happen(turn, deal, players):
    seat = players.index(turn.asker)
    able = (p for p in players[seat + 1 :] + players[:seat] if deal[p] & set(turn.cards))
    return next(able, None) == turn.shower and (not turn.shown or turn.shown in deal[turn.shower])


def test_the_answers_are_those_of_trying_every_deal():
    checked = 0
    for period in course("en"):
        for question in (*period.sheet.values(), *period.ticket.values()):
            fitting = list(deals(question.notes))
            envelopes = {frozenset(deal["envelope"]) for deal in fitting}
            if isinstance(question, logic.Claim):
                ways = {question.fact.card in deal[question.fact.holder] for deal in fitting}
                expected = "Can’t know" if len(ways) == 2 else "Yes" if True in ways else "No"
            elif isinstance(question, logic.Solve):
                expected = "Yes" if len(envelopes) == 1 else "No"
            elif question.form == "number":
                expected = str(len(envelopes))
            else:
                continue
            assert as_ticked(question, question.solve(), "en") == expected
            checked += 1
    assert checked >= 25


def test_a_question_is_about_all_the_clues_that_its_sheet_shows():
    for period in course("en"):
        assert len({(q.case, q.notes.text()) for q in period.sheet.values()}) == 2
        assert len({q.notes.text() for q in period.ticket.values()}) == 1


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_keys_have_every_question_of_lessons_1_to_4_and_a_reason_for_it(lang):
    text = words(unit(lang).pages[24:])
    for exercise in grid_exercises():
        for question in exercise.questions(lang):
            reply = question.solution()
            reasons = [*reply.words, *reply.proof]
            assert reply.right and reasons
            for said in (question.prompt, *reasons):
                assert squeezed(said.say(lang)) in text


def test_the_command_writes_the_unit_and_overwrites_nothing(tmp_path, monkeypatch, capsys):
    def first_page_only(lang, paper):
        short = Unit.__new__(Unit)
        vars(short).update(vars(unit(lang)), pages=unit(lang).pages[:1])
        return short

    monkeypatch.setattr("cluedose.cli.unit.Unit", first_page_only)
    command = ["unit", "--lang", "sv", "--out", str(path := tmp_path / "a.pdf")]
    assert main(command) == 0
    pdf = PdfReader(path)
    assert "Den försvunna tårtan" in pdf.pages[0].extract_text()
    assert pdf.metadata["/Keywords"] == unit("sv").digest
    path.write_bytes(b"mine")
    assert main(command) == 2
    assert "finns redan" in capsys.readouterr().err and path.read_bytes() == b"mine"
