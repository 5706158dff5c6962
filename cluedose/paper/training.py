"""The training on paper: a sheet of fresh questions on one skill, and the check-up."""

from cluedose.engine.rules.cards import SMALL, Deck
from cluedose.lessons.beliefs import BELIEFS
from cluedose.paper.cases import PaperCase
from cluedose.paper.exercises import ExerciseSheet
from cluedose.paper.questions import PlainQuestion
from cluedose.training.check_up import FORMS, LETTERS, form_tasks
from cluedose.training.drills import drills
from cluedose.training.skills import skill_name
from cluedose.words import Phrase, say


def drill_sheet(
    skill: str, count: int, seed: str, deck: Deck, lang: str, pupil: str = ""
) -> ExerciseSheet:
    questions = [drill.question(deck.theme) for drill in drills(skill, count, seed, deck)]
    title = say(lang, "drill.title", skill=skill_name(skill))
    cases = [PaperCase([question]) for question in questions]
    # The full deck has no row of its cards at the top, and a rule may need to count them.
    has_notepads = deck.cards != SMALL.cards and skill not in BELIEFS
    return ExerciseSheet(title, cases, pupil, has_notepads=has_notepads)


def check_up_sheets(theme: str, lang: str) -> list[ExerciseSheet]:
    """Return a sheet for each form. Its choices have letters, for the teacher to type in."""
    choices = {key: Phrase(f"paper.claim.{key}") for key in LETTERS.values()}
    sheets = []
    for form in FORMS:
        cases = []
        for number, task in enumerate(form_tasks(form), 1):
            question = task.question(theme)
            prompt = " ".join(words.say(lang) for words in (*question.setting, question.prompt))
            answer, skill = choices[question.solve()[0]], skill_name(task.skill)
            plain = PlainQuestion(prompt, answer, [*choices.values()], tests=skill)
            cases.append(
                PaperCase([plain], say(lang, "paper.question", number=number), question.notes)
            )
        title, remark = say(lang, "check_up.form", form=form), say(lang, "check_up.on_paper")
        sheets.append(ExerciseSheet(title, cases, "", remark, has_notepads=False, asks_why=False))
    return sheets
