"""A unit on paper: four periods with their plans, sheets, exit tickets and keys, as one PDF."""

from collections.abc import Iterator
from hashlib import sha256

from cluedose.paper.unit import handouts, keys, plans
from cluedose.paper.unit.periods import DECK, periods
from cluedose.paper.worksheets.paper import Document, PaperPage
from cluedose.paper.worksheets.sheet import sheet
from cluedose.words import say


class Unit:
    """The keys come last, so that however they flow, the pages to copy keep their numbers."""

    def __init__(self, lang: str = "en", paper: str = "a4") -> None:
        self.title = f"{DECK.story.title.say(lang)}: {say(lang, 'unit.subtitle')}"
        self.pdf = b""
        course = periods(lang)
        named = {
            "guide": plans.guide(lang, paper),
            "cards": handouts.cards(lang, paper),
            "notepads": handouts.notepads(lang, paper),
        }
        for period in course:
            named[f"plan {period.number}"] = plans.plan(period, lang, paper)
            named[f"sheet {period.number}"] = handouts.question_sheet(period, lang, paper)
            for version, cases in period.cases.items():
                title = say(lang, "unit.sheet.cases", number=period.number, version=version)
                (named[f"{version} {period.number}"],) = sheet(cases, lang, paper, title)
            named[f"ticket {period.number}"] = handouts.tickets(period, lang, paper)
        at = {name: number for number, name in enumerate([*named, "keys"], 2)}
        self.pages: list[PaperPage] = [plans.overview(course, at, lang, paper), *named.values()]
        for period in course:
            self.pages += keys.period_keys(period, lang, paper)
        self.pages += keys.lesson_keys(lang, paper)

        # Of the words alone, without the line and page breaks that rest on a font's measures.
        words = "".join("".join(page.words) for page in self.pages)
        self.digest = "sha256:" + sha256("".join(words.split()).encode()).hexdigest()
        for number, page in enumerate(self.pages, 1):
            footer = say(lang, "unit.footer", page=number)
            page.line(page.right, page.bottom + 4, footer, 8, bold=True, align="right")

    def make(self) -> Iterator[int]:
        """Yields how many pages are drawn. The `pdf` is there when it has ended."""
        document = Document(self.title, keywords=self.digest, grey=True)
        for number, page in enumerate(self.pages, 1):
            document.add(page)
            yield number
        self.pdf = document.finish()
