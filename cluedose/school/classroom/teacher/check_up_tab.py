"""The teacher's tab for the check-up: giving it, typing in paper ones, and the results."""

import time
from collections.abc import Callable
from functools import partial

from cluedose.errors import CluedoseError
from cluedose.pictures.markup import Html, join, tag, text
from cluedose.reports.spreadsheet import XLSX_TYPE, xlsx_bytes
from cluedose.school.classroom.teacher import check_up_results as results
from cluedose.school.classroom.teacher.check_up_results import PARTS, CheckUpRow
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.training.check_up import FORMS, first_finished, scores, typed_in
from cluedose.training.rounds import CHECK_UPS, RoundKind, add_rounds
from cluedose.training.skills import SKILLS, skill_name
from cluedose.widgets.parts import Menu, Option, Panel, TextField, box
from cluedose.words import Listing, Phrase, percent


class CheckUpTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._paper: tuple[RoundKind, str] = CHECK_UPS[0], FORMS[0]
        self._actions = screen.choice(lambda action: action())
        self._results, about, how = Panel("cd-marks-table"), Panel(), Panel()
        about.show(tag("p", screen.say("check_up.for_teacher")))
        how.show(tag("h3", screen.say("check_up.type_in")) + tag("p", screen.say("check_up.how")))
        self._whose = screen.labelled(Menu(screen.on(lambda _: None)), "check_up.whose")
        self._papers = screen.choice(partial(setattr, self, "_paper"))
        self._letters = screen.labelled(TextField(), "check_up.letters")
        self._letters.on_msg(lambda *_: screen.do(self._type_in))  # the Enter key
        save = screen.button("check_up.save", self._type_in)
        typing = box("cd-row", self._whose, self._papers, self._letters, save)
        paper = box("cd-stack cd-card", how, typing)
        self.box = box("cd-stack cd-check-up", about, self._actions, self._results, paper)

    def _print(self) -> None:
        from cluedose.paper.training import check_up_sheets  # It loads matplotlib.

        lang = self.screen.class_language
        sheets = check_up_sheets(self.screen.class_story, lang)
        self.screen.download_sheets(self.screen.say("check_up.file"), sheets, lang)

    def _download(self) -> None:
        table = results.check_up_table(results.check_up_rows(self.session), self.screen.lang)
        self.screen.download(
            self.screen.say("check_up.file") + ".xlsx", xlsx_bytes(table), XLSX_TYPE
        )

    def _type_in(self) -> None:
        if (pupil := self._whose.value) not in self.session.pupils():
            raise CluedoseError("check_up.choose_pupil")
        when, form = self._paper
        done = typed_in(when, form, self._letters.value, time.time())

        def save() -> None:
            add_rounds(pupil.store, [done])
            self._letters.value, self._whose.value = "", ""

        if first_finished(pupil.progress.rounds(), when):
            question = Phrase("check_up.replace", name=self.session.label_of(pupil))
            self.screen.confirm(question, Phrase("check_up.save"), Phrase("common.keep"), save)
        else:
            save()

    def paint(self) -> None:
        say, pupils = self.screen.say, self.session.pupils()
        actions: dict[str, Callable[[], None]] = {
            when: partial(self.session.send_to, f"check-up-{when}.ipynb") for when in CHECK_UPS
        }
        actions |= {"print": self._print, "download": self._download}
        self._actions.offer(Option(do, say(f"check_up.do.{name}")) for name, do in actions.items())
        chosen = self._whose.value if self._whose.value in pupils else ""
        self._whose.offer([Option("", "…"), *map(Option, pupils, pupils.values())], chosen)
        papers = [(when, form) for when in CHECK_UPS for form in FORMS]
        labels = [say(f"check_up.column.{when}", part=form) for when, form in papers]
        self._papers.offer(map(Option, papers, labels), [self._paper])
        self._results.show(self._table(results.check_up_rows(self.session)))

    def _table(self, rows: list[CheckUpRow]) -> Html:
        say, lang = self.screen.say, self.screen.lang
        heads = [say("teacher.csv.name"), *(results.part_name(part).say(lang) for part in PARTS)]
        head = join(tag("th", words, scope="col") for words in (*heads, say("check_up.mastered")))
        body = self._class_row(results.compared(rows)) + join(map(self._pupil_row, rows))
        return tag("table", tag("thead", tag("tr", head)) + tag("tbody", body))

    def _class_row(self, rows: list[CheckUpRow]) -> Html:
        if not rows:
            return Html()
        key = "check_up.both" if all(rows[0].check_ups) else "check_up.class"
        cells = tag("th", self.screen.say(key, count=len(rows)), scope="row")
        for part in PARTS:
            bars = Html()
            for when in range(len(CHECK_UPS)):
                share = results.class_share(rows, when, part)
                words = "–" if share is None else percent(share, self.screen.lang)
                label = self.screen.say(f"check_up.column.{CHECK_UPS[when]}", part=words)
                bars += tag("span", label, "cd-share-bar", style=f"--cd-share:{share or 0:.2f}")
            cells += tag("td", bars)
        return tag("tr", cells + tag("td"))

    def _pupil_row(self, row: CheckUpRow) -> Html:
        cells = tag("th", row.name, scope="row")
        for part in PARTS:
            each = ("{}/{}".format(*scores(one)[part]) if one else "–" for one in row.check_ups)
            cells += tag("td", " → ".join(each))
        count = f"★ {len(row.mastered)}/{len(SKILLS)}"
        names = tag("small", text(Listing(map(skill_name, row.mastered)), self.screen.lang))
        skills = tag("details", tag("summary", count) + names) if row.mastered else count
        return tag("tr", cells + tag("td", skills, "cd-standings-words"))
