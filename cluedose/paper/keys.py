"""What keys are made of. Every answer and reason is the one that the engine gives."""

from collections.abc import Iterable, Iterator, Sequence

from cluedose.engine.clue_words import tell_clue
from cluedose.engine.deduction.proofs import in_words
from cluedose.engine.deduction.steps import Step
from cluedose.engine.notes.entries import Notes
from cluedose.lessons.questions import logic
from cluedose.lessons.questions.proving import Prove
from cluedose.paper import parts
from cluedose.paper.cases import PaperCase, who_plays
from cluedose.paper.flow import Flow, Part
from cluedose.paper.page import BLACK, GREY, PaperPage
from cluedose.paper.questions import (
    PaperQuestion,
    PlainQuestion,
    prompt_on_paper,
    right_answer,
    said,
    solution_of,
)
from cluedose.puzzles.puzzle import Puzzle
from cluedose.words import Listing, say

SIZE, INDENT = 9, 24


def add_section(flow: Flow, title: str, lines: Iterable[Part], beside: str = "") -> None:
    """Add lines under a shaded heading. They are split only if no page could hold them."""
    first, *rest = lines

    def head(page: PaperPage, y: float, wide: float) -> float:
        page.shade(page.left, y, wide, 20, 4)
        page.line(page.left + 7, y + 3, title, 11, bold=True, within=190 if beside else wide - 14)
        if beside:
            x = page.right - 7
            page.line(x, y + 3.5, beside, 10, serif=True, align="right", within=wide - 215)
        return y + 25

    def fill(flow: Flow) -> None:
        flow.add(head, first)
        flow.title = title
        for line in rest:
            flow.add(line)
        flow.title = ""
        flow.add(parts.gap(10))

    flow.add_whole(fill)


def short_answer(question: PaperQuestion, lang: str) -> str:
    """Return the answer, with the clues that its proof uses."""
    answer = right_answer(question, lang)
    if isinstance(question, PlainQuestion) and question.tests:
        return f"{answer} ({said(question.tests, lang)})"
    if isinstance(question, logic.Claim | logic.Solve | Prove):
        numbers = sorted(set(_clues_used(solution_of(question).proof)))
        if numbers:
            clues = Listing(numbers)
            return say(lang, "paper.key.from_clues", answer=answer, clues=clues, count=len(numbers))
    return answer


def reasoned_case(case: PaperCase, labels: Sequence[str], lang: str) -> Iterator[Part]:
    """Yield each question with its answer and reasons, after the clues that are new to it."""
    told = 0
    if case.all_notes:
        intro = " ".join(sentence.say(lang) for sentence in who_plays(case.all_notes))
        yield _line(intro, colour=GREY)
    for label, question in zip(labels, case.questions, strict=True):
        if notes := case.notes_for(question):
            yield from _clues(notes, lang, told)
            told = max(told, len(notes.lines))
        yield _line(prompt_on_paper(question, lang), label)
        yield from _reasons(question, lang)
        yield parts.gap(5)


def add_reasoned_puzzle(flow: Flow, case: Puzzle, title: str) -> None:
    lang, deck = flow.lang, case.notes.deck
    lines = [*_clues(case.notes, lang), parts.gap(5), *_steps(case.steps, lang)]
    add_section(flow, title, lines, deck.story.solved(**deck.names(case.solution)).say(lang))


def _reasons(question: PaperQuestion, lang: str) -> Iterator[Part]:
    answer = _line(right_answer(question, lang), depth=1, bold=True)
    if isinstance(question, PlainQuestion):
        yield answer
        if question.reason:
            yield _line(said(question.reason, lang), depth=1)
        return
    for number, step in enumerate(question.steps, 1):
        yield _line(say(lang, "paper.step", number=number, step=step), colour=GREY)
    yield answer
    reply = solution_of(question)
    if reply.words:
        yield _line(" ".join(said(words, lang) for words in reply.words), depth=1)
    yield from _steps(reply.proof, lang, depth=1)
    for example in reply.examples:
        notes, hands = question.notes, []
        assert notes is not None
        for holder, cards in example.deal.items():
            names = Listing(map(notes.deck.name, cards))
            hands.append(say(lang, "proof.open.hand", who=notes.name(holder), cards=names))
        yield _line(f"{example.caption.say(lang)}. {'. '.join(hands)}.", "•", depth=1)


def _clues(notes: Notes, lang: str, told: int = 0) -> Iterator[Part]:
    for line in notes.lines[told:]:
        words = say(lang, "paper.key.clue", number=line.number, clue=tell_clue(line.entry, notes))
        yield _line(words, colour=GREY)


def _steps(steps: Sequence[Step], lang: str, depth: int = 0) -> Iterator[Part]:
    for line in in_words(steps, lang):
        label, _, text = line.strip().partition(" ")
        yield _line(text, label, depth + label.count(".") - 1)


def _clues_used(steps: Sequence[Step]) -> Iterator[int]:
    for step in steps:
        yield from step.lines
        yield from _clues_used(step.inside)


def _line(
    text: str, label: str = "", depth: int = 0, colour: str = BLACK, bold: bool = False
) -> Part:
    return parts.paragraph(text, SIZE, label, INDENT * (depth + 1), colour, bold)
