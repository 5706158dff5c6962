"""Scripted devices at a table. The tests and the benchmark share them."""

import re
from html import unescape

from tests.school.classroom.pupil import ScriptedPupil

_BUTTON = re.compile(r'<button class="([^"]*)" data-pick="([^"]*)">')


class TablePlayer(ScriptedPupil):
    def open_table(self):
        """Returns its code."""
        self.ask("/")
        code = re.search(r"Table (\d{4})", self.ask("/en/table", "POST", b"")[1])[1]
        self.open(f"/en/table/{code}")
        return code

    def join(self, code, name):
        self.open(f"/en/table/{code}").catch_up()
        self.send({"widget": self.having("placeholder"), "value": name})
        self.send(self.offered("join")[0])
        return self

    def offered(self, action):
        """The presses of the buttons in view that have the class cd-do-ACTION."""
        return [
            {"widget": widget, "content": unescape(pick)[1:-1]}
            for widget, state in self.shown()
            for css, pick in _BUTTON.findall(state.get("html", ""))
            if f"cd-do-{action}" in css.split()
        ]

    def wait_for(self, action):
        while not (presses := self.offered(action)):
            self.hear()
        return presses[0]

    def html(self, css):
        return "".join(state["html"] for _, state in self.shown() if css in state["_dom_classes"])

    @property
    def events(self):
        """How many its table has been told of."""
        return self.table["film"]["position"]

    @property
    def table(self):
        return self.widgets[self.having("film")]

    def wait_to_read(self, css, words):
        while words not in unescape(self.html(css)):
            self.hear()

    def next_action(self, chance):
        """The press that plays on without accusing, or None if others are awaited."""
        cards = self.offered("card")
        if self.offered("skip"):
            for kind in (cards[: len(cards) // 2], cards[len(cards) // 2 :]):
                self.send(chance.choice(kind))
            return self.offered("suggest")[0]
        board = self.having("film")
        places = [
            {"widget": board, "content": at["place"]} for at in self.table["scene"]["targets"]
        ]
        ways = (cards, places, *map(self.offered, ("roll", "passage", "end")))
        return next((chance.choice(presses) for presses in ways if presses), None)
