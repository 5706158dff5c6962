"""The puzzle screen's widgets."""

from functools import partial
from typing import Any

from cluedose.engine.rules.cards import STANDARD
from cluedose.pictures.page import tag, text
from cluedose.puzzles import views
from cluedose.puzzles.puzzle import DECKS, LEVELS, LONGEST_CODE
from cluedose.puzzles.session import PuzzleSession
from cluedose.puzzles.solving import Solving
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Option, Panel, TextField, box, restyle, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase


class PuzzleScreen(Screen):
    def __init__(self, around: Surroundings, session: PuzzleSession, lang: str) -> None:
        super().__init__(around, "puzzles", lang, "cd-solving")
        self._session = session
        self._reading_clues = True  # a phone has room for all the clues or for the notepad
        self._menu, self._case = self._build_menu(), self._build_case()
        self._open(self._menu, self._case)
        self._tell_of_unreadable()

    def _tell_of_unreadable(self) -> None:
        if self._session.saved.unreadable:
            self.tell(Phrase("solving.unreadable", count=self._session.saved.unreadable))

    def _build_menu(self) -> Any:
        session = self._session
        self._story = Panel("cd-case-story")
        self._levels = Panel("cd-levels", self.on(session.choose_level))
        self._decks = Choice(self.on(partial(setattr, session, "cards")))
        self._themes = Choice(self.on(partial(setattr, session, "theme")))
        self._code = self.labelled(TextField(), "solving.code")
        self._code.placeholder = self.say("solving.any_code")
        self._code.on_msg(lambda *_: self.do(self._start))  # a Text's one message is Enter
        self._back = self.button("solving.back", partial(session.go, "case"))
        start = self.button("solving.start", self._start, "cd-primary cd-case-main")
        self._meant = Panel("cd-prompt cd-live")
        self._codes = Choice(self.on(session.open), "cd-next")
        options = box("cd-row cd-case-options", self._decks, self._themes)
        return box(
            "cd-stack cd-case-menu",
            self._story,
            self._levels,
            options,
            box("cd-row", self._code, start, self._back),
            box("cd-row cd-case-meant", self._meant, self._codes),
        )

    def _build_case(self) -> Any:
        session = self._session

        def act(key: str, action: Any, css: str = "") -> Any:
            return self.button(key and f"solving.{key}", partial(session.act, action), css)

        self._heading = Panel("cd-case-heading cd-grow")
        self._clues = Panel(
            "cd-case-clues cd-scroll", self.on(partial(session.act, Solving.tick_off))
        )
        self._pad = Panel("cd-case-pad", self.on(partial(session.act, Solving.tap)))
        self._solution = Panel("cd-case-solution cd-card cd-scroll")
        self._envelope = Panel()
        self._advice = Panel("cd-case-advice cd-live cd-scroll")
        self._accuse = act("accuse", Solving.accuse, "cd-primary cd-case-main")
        self._hint = act("", Solving.hint, "cd-next")
        self._undo = act("undo", Solving.undo, "cd-repeat")
        self._tools = box(
            "cd-case-tools",
            self._undo,
            self.button("solving.check_button", self._check),
            self._hint,
        )
        self._sure = box(
            "cd-case-tools",
            self.button("solving.go_on", partial(session.go, "case"), "cd-next"),
            act("show", Solving.give_up),
        )
        self._harder = self.button("", partial(session.another, harder=True))
        another = self.button("solving.another", session.another, "cd-primary cd-next")
        self._onward = box("cd-case-tools", another, self._harder)
        self._give_up = self.button("solving.solution", partial(session.go, "asking"), "cd-quiet")
        wipe = act("wipe", Solving.wipe, "cd-quiet")
        self._extras = box("cd-row cd-case-extras", wipe, self._give_up)
        self._page = self.button("", self._turn_page, "cd-case-page cd-repeat")
        bar = box(
            "cd-row cd-case-bar",
            self._heading,
            self._page,
            self._extras,
            self.button("solving.menu", self._open_menu),
        )
        controls = self._accuse, self._tools, self._sure, self._onward
        side = box("cd-stack cd-case-side", self._envelope, *controls, self._advice)
        return box("", bar, self._clues, self._pad, self._solution, side)

    def _start(self) -> None:
        self._reading_clues = True
        self._session.start(self._code.value[: LONGEST_CODE * 10])

    def _open_menu(self) -> None:
        self._session.go("menu")
        self._tell_of_unreadable()

    def _turn_page(self) -> None:
        self._reading_clues = not self._reading_clues

    def _check(self) -> None:
        self._reading_clues = False  # the verdict points at marks
        self._session.act(Solving.check)

    def _change_story(self, theme: str) -> None:
        self._session.change_story(theme)

    def _paint(self) -> None:
        session = self._session
        if session.scene == "menu" or session.solving is None:
            self._paint_menu()
        else:
            self._paint_case(session.solving, session.scene == "asking")
        show(self._menu, session.scene == "menu")
        show(self._case, session.scene != "menu")

    def _paint_menu(self) -> None:
        session, lang = self._session, self.lang
        deck = STANDARD.themed(session.theme)
        title, story = (text(deck.phrase(key), lang) for key in ("title", "story"))
        self._story.html = (
            tag("h1", title) + tag("p", story) + tag("h3", self.say("solving.choose"))
        )
        self._levels.html = views.levels_html(session, lang)
        self._decks.show(
            (Option(cards, self.say(f"solving.deck.{cards}")) for cards in DECKS), [session.cards]
        )
        titles = (STANDARD.themed(theme).phrase("title").say(lang) for theme in session.themes)
        self._themes.show(map(Option, session.themes, titles), [session.theme])
        show(self._back, session.solving)
        codes = session.codes_offered
        self._meant.html = text(self.say("solving.meant.ask", code=codes[0])) if codes else ""
        self._codes.show(
            Option(code, self.say(f"solving.meant.{key}", code=code), css)
            for code, key, css in zip(codes, ("yes", "no"), ("cd-primary", ""), strict=False)
        )

    def _paint_case(self, solving: Solving, asking: bool) -> None:
        work, advice, lang = solving.work, solving.advice, self.lang
        working = not work.ending and not asking
        page = "ended" if work.ending else "clues" if self._reading_clues else "pad"
        restyle(self._case, f"cd-case cd-case-of-{work.cards} cd-on-{page}")
        self._page.description = self.say(f"solving.to_{'pad' if page == 'clues' else 'clues'}")
        self._heading.html = views.heading_html(solving, lang)
        self._clues.html = views.clues_html(solving, lang)
        self._envelope.html = views.envelope_html(solving, lang)
        self._pad.html = "" if work.ending else views.pad_html(solving, lang)
        self._solution.html = views.solution_html(solving, lang) if work.ending else ""
        self._advice.html = (
            views.ending_html(solving, lang)
            if work.ending
            else views.advice_html(solving, asking, lang)
        )
        self._hint.description = self.say(f"solving.hint.{advice.stage if advice else 0}")
        self._undo.disabled = not solving.marks.undos
        self._accuse.disabled = not solving.ready
        top = work.level == LEVELS[-1]
        self._harder.description = self.say("solving.full_deck" if top else "solving.harder")
        for widget, visible in (
            (self._accuse, working),
            (self._tools, working),
            (self._extras, not work.ending),
            (self._give_up, not self._session.solutions_withheld()),
            (self._page, not work.ending),
            (self._sure, asking),
            (self._onward, work.ending),
            (self._harder, not top or work.cards < max(DECKS)),
        ):
            show(widget, visible)
