"""The teacher's pages: the overview, the guide and each period's plan."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from cluedose.lessons.beliefs import Belief, belief_words, led_to, question_to_ask
from cluedose.paper.unit.periods import DECK, Period, as_ticked
from cluedose.paper.worksheets import parts
from cluedose.paper.worksheets.paper import PaperPage
from cluedose.words import Phrase, say

SIZE, LABEL_WIDE = 9.5, 108


def overview(periods: Sequence[Period], at: Mapping[str, int], lang: str, paper: str) -> PaperPage:
    """`at` has the number of each page, by its name."""
    page = PaperPage(paper)
    page.icon("glass", page.left + 30, page.top + 30, 60)
    page.line(page.left + 72, page.top, DECK.story.title.say(lang), 26, bold=True, serif=True)
    page.line(page.left + 72, page.top + 38, say(lang, "unit.subtitle"), 12)
    y = page.paragraph(page.left, page.top + 76, say(lang, "unit.overview.about"), 10, page.wide)
    rows = []
    for period in periods:
        pages = {
            part: at[f"{part} {period.number}"] for part in ("plan", "sheet", "A", "B", "ticket")
        }
        where = say(lang, "unit.overview.pages", **pages)
        rows.append((period.title(lang), f"{period.words('goal').say(lang)}\n{where}"))
    y = _table(page, y, say(lang, "unit.overview.periods"), rows)
    pages = {name: at[name] for name in ("cards", "notepads", "keys")}
    _section(page, y, lang, "overview.before", ("once", "each", "keys", "screens"), **pages)
    return page


def guide(lang: str, paper: str) -> PaperPage:
    page = PaperPage(paper)
    y = _section(page, page.top - 10, lang, "guide.game", ("deal", "ask", "answer", "accuse"))
    y = _section(page, y, lang, "guide.reasons", ("guess", "clue", "chain", "proof"))
    _section(page, y, lang, "guide.talk", ("open", "keys", "chance"))
    return page


def plan(period: Period, lang: str, paper: str) -> PaperPage:
    page = PaperPage(paper)
    title = say(lang, "unit.plan.title", title=period.title(lang))
    page.line(page.left, page.top - 6, title, 19, bold=True, serif=True, within=page.wide)
    aims = [period.words("goal"), Phrase("unit.plan.need", lesson=period.lesson)]
    y = parts.shaded(page, page.top + 24, [words.say(lang) for words in aims]) - 8
    steps = []
    for (step, minutes), end in zip(
        period.minutes.items(), accumulate(period.minutes.values()), strict=True
    ):
        words = Phrase(f"unit.plan.{step}") if step in ("cases", "ticket") else period.words(step)
        label = f"{end - minutes}–{end}\n{say(lang, f'unit.plan.step.{step}')}"
        steps.append((label, words.say(lang)))
    y = _table(page, y, say(lang, "unit.plan.minutes"), steps)
    rows = [_belief(period, belief, lang) for belief in period.beliefs]
    rows += [(say(lang, f"unit.plan.{k}"), period.words(k).say(lang)) for k in ("good", "stuck")]
    y = _table(page, y, say(lang, "unit.plan.look_for"), rows)
    _table(page, y, say(lang, "unit.plan.answers"), _answers(period, lang))
    return page


def _belief(period: Period, belief: Belief, lang: str) -> tuple[str, str]:
    signs = []
    for part, questions in period.parts.items():
        wrong = []
        for letter, question in questions.items():
            if answers := led_to(belief, question):
                wrong.append(f"{letter})\u00a0{as_ticked(question, answers[0], lang)}")
        if wrong:
            signs.append(say(lang, f"unit.plan.sign.{part}", answers=", ".join(wrong)))
    slots = {"thinks": belief_words(belief), "ask": question_to_ask(belief)}
    text = say(lang, "unit.plan.belief", signs=" ".join(signs), **slots)
    return say(lang, "unit.plan.mistake"), text


def _answers(period: Period, lang: str) -> Iterator[tuple[str, str]]:
    for part, questions in period.parts.items():
        answers = (f"{at}) {as_ticked(q, q.solve(), lang)}" for at, q in questions.items())
        yield say(lang, f"unit.plan.step.{part}"), "   ".join(answers)
    for version, cases in period.cases.items():
        trios = (", ".join(DECK.label(card, lang) for card in case.solution) for case in cases)
        yield say(lang, "unit.plan.version", version=version), "  /  ".join(trios)


def _section(
    page: PaperPage, y: float, lang: str, topic: str, names: Iterable[str], **slots: object
) -> float:
    rows = [
        (say(lang, f"unit.{topic}.{key}.name"), say(lang, f"unit.{topic}.{key}.words", **slots))
        for key in names
    ]
    return _table(page, y, say(lang, f"unit.{topic}.heading"), rows)


def _table(page: PaperPage, y: float, heading: str, rows: Iterable[tuple[str, str]]) -> float:
    y = page.heading(page.left, y + 10, heading, 12)
    for label, text in rows:
        page.rule(page.left, y, page.right, y, 0.3)
        label_end = page.paragraph(page.left, y + 3, label, SIZE - 0.5, LABEL_WIDE - 8, bold=True)
        text_end = page.paragraph(page.left + LABEL_WIDE, y + 3, text, SIZE, page.wide - LABEL_WIDE)
        y = max(label_end, text_end) + 4
    return y
