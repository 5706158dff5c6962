"""Above every tab: the pupils who have forgotten their pictures, and wait to be let in."""

from functools import partial

from cluedose.pictures.markup import Html, button, tag, text
from cluedose.school.classroom.teacher.frame import ClassScreen
from cluedose.widgets.parts import show
from cluedose.words import Listing


class ClaimsPanel:
    def __init__(self, screen: ClassScreen) -> None:
        self._screen, self._session = screen, screen.session
        self.box = screen.panel("cd-claims cd-live")

    def paint(self) -> None:
        session, say = self._session, self._screen.say
        clear, html = [], Html()
        for newcomer, is_clear in session.claims().items():
            if (wanted := newcomer.claims) is None:
                continue
            if is_clear:
                clear.append((newcomer, wanted))
                continue
            slots = {"name": session.label_of(wanted), "code": newcomer.code_name}
            let_in = partial(session.let_in, [(newcomer, wanted)])
            press = button(say("teacher.claims.this_one"), [newcomer.id, wanted.id], let_in)
            html += tag("p", text(say("teacher.claims.doubtful", **slots)) + press)
        if clear:
            names = Listing(session.label_of(wanted) for _, wanted in clear)
            # The claims are in the key, so that a press lets in only those whom the teacher saw.
            key = [one.id for claim in clear for one in claim]
            label = say("teacher.claims.let_in", count=len(clear))
            press = button(label, key, partial(session.let_in, clear), "jupyter-button cd-primary")
            html = tag("p", text(say("teacher.claims.waiting", names=names)) + press) + html
        self.box.show(html)
        show(self.box, html)
