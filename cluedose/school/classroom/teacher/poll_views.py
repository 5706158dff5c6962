"""A question and the class's answers as HTML, for the teacher and for the projector."""

from collections.abc import Sequence

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.lessons.beliefs import diagnosis_words
from cluedose.lessons.questions.base import Question, Reply
from cluedose.lessons.questions.scenes import DECK, Scene
from cluedose.lessons.views import clues_html, hand_html, paragraphs, reasoning_html
from cluedose.pictures.clues import card_html
from cluedose.pictures.envelopes import envelopes_html
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.pictures.page import icon_class
from cluedose.pictures.proof import deal_html, steps_html
from cluedose.school.classroom.teacher.poll import AnswerBar, plain_answer
from cluedose.words import Phrase

_SMALL_DECK = 12


def case_html(question: Question, lang: str) -> Html:
    if isinstance(question, Scene):
        return hand_html(question.before, lang)
    clues = clues_html(question.notes, lang) if question.notes else ""
    return clues + reasoning_html(question.steps, lang)


def deck_html(question: Question, lang: str) -> Html:
    """The cards of a small case: the last of a kind cannot be found without them."""
    if not question.notes or len((deck := question.notes.deck).cards) > _SMALL_DECK:
        return Html()
    rows = (join(card_html(deck, card, lang) for card in kind) for kind in deck.kinds.values())
    heading = tag("b", text(Phrase("exercise.picture.deck"), lang))
    return tag("div", heading + join(tag("p", row, "cd-chips") for row in rows), "cd-poll-deck")


def preview_html(question: Question, lang: str) -> Html:
    """With its answer: for the teacher alone."""
    prompt = tag("p", text(question.prompt, lang), "cd-prompt")
    return case_html(question, lang) + prompt + answer_html(question, lang)


def answer_html(question: Question, lang: str) -> Html:
    answer = Phrase("ask.answer", answer=plain_answer(question, question.solve()))
    return paragraphs([answer], lang, "cd-poll-answer")


def options_html(question: Question, lang: str) -> Html:
    """What there is to choose from, where that is not plain from the clues."""
    if question.form != "one" and not question.instead:
        return Html()
    theme = question.notes.deck.theme if question.notes else DECK.theme
    rows = [*question.rows, *([[question.instead]] if question.instead else [])]
    html = Html()
    for row in rows:
        chips = (
            tag("span", text(o.label, lang), icon_class(o.card, theme) if o.card else "")
            for o in row
            if o
        )
        html += tag("p", join(chips))
    return tag("div", html, "cd-poll-options" + (" cd-many" if sum(map(len, rows)) > 6 else ""))


def bars_html(
    bars: Sequence[AnswerBar], lang: str, marked: bool, diagnosed: Question | None = None
) -> Html:
    """If `marked`, the right answer stands out. With `diagnosed`, wrong ones get their cause."""
    most, html = max([1, *(bar.pupils for bar in bars)]), Html()
    for words, pupils, right, answer in bars:
        sign = text(Phrase("ask.right"), lang) if marked and right else ""
        inner = tag("span", text(words, lang) + " " + tag("em", sign)) + tag("b", str(pupils))
        inner += tag("i", style=f"width:{100 * pupils // most}%")
        if diagnosed and diagnosed.notes and answer and pupils and not right:
            inner += tag("small", text(diagnosis_words(diagnosed, answer), lang))
        html += tag("li", inner, ("cd-poll-right" if sign else ""))
    return tag("ul", html, "cd-poll-bars")


def reasons_html(question: Question, told: Reply, lang: str) -> Html:
    """As much of the solution as has been unfolded."""
    html = Html()
    if notes := question.notes:
        html = steps_html(told.proof, notes, lang) if told.proof else Html()
        deals = (
            deal_html(e.deal, notes, lang, e.caption, e.card or "", True) for e in told.examples
        )
        html += tag("div", join(deals), "cd-proof-deals")
        if told.envelopes:
            html += envelopes_html(notes.deck, Knowledge(notes).envelopes(), lang)
    if told.right:
        html += answer_html(question, lang) + paragraphs(told.words[:2], lang)
    return html
