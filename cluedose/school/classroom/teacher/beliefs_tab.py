"""The teacher's tab with the class's misconceptions."""

from functools import partial

from cluedose.lessons.beliefs import Belief, belief_words, case_to_project, question_to_ask
from cluedose.lessons.course import Exercise
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.misconceptions import Misconception, Misconceptions
from cluedose.school.classroom.teacher.poll_tab import ask_the_class


class BeliefsTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._misconceptions = Misconceptions(self.session)
        self.box = screen.panel("cd-beliefs")

    def _project(self, belief: Belief) -> None:
        ask_the_class(self.screen, Exercise(belief, "", case_to_project(belief)))

    def paint(self) -> None:
        say = self.screen.say
        found, unclear = self._misconceptions.tally()
        note = "" if found[0].pupils else say("beliefs.nobody_yet") + " "
        note += (
            say("beliefs.how") + " " + (say("beliefs.unclear", count=unclear) if unclear else "")
        )
        self.box.show(tag("p", text(note)) + tag("ul", join(map(self._item, found))))

    def _item(self, found: Misconception) -> Html:
        say, (belief, pupils, answers) = self.screen.say, found
        key = "beliefs.held" if pupils else "beliefs.not_held"
        html = tag("h3", text(say(key, count=len(pupils), belief=belief_words(belief))))
        who = ([", ".join(pupils)] if pupils else []) + (
            [say("beliefs.answers", count=answers)] if answers else []
        )
        html += tag("p", text(" · ".join(who)), "cd-believers")
        html += tag("p", text(say("beliefs.ask", question=question_to_ask(belief))))
        css = "jupyter-button" + (" cd-primary" if pupils else "")
        project = button(text(say("beliefs.project")), belief, partial(self._project, belief), css)
        return tag("li", tag("div", html) + project, "cd-card" + (" cd-held" if pupils else ""))
