"""The grid of pupils by exercises. Each row is a widget, so a pupil's press sends one row."""

import time
from functools import partial

from cluedose.lessons.course import Exercise
from cluedose.lessons.record import only_tapping, seems_stuck
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.school.classroom.pupil import Pupil
from cluedose.school.classroom.teacher import views
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.pupil_card import PupilCard
from cluedose.widgets.parts import Panel, box, restyle, show

_TAPPING_FOR = 1800  # seconds after the last try


class GridRow(Panel):
    """Its boxes are worked out again only when the pupil has saved something."""

    drawn_from: object = None
    boxes = Html()
    flags: tuple[str, ...] = ()
    judged_at: object = None


class GridTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._rows: dict[Pupil, GridRow] = {}
        self._heads, self._grid = Panel("cd-grid-row cd-grid-heads"), box("cd-grid")
        self._summary = screen.panel("cd-summary")
        self._card = PupilCard(screen)
        side = box("cd-stack cd-card cd-scroll cd-grid-side", self._summary, self._card.box)
        self.box = box("cd-grid-tab", self._grid, side)

    def paint(self) -> None:
        pupils, lang = self.session.pupils(), self.screen.lang
        exercises = self.session.columns()
        for gone in self._rows.keys() - pupils.keys():
            self._rows.pop(gone).close()
        for pupil, label in pupils.items():
            if pupil not in self._rows:
                self._rows[pupil] = GridRow("cd-grid-row", self.screen)
            self._paint_row(pupil, label, exercises)
        count = self.screen.say("teacher.grid.pupils", count=len(pupils))
        corner = " · ".join(filter(None, (self.session.name, count)))
        self._heads.show(views.heads_html(exercises, corner, lang))
        self._grid.children = (self._heads, *(self._rows[pupil] for pupil in pupils))
        looks = {"cd-grid": True, "cd-few": len(pupils) <= 18, "cd-wide": len(exercises) > 36}
        restyle(self._grid, " ".join(css for css in looks if looks[css]))
        self._card.paint(pupils)
        show(self._summary, self._card.pupil is None)
        self._summary.show(self._summary_html(pupils))

    def _paint_row(self, pupil: Pupil, label: str, exercises: list[Exercise]) -> None:
        row, lang, now = self._rows[pupil], self.screen.lang, time.time()
        progress = pupil.progress
        chosen = self._card.column if self._card.pupil is pupil else None
        source = (progress.version, chosen, *map(id, exercises))
        choose = partial(self._card.choose, pupil)
        if row.drawn_from != source:
            row.drawn_from, row.boxes = (
                source,
                views.boxes_html(progress, exercises, chosen, choose, lang),
            )
        online = self.session.is_here(pupil)
        if row.judged_at != (moment := (progress.version, online, now // 10)):
            tries = [progress.result(exercise).tries for exercise in self.session.exercises]
            lately = any(ts and now - ts[-1].time < _TAPPING_FOR for ts in tries)
            tapping = lately and only_tapping(tries)
            stuck = not tapping and online and seems_stuck(tries, now)
            raised = {"tapping": tapping, "stuck": stuck}
            row.judged_at, row.flags = moment, tuple(flag for flag in raised if raised[flag])
        flags = self._flags(pupil)
        css = "cd-grid-name cd-repeat" + "".join(f" cd-has-{flag}" for flag in flags)
        css += (" cd-away" if not online else "") + (" cd-chosen" if chosen == "" else "")
        name = tag("span", text(label)) + join(views.flag_sign(flag, lang) for flag in flags)
        row.show(button(name, "", partial(choose, ""), css) + row.boxes)

    def _flags(self, pupil: Pupil) -> tuple[str, ...]:
        return (("hand",) if pupil.hand else ()) + self._rows[pupil].flags

    def _summary_html(self, pupils: dict[Pupil, str]) -> Html:
        """Who needs the teacher: raised hands first, in the order in which they went up."""
        lang, html = self.screen.lang, Html()
        if not pupils:
            html = views.words("p", "grid.empty", lang)
            if not self.screen.classes.addresses:
                html += views.words("p", "join.private", lang)
            link = tag("a", text(self.screen.say("teacher.grid.to_front")), href="/")
            html += tag("p", link)
        for flag in views.FLAGS:
            flagged = [pupil for pupil in pupils if flag in self._flags(pupil)]
            names = (
                button(pupils[pupil], pupil.id, partial(self._card.choose, pupil, ""))
                for pupil in sorted(flagged, key=lambda pupil: pupil.hand)
            )
            if flagged:
                title = views.flag_sign(flag, lang) + views.words("span", f"flags.{flag}", lang)
                html += tag("h3", title) + tag("div", join(names), "cd-row")
        return html + views.legend_html(lang)
