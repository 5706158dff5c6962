"""The teacher's pages: the overview, the guide and each period's plan."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cluedose.lessons.beliefs import Belief, belief_words, led_to, question_to_ask
from cluedose.paper import parts
from cluedose.paper.flow import Flow, one_page
from cluedose.paper.page import PaperPage, Printing
from cluedose.paper.questions import as_ticked, right_answer
from cluedose.paper.unit.periods import Period, slots_of
from cluedose.words import Listing, Phrase, say

Rows = Iterable[tuple[str, str]]


def overview(
    course: Sequence[Period], at: Mapping[str, str], printing: Printing
) -> list[PaperPage]:
    """`at` has the numbers of the pages, by their name."""
    lang, story = printing.lang, course[0].deck.story
    rows, notepads = [], []
    for period in course:
        names = ("plan", "sheet", "A", "B", "ticket")
        where = say(lang, "unit.overview.pages", **{n: at[f"{n} {period.number}"] for n in names})
        rows.append((period.sheet.title, f"{period.words('goal').say(lang)}\n{where}"))
        if f"notepads {period.number}" in at:
            notepads.append(at[f"notepads {period.number}"])
    pages = {name: at[name] for name in ("cards", "words", "keys")}
    topics = ("once", "each", "words", "full_keys" if printing.reasons else "keys", "screens")

    def fill(flow: Flow) -> None:
        flow.add(parts.title(story.title.say(lang), say(lang, "unit.subtitle")))
        flow.add(parts.paragraph(say(lang, "unit.overview.about", story=story.opening), 10))
        _table(flow, say(lang, "unit.overview.periods"), rows)
        _section(flow, "overview.before", topics, notepads=Listing(notepads), **pages)

    return one_page(printing, fill)


def guide(first: Period, printing: Printing) -> list[PaperPage]:
    def fill(flow: Flow) -> None:
        slots = slots_of(first.deck)
        _section(flow, "guide.game", ("deal", "ask", "answer", "accuse"), **slots)
        _section(flow, "guide.reasons", ("guess", "clue", "chain", "proof"), **slots)
        _section(flow, "guide.talk", ("open", "keys", "chance"))

    return one_page(printing, fill)


def plan(period: Period, printing: Printing) -> list[PaperPage]:
    lang = printing.lang
    aims = [period.words("goal"), Phrase("unit.plan.need", lesson=period.lesson)]
    signs = [_belief(period, belief, lang) for belief in period.beliefs]
    signs += [(say(lang, f"unit.plan.{k}"), period.words(k).say(lang)) for k in ("good", "stuck")]
    answers = list(_answers(period, lang))

    def fill(flow: Flow) -> None:
        flow.add(parts.heading(say(lang, "unit.plan.title", title=period.sheet.title), 19))
        flow.add(parts.shaded("\n".join(words.say(lang) for words in aims), 9))
        flow.add(parts.card_row(period.deck, lang))
        _table(flow, say(lang, "unit.plan.minutes"), _minutes(period, lang))
        _table(flow, say(lang, "unit.plan.look_for"), signs)
        _table(flow, say(lang, "unit.plan.answers"), answers)

    return one_page(printing, fill)


def _minutes(period: Period, lang: str) -> Iterator[tuple[str, str]]:
    start = 0
    for step, minutes in period.minutes.items():
        words = Phrase(f"unit.plan.{step}") if step in ("cases", "ticket") else period.words(step)
        yield f"{start}–{start + minutes}\n{say(lang, f'unit.plan.step.{step}')}", words.say(lang)
        start += minutes


def _belief(period: Period, belief: Belief, lang: str) -> tuple[str, str]:
    signs = []
    for part, questions in period.parts.items():
        wrong = []
        for label, question in questions.items():
            if answers := led_to(belief, question):
                wrong.append(f"{label}\u00a0{as_ticked(question, answers[0], lang)}")
        if wrong:
            signs.append(say(lang, f"unit.plan.sign.{part}", answers="; ".join(wrong)))
    slots = {"thinks": belief_words(belief), "ask": question_to_ask(belief)}
    text = say(lang, "unit.plan.belief", signs=" ".join(signs), **slots)
    return say(lang, "unit.plan.mistake"), text


def _answers(period: Period, lang: str) -> Iterator[tuple[str, str]]:
    for part, questions in period.parts.items():
        answers = (f"{at}\u00a0{right_answer(one, lang)}" for at, one in questions.items())
        yield say(lang, f"unit.plan.step.{part}"), "   ".join(answers)
    for version in period.cases:
        yield say(lang, "unit.plan.version", version=version), period.solutions(version, lang)


def _section(flow: Flow, topic: str, names: Iterable[str], **slots: object) -> None:
    rows = []
    for name in names:
        key = f"unit.{topic}.{name}"
        rows.append((say(flow.lang, f"{key}.name"), say(flow.lang, f"{key}.words", **slots)))
    _table(flow, say(flow.lang, f"unit.{topic}.heading"), rows)


def _table(flow: Flow, heading: str, rows: Rows) -> None:
    flow.add(parts.gap(6), parts.heading(heading))
    for label, text in rows:
        flow.add(parts.table_row(label, text))
