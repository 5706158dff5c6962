"""Any exercises on paper, with a key: a teacher's own, a drill, or a sheet for each pupil.

>>> cases = cases_of(questions_in("players: Ada, Bo\\nBo has rope\\n? rope"))
>>> plain = PlainQuestion("Is a right guess a proof?", "No", choices=["Yes", "No"])
>>> sheet = ExerciseSheet("Friday", [*cases, PaperCase([plain])], pupil="Ada")
>>> booklet = exercises_with_key([sheet], Printing("en"))
>>> len(booklet.pages), booklet.finished()[:4]
(2, b'%PDF')
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice, product
from string import ascii_lowercase

from cluedose.lessons.questions.script import questions_in, refuse_doubts, told_in
from cluedose.paper import keys, parts
from cluedose.paper.cases import PaperCase, add_case, cases_of
from cluedose.paper.flow import Flow, for_both_sides
from cluedose.paper.page import Booklet, PaperPage, Printing
from cluedose.paper.questions import PlainQuestion
from cluedose.stories import MANOR
from cluedose.words import Listing, say, tidy_name

__all__ = [
    "ExerciseSheet",
    "PaperCase",
    "PlainQuestion",
    "Printing",
    "cases_of",
    "exercises_with_key",
    "key_pages",
    "own_exercise",
    "sheet_pages",
]


@dataclass(frozen=True)
class ExerciseSheet:
    """What one pupil gets, or a whole class as copies."""

    title: str
    cases: Sequence[PaperCase]
    pupil: str = ""  # Without a name, there is a line to write it on.
    remark: str = ""  # It stands in a shaded box at the top.
    has_notepads: bool = True
    asks_why: bool = True  # Each question has a line for the reason.

    def labels(self) -> list[list[str]]:
        """Return the letters of each case's questions. If all have just one, they need none."""
        if all(len(case.questions) == 1 for case in self.cases):
            return [[""] for _ in self.cases]
        letters = _letters()
        return [list(islice(letters, len(case.questions))) for case in self.cases]

    def headings(self, lang: str) -> list[str]:
        headings = []
        for number, case in enumerate(self.cases, 1):
            key = "paper.case" if case.all_notes else "paper.question"
            headings.append(case.title or say(lang, key, number=number))
        return headings


def own_exercise(text: str, title: str, theme: str, lang: str) -> ExerciseSheet:
    """Return a teacher's text as a sheet. Cases that name no story are told in this one."""
    told = text if theme == MANOR else told_in(text, theme)
    questions = questions_in(told)
    refuse_doubts(told)
    return ExerciseSheet(tidy_name(title) or say(lang, "paper.exercise.title"), cases_of(questions))


def exercises_with_key(sheets: Sequence[ExerciseSheet], printing: Printing) -> Booklet:
    """Return the sheets, and after them the key on a leaf of its own."""
    pages = sheet_pages(sheets, printing)
    if len(pages) > len(sheets) and len(pages) % 2:
        pages.append(PaperPage(printing.paper))
    return Booklet(sheets[0].title, pages + key_pages(sheets, printing))


def sheet_pages(sheets: Sequence[ExerciseSheet], printing: Printing) -> list[PaperPage]:
    """Return the pupils' pages, with as many cases on each as it holds."""
    each = []
    for sheet in sheets:
        flow = Flow.for_pupils(printing)
        add_sheet(flow, sheet)
        each.append(flow.pages)
    return for_both_sides(each, printing)


def key_pages(sheets: Sequence[ExerciseSheet], printing: Printing) -> list[PaperPage]:
    flow = Flow(printing)
    titles = Listing(dict.fromkeys(sheet.title for sheet in sheets))
    flow.add(parts.heading(say(printing.lang, "paper.key.title", title=titles), 16))
    for sheet in sheets:
        add_key(flow, sheet)
    return flow.pages


def add_sheet(flow: Flow, sheet: ExerciseSheet) -> None:
    flow.add(parts.header(sheet.title, flow.lang, sheet.pupil))
    if sheet.remark:
        flow.add(parts.shaded(sheet.remark))
    last_table = None  # Who plays, and with which cards, is told again only when it changes.
    for case, heading, labels in zip(
        sheet.cases, sheet.headings(flow.lang), sheet.labels(), strict=True
    ):
        table = case.all_notes.only(()) if case.all_notes else last_table
        fill = partial(
            add_case,
            case=case,
            heading=parts.heading(heading),
            labels=labels,
            has_notepad=sheet.has_notepads,
            asks_why=sheet.asks_why,
            tells_who_plays=table != last_table,
        )
        last_table = table
        if case is sheet.cases[0]:  # The header must not be left alone on its page.
            flow.title = _whose(sheet)
            fill(flow)
        else:
            flow.add_whole(fill)
        flow.add(parts.gap(10 + min(flow.spare / len(sheet.cases), 30)))


def add_key(flow: Flow, sheet: ExerciseSheet) -> None:
    lang = flow.lang
    cases = list(zip(sheet.cases, sheet.headings(lang), sheet.labels(), strict=True))
    if flow.printing.reasons:
        for case, heading, labels in cases:
            lines = keys.reasoned_case(case, labels, lang)
            keys.add_section(flow, f"{_whose(sheet)} · {heading}", lines)
        return
    rows = []
    for case, heading, labels in cases:
        answers = (keys.short_answer(question, lang) for question in case.questions)
        labelled = (
            f"{label}\u00a0{one}".strip() for label, one in zip(labels, answers, strict=True)
        )
        rows.append(parts.table_row(heading, "    ".join(labelled), keys.SIZE))
    keys.add_section(flow, _whose(sheet), rows)


def _whose(sheet: ExerciseSheet) -> str:
    return f"{sheet.pupil} · {sheet.title}" if sheet.pupil else sheet.title


def _letters() -> Iterator[str]:
    """Yield a), b) and so on, and after z) go on with aa)."""
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield "".join(letters) + ")"
