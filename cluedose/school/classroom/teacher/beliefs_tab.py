"""The teacher's tab with the class's misconceptions."""

import secrets
from functools import partial

from cluedose.engine.rules.cards import SMALL
from cluedose.lessons.beliefs import Belief, belief_words, case_to_project, question_to_ask
from cluedose.lessons.course import Exercise
from cluedose.pictures.markup import Html, button, join, tag
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.misconceptions import (
    BelieverRow,
    Misconception,
    give_practice,
    misconceptions_in,
)
from cluedose.school.classroom.teacher.poll_tab import ask_the_class

_ON_A_SHEET = 8  # questions


class BeliefsTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self.box = screen.panel("cd-beliefs")

    def _project(self, belief: Belief) -> None:
        ask_the_class(self.screen, Exercise(belief, "", case_to_project(belief)))

    def _give_practice(self, found: Misconception) -> None:
        give_practice(self.session, found.holders, found.belief)

    def _print_sheets(self, found: Misconception) -> None:
        """Each pupil gets questions of their own, so that copying a neighbour is no help."""
        from cluedose.paper.training import drill_sheet  # It loads matplotlib.

        names = self.session.pupils()
        deck, lang = SMALL.themed(self.screen.class_story), self.screen.class_language
        sheets = [
            drill_sheet(found.belief, _ON_A_SHEET, secrets.token_hex(), deck, lang, names[pupil])
            for pupil in found.holders
            if pupil in names
        ]
        self.screen.download_sheets(self.screen.say("beliefs.file"), sheets, lang)

    def paint(self) -> None:
        say = self.screen.say
        found, unclear = misconceptions_in(self.session)
        note = [] if found[0].believers else [say("beliefs.nobody_yet")]
        note.append(say("beliefs.how"))
        if unclear:
            note.append(say("beliefs.unclear", count=unclear))
        self.box.show(tag("p", " ".join(note)) + tag("ul", join(map(self._item, found))))

    def _item(self, found: Misconception) -> Html:
        say, belief, count = self.screen.say, found.belief, len(found.holders)
        key = "beliefs.held" if count else "beliefs.not_held"
        html = tag("h3", say(key, count=count, belief=belief_words(belief)))
        html += tag("p", join(map(self._believer, found.believers)), "cd-believers")
        if found.answers:
            html += tag("p", say("beliefs.answers", count=found.answers), "cd-small")
        html += tag("p", say("beliefs.ask", question=question_to_ask(belief)))
        actions = {"project": partial(self._project, belief)}
        if count:
            actions["give"] = partial(self._give_practice, found)
            actions["print"] = partial(self._print_sheets, found)
        buttons = Html()
        for name, press in actions.items():
            css = "jupyter-button cd-primary" if name == "give" else "jupyter-button"
            buttons += button(say(f"beliefs.{name}"), [name, belief], press, css)
        return tag("li", tag("div", html) + buttons, "cd-card cd-held" if count else "cd-card")

    def _believer(self, row: BelieverRow) -> Html:
        say = self.screen.say
        signs = join(
            tag("i", "✓", "cd-try-right") if right else tag("i", "✕", "cd-try-wrong")
            for right in row.latest
        )
        words = [say(f"beliefs.state.{row.state}")]
        if row.has_practice_waiting:
            words.append(say("beliefs.state.waiting"))
        name = tag("b", self.session.label_of(row.pupil))
        return tag("span", name + " " + signs + " " + ", ".join(words), f"cd-belief-{row.state}")
