"""Asking the class: the teacher's tab, and what the projector shows."""

from functools import cache, partial

from cluedose.lessons.beliefs import BELIEFS, case_to_project
from cluedose.lessons.course import Exercise, all_exercises, grid_exercises
from cluedose.lessons.questions.base import Question
from cluedose.lessons.questions.scenes import Scene
from cluedose.pictures.markup import tag, text
from cluedose.school.classroom.teacher import poll_views as views
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.poll import Asking, Poll
from cluedose.school.classroom.teacher.views import exercise_title
from cluedose.widgets.board import BoardWidget
from cluedose.widgets.parts import Menu, Option, Panel, box, restyle, show
from cluedose.words import Phrase

_FIRST = "strawberry"


def ask_the_class(screen: ClassScreen, exercise: Exercise, number: int = 0) -> None:
    """From any of the teacher's tabs."""
    screen.session.part(Asking).ask(exercise, number)
    screen.tab = "ask"


@cache
def _other_sources() -> tuple[Exercise, ...]:
    """Questions that are in no column of the grid. They are told with the cake, as those are."""
    in_grid = grid_exercises()
    about_cards = (one for one in all_exercises() if not (one.task or one.part))
    cases = [one.source() for one in about_cards if one not in in_grid]
    later = "---\n".join(cases).replace("players:", "theme: cake\nplayers:")
    texts = {"beliefs": "---\n".join(map(case_to_project, BELIEFS)), "later": later}
    return tuple(Exercise(key, Phrase(f"ask.from.{key}"), texts[key]) for key in texts)


class PollTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._asking = self.session.part(Asking)
        self._source, self._number = _FIRST, 0
        self._sources = screen.labelled(Menu(screen.on(self._choose)), "ask.source")
        self._numbers = screen.choice(self._choose_number, "cd-question-numbers")
        self._preview = Panel()
        self._previewed: Question | None = None
        self._ask = screen.button("ask.ask", self._ask_chosen, "cd-primary")
        self._buttons = screen.choice(lambda action: action())
        self._running = Panel()
        first, second = Panel(), Panel()
        first.show(tag("h3", screen.say("ask.choose")))
        second.show(tag("h3", screen.say("ask.now")))
        live = box("cd-stack cd-card", second, self._buttons, self._running)
        choosing = first, box("cd-row", self._sources, self._ask), self._numbers, self._preview
        self.box = box("cd-halves cd-lesson", box("cd-stack", *choosing), live)

    @property
    def _offered(self) -> dict[str, Exercise]:
        return {one.id: one for one in (*self.session.exercises, *_other_sources())}

    @property
    def _chosen(self) -> tuple[str, int]:
        """The exercise and the question's number, or the first of all if it was taken back."""
        return (self._source, self._number) if self._source in self._offered else (_FIRST, 0)

    def _ask_chosen(self) -> None:
        source, number = self._chosen
        self._asking.ask(self._offered[source], number)

    def _choose_number(self, number: int) -> None:
        self._source, self._number = self._chosen[0], number

    def _choose(self, source: str) -> None:
        self._source, self._number = source, 0

    def paint(self) -> None:
        lang, offered = self.screen.lang, self._offered
        source, number = self._chosen
        question = offered[source].questions(lang)[number]
        options = [Option(key, exercise_title(one, lang)) for key, one in offered.items()]
        self._sources.offer(options, source)
        count = len(offered[source].questions(lang))
        self._numbers.offer((Option(n, str(n + 1)) for n in range(count)), [number])
        if question is not self._previewed:
            self._preview.show(views.preview_html(question, lang))
            self._previewed = question
        if poll := self._asking.poll:
            self._paint_poll(poll)
        else:
            again = Option(self._asking.open_again, self.screen.say("ask.open_again"))
            self._buttons.offer([again] if self._asking.ended else [])
            self._running.show(tag("p", text(self.screen.say("ask.how"))))

    def _paint_poll(self, poll: Poll) -> None:
        say, lang, step = self.screen.say, self.screen.lang, self._asking.step
        buttons = []
        if not poll.is_answered:
            last = poll.stage + 1 == len(poll.stages)
            key = "show_bars" if poll.is_open else "show_answer" if last else "next_step"
            buttons.append(Option(partial(step, 1), say(f"ask.{key}"), "cd-primary cd-next"))
        if poll.stage > 0:
            buttons.append(Option(partial(step, -1), say("ask.back")))
        self._buttons.offer([*buttons, Option(self._asking.end, say("ask.end"))])
        pupils = self.session.pupils()
        here = [m for m in pupils if self.session.is_here(m)]
        waiting = [pupils[pupil] for pupil in here if pupil.id not in poll.votes]
        status = say("ask.answered", count=len(poll.votes))
        if poll.stage > 0:
            status += " " + say("ask.at_step", step=poll.stage, steps=len(poll.stages))
        elif waiting and poll.is_open:
            status += " " + say("ask.waiting_for", names=", ".join(waiting))
        html = tag("p", text(poll.question.prompt, lang), "cd-prompt") + tag("p", text(status))
        self._running.show(html + views.bars_html(poll.bars(), lang, True, poll.question))


class PollView(ClassTab):
    """No names, and nothing of the answer until the teacher has unfolded it."""

    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._asking = self.session.part(Asking)
        self._case, self._prompt = Panel("cd-poll-case"), Panel("cd-prompt")
        self._answers, self._reasons = Panel("cd-poll-answers"), Panel("cd-poll-reasons")
        self._board = BoardWidget(lambda _: None)
        self._board_box = box("cd-poll-board", self._board)
        left = box("cd-stack", self._case, self._board_box)
        right = box("cd-stack", self._prompt, self._answers, self._reasons)
        self.box = box("cd-poll", left, right)
        self._unfolded: object = None

    def paint(self) -> None:
        if not (poll := self._asking.poll):
            return
        question, lang, stage = poll.question, self.screen.lang, poll.stage
        if stage < 0:
            count = text(self.screen.say("ask.answered", count=len(poll.votes)))
            self._answers.show(
                views.options_html(question, lang) + tag("p", count, "cd-poll-count")
            )
        else:
            self._answers.show(views.bars_html(poll.bars(), lang, poll.is_answered))
        if self._unfolded != (poll, stage):
            self._unfolded = poll, stage
            self._paint_question(poll, stage)

    def _paint_question(self, poll: Poll, stage: int) -> None:
        question, lang = poll.question, self.screen.lang
        deck = views.deck_html(question, lang)
        clues = len(question.notes.lines) if question.notes else 0
        lines = f"--cd-lines:{clues + 0.7 * len(question.steps) + 2 * bool(deck):.1f}"
        self._case.show(tag("div", views.case_html(question, lang) + deck, style=lines))
        self._prompt.show(text(question.prompt, lang))
        told = stage > 0 and views.reasons_html(question, poll.stages[stage - 1], lang)
        self._reasons.show(tag("div", told) if told else "")
        restyle(self.box, "cd-poll" + (" cd-unfolding" if stage > 0 else ""))
        show(self._board_box, isinstance(question, Scene))
        if isinstance(question, Scene):
            view = question.view(question.solve() if poll.is_answered else None)
            self._board.show(view, lang, () if poll.is_answered else question.lit)
