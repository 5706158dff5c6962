"""A question as it is asked on paper, and its answer as it is ticked or written there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from cluedose.lessons.questions import logic
from cluedose.lessons.questions.base import Answer, Question, Reply, Words, fact_words, proves
from cluedose.lessons.questions.proving import Prove
from cluedose.paper import parts
from cluedose.paper.flow import Part
from cluedose.words import say

PROOF_LINES = 4


@dataclass(frozen=True)
class PlainQuestion:
    """A question that the engine does not judge. Without choices, it has a line to write on."""

    prompt: Words
    answer: Words  # with choices, the one that is right
    choices: Sequence[Words] = ()  # They are lettered A, B, C.
    reason: Words = ""  # for a key with reasons
    tests: Words = ""  # the skill, for any key


PaperQuestion = Question | PlainQuestion
_LETTERS_ON_A_LINE = 45


def question_parts(
    question: PaperQuestion, label: str, lang: str, asks_why: bool = True
) -> Iterator[Part]:
    yield parts.gap(3)
    yield parts.paragraph(prompt_on_paper(question, lang), label=label, indent=parts.INDENT)
    if isinstance(question, PlainQuestion):
        choices = [_lettered(question, choice, lang) for choice in question.choices]
        are_long = sum(map(len, choices)) > _LETTERS_ON_A_LINE
        yield parts.tick_boxes(choices, are_long) if choices else parts.line_to_write_on("")
        return
    if isinstance(question, Prove):
        yield from (parts.line_to_write_on("") for _ in range(PROOF_LINES))
        return
    for number, step in enumerate(question.steps, 1):
        words = say(lang, "paper.step", number=number, step=step)
        yield parts.paragraph(words, 10, indent=parts.INDENT + 10)
    if question.is_typed:
        yield parts.line_to_write_on(say(lang, "paper.answer"))
    elif question.form == "each":
        yield parts.three_blanks(lang)
        if question.instead:
            yield parts.tick_boxes([_options(question, lang)[question.instead.key]])
    else:
        yield parts.tick_boxes(list(_options(question, lang).values()))
    if asks_why and question.form != "some":  # Where clues are picked, they are the reason.
        yield parts.line_to_write_on(say(lang, "paper.because"))


def prompt_on_paper(question: PaperQuestion, lang: str) -> str:
    if isinstance(question, logic.Solve):  # Paper has no cards to pick.
        return say(lang, "paper.solve")
    if isinstance(question, Prove):  # On paper no step is made for the pupil.
        return say(lang, "proving.ask.prove", fact=fact_words(question.deck, question.fact))
    if isinstance(question, logic.Slip):
        return say(lang, "paper.proof", question=question.prompt)
    return said(question.prompt, lang)


def as_ticked(question: Question, answer: Answer, lang: str) -> str:
    """Return the words of the boxes that give this answer on paper, or what to write."""
    words = _options(question, lang)
    return ", ".join(words.get(key, key) for key in answer)


def right_answer(question: PaperQuestion, lang: str) -> str:
    if isinstance(question, Prove):
        is_proved = proves(question.notes, question.fact)
        return say(lang, "paper.key.provable" if is_proved else "paper.key.unprovable")
    if isinstance(question, Question):
        return as_ticked(question, question.solve(), lang)
    if question.choices:
        return _lettered(question, question.answer, lang)
    return said(question.answer, lang)


def solution_of(question: Question) -> Reply:
    """Return the reasons for the right answer. A proof to write has those of its claim."""
    if isinstance(question, Prove):
        return logic.Claim(question.notes, question.fact).solution()
    return question.solution()


def said(words: Words, lang: str) -> str:
    return words if isinstance(words, str) else words.say(lang)


def _options(question: Question, lang: str) -> dict[str, str]:
    if isinstance(question, logic.Claim):
        return {key: say(lang, f"paper.claim.{key}") for key in ("has", "lacks", "open")}
    options = {option.key: said(option.label, lang) for row in question.rows for option in row}
    if question.instead:
        options[question.instead.key] = say(lang, "paper.claim.open")
    return options


def _lettered(question: PlainQuestion, choice: Words, lang: str) -> str:
    place = [said(one, lang) for one in question.choices].index(said(choice, lang))
    return f"{ascii_uppercase[place]}. {said(choice, lang)}"
