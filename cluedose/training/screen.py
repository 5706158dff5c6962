"""The training screen, and the check-up, which asks in the same way and tells nothing."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.chance import Chance
from cluedose.lessons.question_panel import QuestionPanel, feedback_html
from cluedose.pictures.markup import Html, button, join, tag
from cluedose.store.files import SaveFile
from cluedose.training import views
from cluedose.training.missed import tasks_on
from cluedose.training.rounds import CHECK_UPS, FOLDER, RoundKind, SavedRound
from cluedose.training.session import TrainingSession
from cluedose.training.skills import skill_name
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, box, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase


class TrainingScreen(Screen):
    def __init__(self, surroundings: Surroundings, lang: str, name: str = "training") -> None:
        super().__init__(surroundings, name, lang, "cd-lesson cd-training")
        chance = Chance(secrets.token_hex())
        self.session = TrainingSession(surroundings.store, surroundings.theme, chance)
        self._between = self.panel("cd-between-rounds")
        self._top, self._help = self.panel("cd-training-top cd-reveal"), self.panel()
        self._question = QuestionPanel(self, self.session.act)
        self._asking = box("cd-stack", self._top, self._help, self._question.box)
        surroundings.store.listeners.append(self._hear)
        self._open(self._between, self._asking)

    def _change_story(self, theme: str) -> None:
        self.session.change_story(theme)

    def retire(self) -> None:
        if not self._retired:
            self.surroundings.store.listeners.remove(self._hear)
        super().retire()

    def _hear(self, file: SaveFile) -> None:
        """The teacher may give a round while the map is on show."""
        if file.kind == FOLDER and self.session.round is None:
            self.surroundings.later(0, lambda: self.do(self._read_anew, quietly=True))

    def _read_anew(self) -> None:
        if self.session.round is None:
            self.session.read()

    def _button(self, key: str, action: Callable[[], object], css: str = "") -> Html:
        press = partial(self.session.act, action)
        return button(self.say(key), key, press, f"jupyter-button {css}")

    def _paint(self) -> None:
        session = self.session
        if session.round and session.exercise:
            self._between.show("")
            self._top.show(views.dots_html(session.round, self.lang) + self._way_out())
            self._help.show(views.help_html(session.round, self.lang))
            feedback = feedback_html(session.exercise, self.lang)
            self._question.paint(session.exercise, self._buttons(), feedback)
        else:
            self._between.show(self._ending_html() if session.round else self._opening_html())
        show(self._asking, session.exercise)

    def _way_out(self) -> Html:
        return self._button("training.to_map", self.session.to_map, "cd-quiet")

    def _buttons(self) -> list[Option]:
        exercise = self.session.exercise
        assert exercise is not None
        if self.session.may_go_on:
            return [Option(self.session.go_on, self.say("training.next"), "cd-primary cd-next")]
        buttons = self._question.working_buttons(exercise)
        if self.session.task.is_proof:
            return buttons
        return [option for option in buttons if option.value == exercise.hint]

    def _opening_html(self) -> Html:
        session, lang = self.session, self.lang
        waiting = [saved for saved in session.unfinished() if saved.round.kind != "own"][:3]
        buttons = [self._waiting_button(saved) for saved in waiting]
        is_begun = any(not s.round.focus and s.round.kind == "own" for s in session.unfinished())
        key = "training.go_on" if is_begun else "training.start"
        buttons.append(self._button(key, session.start, "" if waiting else "cd-primary cd-next"))
        stars = sum(skill.was_mastered for skill in session.mastery.skills.values())
        about = self.say("training.about") + " "
        about += self.say("training.stars", count=stars) if stars else ""
        if session.unreadable:
            about += " " + self.say("training.unreadable", count=session.unreadable)
        title = tag("div", tag("h1", self.say("training.title")) + tag("p", about))
        html = tag("div", title + tag("div", join(buttons), "cd-row"), "cd-training-opening")
        return html + views.map_html(session.mastery, lang, partial(session.act, session.start))

    def _waiting_button(self, saved: SavedRound) -> Html:
        skill = skill_name(saved.round.focus) if saved.round.focus else ""
        label = Phrase(f"training.waiting.{saved.round.kind}", skill=skill).say(self.lang)
        press = partial(self.session.act, self.session.open, saved)
        return button(label, saved.file.name, press, "jupyter-button cd-primary cd-next")

    def _ending_html(self) -> Html:
        session = self.session
        assert session.round is not None
        mastered = (name for name, skill in session.mastery.skills.items() if skill.was_mastered)
        new_stars = [name for name in mastered if name not in session.mastered_before]
        html = views.ending_html(session.round, session.mastery, new_stars, self.lang)
        return html + tag("div", self._ways_on(), "cd-row")

    def _ways_on(self) -> Html:
        again = self._button("training.again", self.session.start, "cd-primary cd-next")
        return again + self._button("training.to_map", self.session.to_map)


class CheckUpScreen(TrainingScreen):
    def __init__(self, surroundings: Surroundings, lang: str, when: RoundKind) -> None:
        assert when in CHECK_UPS
        self._when = when
        super().__init__(surroundings, lang, f"check-up {when}")

    def _way_out(self) -> Html:
        return Html()

    def _buttons(self) -> list[Option]:
        session, buttons = self.session, []
        assert session.round is not None
        if session.may_go_on:
            key = "hand_in" if session.round.at + 1 == len(session.round.tasks) else "next"
            buttons.append(Option(session.go_on, self.say(f"check_up.{key}"), "cd-primary cd-next"))
        if session.round.at:
            buttons.append(Option(session.go_back, self.say("check_up.back"), "cd-quiet"))
        return buttons

    def _opening_html(self) -> Html:
        own = self.session.check_up(self._when)
        if own and own.is_over:
            return self._ending_html()
        start = partial(self.session.start_check_up, self._when)
        html = tag("h1", self.say(f"check_up.title.{self._when}"))
        html += tag("p", self.say("check_up.about"))
        key = "check_up.go_on" if own else "check_up.start"
        return html + self._button(key, start, "cd-primary cd-next")

    def _ending_html(self) -> Html:
        title = tag("h1", self.say(f"check_up.title.{self._when}"))
        return title + tag("p", self.say("check_up.done"), "cd-lesson-done")


class MissedScreen(TrainingScreen):
    """One round on what a player missed. It stands in the game's screen until `close` is called."""

    def __init__(
        self,
        surroundings: Surroundings,
        lang: str,
        missed: Sequence[tuple[Notes, Fact]],
        close: Callable[[], object],
    ) -> None:
        self._close = close
        super().__init__(replace(surroundings, theme=missed[0][0].deck.theme), lang, "missed")
        self.do(self.session.act, self.session.start_planned, tasks_on(missed))

    def _change_story(self, theme: str) -> None:
        """The questions stay in the story of their game."""

    def _way_out(self) -> Html:
        return button(self.say("training.to_game"), "back", self._close, "jupyter-button cd-quiet")

    def _ways_on(self) -> Html:
        return button(
            self.say("training.to_game"), "back", self._close, "jupyter-button cd-primary"
        )
