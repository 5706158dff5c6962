"""The one screen that every exercise is shown on."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from cluedose.lessons import views
from cluedose.lessons.course import Exercise, exercise_named
from cluedose.lessons.question_panel import QuestionPanel, feedback_html
from cluedose.lessons.record import SOLVED, Attempt, question_state
from cluedose.lessons.results import is_last, left_to_do
from cluedose.lessons.saved_answers import output_of, portable
from cluedose.lessons.session import ExerciseSession
from cluedose.pictures.markup import Html, button, tag, text
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, box, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Listing, Phrase


class ExerciseScreen(Screen):
    def __init__(self, surroundings: Surroundings, session: ExerciseSession, lang: str) -> None:
        self.session = session
        super().__init__(surroundings, f"exercise {session.name}", lang, "cd-lesson")
        self._ended_lesson = False
        self._numbers = self.choice(partial(self._act, session.go_to), "cd-question-numbers")
        self._score = self.panel("cd-grow cd-score")
        self._unsaved = self.panel()
        self._question = QuestionPanel(self, self._act, session.questions)
        top = box("cd-row", self._numbers, self._score)
        show(top, session.question.form != "code")
        self._open(self._unsaved, top, self._question.box)

    @property
    def passed(self) -> bool:
        """Whether the pupil has solved every question. Looking at a solution solves none."""
        session = self.session
        if session.code_verdict:
            return bool(session.code_verdict.right)
        states = (question_state(session.record.tries_at(one)) for one in session.questions)
        return all(state in SOLVED for state in states)

    def __bool__(self) -> bool:
        return self.passed

    def _saved_output(self) -> dict[str, Any]:
        return output_of(self.session, self.lang)

    def _ipython_display_(self) -> None:
        self._display_with_saved_output(self.say("saved.run_to_go_on"))

    def __repr__(self) -> str:
        return str(self._saved_output()["text/plain"])

    def _act(self, action: Callable[..., object], *args: object) -> None:
        was_finished = self.session.finished
        self.session.act(action, *args)
        if self.session.finished and not was_finished:
            self._ended_lesson = self._left_in_lesson() == []
            self.surroundings.screens.repaint_all()  # the lesson's last exercise tells what is left

    def _left_in_lesson(self) -> list[Exercise] | None:
        own = exercise_named(self.session.name) if self.session.finished else None
        return left_to_do(self.surroundings.store, own.lesson) if own and not own.extra else None

    def _lesson_html(self) -> Html:
        """At the lesson's last exercise, and wherever the pupil has just finished the lesson."""
        own = exercise_named(self.session.name) if self.session.finished else None
        if not (own and (self._ended_lesson or is_last(own))):
            return Html()
        if left := self._left_in_lesson():
            numbers = Listing(exercise.number for exercise in left)
            words = Phrase("course.left", count=len(left), numbers=numbers)
            return views.paragraphs([words], self.lang, "cd-lesson-hint")
        done = Phrase("course.done", lesson=own.lesson)
        return views.paragraphs([done], self.lang, "cd-lesson-done cd-gist")

    def _start_over(self) -> None:
        question, yes = Phrase("exercise.sure"), Phrase("exercise.wipe")
        start_over = partial(self._act, self.session.start_over)
        self.confirm(question, yes, Phrase("common.keep"), start_over)

    def _download(self) -> None:
        data = json.dumps(portable(self.session)).encode()
        name = f"{self.say('exercise.save.file_name')}-{self.session.name[:4]}.json"
        self.download(name, data, "application/json")
        self.tell(Phrase("exercise.save.downloaded"))

    def _paint(self) -> None:
        if self.session.trouble:
            self.tell(self.session.trouble)
        label = text(self.say("exercise.save.download"))
        self._unsaved.show(
            button(label, "download", self._download) if self.session.is_unsaved else ""
        )
        show(self._unsaved, self.session.is_unsaved)
        self._paint_top()
        self._question.paint(self.session, self._buttons(), self._reply_html())

    def _paint_top(self) -> None:
        session, attempts = self.session, self.session.attempts
        numbers = [Option(n, f"{n + 1}{_sign(attempt)}") for n, attempt in enumerate(attempts)]
        self._numbers.offer(numbers if len(numbers) > 1 else (), [session.at])
        solved = sum(attempt.solved for attempt in attempts)
        key = "exercise.all_solved" if solved == len(attempts) else "exercise.score"
        score = self.say(key, solved=solved, count=len(attempts))
        if stars := sum(attempt.starred for attempt in attempts):
            score += " " + self.say("exercise.stars", count=stars)
        html = tag("span", text(score), ("cd-all-solved" if solved == len(attempts) else ""))
        if session.begun:
            label = self.say("exercise.again")
            html += button(label, "start over", self._start_over, "jupyter-button cd-quiet")
        self._score.show(html)

    def _buttons(self) -> list[Option]:
        if not self.session.settled:
            return self._question.working_buttons(self.session)
        if self.session.waiting is None:
            return []
        return [Option(self.session.go_on, self.say("exercise.next"), "cd-primary cd-next")]

    def _reply_html(self) -> Html:
        return self._lesson_html() + feedback_html(self.session, self.lang)


def _sign(attempt: Attempt) -> str:
    if attempt.solved:
        return " ★" if attempt.starred else " ✓"
    return f" {views.SIGNS['solution']}" if attempt.shown else ""
