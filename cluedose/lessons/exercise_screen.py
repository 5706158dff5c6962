"""The one screen that every exercise is shown on. It builds only what its questions need."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import STANDARD
from cluedose.lessons import views
from cluedose.lessons.course import Exercise, exercise_named
from cluedose.lessons.questions.base import LONGEST_TYPED, AnswerOption
from cluedose.lessons.questions.scenes import DECK, Scene
from cluedose.lessons.record import SOLVED, Attempt, question_state
from cluedose.lessons.results import is_last, left_to_do
from cluedose.lessons.saved_answers import output_of, portable
from cluedose.lessons.session import ExerciseSession
from cluedose.pictures.markup import Html, button, tag, text
from cluedose.pictures.page import icon_class
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, TextField, box, restyle, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Listing, Phrase


class ExerciseScreen(Screen):
    def __init__(self, surroundings: Surroundings, session: ExerciseSession, lang: str) -> None:
        self.session, asked = session, session.questions
        super().__init__(surroundings, f"exercise {session.name}", lang, "cd-lesson")
        self._typed_for: object = None
        self._ended_lesson = False
        self._unfolded = False  # the notepad, on a phone

        def acting(action: Callable[..., object]) -> Callable[..., None]:
            return partial(self._act, action)

        self._numbers = self.choice(acting(session.go_to), "cd-question-numbers")
        self._score = self.panel("cd-grow cd-score")
        self._case, self._prompt = (
            Panel("cd-lesson-case"),
            Panel("cd-prompt cd-live cd-reveal cd-in-view"),
        )
        rows = max(len(question.rows) + bool(question.instead) for question in asked)
        self._rows = [self.choice(acting(session.pick)) for _ in range(rows)]
        self._buttons = buttons = self.choice(acting(lambda action: action()), "cd-in-view")
        self._reply = Panel("cd-live cd-reveal")
        self._unsaved = self.panel()
        self._field = self._sheet = self._board = None
        if any(question.form == "number" for question in asked):
            self._field = self.labelled(TextField(), "exercise.your_answer")
            self._field.on_msg(lambda *_: self.do(self._act, self._check))  # the Enter key
            buttons = box("cd-row", self._field, buttons)
        asking = self._case, self._prompt, *self._rows, buttons, self._reply
        body = [box("cd-stack cd-lesson-main", *asking)]
        if any(question.notepad for question in asked):
            self._sheet = self.panel("cd-lesson-sheet")
            body.append(self._sheet)
        if isinstance(asked[0], Scene):
            from cluedose.widgets.board import BoardWidget  # it draws with matplotlib

            self._board = BoardWidget(self.on(acting(self._tap)))
            body.append(box("cd-lesson-board", self._board))
        top = box("cd-row", self._numbers, self._score)
        show(top, session.question.form != "code")
        self._open(self._unsaved, top, box("cd-lesson-body cd-exercise", *body))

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

    def _check(self) -> None:
        if self._field and self.session.question.form == "number":
            self.session.answer((self._field.value[:LONGEST_TYPED],))
        else:
            self.session.check()

    def _fold(self) -> None:
        self._unfolded = not self._unfolded

    def _tap(self, place: Place) -> None:
        if isinstance(scene := self.session.question, Scene):
            if key := scene.key_at(place):
                self.session.answer((key,))
            elif not self.session.settled:
                self.session.page.reply = scene.stray_tap()

    def _paint(self) -> None:
        if self.session.trouble:
            self.tell(self.session.trouble)
        label = text(self.say("exercise.save.download"))
        self._unsaved.show(
            button(label, "download", self._download) if self.session.is_unsaved else ""
        )
        show(self._unsaved, self.session.is_unsaved)
        self._paint_top()
        self._paint_case()
        self._prompt.show(views.prompt_html(self.session.question.prompt, self.lang))
        self._paint_answers()
        self._paint_buttons()
        self._paint_reply()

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

    def _paint_case(self) -> None:
        session, question, lang = self.session, self.session.question, self.lang
        notes = question.notes
        if isinstance(question, Scene) and self._board:
            judged = session.page.reply and session.page.reply.right is not None
            tried = judged and (session.settled or not question.takes_back)
            view = question.view(tuple(session.page.picked) if tried else None)
            self._board.show(view, lang, () if session.settled else question.lit)
            self._case.show(views.hand_html(view, lang))
        elif notes is None:
            self._case.show("")
        else:
            clues = views.clues_html(notes, lang, session.new_clues())
            self._case.show(clues + views.reasoning_html(question.steps, lang))
        if self._sheet and notes and question.notepad:
            cells = session.cells()
            key = "flagged" if any(cell.flag for cell in cells.values()) else "how"
            how = views.paragraphs([Phrase(f"exercise.notepad.{key}")], lang, "cd-small")
            sheet = sheet_html(
                notes.deck, notes.holders, cells, lang, on_tap=partial(self._act, session.mark)
            )
            label = text(self.say(f"exercise.notepad.{'fold' if self._unfolded else 'unfold'}"))
            fold = button(label, "fold", self._fold, "jupyter-button cd-fold")
            self._sheet.show(
                fold + tag("div", sheet + how, "" if self._unfolded else "cd-wide-only")
            )
        elif self._sheet:
            self._sheet.show("")

    def _paint_answers(self) -> None:
        question, page = self.session.question, self.session.page
        rows = [*question.rows, [question.instead] if question.instead else ()]
        look = {"some": " cd-repeat", "each": " cd-repeat cd-each"}.get(question.form, "")
        for number, choice in enumerate(self._rows):
            choice.offer(map(self._option, rows[number] if number < len(rows) else ()), page.picked)
            first = " cd-next" if number == 0 and not self.session.settled else ""
            restyle(choice, f"cd-choice cd-answers{look * (number < len(question.rows))}{first}")
        if self._field:
            typed = question.form == "number"
            if self._typed_for is not page:
                self._field.value, self._typed_for = "".join(page.picked) if typed else "", page
            show(self._field, typed)

    def _paint_buttons(self) -> None:
        session = self.session
        buttons = []
        if not session.settled:
            if session.question.form not in ("one", "code"):
                buttons.append(Option(self._check, self.say("exercise.check"), "cd-primary"))
            tells = session.next_hint_tells and not session.solutions_withheld()
            hint = self.say("exercise.last_hint" if tells else "exercise.hint")
            buttons.append(Option(session.hint, hint, "cd-ask-hint"))
            if not session.solutions_withheld():
                buttons.append(Option(session.give_up, self.say("exercise.solution"), "cd-quiet"))
        elif session.waiting is not None:
            buttons.append(Option(session.go_on, self.say("exercise.next"), "cd-primary cd-next"))
        self._buttons.offer(buttons)
        restyle(
            self._buttons,
            "cd-choice cd-in-view" + (" cd-withheld" if session.solutions_withheld() else ""),
        )

    def _option(self, option: AnswerOption) -> Option:
        notes, label = self.session.question.notes, option.label
        theme = (DECK if self._board else notes.deck if notes else STANDARD).theme
        words = label if isinstance(label, str) else label.say(self.lang)
        return Option(option.key, words, icon_class(option.card, theme) if option.card else "")

    def _paint_reply(self) -> None:
        question, page, lang = self.session.question, self.session.page, self.lang
        html = self._lesson_html() + views.paragraphs(page.hints[:-1], lang, "cd-lesson-hint")
        html += views.paragraphs(page.hints[-1:], lang, "cd-lesson-hint cd-gist")
        if reply := page.reply:
            if self.session.solutions_withheld():
                reply = replace(reply, examples=[e for e in reply.examples if not e.tells_all])
            html += views.reply_html(reply, question.notes, lang, page.is_solution)
        if question.about_chance:
            html += tag("p", text(Phrase("common.equally_likely"), lang), "cd-small")
        self._reply.show(html)


def _sign(attempt: Attempt) -> str:
    if attempt.solved:
        return " ★" if attempt.starred else " ✓"
    return f" {views.SIGNS['solution']}" if attempt.shown else ""
