"""What is locked, which class is open, and its data."""

from functools import partial
from typing import Any

from cluedose.reports.spreadsheet import XLSX_TYPE, csv_bytes, xlsx_bytes
from cluedose.school.classroom.teacher.frame import ClassScreen, ClassTab
from cluedose.school.classroom.teacher.poll import Asking
from cluedose.school.classroom.teacher.results_table import results_table
from cluedose.school.classroom.teacher.views import words
from cluedose.stories import THEMES, story_of, theme_in
from cluedose.widgets.parts import Option, Panel, TextField, Upload, box
from cluedose.words import LANGUAGES, Phrase, language_name


class SettingsTab(ClassTab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self._names = screen.classes.names()
        self._locks = {
            setting: screen.choice(partial(self._settle, setting))
            for setting in ("story", "language", "withheld")
        }
        self._classes = screen.choice(screen.classes.view)
        self._name = screen.labelled(TextField(), "teacher.class.name")
        add = screen.button("teacher.class.add", lambda: screen.classes.add(self._name.value))
        rename = screen.button("teacher.class.rename", self._rename)
        files = screen.choice(self._download)
        files.offer(Option(kind, screen.say(f"teacher.data.{kind}")) for kind in ("xlsx", "csv"))
        self._stored, self._erase = Panel(), screen.button("teacher.data.erase", self._ask_to_erase)
        locks = [part for name, row in self._locks.items() for part in (self._title(name), row)]
        self._stories = dict.fromkeys(
            filter(None, (*THEMES, screen.surroundings.theme, self.session.story))
        )
        upload = screen.labelled(Upload(screen.on(self._give_story)), "teacher.settings.own_story")
        locks.insert(2, upload)
        self._addresses = screen.choice(screen.classes.pick_address)
        if len(screen.classes.addresses) > 1:
            locks += [self._title("address"), self._addresses]
        naming = box("cd-row", add, rename)
        self.box = box(
            "cd-settings",
            box("cd-stack cd-card", *locks),
            box("cd-stack cd-card", self._title("classes"), self._classes, self._name, naming),
            box(
                "cd-stack cd-card",
                self._title("results"),
                files,
                self._stored,
                box("cd-row", self._erase),
            ),
        )

    def paint(self) -> None:
        say, lang, classes = self.screen.say, self.screen.lang, self.screen.classes
        free = Option("", say("teacher.settings.free"))
        options = {
            "story": [
                free,
                *(Option(one, story_of(one).teaser.say(lang)) for one in self._stories),
            ],
            "language": [free, *(Option(n, language_name(n)) for n in LANGUAGES)],
            "withheld": [
                Option(False, say("teacher.settings.on_request")),
                Option(True, say("teacher.settings.not_shown")),
            ],
        }
        for setting, row in self._locks.items():
            row.offer(options[setting], {getattr(self.session, setting)})
        addresses = [Option(one, one.removeprefix("http://")) for one in sorted(classes.addresses)]
        self._addresses.offer(addresses, classes.addresses[:1])
        self._classes.offer(map(Option, self._names, self._names.values()), {classes.viewed_id})
        html = words("h3", "data.title", lang)
        html += words("p", "data.stored", lang, folder=self.session.folder)
        self._stored.show(html)

    def _title(self, name: str) -> Any:
        title, lang = Panel(), self.screen.lang
        html = words("h3", f"settings.{name}", lang)
        if name == "classes":
            html += words("p", "class.about", lang)
        if name == "address":
            html += words("p", "settings.address_about", lang)
        title.show(html)
        return title

    def _settle(self, setting: str, value: object) -> None:
        self.session.settle(**{setting: value})
        self.session.part(Asking).follow_lock()

    def _give_story(self, data: bytes) -> None:
        theme = theme_in(data)
        self._stories[theme] = None
        self._settle("story", theme)

    def _rename(self) -> None:
        self.screen.classes.rename(self._name.value)
        self._names, self._name.value = self.screen.classes.names(), ""

    def _download(self, kind: str) -> None:
        rows = results_table(self.session, self.screen.lang)
        if kind == "xlsx":
            self.screen.download("results.xlsx", xlsx_bytes(rows), XLSX_TYPE)
        else:
            self.screen.download("results.csv", csv_bytes(rows, self.screen.lang), "text/csv")

    def _ask_to_erase(self) -> None:
        question = Phrase("teacher.data.sure", name=self._names.get(self.screen.classes.viewed_id))
        yes, no = Phrase("teacher.data.erase_all"), Phrase("teacher.data.keep")
        self.screen.confirm(question, yes, no, self._erase_class)

    def _erase_class(self) -> None:
        if self.session is self.screen.classes.viewed:
            self.screen.classes.erase()
