"""What the teacher puts on the pupils' devices: a question to answer, or a handed-out exercise."""

from collections.abc import Callable

from cluedose.lessons import stored_exercise
from cluedose.lessons.exercise_screen import ExerciseScreen
from cluedose.lessons.results import answer_words
from cluedose.lessons.views import paragraphs, reply_html
from cluedose.pictures.markup import Html, tag, text
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.session import ClassSession
from cluedose.school.classroom.teacher.handouts import Handouts, page_of, suits
from cluedose.school.classroom.teacher.poll import Asking, VoteSession, is_question
from cluedose.school.classroom.teacher.views import exercise_title
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option
from cluedose.widgets.surroundings import Surroundings, current_surroundings
from cluedose.words import Phrase, say


class VoteScreen(ExerciseScreen):
    session: VoteSession

    def __init__(
        self, surroundings: Surroundings, asking: Asking, votes: VoteSession, lang: str
    ) -> None:
        self._asking = asking
        super().__init__(surroundings, votes, lang)
        asking.listeners.append(self._hear)

    def retire(self) -> None:
        if not self._retired:
            self._asking.listeners.remove(self._hear)
        super().retire()

    def _hear(self) -> None:
        self.surroundings.later(0, lambda: self.do(self._drop_unsent))

    def _act(self, action: Callable[..., object], *args: object) -> None:
        super()._act(action, *args)
        self._drop_unsent()

    def _drop_unsent(self) -> None:
        """Once the question is closed, only the answer that was sent is shown."""
        session = self.session
        if not session.is_open:
            session.page.picked, session.page.reply = list(session.vote or ()), None

    def _paint_top(self) -> None:
        self._score.show(tag("h2", text(self.say("ask.title"))))

    def _buttons(self) -> list[Option]:
        wanted = self.session.is_open and self.session.question.form != "one"
        send = Option(self._question.check, self.say("ask.send"), "cd-primary")
        return [send] if wanted else []

    def _reply_html(self) -> Html:
        session, question, lang = self.session, self.session.question, self.lang
        vote, reply = session.vote, session.page.reply
        if vote and session.poll.is_answered:
            reply = question.judge(vote)
        if reply:
            return reply_html(reply, question.notes, lang)
        words = [Phrase("ask.sent", answer=answer_words(question, vote))] if vote else []
        if vote or not session.is_open:
            words.append(Phrase("ask.may_change" if session.is_open else "ask.closed"))
        said = " ".join(part.say(lang) for part in words)
        return paragraphs([said] if said else [], lang, "cd-reply cd-gist")


def from_the_teacher(session: ClassSession, lang: str) -> dict[str, str]:
    """Return the title of each exercise that is handed out, by its address."""
    return {page_of(one): exercise_title(one, lang) for one in session.part(Handouts).offered()}


def screen_at(page: str, session: ClassSession, pupil: Pupil, lang: str) -> Screen | str:
    """Any question's address leads to the latest question."""
    asking = session.part(Asking)
    if is_question(page) and (poll := asking.poll) and suits(session, [poll.question]):
        return VoteScreen(current_surroundings(), asking, VoteSession(asking, poll, pupil), lang)
    for one in session.part(Handouts).offered():
        if page_of(one) == page:
            return stored_exercise(one.text, lang)
    return str(tag("p", say(lang, "ask.nothing"), "cd-page cd-loading"))
