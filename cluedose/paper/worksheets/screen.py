"""The teacher's form for worksheets. The PDFs go to the browser; no file is written here."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from cluedose.engine.rules.cards import SMALL, STANDARD
from cluedose.paper.exercises import exercises_with_key, own_exercise
from cluedose.paper.page import PAPERS, Printing
from cluedose.paper.worksheets import MOST_PUPILS, ClassSet, Order, key_name, most_per_sheet
from cluedose.pictures.markup import Html, tag, text
from cluedose.pictures.page import icon_class
from cluedose.puzzles.puzzle import DECKS, LEVELS, plain_code
from cluedose.stories import themes_offered
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Option, Panel, TextArea, TextField, box, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import LANGUAGES, Phrase, language_name

_BREATH = 0.02  # seconds between two pages, for a click to get through
_EXTRAS = ("large", "reasons", "word_page")


class WorksheetScreen(Screen):
    def __init__(self, surroundings: Surroundings, lang: str = "en") -> None:
        super().__init__(surroundings, "worksheets", lang, "cd-worksheets")
        self._chosen: dict[str, Any] = {
            "source": "puzzles",
            "level": LEVELS[0],
            "deck": len(SMALL.cards),
            "per_sheet": 2,
            "vary_answers": True,
            "theme": surroundings.theme,
            "language": lang,
            "paper": "a4",
        }
        self._extras: set[str] = set()
        self._work: ClassSet | None = None
        self._steps: Iterator[int] | None = None  # while the pages are being made
        self._done = 0

        self._code = TextField(self.say("worksheets.form.first_code"))
        self._pupils = TextField("30", _dom_classes=["cd-pupils"])
        for field, key in ((self._code, "code"), (self._pupils, "pupils")):
            self.labelled(field, f"worksheets.form.{key}")
            field.observe(lambda _: self.do(self._drop), "value")
        deck = STANDARD.themed(surroundings.theme)
        names = {kind: deck.label(cards[0], lang) for kind, cards in deck.kinds.items()}
        self._own_text = TextArea(self.say("worksheets.form.own_example", **names), rows=9)
        self._own_title = TextField(self.say("paper.exercise.title"))
        self.labelled(self._own_text, "worksheets.form.own_text")
        self.labelled(self._own_title, "worksheets.form.own_title")
        self._get_own = self.button("worksheets.form.get_own", self._send_own, "cd-primary")
        self._choices = {key: self.choice(partial(self._choose, key)) for key in self._chosen}
        self._idea, self._bar, self._status = Panel(), Panel("cd-grow"), Panel("cd-live")
        self._extra_choice = self.choice(self._switch)
        self._make = self.button("worksheets.form.make", self._begin, "cd-primary")
        self._stop = self.button("worksheets.form.stop", self._drop)
        self._downloads = box(
            "cd-row",
            self.button("worksheets.form.get_sheets", self._send_sheets, "cd-primary cd-next"),
            self.button("worksheets.form.get_key", self._send_key),
        )
        title = Panel()
        title.show(
            tag("h1", self._html("title"), icon_class("glass")) + tag("p", self._html("about"))
        )
        rows = {key: self._row(key, one) for key, one in self._choices.items() if key != "source"}
        self._story_row = rows["theme"]
        self._story_row.add_class("cd-worksheet-stories")
        self._change_story(surroundings.theme)
        of_puzzles = (rows.pop(key) for key in ("deck", "per_sheet", "vary_answers"))
        self._puzzles = box(
            "cd-stack", rows.pop("level"), self._idea, box("cd-worksheet-pairs", *of_puzzles)
        )
        self._own = box("cd-stack cd-worksheet-own", self._own_title, self._own_text)
        form = box(
            "cd-stack cd-card",
            box("cd-row cd-worksheet-row", self._choices["source"], self._code, self._pupils),
            self._puzzles,
            self._own,
            box("cd-worksheet-pairs", *rows.values(), self._row("extras", self._extra_choice)),
        )
        buttons = self._make, self._get_own, self._stop, self._downloads
        actions = box("cd-row cd-worksheet-actions", *buttons, self._bar, self._status)
        self._open(title, form, actions)

    def _html(self, key: str) -> Html:
        return text(Phrase(f"worksheets.form.{key}"), self.lang)

    def _row(self, key: str, choice: Choice) -> Any:
        heading = Panel("cd-worksheet-label")
        heading.show(self._html(key))
        return box("cd-row", heading, choice)

    def _choose(self, key: str, value: object) -> None:
        if self._chosen[key] != value:
            self._chosen[key] = value
            self._drop()

    def _switch(self, extra: str) -> None:
        self._extras ^= {extra}
        self._drop()

    def _change_story(self, theme: str) -> None:
        self._choose("theme", theme)
        self._themes = themes_offered(theme)
        show(self._story_row, not self.surroundings.story_locked)

    def _counts(self) -> range:
        """How many puzzles a sheet can have."""
        return range(1, most_per_sheet(self._chosen["level"], self._chosen["deck"]) + 1)

    def _shown(self) -> dict[str, Any]:
        """A count that this level has no room for is kept, in case the level is changed back."""
        return self._chosen | {"per_sheet": min(self._chosen["per_sheet"], self._counts()[-1])}

    def _drop(self) -> None:
        """What is offered for download is always what the form says."""
        self._work = self._steps = None

    def _printing(self) -> Printing:
        lang, paper = self._chosen["language"], self._chosen["paper"]
        return Printing(lang, paper, "large" in self._extras, "reasons" in self._extras)

    def _send_own(self) -> None:
        typed, printing = self._own_text.value, self._printing()
        sheet = own_exercise(typed, self._own_title.value, self._chosen["theme"], printing.lang)
        pdf = exercises_with_key([sheet], printing).finished()
        self.download(f"{_file_stem(sheet.title)}.pdf", pdf, "application/pdf")

    def _begin(self) -> None:
        if self._work is not None or self._chosen["source"] == "own":
            return
        chosen, typed = self._shown(), self._pupils.value.strip()
        pupils = int(typed) if typed.isdecimal() and len(typed) < 9 else 0
        deck = DECKS[chosen["deck"]].themed(chosen["theme"])
        options = {key: chosen[key] for key in ("per_sheet", "vary_answers")}
        options["word_page"] = "word_page" in self._extras
        order = Order(self._code.value, chosen["level"], pupils, deck, self._printing(), **options)
        self._work = ClassSet(order)
        self._steps, self._done = self._work.make(), 0
        self._go_on(self._steps)

    def _go_on(self, steps: Iterator[int]) -> None:
        self.surroundings.later(_BREATH, lambda: self.do(self._step, steps, quietly=True))

    def _step(self, steps: Iterator[int]) -> None:
        if steps is not self._steps:  # it has been stopped
            return
        try:
            self._done = next(steps)
            self._go_on(steps)
        except StopIteration:
            self._steps = None
        except BaseException:
            self._drop()
            raise

    def _send_sheets(self) -> None:
        if self._work and self._work.sheets:
            self.download(f"{_stem(self._work.order)}.pdf", self._work.sheets, "application/pdf")

    def _send_key(self) -> None:
        if self._work and self._work.key:
            name = key_name(_stem(self._work.order), self._work.order.printing.lang)
            self.download(name, self._work.key, "application/pdf")

    def _paint(self) -> None:
        for key, options in self._options().items():
            self._choices[key].offer(options, [self._shown()[key]])
        idea = Phrase(f"puzzle.level.{self._chosen['level']}.idea")
        self._idea.show(tag("p", text(idea, self.lang), "cd-worksheet-idea"))
        work, busy = self._work, self._steps is not None
        is_own = self._chosen["source"] == "own"
        extras = (key for key in _EXTRAS if not (is_own and key == "word_page"))
        self._extra_choice.offer(self._worded(**{key: key for key in extras}), list(self._extras))
        for widget in (self._puzzles, self._code, self._pupils):
            show(widget, not is_own)
        show(self._own, is_own)
        show(self._get_own, is_own)
        show(self._make, work is None and not is_own)
        show(self._stop, busy)
        show(self._downloads, work and not busy)
        bar, status = Html(), Phrase("worksheets.form.limit", most=MOST_PUPILS)
        if work and busy:
            status = Phrase("worksheets.form.making")
            name = status.say(self.lang)
            bar = tag("progress", value=self._done, max=work.steps, aria_label=name)
        elif work:
            status = Phrase("worksheets.form.ready", count=work.order.pupils)
        self._bar.show(bar)
        self._status.show("" if is_own else text(status, self.lang))

    def _options(self) -> dict[str, list[Option]]:
        names = {level: Phrase(f"puzzle.level.{level}.name") for level in LEVELS}
        titles = {theme: STANDARD.themed(theme).story.title for theme in self._themes}
        return {
            "level": [Option(n, f"{n}. {name.say(self.lang)}") for n, name in names.items()],
            "deck": [Option(n, self.say("worksheets.form.cards", cards=n)) for n in DECKS],
            "per_sheet": [Option(count, str(count)) for count in self._counts()],
            "source": self._worded(puzzles="puzzles", own="own"),
            "vary_answers": self._worded(varied=True, unvaried=False),
            "theme": [
                Option(theme, title.say(self.lang), icon_class("candlestick", theme))
                for theme, title in titles.items()
            ],
            "language": [Option(lang, language_name(lang)) for lang in LANGUAGES],
            "paper": [Option(paper, paper.capitalize()) for paper in PAPERS],
        }

    def _worded(self, **values: object) -> list[Option]:
        return [Option(value, self.say(f"worksheets.form.{key}")) for key, value in values.items()]

    def retire(self) -> None:
        self._drop()
        super().retire()


def _stem(order: Order) -> str:
    return _file_stem(f"{plain_code(order.code)} {order.level}")


def _file_stem(words: str) -> str:
    return re.sub(r"[\W_]+", "-", f"cluedose {words[:60].lower()}").strip("-")
