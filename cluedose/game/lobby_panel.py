"""The lobby: a table's set-up, which is also its menu during a game.

The top, the options and the rules are here. The seats, and what stands beside them, depend on
the kind of table: see `one_device_parts.py` and `shared_parts.py`.
"""

from functools import partial

from cluedose.engine.rules.dealing import FEWEST_PLAYERS
from cluedose.game.one_device_parts import OneDeviceParts
from cluedose.game.shared_parts import SharedParts
from cluedose.game.views import named_button, rules_html
from cluedose.game.visit import Visit
from cluedose.pictures.markup import Html, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, box, restyle
from cluedose.words import say


class LobbyPanel:
    def __init__(self, screen: Screen, parts: OneDeviceParts | SharedParts) -> None:
        self._parts = parts
        self._top = screen.panel(parts.top_css)
        self._options = screen.panel(parts.options_css)
        self._rules = Panel("cd-card cd-scroll cd-rules")
        self.box = box("", self._top, parts.seats, self._options, parts.side, self._rules)

    def paint(self, visit: Visit, lang: str) -> None:
        parts, lobby = self._parts, visit.table.lobby
        with visit.table.lock:
            restyle(self.box, parts.css())
            self._top.show(parts.top_html(self._ways_out_html(visit, lang)))
            parts.paint(lang)
            self._options.show(parts.options_html(self._ticks_html(visit, lang)))
            self._rules.show(parts.rules_html(rules_html(lobby.deck, lobby.rules, lang)))

    def _ways_out_html(self, visit: Visit, lang: str) -> Html:
        """Return the buttons that lead back to the game and on to a new one."""
        table, html = visit.table, Html()
        if table.playing or (visit.seat and not visit.is_shared):
            label = tag("span", text(say(lang, "lobby.return")))
            css = "" if table.may_start(visit.device) else "cd-primary"
            html += named_button("return", label, visit.return_to_game, css)
        if table.may_start(visit.device):
            start = visit.start if len(table.lobby.players) >= FEWEST_PLAYERS else None
            label = tag("span", text(say(lang, "lobby.start")))
            css = "cd-primary" if visit.is_shared else f"cd-primary cd-big {icon_class('glass')}"
            html += named_button("start", label, start, css)
        return html

    def _ticks_html(self, visit: Visit, lang: str) -> Html:
        """Return a box to tick for each option that this device may change."""
        table, html = visit.table, Html()
        if table.may_choose_options(visit.device):
            for option, is_on in table.lobby.options().items():
                label = tag("span", text(say(lang, f"lobby.{option}")))
                toggle = partial(table.toggle, str(visit.device), option)
                html += named_button(option, label, toggle, "cd-tick" + switch(is_on))
        return html
