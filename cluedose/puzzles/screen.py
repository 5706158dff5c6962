"""The puzzle screen's widgets."""

from functools import partial
from typing import Any

from cluedose.engine.rules.cards import STANDARD
from cluedose.pictures.page import tag, text
from cluedose.puzzles import views
from cluedose.puzzles.puzzle import LEVELS, LONGEST_CODE
from cluedose.puzzles.session import PuzzleSession
from cluedose.puzzles.solving import Solving
from cluedose.puzzles.work import DECKS
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Option, Panel, TextField, box, restyle, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase


class PuzzleScreen(Screen):
    def __init__(self, around: Surroundings, desk: PuzzleSession, lang: str) -> None:
        super().__init__(around, "puzzles", lang, "cd-solving")
        self._desk = desk
        self._menu, self._case = self._build_menu(), self._build_case()
        self._open(self._menu, self._case)
        if desk.book.unreadable:
            self.tell(Phrase("solving.unreadable", count=desk.book.unreadable))

    def _build_menu(self) -> Any:
        desk = self._desk
        self._story = Panel("cd-case-story")
        self._levels = Panel("cd-levels", self.on(self._choose_level))
        self._decks = Choice(self.on(partial(setattr, desk, "cards")))
        self._themes = Choice(self.on(partial(setattr, desk, "theme")))
        self._code = self.labelled(TextField(), "solving.code")
        self._code.placeholder = self.say("solving.any_code")
        self._code.on_msg(lambda *_: self.do(self._start))  # a Text's one message is Enter
        self._back = self.button("solving.back", partial(desk.go, "case"))
        start = self.button("solving.start", self._start, "cd-primary cd-case-main")
        options = box("cd-row cd-case-options", self._decks, self._themes)
        return box(
            "cd-stack cd-case-menu",
            self._story,
            self._levels,
            options,
            box("cd-row", self._code, start, self._back),
        )

    def _build_case(self) -> Any:
        desk = self._desk

        def act(key: str, action: Any, css: str = "") -> Any:
            return self.button(key and f"solving.{key}", partial(desk.act, action), css)

        self._heading = Panel("cd-case-heading cd-grow")
        self._clues = Panel("cd-case-clues", self.on(partial(desk.act, Solving.tick_off)))
        self._pad = Panel("cd-case-pad", self.on(partial(desk.act, Solving.tap)))
        self._solution = Panel("cd-case-solution cd-card cd-scroll")
        self._envelope = Panel()
        self._advice = Panel("cd-case-advice cd-live cd-scroll")
        self._accuse = act("accuse", Solving.accuse, "cd-primary cd-case-main")
        self._hint = act("", Solving.hint, "cd-next")
        self._undo = act("undo", Solving.undo, "cd-repeat")
        self._tools = box(
            "cd-case-tools", self._undo, act("check_button", Solving.check), self._hint
        )
        self._sure = box(
            "cd-case-tools",
            self.button("solving.go_on", partial(desk.go, "case"), "cd-next"),
            act("show", Solving.give_up),
        )
        self._harder = self.button("", partial(desk.another, harder=True))
        another = self.button("solving.another", desk.another, "cd-primary cd-next")
        self._onward = box("cd-case-tools", another, self._harder)
        self._extras = box(
            "cd-row",
            act("wipe", Solving.wipe, "cd-quiet"),
            self.button("solving.solution", partial(desk.go, "asking"), "cd-quiet"),
        )
        bar = box(
            "cd-row",
            self._heading,
            self._extras,
            self.button("solving.menu", partial(desk.go, "menu")),
        )
        controls = self._accuse, self._tools, self._sure, self._onward
        side = box("cd-stack cd-case-side", self._envelope, *controls, self._advice)
        self._table = box("", self._clues, self._pad, self._solution, side)
        return box("cd-stack", bar, self._table)

    def _choose_level(self, level: object) -> None:
        if type(level) is int and level in LEVELS:
            self._desk.level = level

    def _start(self) -> None:
        if self._desk.scene == "menu":
            self._desk.open(self._code.value[: LONGEST_CODE * 10])

    def _paint(self) -> None:
        desk = self._desk
        if desk.scene == "menu" or desk.attempt is None:
            self._paint_menu()
        else:
            self._paint_case(desk.attempt, desk.scene == "asking")
        show(self._menu, desk.scene == "menu")
        show(self._case, desk.scene != "menu")

    def _paint_menu(self) -> None:
        desk, lang = self._desk, self.lang
        deck = STANDARD.themed(desk.theme)
        title, story = (text(deck.phrase(key), lang) for key in ("title", "story"))
        self._story.html = (
            tag("h1", title) + tag("p", story) + tag("h3", self.say("solving.choose"))
        )
        self._levels.html = views.levels_html(desk, lang)
        self._decks.show(
            (Option(cards, self.say(f"solving.deck.{cards}")) for cards in DECKS), [desk.cards]
        )
        titles = (STANDARD.themed(theme).phrase("title").say(lang) for theme in desk.themes)
        self._themes.show(map(Option, desk.themes, titles), [desk.theme])
        show(self._back, desk.attempt)

    def _paint_case(self, attempt: Solving, asking: bool) -> None:
        work, advice, lang = attempt.work, attempt.advice, self.lang
        working = not work.ending and not asking
        restyle(self._table, f"cd-case cd-case-of-{work.cards}")
        self._heading.html = views.heading_html(attempt, lang)
        self._clues.html = views.clues_html(attempt, lang)
        self._envelope.html = views.envelope_html(attempt, lang)
        self._pad.html = "" if work.ending else views.pad_html(attempt, lang)
        self._solution.html = views.solution_html(attempt, lang) if work.ending else ""
        self._advice.html = (
            views.ending_html(attempt, lang)
            if work.ending
            else views.advice_html(attempt, asking, lang)
        )
        self._hint.description = self.say(f"solving.hint.{advice.stage if advice else 0}")
        self._undo.disabled = not work.undo
        self._accuse.disabled = not attempt.ready
        top = work.level == LEVELS[-1]
        self._harder.description = self.say("solving.full_deck" if top else "solving.harder")
        for widget, visible in (
            (self._accuse, working),
            (self._tools, working),
            (self._extras, not work.ending),
            (self._sure, asking),
            (self._onward, work.ending),
            (self._harder, not top or work.cards < max(DECKS)),
        ):
            show(widget, visible)
