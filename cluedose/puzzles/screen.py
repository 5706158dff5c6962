"""The puzzle screen's widgets."""

from functools import partial
from typing import Any

from cluedose.engine.rules.cards import STANDARD
from cluedose.pictures.markup import tag, text
from cluedose.puzzles import views
from cluedose.puzzles.puzzle import DECKS, LEVELS, LONGEST_CODE
from cluedose.puzzles.session import PuzzleSession
from cluedose.puzzles.solving import Solving
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Pages, Panel, TextField, box, restyle, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase


class PuzzleScreen(Screen):
    def __init__(self, surroundings: Surroundings, session: PuzzleSession, lang: str) -> None:
        super().__init__(surroundings, "puzzles", lang, "cd-solving")
        self.session = session
        self.reading_clues = True  # a phone has room for all the clues or for the notepad
        self._pages = Pages(
            self, {"menu": partial(PuzzleMenu, self), "case": partial(CasePanel, self)}
        )
        self._open()
        self._tell_of_unreadable()

    def open_menu(self) -> None:
        self.session.go("menu")
        self._tell_of_unreadable()

    def _tell_of_unreadable(self) -> None:
        if self.session.saved.unreadable:
            self.tell(Phrase("solving.unreadable", count=self.session.saved.unreadable))

    def _change_story(self, theme: str) -> None:
        self.session.change_story(theme)

    def _paint(self) -> None:
        if self.session.scene == "menu" or self.session.solving is None:
            self._pages.paint("menu")
        else:
            self._pages.paint("case", self.session.solving)


class PuzzleMenu:
    def __init__(self, screen: PuzzleScreen) -> None:
        self._screen = screen
        self._session = session = screen.session
        self._story = Panel("cd-case-story")
        self._levels = screen.panel("cd-levels")
        self._decks = screen.choice(partial(setattr, session, "cards"))
        self._themes = screen.choice(partial(setattr, session, "theme"))
        self._code = screen.labelled(TextField(), "solving.code")
        self._code.placeholder = screen.say("solving.any_code")
        self._code.on_msg(lambda *_: screen.do(self._start))  # a Text's one message is Enter
        self._back = screen.button("solving.back", partial(session.go, "case"))
        start = screen.button("solving.start", self._start, "cd-primary cd-case-main")
        self._meant = Panel("cd-prompt cd-live")
        self._codes = screen.choice(session.open, "cd-next")
        self._cases = screen.panel("cd-my-cases")
        options = box("cd-row cd-case-options", self._decks, self._themes)
        self.box = box(
            "cd-stack cd-case-menu",
            self._story,
            self._levels,
            options,
            box("cd-row", self._code, start, self._back),
            box("cd-row cd-case-meant", self._meant, self._codes),
            self._cases,
        )

    def _start(self) -> None:
        self._screen.reading_clues = True
        self._session.start(self._code.value[: LONGEST_CODE * 10])

    def paint(self) -> None:
        session, lang = self._session, self._screen.lang
        deck = STANDARD.themed(session.theme)
        title, story = text(deck.story.title, lang), text(deck.story.opening, lang)
        self._story.show(
            tag("h1", title) + tag("p", story) + tag("h3", self._screen.say("solving.choose"))
        )
        self._levels.show(views.levels_html(session, lang))
        self._decks.offer(
            (Option(cards, self._screen.say(f"solving.deck.{cards}")) for cards in DECKS),
            [session.cards],
        )
        titles = (STANDARD.themed(theme).story.title.say(lang) for theme in session.themes)
        self._themes.offer(map(Option, session.themes, titles), [session.theme])
        show(self._back, session.solving)
        self._cases.show(views.cases_html(session, lang))
        codes = session.codes_offered
        self._meant.show(
            text(self._screen.say("solving.meant.ask", code=codes[0])) if codes else ""
        )
        self._codes.offer(
            Option(code, self._screen.say(f"solving.meant.{key}", code=code), css)
            for code, key, css in zip(codes, ("yes", "no"), ("cd-primary", ""), strict=False)
        )


class CasePanel:
    def __init__(self, screen: PuzzleScreen) -> None:
        self._screen = screen
        self._session = session = screen.session

        def act(key: str, action: Any, css: str = "") -> Any:
            return screen.button(key and f"solving.{key}", partial(session.act, action), css)

        self._heading = Panel("cd-case-heading cd-grow")
        self._clues = screen.panel("cd-case-clues cd-scroll")
        self._pad = screen.panel("cd-case-pad")
        self._solution = Panel("cd-case-solution cd-card cd-scroll")
        self._envelope = Panel()
        self._advice = Panel("cd-case-advice cd-live cd-scroll")
        self._accuse = act("accuse", Solving.accuse, "cd-primary cd-case-main")
        self._hint = act("", Solving.hint, "cd-next")
        self._undo = act("undo", Solving.undo, "cd-repeat")
        self._tools = box(
            "cd-case-tools",
            self._undo,
            screen.button("solving.check_button", self._check),
            self._hint,
        )
        self._harder = screen.button("", partial(session.another, harder=True))
        another = screen.button("solving.another", session.another, "cd-primary cd-next")
        again = screen.button("solving.try_again", session.try_again)
        self._onward = box("cd-case-tools", another, self._harder, again)
        self._give_up = screen.button("solving.solution", self._ask_to_give_up, "cd-quiet")
        wipe = act("wipe", Solving.wipe, "cd-quiet")
        self._extras = box("cd-row cd-case-extras", wipe, self._give_up)
        self._page = screen.button("", self._turn_page, "cd-case-page cd-repeat")
        bar = box(
            "cd-row cd-case-bar",
            self._heading,
            self._page,
            self._extras,
            screen.button("solving.menu", screen.open_menu),
        )
        controls = self._accuse, self._tools, self._onward
        side = box("cd-stack cd-case-side", self._envelope, *controls, self._advice)
        self.box = box("", bar, self._clues, self._pad, self._solution, side)

    def _turn_page(self) -> None:
        self._screen.reading_clues = not self._screen.reading_clues

    def _check(self) -> None:
        self._screen.reading_clues = False  # the verdict points at marks
        self._session.act(Solving.check)

    def _ask_to_give_up(self) -> None:
        question, yes, no = (Phrase(f"solving.{key}") for key in ("sure", "show", "go_on"))
        self._screen.confirm(question, yes, no, partial(self._session.act, Solving.give_up))

    def paint(self, solving: Solving) -> None:
        work, advice, lang = solving.work, solving.advice, self._screen.lang
        page = "ended" if work.ending else "clues" if self._screen.reading_clues else "pad"
        restyle(self.box, f"cd-case cd-case-of-{work.cards} cd-on-{page}")
        self._page.description = self._screen.say(
            f"solving.to_{'pad' if page == 'clues' else 'clues'}"
        )
        self._heading.show(views.heading_html(solving, lang))
        self._clues.show(views.clues_html(solving, self._session, lang))
        withheld = self._session.advice_is_withheld
        self._envelope.show(views.envelope_html(solving, lang, withheld))
        self._pad.show("" if work.ending else views.pad_html(solving, self._session, lang))
        self._solution.show(
            views.solution_html(solving, lang) if work.ending and not withheld else ""
        )
        if withheld:
            self._advice.show(tag("p", text(Phrase("common.withheld"), lang)))
        elif work.ending:
            self._advice.show(views.ending_html(solving, lang))
        else:
            self._advice.show(views.advice_html(solving, lang))
        self._hint.description = self._screen.say(f"solving.hint.{advice.stage if advice else 0}")
        self._undo.disabled = not solving.marks.undos
        self._accuse.disabled = not solving.ready
        top = work.level == LEVELS[-1]
        self._harder.description = self._screen.say(
            "solving.full_deck" if top else "solving.harder"
        )
        for widget, visible in (
            (self._accuse, not work.ending),
            (self._tools, not work.ending),
            (self._extras, not work.ending),
            (self._give_up, not self._session.solutions_withheld()),
            (self._page, not work.ending),
            (self._onward, work.ending),
            (self._harder, not top or work.cards < max(DECKS)),
        ):
            show(widget, visible)
