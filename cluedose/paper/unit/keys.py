"""The keys. Every answer and reason is the one that the question's own judge gives."""

from collections.abc import Iterator, Sequence

from cluedose.lessons.course import grid_exercises
from cluedose.lessons.questions.base import Question
from cluedose.lessons.results import answer_words
from cluedose.paper.unit.periods import (
    Lettered,
    Period,
    as_ticked,
    clues_in_words,
    prompt_on_paper,
    said,
)
from cluedose.paper.worksheets import key
from cluedose.paper.worksheets.flow import Flow, Item, step_items
from cluedose.paper.worksheets.paper import GREY, PaperPage
from cluedose.puzzles.puzzle import intro_to
from cluedose.words import Listing, say


def period_keys(period: Period, lang: str, paper: str) -> list[PaperPage]:
    flow = _begun(say(lang, "unit.key.of_period", title=period.title(lang)), lang, paper)
    for part, questions in period.parts.items():
        items = list(_on_paper(questions, lang))
        flow.section(
            say(lang, f"unit.key.{part}", number=period.number), "", items, whole=part == "ticket"
        )
    for version, cases in period.cases.items():
        for case in cases:
            title = say(
                lang, "unit.key.case", number=period.number, version=version, level=case.level
            )
            key.reasoning(flow, case, title, with_clues=False)
    return flow.pages


def lesson_keys(lang: str, paper: str) -> list[PaperPage]:
    flow = _begun(say(lang, "unit.key.of_lessons"), lang, paper)
    for exercise in grid_exercises():
        slots = {"lesson": exercise.lesson, "number": exercise.number, "title": exercise.title}
        title = say(lang, f"unit.key.{'extra' if exercise.extra else 'exercise'}", **slots)
        flow.section(title, "", list(_on_screen(exercise.questions(lang), lang)), whole=False)
    return flow.pages


def _begun(title: str, lang: str, paper: str) -> Flow:
    flow = Flow(lang, paper)
    flow.y = flow.page.heading(flow.page.left, flow.y - 4, title, 16) + 4
    return flow


def _on_paper(questions: Lettered, lang: str) -> Iterator[Item]:
    for letter, question in questions.items():
        yield Item(f"{letter})", prompt_on_paper(question).say(lang))
        yield from _solution(question, as_ticked(question, question.solve(), lang), lang)


def _on_screen(questions: Sequence[Question], lang: str) -> Iterator[Item]:
    """Each question follows the clues that the screen adds for it."""
    told: dict[int, int] = {}
    for number, question in enumerate(questions, 1):
        if question.notes:
            if question.case not in told:
                yield Item("", intro_to(question.notes).say(lang), colour=GREY)
            clues = list(enumerate(clues_in_words(question.notes, lang), 1))
            for place, clue in clues[told.get(question.case, 0) :]:
                yield Item("", say(lang, "unit.key.clue", number=place, clue=clue), colour=GREY)
            told[question.case] = len(clues)
        for place, step in enumerate(question.steps, 1):
            yield Item("", say(lang, "unit.sheet.step", number=place, step=step), colour=GREY)
        yield Item(f"{number})", question.prompt.say(lang))
        yield from _solution(question, said(answer_words(question, question.solve()), lang), lang)


def _solution(question: Question, answer: str, lang: str) -> Iterator[Item]:
    reply = question.solution()
    yield Item("", answer[:1].upper() + answer[1:], depth=1, bold=True)
    if reply.words:
        yield Item("", " ".join(said(words, lang) for words in reply.words), depth=1)
    yield from step_items(reply.proof, lang, depth=1)
    for example in reply.examples:
        notes = question.notes
        assert notes is not None
        hands = (
            say(
                lang,
                "proof.open.hand",
                who=notes.name(holder),
                cards=Listing(map(notes.deck.name, cards)),
            )
            for holder, cards in example.deal.items()
        )
        yield Item("•", f"{example.caption.say(lang)}. {'. '.join(hands)}.", depth=1)
    yield Item("", "")
