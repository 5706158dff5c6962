"""The teacher's tab with the class's misconceptions."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from cluedose.lessons.beliefs import BELIEFS, Belief, belief_words, case_to_project, question_to_ask
from cluedose.lessons.believers import beliefs_held, first_answers
from cluedose.lessons.course import Exercise
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.poll_tab import ask_the_class


class Misconception(NamedTuple):
    belief: Belief
    pupils: list[str]  # who seem to hold it
    answers: int  # wrong ones that fit it and no other


class _PupilErrors(NamedTuple):
    stamp: object
    held: list[Belief]
    causes: Counter[Belief | None]  # of the wrong answers; None where it is unclear


class Misconceptions:
    """A pupil is looked at again only after answering."""

    def __init__(self, session: ClassSession) -> None:
        self._session = session
        self._pupils: dict[Pupil, _PupilErrors] = {}

    def tally(self) -> tuple[list[Misconception], int]:
        """Every belief, the commonest first, and how many wrong answers are unclear."""
        pupils = self._session.pupils()
        exercises = self._session.columns()
        errors_of = self._pupils = {pupil: self._errors_of(pupil, exercises) for pupil in pupils}
        causes = sum((errors.causes for errors in errors_of.values()), Counter[Belief | None]())
        found = [
            Misconception(b, [pupils[m] for m in pupils if b in errors_of[m].held], causes[b])
            for b in BELIEFS
        ]
        return sorted(found, key=lambda one: (-len(one.pupils), -one.answers)), causes[None]

    def _errors_of(self, pupil: Pupil, exercises: list[Exercise]) -> _PupilErrors:
        stamp, kept = (pupil.progress.version, list(exercises)), self._pupils.get(pupil)
        if kept and kept.stamp == stamp:
            return kept
        answers = first_answers(map(pupil.progress.result, exercises))
        wrong = (first.fits for first in answers if not first.right)
        causes = Counter(fits[0] if len(fits) == 1 else None for fits in wrong)
        return _PupilErrors(stamp, beliefs_held(answers), causes)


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
