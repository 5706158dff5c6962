"""Lesson 8: right answers in several styles, the usual wrong ones, and the two pictures."""

import re

import pytest
from pysat.solvers import Cadical153

from cluedose import deduce
from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.deduction.ladder import follows
from cluedose.engine.rules.cards import SMALL
from cluedose.lessons import case, propagation, search_tree
from cluedose.lessons.questions import pupil_code
from cluedose.lessons.questions.propositions import Formula
from cluedose.lessons.questions.script import notes_in
from cluedose.lessons.questions.task_list import task
from cluedose.words import LANGUAGES, say
from tests.engine.deduction.positions import random_notes, told_notes
from tests.lessons.course import cell, lesson, names_in, press, run, tap_box
from tests.lessons.test_questions import fits
from tests.user import html, words

TASKS = {
    "pass": "pass_clauses",
    "show": "show_clauses",
    "one": "exactly_one",
    "propagate": "propagate",
    "solve": "solve",
    "proves": "refutation",
    "sizes": "hand_sizes",
    "harder": "at_most",
}

LOOP = """facts, before = set(facts), None
while facts != before:
    before = set(facts)
    for clause in clauses:
        if any(n in facts for n in clause):
            continue
        left = [n for n in clause if -n not in facts]
        if not left:
            return None
        if len(left) == 1:
            facts.add(left[0])
return facts"""
SHRINKING = """todo = list(facts) + [c[0] for c in clauses if len(c) == 1]
while todo:
    facts.add(n := todo.pop())
    clauses = [[m for m in c if m != -n] for c in clauses if n not in c]
    if [] in clauses or -n in facts:
        return None
    todo += [c[0] for c in clauses if len(c) == 1 and c[0] not in todo]
return sorted(facts)"""
BY_BOX = """facts = propagate(clauses, facts)
if facts is None:
    return None
left = {abs(n) for c in clauses for n in c} - {abs(n) for n in facts}
if not left:
    return facts
n = min(left)
return solve(clauses, facts | {n}) or solve(clauses, facts | {-n})"""
STACK = """stack = [facts]
while stack:
    if (facts := propagate(clauses, stack.pop())) is not None:
        unmet = [c for c in clauses if facts.isdisjoint(c)]
        if not unmet:
            return frozenset(facts)
        stack += [facts | {n} for n in min(unmet, key=len) if -n not in facts]"""
SHARED_SET = (
    BY_BOX.rpartition("\n")[0]
    + """
for literal in (n, -n):
    facts.add(literal)
    if found := solve(clauses, facts):
        return found"""
)
BACK_UP = " or solve(clauses, facts | {-n})"
PAIRS = "[[-a, -b] for a, b in combinations(boxes, 2)]"


def model(name):
    return task(TASKS[name], None).model()


def solved(folder=""):
    """A notebook's names, with the solutions that it shows pasted in."""
    names = dict(names_in(folder + lesson(8)))
    for source in (cell(folder + lesson(8), "encode"), *map(model, TASKS)):
        run(source, names)
    run(f"def propagate(clauses, facts):\n{indented(LOOP)}", names)  # quicker than the one shown
    return names


def indented(body):
    return re.sub("(?m)^", "    ", body if "return" in body else f"return {body}")


def hand_in(name, body, folder="", names=None):
    source = cell(folder + lesson(8), name)
    old, new = ("...", body) if name == "sizes" else ("    return ...", indented(body))
    return run(source.replace(old, new), names or solved(folder))


@pytest.mark.parametrize("folder", ["", "sv/"])
def test_the_solutions_that_are_shown_build_a_reasoner_that_solves_the_whole_manor(folder):
    path, lang = folder + lesson(8), folder[:2] or "en"
    names = dict(names_in(path))
    run(cell(path, "encode"), names)
    for name in TASKS:
        source = cell(path, name)
        untouched = run(source, names)
        assert untouched.session.page.reply.right is None
        press(untouched, *[say(lang, "exercise.hint")] * 2, say(lang, "exercise.solution"))
        solution = untouched.session.page.reply.code
        screen = run(solution + "\n" + source[source.index("check(") :], names)
        assert screen.passed, words(screen)
        if name == "proves" and lang == "en":
            assert "holds Mrs White, the rope and the study" in words(screen)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("pass", "tuple((-n,) for n in reversed(boxes))"),
        ("pass", "({-n} for n in boxes)"),
        ("pass", "out = []\nwhile boxes:\n    out.append([-boxes.pop()])\nreturn out"),
        ("show", "[set(boxes)]"),
        ("show", "[boxes, boxes[::-1], [boxes[0], -boxes[0]]]"),
        ("one", "[[-a, -b] for a in boxes for b in boxes if a != b] + [boxes]"),
        ("one", "shows(boxes) + at_most(1, boxes)"),
        ("harder", "combinations([-n for n in boxes], size + 1)"),
        ("harder", "[sum(passes(group), []) for group in combinations(boxes, size + 1)]"),
        ("propagate", LOOP),
        ("propagate", SHRINKING),
        ("solve", BY_BOX),
        ("solve", BY_BOX.replace("min(left)", "-max(left)")),
        ("solve", STACK),
        ("proves", "not solve(encode(notes) + [[-literal]], set())"),
        ("sizes", "Bo has green, kitchen\nCy lacks rope"),
        ("sizes", "Bo lacks red, green, rope, wrench, kitchen"),
        ("sizes", "Cy har rope, hall\nAda misstänker red, rope, hall; Cy visar rope"),
    ],
)
def test_a_right_answer_in_another_style_passes(name, body):
    screen = hand_in(name, body)
    assert screen.passed, words(screen)


WRONG = [
    ("pass", "[[-n for n in boxes]]", "Bo has one of the cards"),
    ("pass", "[[n] for n in boxes]", "forbid this deal"),
    ("pass", "[]", "allow this deal"),
    ("pass", "[-n for n in boxes]", "each of them a list"),
    ("pass", "[[not n] for n in boxes]", "Write -box"),
    ("pass", "[[~n] for n in boxes]", "with or without a minus"),
    ("pass", "[['red']]", "each of them a list"),
    ("pass", "a, b, c = boxes\nreturn [[-a], [-b], [-c]]", "ValueError"),
    ("pass", "[[-n] for n in boxes[:3]]", "allow this deal"),
    ("pass", "iter(list, 1)", "Far fewer"),
    ("show", "boxes", "each of them a list"),
    ("show", "[[n] for n in boxes]", "forbid this deal"),
    ("show", "[[boxes[0] or boxes[1] or boxes[2]]]", "forbid this deal"),
    ("show", "exactly_one(boxes)", "forbid this deal"),
    ("show", "[[-n for n in boxes]]", "nothing to show"),
    ("one", "[boxes]", "with 2 of the boxes"),
    ("one", PAIRS, "with 0 of the boxes"),
    ("one", "[boxes, [-n for n in boxes]]", "with 2 of the boxes"),
    ("one", "[boxes] + [[-a, -b] for a, b in zip(boxes, boxes[1:])]", "with 2 of the boxes"),
    ("one", "[boxes] + [[-a, -b] for a in boxes for b in boxes]", "forbid this deal"),
    ("harder", "[[-n for n in g] for g in combinations(boxes, size)]", "forbid this deal"),
    ("harder", "[[-n for n in boxes]]", "room for only 2"),
    ("harder", "[[-n for n in g] for g in combinations(boxes, 3)]", "forbid this deal"),
    ("propagate", "facts", "stopped too soon"),
    ("propagate", LOOP.replace("while facts != before", "for _ in [1]"), "stopped too soon"),
    ("propagate", LOOP.replace("return None", "pass"), "missed a clash"),
    ("propagate", LOOP.replace("== 1", "<= 2"), "the cards can lie as below"),
    ("propagate", LOOP.replace("return facts", "print(facts)"), "last “return” missing"),
    ("propagate", LOOP.replace("set(facts), None", "set(), None"), "has lost the fact"),
    ("propagate", LOOP.replace("return None", "facts.add(clause[0])"), "both true and false"),
    ("propagate", LOOP.replace("return None", "return False"), "or None for a clash"),
    ("solve", "solve(clauses, facts)", "kept calling itself"),
    ("solve", "propagate(clauses, facts)", "makes no literal true"),
    ("solve", BY_BOX.replace(BACK_UP, ""), "try its opposite"),
    ("solve", BY_BOX.replace(BACK_UP, "").replace("min(", "-min("), "opposite"),
    ("solve", BY_BOX.replace(BACK_UP, "").replace("min(", "max("), "opposite"),
    ("solve", BY_BOX.replace(BACK_UP, "").replace("min(", "-max("), "opposite"),
    ("solve", SHARED_SET, "facts as they were before"),
    ("solve", BY_BOX.replace("propagate(clauses, facts)", "facts"), "every literal false"),
    ("solve", BY_BOX.replace("    return facts", "    return True"), "set of literals"),
    ("proves", "solve(encode(notes), {literal}) is not None", "not yet proved"),
    ("proves", "solve(encode(notes), {literal}) is None", "not yet proved|does not prove"),
    ("proves", "literal in propagate(encode(notes), set())", "does not prove"),
    ("proves", "solve(encode(notes), {-literal})", "True or False"),
    ("proves", "True", "not yet proved"),
    ("sizes", "", "Not even the engine"),
    ("sizes", "Bo has kitchen", "Not even the engine"),
    ("sizes", "Ada suggests red, rope, hall; nobody shows", "but so do your clauses"),
    ("sizes", "Cy has rpoe", "Line 7"),
    ("sizes", "Cy has red, rope, hall", "ine 7"),
]


@pytest.mark.parametrize(("name", "body", "told"), WRONG)
def test_a_usual_mistake_is_explained(name, body, told):
    screen = hand_in(name, body)
    reply = screen.session.page.reply
    assert reply.right is False and re.search(told, words(screen)), words(screen)
    assert all(sentence.say("sv") != sentence.say("en") for sentence in reply.words)
    if re.search("this deal|can lie|of the [bc]|not yet proved$|to show|room for", told):
        assert reply.examples


@pytest.mark.parametrize(
    ("name", "body", "holder", "held"),
    [
        ("pass", "[[-n for n in boxes]]", "Bo", 1),
        ("pass", "[[n] for n in boxes]", "Bo", 0),
        ("show", "exactly_one(boxes)", "Cy", 2),
        ("show", "[]", "Cy", 0),
    ],
)
def test_the_counterexample_is_a_real_deal_that_shows_the_mistake(name, body, holder, held):
    session = hand_in(name, body).session
    ((deal, *_),) = session.page.reply.examples
    assert fits(deal, session.question.notes)
    assert len({"red", "rope", "kitchen"} & set(deal[holder])) == held


@pytest.mark.parametrize(
    ("body", "places"),
    [(f"[boxes] + {PAIRS}[:3]", 2), (f"[boxes[:3]] * (len(boxes) == 3) + {PAIRS}", 0)],
)
def test_a_broken_rule_is_shown_as_a_card_in_two_places_or_in_none(body, places):
    ((deal, card, *_),) = hand_in("one", body).session.page.reply.examples
    assert sum(card in hand for hand in deal.values()) == places


def test_the_pupils_own_case_is_shown_with_the_hand_that_is_too_large():
    screen = hand_in("sizes", "Cy has rope, hall\nBo lacks red")
    ((layout, *_),) = screen.session.page.reply.examples
    assert {"rope", "hall", "red"} <= set(layout["Cy"])
    assert f"Cy {len(layout['Cy'])}" in words(screen) and screen.session.page.reply.proof


def test_dots_left_in_an_earlier_exercise_are_named():
    names = solved()
    run("def shows(boxes): return ...", names)
    assert "still has its dots" in words(hand_in("proves", "not encode(notes)", names=names))


@pytest.mark.parametrize("name", ["one", "propagate", "solve", "proves"])
def test_a_loop_that_never_ends_is_stopped(name, monkeypatch):
    monkeypatch.setattr(pupil_code, "PATIENCE", 0)
    assert "never ends" in words(hand_in(name, "while True:\n    pass\nreturn []"))


def some_notes(seed):
    if seed % 2:
        return told_notes(seed, 2, 7, SMALL, seed % 4 == 1, face_down=seed % 3)
    return random_notes(seed, 2 + seed % 3, 6, SMALL, seated=seed % 4, extras=True)


@pytest.mark.parametrize("seed", range(16))
def test_the_checks_own_solver_agrees_with_cadical_and_proves_nothing_false(seed):
    known = Knowledge(notes := some_notes(seed))
    formula = Formula(notes)
    with Cadical153(bootstrap_with=[clause.literals for clause in formula.clauses]) as solver:
        for (card, holder), box in formula.number.items():
            assert box == known.variable(card, holder)
            count = known.count(card, holder)
            for literal, deals in ((box, count), (-box, known.deals - count)):
                found = formula.solution({literal})
                assert (found is not None) == solver.solve([literal]) >= (deals > 0)
    forced = {formula.fact(step.literal) for step in formula.propagate()[0]}
    assert forced >= set(follows(notes, level=3))
    for lang in LANGUAGES:
        assert all(say(lang, f"proof.rule.{s[0].clause.rule}") for s in formula.steps())


@pytest.mark.parametrize("name", ["night watch", "whispers", "long night"])
def test_propagation_is_the_first_three_levels_of_the_ladder(name):
    formula = Formula(notes := notes_in(case(name)))
    forced = {formula.fact(step.literal) for step in formula.propagate()[0]}
    assert forced == set(follows(notes, level=3))
    assert solved()["encode"](case(name)) == [list(c.literals) for c in formula.clauses]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_propagation_is_stepped_through_under_the_names_that_the_text_gives(lang):
    screen, seen = propagation(case("night watch"), lang), []
    press(screen, say(lang, "reasoner.step.back"))
    assert "cd-has" not in html(screen)
    while say(lang, "reasoner.step.stuck", count=2) not in words(screen):
        press(screen, say(lang, "reasoner.step.next"))
        seen.append(html(screen))
    assert seen[-1].count("cd-has") == len(SMALL.cards) - 1 and seen[-1].count("cd-guilty") == 3
    rope = str(deduce(case("night watch table")).variable("rope", "Cy"))
    (step,) = (page for page in seen if f"<mark><code>{rope}<" in page)
    assert say(lang, "proof.rule.one_of_three") in step and step.count("<s>") == 2
    answer = cell(("sv/" if lang == "sv" else "") + lesson(8), "steps-answer")
    assert all(say(lang, f"proof.rule.{rule}") in answer for rule in ("one_of_three", "one_place"))
    press(screen, say(lang, "reasoner.step.back"))
    assert html(screen) == seen[-2]
    press(screen, say(lang, "reasoner.step.next"), say(lang, "reasoner.step.again"))
    assert "cd-has" not in html(screen)


def test_the_tree_backs_up_and_refutes_the_two_cards_that_the_text_names():
    screen, known, refuted = search_tree(case("whispers")), deduce(case("whispers")), []
    assert (html(screen).count("cd-tree-clash"), html(screen).count("cd-tree-fits")) == (2, 1)
    for card in known.cards:
        tap_box(screen, card, "envelope")
        assert ("cd-tree-fits" in html(screen)) == (known.count(card) > 0)
        if "Every branch" in words(screen):
            refuted.append(card)
            assert html(screen).count("cd-tree-clash") >= 2
    assert refuted == ["green", "hall"]


def test_a_players_name_stays_text_in_both_pictures():
    notes = 'players: "<img>", Bo\n"<img>" has one of red, rope\n"<img>" lacks red, hall'
    stepped, tree = propagation(notes), search_tree(notes)
    press(stepped, "Next step")
    tap_box(tree, "plum", "<img>")
    for screen in (stepped, tree):
        assert "<img> " in words(screen) and "<img" not in html(screen)
