"""The widgets of a table's set-up, which is also its menu during a game."""

from functools import partial
from typing import NamedTuple

from cluedose.bots.roster import BOT_NAMES
from cluedose.game.buttons import ButtonPanel
from cluedose.game.lobby import NewPlayer
from cluedose.game.settings import MOST_HELP
from cluedose.game.table_visit import Visit
from cluedose.game.views import FOR_A_FAMILY, rules_html
from cluedose.pictures.markup import Html, Press, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.pictures.qr import qr_svg
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, TextField, box, restyle, show
from cluedose.words import Phrase


class Addresses(NamedTuple):
    server: str | None  # as other devices reach it; None if they cannot
    table: str
    projector: str


class TablePanel:
    _visit: Visit

    def __init__(self, screen: Screen, addresses: Addresses, name: str) -> None:
        self._screen, self._addresses = screen, addresses
        self._top = ButtonPanel(screen, "cd-table-top")
        self._invitation = Panel("cd-card cd-invitation")
        self._name = screen.labelled(TextField(value=name), "together.your_name")
        self._pawns = ButtonPanel(screen, "cd-pawns")
        self._seats = ButtonPanel(screen, "cd-card cd-table-seats")
        self._options = ButtonPanel(screen, "cd-table-options")
        self._rules = Panel("cd-card cd-rules")
        self._joining = box("cd-stack cd-card cd-joining", self._name, self._pawns)
        self.box = box(
            "cd-set-up",
            self._top,
            box("cd-stack cd-set-up-main", self._joining, self._seats, self._options, self._rules),
            self._invitation,
        )

    def paint(self, visit: Visit, lang: str) -> None:
        self._visit, table = visit, visit.table
        if not self._invitation.html:
            self._invitation.show(self._invitation_html())
        with table.lock:
            hosts = visit.device == table.host
            restyle(self.box, "cd-set-up" + (" cd-hosting" if hosts and not table.playing else ""))
            may_sit = visit.device and not table.playing and (visit.name or table.open_pawns)
            show(self._joining, may_sit)
            show(self._name, not visit.name)
            self._rules.show(
                rules_html(table.lobby.deck, table.lobby.rules, lang) if visit.name else ""
            )
            self._top.show(self._top_html())
            self._pawns.show(self._pawns_html(lang) if visit.device else "")
            seats = join(self._seat_html(player) for player in table.lobby.players)
            self._seats.show(self._seats_html(seats))
            self._options.show(self._options_html() if visit.device else "")

    def _words(self, key: str, **slots: object) -> Html:
        return text(self._screen.say(f"together.{key}", **slots))

    def _button(self, panel: ButtonPanel, name: str, press: Press | None, css: str = "") -> Html:
        return panel.button(name, self._words(f"do.{name.partition(':')[0]}"), press, css)

    def _invitation_html(self) -> Html:
        server, path, _ = self._addresses
        code = tag("p", self._words("code") + tag("b", self._visit.table.code), "cd-code")
        if server is None:
            return tag("div", code + tag("p", self._words("loopback")) + tag("code", FOR_A_FAMILY))
        how = tag("p", self._words("how_to_join") + " " + tag("b", text(server)))
        return qr_svg(server + path) + tag("div", code + how)

    def _top_html(self) -> Html:
        visit, table = self._visit, self._visit.table
        button = partial(self._button, self._top)
        leads, few = table.leads(visit.device), len(table.lobby.players) < 2
        buttons = Html()
        if table.playing:
            key = "prompt.called" if visit.called else "prompt.menu"
            buttons = button("return", partial(visit.open, ""), "cd-primary")
        elif leads:
            key = "prompt.start" if not few else "prompt.invite" if visit.name else "prompt.host"
            start = None if few else partial(table.start, str(visit.device))
            buttons = button("start", start, "cd-primary")
        elif visit.name:
            key = "prompt.wait"
        elif table.open_pawns:
            key = "prompt.join" if visit.device else "prompt.scan"
        else:
            key = "full" if visit.device else "prompt.wait"
        return tag("p", self._words(key), "cd-prompt", role="status") + buttons

    def _pawns_html(self, lang: str) -> Html:
        visit, table, device = self._visit, self._visit.table, str(self._visit.device)
        own = [player.pawn for player in table.lobby.players if player.name == visit.name]

        def join(pawn: str) -> None:
            table.join(device, self._name.value, pawn)

        pawns = Html()
        for pawn in table.lobby.deck.suspects:
            label, css = text(table.lobby.deck.label(pawn, lang)), icon_class(f"pawn-{pawn}")
            # Made even if it is not shown, so that the table can tell a late press why not.
            button = self._pawns.button(f"join:{pawn}", label, partial(join, pawn), css)
            if pawn not in (*table.open_pawns, *own):
                button = self._pawns.button("taken", label, None, css)
            elif own:
                choose = partial(table.choose_pawn, device, pawn)
                button = self._pawns.button(
                    f"pawn:{pawn}", label, choose, css + switch(pawn in own)
                )
            pawns += button
        heading = tag("h3", self._words("your_pawn" if own else "pick_pawn"))
        return heading + tag("div", pawns, "cd-choice cd-tiles")

    def _seats_html(self, seats: Html) -> Html:
        table, device = self._visit.table, self._visit.device
        html = tag("h3", self._words("seats"))
        html += tag("ul", seats) if seats else tag("p", self._words("nobody"))
        if table.leads(device) and table.lobby.free_pawns and not table.playing:
            add = partial(table.add_bot, str(device), self._screen.lang)
            html += self._button(self._seats, "add_bot", add, "cd-repeat")
        return html

    def _seat_html(self, player: NewPlayer) -> Html:
        table, name = self._visit.table, player.name
        own, session = table.devices.get(name), table.session
        wins = session.settings.tally(session.game).get(name) if session else 0
        facts = {
            "you": name == self._visit.name,
            "host": own == table.host,
            "away": table.is_away(name),
            "stand_in": table.has_stand_in(name),
            "looking_back": own and session and not table.playing and own not in table.ready,
            "wins": wins,
        }
        about = [self._words(f"seat.{fact}", count=wins) for fact in facts if facts[fact]]
        setting, press = self._setting(player)
        buttons = (
            self._seats.button(f"setting:{name}", setting, press, "cd-repeat") if press else ""
        )
        if not press and (player.bot or player.most_help != "all"):
            about.append(setting)
        who = tag("span", tag("b", text(name)) + tag("small", join(about, " · ")))
        return tag("li", who + buttons + self._leave_html(name), icon_class(f"pawn-{player.pawn}"))

    def _setting(self, player: NewPlayer) -> tuple[Html, Press | None]:
        """A bot's level or a person's help, and the press that goes on to the next."""
        table, device = self._visit.table, str(self._visit.device)
        if player.bot:
            label = self._screen.say("lobby.bot", level=Phrase(f"bots.{player.bot}.label"))
            press = partial(table.choose_bot, device, player.name, _after(player.bot, BOT_NAMES))
            return text(label), press if table.leads(device) and not table.playing else None
        less = _after(player.most_help, MOST_HELP[::-1])
        press = partial(table.limit_help, device, player.name, less)
        return self._words(f"help.{player.most_help}"), press if device == table.host else None

    def _leave_html(self, name: str) -> Html:
        table, device = self._visit.table, str(self._visit.device)
        button, may = partial(self._button, self._seats), table.may_replace(device, name)
        if table.has_stand_in(name):
            may = table.leads(device) or name == self._visit.name
            return (
                button(f"give_back:{name}", partial(table.give_back, device, name))
                if may
                else Html()
            )
        if not may or (table.playing and name not in table.devices):
            return Html()
        if table.playing:
            return button(f"to_bot:{name}", partial(table.give_to_bot, device, name))
        label = self._screen.say("together.do.remove", player=name)
        remove = partial(table.remove, device, name)
        return self._seats.button(f"remove:{name}", "", remove, "cd-remove", aria_label=label)

    def _options_html(self) -> Html:
        visit, table, device = self._visit, self._visit.table, str(self._visit.device)
        button, hosts = partial(self._button, self._options), device == table.host
        if visit.closing:
            keep = button("keep", partial(visit.ask_to_close, False), "cd-next")
            sure = tag("p", tag("strong", self._words("sure")))
            return sure + keep + button("close_now", partial(table.close, device))
        html = Html()
        for option, on in table.lobby.options().items() if hosts and not table.playing else ():
            label = tag("span", text(self._screen.say(f"lobby.{option}")))
            toggle = partial(table.toggle, device, option)
            html += self._options.button(option, label, toggle, "cd-tick" + switch(on))
        if visit.name:
            label, css = tag("span", self._words("do.sound")), "cd-tick" + switch(visit.sound)
            html += self._options.button("sound", label, visit.toggle_sound, css)
        if visit.seat and not table.playing:
            html += button("review", partial(visit.open, "review"))
        link = {"href": self._addresses.projector, "target": "_blank"}
        html += tag("a", self._words("do.projector"), "jupyter-button cd-do-projector", **link)
        return html + (button("close", partial(visit.ask_to_close, True)) if hosts else "")


def _after(chosen: str, choices: tuple[str, ...]) -> str:
    return choices[(choices.index(chosen) + 1) % len(choices)]
