"""The one screen that every exercise is shown on."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import Any

from cluedose.engine.deduction.knowledge import Knowledge
from cluedose.engine.marks import Cell, Spot
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import KINDS, STANDARD
from cluedose.errors import CluedoseError
from cluedose.lessons import views
from cluedose.lessons.questions.base import LONGEST_TYPED, AnswerOption, Question
from cluedose.lessons.questions.scenes import DECK, Scene
from cluedose.lessons.session import Attempt, ExerciseSession, NewerAnswers
from cluedose.pictures.page import icon_class, tag, text
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Option, Panel, TextField, box, restyle, show
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase


class ExerciseScreen(Screen):
    """`source` is what the questions were made from. It names the file of saved answers."""

    def __init__(
        self, around: Surroundings, asked: Sequence[Question], source: str, lang: str
    ) -> None:
        name = sha256(source.encode("utf-8", "replace")).hexdigest()[:20]
        self._progress = progress = ExerciseSession(asked)
        super().__init__(around, f"exercise {name}", lang, "cd-lesson")
        self._slot = (
            None if progress.question.form == "code" else around.store.file("answers", name)
        )
        self._saved: bytes | None = None  # as this window last read or wrote it
        self._typed_for: object = None
        self._wiping = False  # "Start over" has been tapped once

        def on(action: Callable[..., object]) -> Callable[..., None]:
            return self.on(partial(self._act, action))

        def button(key: str, action: Callable[[], object], css: str = "") -> Any:
            return self.button(key, partial(self._act, action), css)

        self._numbers = Choice(on(progress.go_to), "cd-question-numbers")
        self._score = Panel("cd-grow cd-score")
        self._again = self.button("", self._start_over, "cd-quiet")
        self._case, self._prompt = Panel(), Panel("cd-prompt cd-live")
        self._rows = [Choice(on(progress.pick), "cd-answers") for _ in KINDS]
        self._field = self.labelled(TextField(), "exercise.your_answer")
        self._field.on_msg(lambda *_: on(self._check)())  # the Enter key
        self._check_button = button("exercise.check", self._check, "cd-primary")
        self._instead = Choice(on(progress.pick))
        self._next = button("exercise.next", progress.go_on, "cd-primary cd-next")
        self._hint = button("exercise.hint", progress.hint, "cd-ask-hint")
        self._solution = button("exercise.solution", progress.give_up, "cd-quiet")
        self._reply = Panel("cd-live")
        self._sheet = Panel("cd-lesson-sheet", on(progress.mark))
        self._board = BoardWidget(on(self._tap)) if isinstance(asked[0], Scene) else None

        answering = self._field, self._check_button, self._instead
        buttons = box("cd-row", *answering, self._next, self._hint, self._solution)
        asking = (self._prompt, *self._rows, buttons, self._reply)
        main = box("cd-stack cd-lesson-main", self._case, *asking)
        board = [box("cd-lesson-board", self._board)] if self._board else []
        self._top = box("cd-row", self._numbers, self._score, self._again)
        self._open(self._top, box("cd-lesson-body", main, self._sheet, *board))
        self.do(self._load, progress.load)

    def _act(self, action: Callable[..., object], *args: object) -> None:
        """Do it and save, without losing what another window has saved meanwhile."""
        self._wiping = False
        try:
            self._load(self._progress.merge)
        except CluedoseError as error:
            self.tell(error.phrase)
        action(*args)
        if self._slot:
            self._slot.write(saved := self._progress.save())
            self._saved = saved.encode()

    def _load(self, take_up: Callable[[bytes], None]) -> None:
        saved = self._slot.read() if self._slot else None
        if saved is not None and saved != self._saved:
            self._saved = saved
            try:
                take_up(saved)
            except NewerAnswers:
                self._slot = None  # they are not ours to write over
                raise

    def _start_over(self) -> None:
        if self._wiping:
            self._act(self._progress.start_over)
        else:
            self._wiping = True

    def _check(self) -> None:
        if self._progress.question.form == "number":
            self._progress.answer((self._field.value[:LONGEST_TYPED],))
        else:
            self._progress.check()

    def _tap(self, place: Place) -> None:
        if isinstance(scene := self._progress.question, Scene):
            self._progress.answer((scene.key_at(place),))

    def _paint(self) -> None:
        progress, question = self._progress, self._progress.question
        self._paint_top()
        self._paint_case()
        self._prompt.html = text(question.prompt, self.lang)
        self._paint_answers()
        self._paint_reply()
        show(self._next, progress.settled and progress.waiting is not None)
        show(self._hint, not progress.settled)
        show(self._solution, not progress.settled)

    def _paint_top(self) -> None:
        progress, attempts = self._progress, self._progress.attempts
        numbers = [Option(n, f"{n + 1}{_sign(attempt)}") for n, attempt in enumerate(attempts)]
        self._numbers.show(numbers if len(numbers) > 1 else (), [progress.at])
        solved = sum(attempt.solved for attempt in attempts)
        key = "exercise.all_solved" if solved == len(attempts) else "exercise.score"
        score = [Phrase(key, solved=solved, count=len(attempts))]
        if stars := sum(attempt.starred for attempt in attempts):
            score.append(Phrase("exercise.stars", count=stars))
        self._score.html = " ".join(text(part, self.lang) for part in score)
        restyle(
            self._score, "cd-panel cd-grow cd-score" + " cd-all-solved" * (solved == len(attempts))
        )
        self._again.description = self.say(f"exercise.{'sure' if self._wiping else 'again'}")
        show(self._again, progress.begun)
        show(self._top, progress.question.form != "code")

    def _paint_case(self) -> None:
        progress, question, lang = self._progress, self._progress.question, self.lang
        notes = question.notes
        if isinstance(question, Scene) and self._board:
            tried = progress.page.reply and (progress.settled or not question.takes_back)
            view = question.view(tuple(progress.page.picked) if tried else None)
            self._board.show(view, lang, () if progress.settled else question.lit)
            self._case.html = views.hand_html(view, lang)
        elif notes is None:
            self._case.html = ""
        else:
            clues = views.clues_html(notes, lang, progress.new_clues())
            self._case.html = clues + views.reasoning_html(question.steps, lang)
        self._sheet.html = self._sheet_html(notes) if notes and question.notepad else ""

    def _sheet_html(self, notes: Notes) -> str:
        progress, sides = self._progress, ("lacks", "has")
        cells: dict[Spot, Cell] = dict.fromkeys(progress.crossed(), Cell("lacks", given=True))
        # After a wrong answer, the marks that may have led to it are pointed out.
        reply, known = progress.page.reply, Knowledge(notes)
        review = reply is not None and reply.right is False
        for spot, has in progress.marks().items():
            verdict = known.verdict(*spot) if review else sides[has]
            if verdict == sides[has]:
                cells[spot] = Cell(sides[has])
            else:
                cells[spot] = Cell(sides[has], flag="unproved" if verdict == "open" else "wrong")
        cells |= {spot: Cell(sides[has], given=True) for spot, has in progress.given().items()}
        key = "flagged" if any(cell.flag for cell in cells.values()) else "how"
        sheet = sheet_html(notes.deck, notes.holders, cells, self.lang, clickable=True)
        return sheet + tag("p", text(Phrase(f"exercise.notepad.{key}"), self.lang), "cd-small")

    def _paint_answers(self) -> None:
        progress, question, page = self._progress, self._progress.question, self._progress.page
        for number, choice in enumerate(self._rows):
            row = question.rows[number] if number < len(question.rows) else ()
            choice.show(map(self._option, row), page.picked)
            look = {"some": " cd-repeat", "each": " cd-repeat cd-each"}.get(question.form, "")
            first = " cd-next" if number == 0 and not progress.settled else ""
            restyle(choice, f"cd-choice cd-answers{look}{first}")
        self._instead.show(
            [self._option(question.instead)] if question.instead else (), page.picked
        )
        typed = question.form == "number"
        if self._typed_for is not page:
            self._field.value, self._typed_for = "".join(page.picked) if typed else "", page
        self._check_button.disabled = not typed and not progress.ready
        show(self._field, typed)
        show(self._check_button, question.form not in ("one", "code") and not progress.settled)

    def _option(self, option: AnswerOption) -> Option:
        notes, label = self._progress.question.notes, option.label
        theme = (DECK if self._board else notes.deck if notes else STANDARD).theme
        words = label if isinstance(label, str) else label.say(self.lang)
        return Option(option.key, words, icon_class(option.card, theme) if option.card else "")

    def _paint_reply(self) -> None:
        question, page, lang = self._progress.question, self._progress.page, self.lang
        html = views.paragraphs(page.hints, lang, "cd-lesson-hint")
        if page.reply:
            html += views.reply_html(page.reply, question.notes, lang, page.is_solution)
        if question.about_chance:
            html += tag("p", text(Phrase("common.equally_likely"), lang), "cd-small")
        self._reply.html = html


def _sign(attempt: Attempt) -> str:
    if attempt.solved:
        return " ★" if attempt.starred else " ✓"
    return f" {views.SIGNS['solution']}" if attempt.shown else ""
