"""A unit on paper: four periods with their plans, sheets, exit tickets and keys, as one PDF."""

from dataclasses import replace

from cluedose.engine.rules.cards import STANDARD
from cluedose.paper.box.cards import card_fronts
from cluedose.paper.glossary import glossary
from cluedose.paper.notepad import page_of_notepads
from cluedose.paper.page import Booklet, PaperPage, Printing
from cluedose.paper.unit import handouts, keys, plans
from cluedose.paper.unit.periods import periods
from cluedose.paper.worksheets.sheet import sheet
from cluedose.words import say

USUAL_THEME = "cake"


def whole_unit(printing: Printing, theme: str = USUAL_THEME) -> Booklet:
    """The keys come last, so that however long they are, the pages to copy keep their numbers."""
    lang, deck, for_teacher = printing.lang, STANDARD.themed(theme), replace(printing, large=False)
    course = periods(lang, theme)
    named = {
        "guide": plans.guide(course[0], for_teacher),
        "cards": list(card_fronts(deck, printing)),
        "words": glossary(course[0].deck, printing),
    }
    for period in course:
        number = period.number
        named[f"plan {number}"] = plans.plan(period, for_teacher)
        if "play" in period.minutes:
            named[f"notepads {number}"] = [page_of_notepads(period.deck, 3, printing)]
        named[f"sheet {number}"] = handouts.question_sheet(period, printing)
        for version, cases in period.cases.items():
            title = say(lang, "unit.sheet.cases", number=number, version=version)
            named[f"{version} {number}"] = list(sheet(cases, printing, title))
        named[f"ticket {number}"] = handouts.tickets(period, printing)
    named["keys"] = keys.unit_keys(course, for_teacher)

    at: dict[str, str] = {}
    pages: list[PaperPage] = []
    for name, more in named.items():
        first = len(pages) + 2  # The overview comes before them all.
        is_one = len(more) == 1 or name == "keys"
        at[name] = str(first) if is_one else f"{first}–{first + len(more) - 1}"
        pages += more
    pages = plans.overview(course, at, for_teacher) + pages
    title = f"{deck.story.title.say(lang)}: {say(lang, 'unit.subtitle')}"
    unit = Booklet(title, pages, grey=True)
    for number, page in enumerate(pages, 1):
        page.page_number(say(lang, "paper.page", page=number))
    return unit
