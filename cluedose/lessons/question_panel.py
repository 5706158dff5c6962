"""One question as a pupil meets it: the clues, the buttons, the reply, and the notepad or board."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import STANDARD
from cluedose.lessons import proof_views, views
from cluedose.lessons.proof_draft import ProofDraft
from cluedose.lessons.questions.base import AnswerOption, Question
from cluedose.lessons.questions.scenes import DECK, Scene
from cluedose.lessons.session import ExerciseSession
from cluedose.pictures.markup import Html, button, tag, text
from cluedose.pictures.page import icon_class
from cluedose.pictures.sheet import sheet_html
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, TextField, box, restyle, show
from cluedose.words import Phrase


class QuestionPanel:
    """It builds the parts that the questions in `asked` need, or else a row and a notepad.

    `act(action, *args)` carries out each press, so that the owner can save what it changed.
    """

    session: ExerciseSession  # the one that was painted last

    def __init__(
        self, screen: Screen, act: Callable[..., None], asked: Sequence[Question] = ()
    ) -> None:
        self._screen, self._act = screen, act
        self._typed_for: object = None
        self._unfolded = False  # the notepad, on a phone
        self._case = screen.panel("cd-lesson-case")
        self._prompt = Panel("cd-prompt cd-live cd-reveal cd-in-view")
        rows = max((len(one.rows) + bool(one.instead) for one in asked), default=1)
        self._rows = [screen.choice(self._pick) for _ in range(rows)]
        self._buttons = buttons = screen.choice(act, "cd-in-view")
        self._reply = screen.panel("cd-live cd-reveal cd-lesson-reply")
        self._field = self._sheet = self._board = None
        if any(question.is_typed for question in asked):
            self._field = screen.labelled(TextField(), "exercise.your_answer")
            self._field.on_msg(lambda *_: screen.do(act, self.check))  # the Enter key
            buttons = box("cd-row", self._field, buttons)
        asking = self._case, self._prompt, *self._rows, buttons, self._reply
        body = [box("cd-stack cd-lesson-main", *asking)]
        if not asked or any(question.notepad for question in asked):
            self._sheet = screen.panel("cd-lesson-sheet")
            body.append(self._sheet)
        if any(isinstance(question, Scene) for question in asked):
            from cluedose.widgets.board import BoardWidget  # it draws with matplotlib

            self._board = BoardWidget(screen.on(partial(act, self._tap)))
            body.append(box("cd-lesson-board", self._board))
        self.box = box("cd-lesson-body cd-exercise", *body)

    def paint(self, session: ExerciseSession, buttons: Sequence[Option], reply: Html) -> None:
        """The value of each of the `buttons` is its action."""
        self.session, lang = session, self._screen.lang
        prompt, draft = views.prompt_html(session.question.prompt, lang), session.draft
        if draft:
            self._paint_proof(draft)
            if not session.settled:
                prompt += tag("p", text(proof_views.what_to_do(draft), lang), "cd-what-to-do")
        else:
            self._paint_case()
            self._paint_notepad()
        restyle(self.box, "cd-lesson-body cd-exercise" + (" cd-proving" if draft else ""))
        self._prompt.show(prompt)
        self._paint_answers()
        self._buttons.offer(buttons)
        withheld = " cd-withheld" if session.solutions_withheld() else ""
        restyle(self._buttons, "cd-choice cd-in-view cd-lesson-buttons" + withheld)
        self._reply.show(reply)

    def check(self) -> None:
        if self._field and self.session.question.is_typed:
            self.session.answer((self._field.value[: self.session.question.longest_typed],))
        else:
            self.session.check()

    def working_buttons(self, session: ExerciseSession) -> list[Option]:
        """Return the buttons that check an answer, give a hint and show the solution."""
        say, buttons = self._screen.say, []
        if draft := session.draft:
            buttons = proof_views.move_options(draft, session.make_move, self._screen.lang)
            if draft.box:  # The choice between the conclusions needs all the room.
                return buttons
        elif session.question.form not in ("one", "code"):
            buttons.append(Option(self.check, say("exercise.check"), "cd-primary"))
        tells = session.next_hint_tells and not session.solutions_withheld()
        hint = say("exercise.last_hint" if tells else "exercise.hint")
        buttons.append(Option(session.hint, hint, "cd-ask-hint"))
        if session.question.has_solution and not session.solutions_withheld():
            buttons.append(Option(session.give_up, say("exercise.solution"), "cd-quiet"))
        return buttons

    def _pick(self, key: str) -> None:
        self._act(self.session.pick, key)

    def _fold(self) -> None:
        self._unfolded = not self._unfolded

    def _tap(self, place: Place) -> None:
        if isinstance(scene := self.session.question, Scene):
            if key := scene.key_at(place):
                self.session.answer((key,))
            elif not self.session.settled:
                self.session.page.reply = scene.stray_tap()

    def _paint_case(self) -> None:
        session, question, lang = self.session, self.session.question, self._screen.lang
        if isinstance(question, Scene) and self._board:
            judged = session.page.reply and session.page.reply.right is not None
            tried = judged and (session.settled or not question.takes_back)
            view = question.view(tuple(session.page.picked) if tried else None)
            self._board.show(view, lang, () if session.settled else question.lit)
            self._case.show(views.hand_html(view, lang))
        elif question.notes is None:
            self._case.show(views.setting_html(question.setting, lang))
        else:
            clues = views.clues_html(question.notes, lang, session.new_clues())
            self._case.show(clues + views.reasoning_html(question.steps, lang))

    def _paint_notepad(self) -> None:
        session, notes, lang = self.session, self.session.question.notes, self._screen.lang
        if self._sheet is None:
            return
        if notes is None or not session.question.notepad:
            self._sheet.show("")
            return
        cells = session.cells()
        key = "flagged" if any(cell.flag for cell in cells.values()) else "how"
        how = views.paragraphs([Phrase(f"exercise.notepad.{key}")], lang, "cd-small")
        on_tap = partial(self._act, session.mark)
        sheet = sheet_html(notes.deck, notes.holders, cells, lang, on_tap=on_tap)
        label = self._screen.say(f"exercise.notepad.{'fold' if self._unfolded else 'unfold'}")
        fold = button(label, "fold", self._fold, "jupyter-button cd-fold")
        self._sheet.show(fold + tag("div", sheet + how, "" if self._unfolded else "cd-wide-only"))

    def _paint_proof(self, draft: ProofDraft) -> None:
        notes, lang, is_open = draft.proof.ladder.notes, self._screen.lang, not self.session.settled
        if is_open and not draft.is_laying_out:
            switches = views.switches_html(notes, lang, draft.clues, draft.tap_clue)
            clues = views.seats_html(notes, lang) + tag("div", switches, "cd-switches")
        else:
            clues = views.clues_html(notes, lang)
        self._case.show(clues + proof_views.lines_html(draft.proof, lang))
        assert self._sheet is not None
        on_tap = draft.tap_box if is_open else None
        self._sheet.show(
            sheet_html(
                notes.deck, notes.holders, draft.cells(), lang, on_tap=on_tap, chosen=draft.box
            )
        )

    def _paint_answers(self) -> None:
        question, page = self.session.question, self.session.page
        rows = [*question.rows, [question.instead] if question.instead else ()]
        look = {"some": " cd-repeat", "each": " cd-repeat cd-each"}.get(question.form, "")
        for number, choice in enumerate(self._rows):
            choice.offer(map(self._option, rows[number] if number < len(rows) else ()), page.picked)
            css = "cd-choice cd-answers" + (look if number < len(question.rows) else "")
            restyle(choice, css + (" cd-next" if number == 0 and not self.session.settled else ""))
        if self._field:
            typed, is_formula = question.is_typed, question.form == "formula"
            self._field.placeholder = self._screen.say("formula.signs") if is_formula else ""
            restyle(self._field, "cd-formula-field" if is_formula else "")
            if self._typed_for is not page:
                self._field.value, self._typed_for = "".join(page.picked) if typed else "", page
            show(self._field, typed)

    def _option(self, option: AnswerOption) -> Option:
        notes, label = self.session.question.notes, option.label
        theme = (DECK if self._board else notes.deck if notes else STANDARD).theme
        words = label if isinstance(label, str) else label.say(self._screen.lang)
        return Option(option.key, words, icon_class(option.card, theme) if option.card else "")


def feedback_html(session: ExerciseSession, lang: str) -> Html:
    """Return the hints that are open, and the reply to the latest answer."""
    question, page = session.question, session.page
    html = views.paragraphs(page.hints[:-1], lang, "cd-lesson-hint")
    html += views.paragraphs(page.hints[-1:], lang, "cd-lesson-hint cd-gist")
    if reply := page.reply:
        if session.solutions_withheld():
            reply = replace(reply, examples=[one for one in reply.examples if not one.tells_all])
        html += views.reply_html(reply, question.notes, lang, page.is_solution)
    if question.about_chance:
        html += tag("p", text(Phrase("common.equally_likely"), lang), "cd-small")
    return html
