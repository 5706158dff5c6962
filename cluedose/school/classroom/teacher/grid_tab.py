"""The grid of pupils by exercises. Each row is a widget, so a pupil's press sends one row."""

import time
from functools import partial

from cluedose.lessons.record import only_tapping, seems_stuck
from cluedose.pictures.markup import Html, button, join, tag, text
from cluedose.school.classroom.member import Member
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
        self._rows: dict[Member, GridRow] = {}
        self._heads, self._grid = Panel("cd-grid-row cd-grid-heads"), box("cd-grid")
        self._summary = screen.panel("cd-summary")
        self._card = PupilCard(screen)
        side = box("cd-stack cd-card cd-scroll cd-grid-side", self._summary, self._card.box)
        self.box = box("cd-grid-tab", self._grid, side)

    def paint(self) -> None:
        members, lang = self.session.members(), self.screen.lang
        exercises = tuple(self.session.exercises)
        for gone in self._rows.keys() - members.keys():
            self._rows.pop(gone).close()
        for member, label in members.items():
            if member not in self._rows:
                self._rows[member] = GridRow("cd-grid-row", self.screen)
            self._paint_row(member, label)
        count = self.screen.say("teacher.grid.pupils", count=len(members))
        corner = " · ".join(filter(None, (self.session.name, count)))
        self._heads.show(views.heads_html(exercises, corner, lang))
        self._grid.children = (self._heads, *(self._rows[member] for member in members))
        restyle(self._grid, "cd-grid" + (" cd-few" if len(members) <= 18 else ""))
        self._card.paint(members)
        show(self._summary, self._card.member is None)
        self._summary.show(self._summary_html(members))

    def _paint_row(self, member: Member, label: str) -> None:
        row, lang, now = self._rows[member], self.screen.lang, time.time()
        exercises, progress = tuple(self.session.exercises), member.progress
        chosen = self._card.column if self._card.member is member else None
        source = (progress.version, chosen, *map(id, exercises))
        choose = partial(self._card.choose, member)
        if row.drawn_from != source:
            row.drawn_from, row.boxes = (
                source,
                views.boxes_html(progress, exercises, chosen, choose, lang),
            )
        online = self.session.online[member.tablet]
        if row.judged_at != (moment := (progress.version, online, now // 10)):
            tries = [progress.result(exercise).tries for exercise in exercises]
            lately = any(ts and now - ts[-1].time < _TAPPING_FOR for ts in tries)
            tapping = lately and only_tapping(tries)
            stuck = not tapping and online and seems_stuck(tries, now)
            row.judged_at, row.flags = (
                moment,
                ("tapping",) * tapping + (("stuck",) if stuck else ()),
            )
        flags = self._flags(member)
        css = "cd-grid-name cd-repeat" + "".join(f" cd-has-{flag}" for flag in flags)
        css += (" cd-away" if not online else "") + (" cd-chosen" if chosen == "" else "")
        name = tag("span", text(label)) + join(views.flag_sign(flag, lang) for flag in flags)
        row.show(button(name, "", partial(choose, ""), css) + row.boxes)

    def _flags(self, member: Member) -> tuple[str, ...]:
        return (("hand",) if member.hand else ()) + self._rows[member].flags

    def _summary_html(self, members: dict[Member, str]) -> Html:
        """Who needs the teacher: raised hands first, in the order in which they went up."""
        lang, html = self.screen.lang, Html()
        if not members:
            html = views.words("p", "grid.empty", lang)
            if not self.screen.classes.addresses:
                html += views.words("p", "join.private", lang)
            link = tag("a", text(self.screen.say("teacher.grid.to_front")), href="/")
            html += tag("p", link)
        for flag in views.FLAGS:
            flagged = [member for member in members if flag in self._flags(member)]
            names = (
                button(members[member], member.id, partial(self._card.choose, member, ""))
                for member in sorted(flagged, key=lambda member: member.hand)
            )
            if flagged:
                title = views.flag_sign(flag, lang) + views.words("span", f"flags.{flag}", lang)
                html += tag("h3", title) + tag("div", join(names), "cd-row")
        return html + views.legend_html(lang)
