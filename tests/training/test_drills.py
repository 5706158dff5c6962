"""The generated questions, against a list of every deal and believers written out anew."""

import json
from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import combinations, product

import pytest
from pypdf import PdfReader
from pysat.solvers import Cadical195

from cluedose import deduce
from cluedose.cli.main import main
from cluedose.engine.deduction.ladder import LEVEL, follows
from cluedose.engine.notes.entries import Accusation, Suggestion
from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.training.cases import RECIPES
from cluedose.training.drills import drills
from cluedose.training.skills import CHANCE_SKILLS, PROOF_SKILLS, SKILLS

CLAIMS = [skill for skill in RECIPES if skill not in CHANCE_SKILLS]
PLAYERS = ("Ada", "Bo", "Cy")


@cache
def deals_with(hand):
    found = []
    for envelope in product(*SMALL.kinds.values()):
        rest = set(SMALL.cards) - {*envelope, *hand}
        for bo in combinations(rest, 2) if len(rest) == 4 else ():
            found.append({"Ada": hand, "Bo": bo, "Cy": rest - set(bo), "envelope": envelope})
    return found


def seated_after(asker):
    return (PLAYERS * 2)[PLAYERS.index(asker) + 1 :][:2]


def fits(deal, turn, passes=True):
    if isinstance(turn, Accusation):
        return turn.cards != deal["envelope"]
    for player in seated_after(turn.asker):
        held = set(turn.cards) & set(deal[player])
        if player == turn.shower:
            return turn.shown in held if turn.shown else bool(held)
        if held and passes:
            return False
    return True


def fitting(notes, passes=True):
    hand, *turns = (line.entry for line in notes.lines)
    return [deal for deal in deals_with(hand.cards) if all(fits(deal, t, passes) for t in turns)]


def verdict(deals, card, holder):
    found = {card in deal[holder] for deal in deals}
    return {(True,): "has", (False,): "lacks", (False, True): "open"}[tuple(sorted(found))]


def believed(belief, notes, card, holder):
    """What the belief says outright of the box, or None where it says nothing."""
    turns = [line.entry for line in notes.lines if isinstance(line.entry, Suggestion)]
    if belief == "empty_pass":
        return verdict(fitting(notes, passes=False), card, holder)
    if belief == "guess_is_proof":
        return verdict(fitting(notes), card, holder).replace("open", "has")
    if card in (turn.shown for turn in turns):
        return None
    for turn in (turn for turn in turns if card in turn.cards):
        later = seated_after(turn.asker)
        if {
            "clears_all": holder == "envelope" and turn.shower,
            "nobody_showed": holder == "envelope" and not turn.shower,
            "never_asked": turn.shower and holder in later[later.index(turn.shower) + 1 :],
            "no_bluff": holder == turn.asker,
        }[belief]:
            return "has" if belief == "nobody_showed" else "lacks"
    return None


@pytest.mark.parametrize("skill", CLAIMS)
def test_a_set_is_true_catches_and_has_no_favourite_button(skill):
    found, verdicts, caught = drills(skill, 15, seed=7), [], 0
    for drill in found:
        question, (card, holder, _) = drill.question(), drill.facts[0]
        truth = verdict(fitting(question.notes), card, holder)
        assert question.solve() == (truth,) and len(question.notes.lines) <= 6
        verdicts.append(truth)
        if skill in LEVEL:
            easier = {fact[:2] for fact in follows(question.notes, LEVEL[skill] - 1)}
            caught += truth != "open" and (card, holder) not in easier
        else:
            caught += believed(skill, question.notes, card, holder) not in (None, truth)
    assert len(set(found)) == 15 and caught >= 6 and max(Counter(verdicts).values()) <= 9
    for at in range(0, 14, 2):
        one, twin = (drill.notes.splitlines() for drill in found[at : at + 2])
        assert sum(a != b for a, b in zip(one, twin, strict=True)) == 1
        assert found[at].facts == found[at + 1].facts and verdicts[at] != verdicts[at + 1]


@pytest.mark.parametrize("skill", CHANCE_SKILLS)
def test_a_question_about_chance_has_the_answer_that_counting_gives(skill):
    def share(deals, card):
        return sum(card in deal["envelope"] for deal in deals) / len(deals)

    equal = 0
    for drill in drills(skill, 10, seed=2):
        question, cards = drill.question(), [fact.card for fact in drill.facts]
        deals = fitting(question.notes)
        if skill == "equally_likely":
            low, high = sorted(cards, key=lambda card: share(deals, card))
            truth = "=" if share(deals, low) == share(deals, high) else high
        else:
            shower = question.notes.lines[-1].entry.shower
            kept = [deal for deal in deals if cards[0] not in deal[shower]]
            truth = "higher" if share(kept, cards[0]) > share(deals, cards[0]) else "same"
        assert question.solve() == (truth,)
        equal += truth in ("=", "same")
    assert equal <= 6


def test_every_skill_has_questions_and_a_seed_gives_the_same_ones_everywhere():
    assert {*RECIPES, *PROOF_SKILLS} == set(SKILLS)
    texts = [drill.notes for skill in RECIPES for drill in drills(skill, 2, 1, STANDARD)]
    assert sha256("".join(texts).encode()).hexdigest()[:12] == "0b61d9d38c59"
    assert drills("no_bluff", 4, 1) != drills("no_bluff", 4, 2)


@pytest.mark.parametrize("theme", ["manor", "school"])
def test_the_command_gives_notes_whose_verdict_a_sat_solver_confirms(capsys, theme):
    assert main(["drill", "nobody_showed", "--count", "7", "--theme", theme, "--json"]) == 0
    questions = json.loads(capsys.readouterr().out)["questions"]
    assert len(questions) == 7
    for one in questions:
        known = deduce(one["notes"])
        assert (known.notes.text(), len(known.cards)) == (one["notes"], 21)
        box = known.variable(one["card"], one["holder"])
        with Cadical195(bootstrap_with=known.clauses()) as solver:
            can = solver.solve([box]), solver.solve([-box])
        assert one["verdict"] == {(1, 0): "has", (0, 1): "lacks", (1, 1): "open"}[can]


def test_the_command_prints_with_a_key_and_overwrites_nothing(tmp_path, capsys):
    words = ["drill", "no_bluff", "--small", "--count", "2", "--lang", "sv"]
    assert main(words) == 0 and "Facit" in capsys.readouterr().out
    out = tmp_path / "blad.pdf"
    assert main([*words, "--out", str(out)]) == 0
    sheet, key = (page.extract_text() for page in PdfReader(out).pages)
    assert "Bluffar" in sheet and "Facit" in key and "Facit" not in sheet
    assert main([*words, "--out", str(out)]) == main([*words, "--json", "--out", "a.pdf"]) == 2
