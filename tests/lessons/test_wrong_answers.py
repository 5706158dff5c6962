"""Every answer that can be given to every question of the course, and what it is told."""

import re
from functools import cache
from hashlib import sha256
from itertools import combinations, product

import pytest

from cluedose.lessons import case, exercise, explore, picture, practice, suppose
from cluedose.lessons.questions.base import deal_where, opposite, stated
from cluedose.lessons.questions.practice_game import PARTS, scenes_of
from cluedose.lessons.questions.proof_moves import laying_out, written
from cluedose.lessons.questions.scenes import Scene, place_key
from cluedose.lessons.questions.script import questions_in
from cluedose.lessons.views import reply_html
from cluedose.notebook_files import cells_of, path_of
from cluedose.words import LANGUAGES, catalogue
from tests.lessons.course import LESSONS, cases_in, questions
from tests.user import click, controls, html, words

FOR_CHILDREN = [*PARTS, *(name for path in LESSONS[:4] for name in cases_in(path))]
EVERY = [*FOR_CHILDREN, *(name for path in LESSONS[4:] for name in cases_in(path))]
NO_REASON = ("exercise.count.", "exercise.chance.higher", "exercise.chance.lower", "telling.")
MURDER = re.compile(
    r"murder|\bdead\b|corpse|weapon|dagger|revolver|lead pipe|\brope\b|wrench|candlestick"
    r"|mord|\bdöd|vapen|dolk|pistol|blyrör|\brepet|skiftnyck|ljusstak",
    re.IGNORECASE,
)


def every_answer(question):
    keys = [[option.key for option in row] for row in question.rows]
    if question.form == "number":
        typed = [*map(str, range(25)), "1/2", "1/3", "1/4", "1/7", *question.solve()]
        return [(text,) for text in dict.fromkeys(typed)]
    if question.form == "formula":
        return [("True",), ("False",), question.solve()]
    if question.form == "proof":
        deal = deal_where(question.notes.only([1]), stated(question.fact))
        others = deal_where(question.notes.only([1]), stated(opposite(question.fact)))
        moves = [written(laying_out(one), question.notes) for one in (deal, others)]
        return [question.solve(), *((move,) for move in moves)]
    if question.form == "some":
        return [some for size in range(len(keys[0])) for some in combinations(keys[0], size + 1)]
    answers = [*product(*keys), ("open",)]
    if isinstance(question, Scene):
        board = question.before.board
        answers += [(question.key_at(place),) for place in (*board.neighbours, *board.stairs)]
    return [answer for answer in dict.fromkeys(answers) if all(answer) and question.accepts(answer)]


@cache
def replies(name):
    asked = scenes_of(name) if name in PARTS else questions(name)
    return [(q, {answer: q.judge(answer) for answer in every_answer(q)}) for q in asked]


@pytest.mark.parametrize("name", EVERY)
def test_a_wrong_answer_gets_a_reason_and_only_an_answer_to_the_question_is_right(name):
    for question, judged in replies(name):
        right = [answer for answer, reply in judged.items() if reply.right]
        assert question.solve() in right
        if question.form not in ("some", "each") or question.instead:
            assert len(right) == 1, question.prompt
        wrong = [reply for reply in judged.values() if reply.right is False]
        assert wrong
        for reply in wrong:
            keys = [words.key for words in reply.words]
            if isinstance(question, Scene):
                assert keys[-1] in (f"practice.{question.name}.wrong", "practice.pick_lit")
            else:  # more than "no" or "higher": something to look at, or a rule to use
                reasons = [key for key in keys if not key.startswith(NO_REASON)]
                figures = keys[0].startswith(("exercise.luck", "exercise.count"))
                to_look_at = reply.examples or reply.proof or reply.table
                assert to_look_at or len(reasons) > 1 or (figures and reasons)
            assert all(words.say("en") != words.say("sv") for words in reply.words)


def test_a_move_that_is_allowed_but_was_not_asked_for_is_neither_right_nor_wrong():
    through = scenes_of("walking")[2]
    assert [through.judge((place_key(to),)).right for to in ("hall", (11, 7))] == [None, True]


def test_adding_or_counting_the_cards_left_never_gives_the_number_of_envelopes():
    counts = [q for name in EVERY for q, _ in replies(name) if "envelopes" in q.prompt.key]
    assert len(counts) == 4
    for question in counts:
        kinds = question.deck.kinds.values()
        left = [sum(bool(question.known.count(card)) for card in cards) for cards in kinds]
        for added in (sum(left), sum(number for number in left if number > 1)):
            assert question.judge((str(added),)).right is False
        assert "multiplying" in question.judge((str(sum(left)),)).words[-1].say()


def test_where_a_teachers_case_lets_adding_work_the_pupil_is_told():
    notes = case("strawberry table").replace("blue, spoon, hall", "blue, green, spoon")
    (question,) = questions_in(notes + "? envelopes")
    assert "only by luck" in question.judge(("6",)).words[-1].say()


TWO_PROOFS = """players: Ada, Bo, Cy
Bo has rope
? step Bo has rope: it says so

? step Cy has red: he looks it
Cy has red
? step Cy has red: it says so
? Cy has rope
"""


def test_a_clue_between_steps_begins_a_new_proof():
    assert [q.solve() for q in questions_in(TWO_PROOFS)] == [("2",), ("none",), ("lacks",)]


def test_answers_from_when_two_proofs_were_one_still_open(cluedose_home):
    file = cluedose_home / "answers" / f"{sha256(TWO_PROOFS.encode()).hexdigest()[:20]}.json"
    file.parent.mkdir()
    file.write_text(
        """{"format": "cluedose-answers", "version": 1, "at": 1, "marks": [], "attempts": [
        {"answer": ["3"], "solved": true, "shown": false, "missed": true},
        {"answer": ["lacks"], "solved": true, "shown": false, "missed": false}]}"""
    )
    screen = exercise(TWO_PROOFS)
    assert words(screen).startswith("1 ✓ 2 ✓ 3 ★") and "Right!" in words(screen)


def assert_no_murder(markup):
    read = re.sub(r"<(?:[^>]*aria-label=(\"[^\"]*\"))?[^>]*>", r" \1 ", markup)
    assert not MURDER.search(read), MURDER.search(read)
    assert not re.search("cd-icon-manor-(candlestick|dagger|lead|revolver|rope|wrench)", markup)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_lessons_1_to_4_have_no_murder_and_no_card_players_words(lang):
    for name in FOR_CHILDREN:
        screen = practice(name, lang) if name in PARTS else exercise(case(name, lang), lang)
        assert_no_murder(html(screen))
        for question, judged in replies(name):
            hints = [stage.words.say(lang) for stage in question.hints(())]
            some = [judged[question.solve()], *list(judged.values())[:4]]
            said = [question.prompt.say(lang), *hints]
            said += (str(reply_html(reply, question.notes, lang)) for reply in some)
            assert_no_murder(" ".join(said))
            assert not re.search(r"\bgiv(en|ar|arna)?\b", " ".join(said)) or lang != "sv"
    for path in LESSONS[:4]:
        for cell in cells_of(path_of(path, lang)):
            assert_no_murder(cell["source"])
            for call, name in re.findall(
                r'(picture|explore|suppose)\(case\("(.+?)"', cell["source"]
            ):
                assert case(name).startswith("theme: cake")
                if call == "picture":
                    assert_no_murder(re.search('alt="(.*?)"', picture(case(name), lang).data)[1])
                    continue
                screen = {"explore": explore, "suppose": suppose}[call](case(name), lang)
                for control in controls(screen)[::3]:
                    click(control)
                    assert_no_murder(html(screen))


def test_every_scene_has_a_reason_that_is_not_its_hint():
    for lang, part in product(LANGUAGES, PARTS):
        for scene in scenes_of(part):
            said = {catalogue(lang)[f"{scene.topic}.{key}"] for key in ("hint", "wrong", "rule")}
            assert len(said) == 3
