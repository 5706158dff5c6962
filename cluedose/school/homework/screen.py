"""The start page's screen for handing in homework."""

import re

from cluedose.pictures.markup import join, tag, text
from cluedose.school.homework.session import HomeworkSession
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, TextField, Upload, box
from cluedose.widgets.surroundings import Surroundings


class HomeworkScreen(Screen):
    def __init__(self, surroundings: Surroundings, lang: str, takes_files: bool = True) -> None:
        super().__init__(surroundings, "homework", lang, "cd-homework")
        self.session = HomeworkSession(surroundings.store)
        self._name = self.labelled(TextField(value=self.session.name), "classroom.name.ask")
        self._name.on_msg(lambda *_: self.do(self._hand_in))  # a Text's one message is Enter
        download = self.button("homework.download", self._hand_in, "cd-primary")
        buttons = [download]
        if takes_files:
            buttons.append(self.labelled(Upload(self.on(self._upload)), "homework.upload"))
        self._told = Panel("cd-live")
        # The screen ends the page, so a line under the buttons would be out of sight.
        self._open(self._told, self._name, box("cd-row", *buttons))

    def _hand_in(self) -> None:
        data = self.session.hand_in(self._name.value).encode()
        name = "-".join([self.say("homework.file_name"), *re.findall(r"\w+", self._name.value)])
        self.download(f"{name}.json", data, "application/json")

    def _upload(self, data: bytes) -> None:
        self.session.upload(data, self._name.value)
        self._name.value = self.session.name

    def _paint(self) -> None:
        self._told.show(join(tag("p", text(words, self.lang)) for words in self.session.told))
