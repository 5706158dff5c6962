"""The lobby's parts at a shared table: a way to sit down, the seats, and the invitation."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cluedose.bots.roster import BOT_NAMES
from cluedose.engine.rules.dealing import FEWEST_PLAYERS
from cluedose.game.lobby import NewPlayer
from cluedose.game.settings import MOST_HELP
from cluedose.game.shared_table import SharedTable
from cluedose.game.views import FOR_A_FAMILY, action_button, named_button
from cluedose.game.visit import Visit
from cluedose.pictures.markup import Html, Press, join, tag, text
from cluedose.pictures.page import icon_class, switch
from cluedose.pictures.qr import qr_svg
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Panel, TextField, box, show
from cluedose.words import Phrase


class Addresses(NamedTuple):
    server: str | None  # as other devices reach it; None if they cannot
    table: str
    projector: str


class Guest(NamedTuple):
    """Somebody who opens a shared table."""

    table: SharedTable
    device: str | None  # None for a projector
    addresses: Addresses
    name: str = ""  # Somebody who has none yet is asked for it.
    sat_down: Callable[[], object] = lambda: None


class SharedParts:
    """A `LobbyPanel` lays out `seats` and `side`, and has its own parts completed here."""

    top_css, options_css = "cd-table-top", "cd-table-options"

    def __init__(self, screen: Screen, visit: Visit, guest: Guest) -> None:
        self._screen, self._visit = screen, visit
        self._guest, self._table, self._addresses = guest, guest.table, guest.addresses
        self._name = screen.labelled(TextField(value=guest.name), "together.your_name")
        self._name.on_msg(lambda *_: screen.do(self._sit_down))  # A Text's one message is Enter.
        self._pawns = screen.panel("cd-pawns")
        self._seats = screen.panel("cd-card cd-table-seats")
        self._joining = box("cd-stack cd-card cd-joining", self._name, self._pawns)
        self.seats = box("cd-stack cd-set-up-main", self._joining, self._seats)
        self.side = Panel("cd-card cd-invitation")
        self.side.show(self._invitation_html())

    @property
    def _own_name(self) -> str | None:
        return self._table.name_of(self._visit.device)

    def css(self) -> str:
        is_hosting = self._table.may_choose_options(self._visit.device)
        return "cd-set-up cd-hosting" if is_hosting else "cd-set-up"

    def paint(self, lang: str) -> None:
        table, device = self._table, self._visit.device
        show(self._joining, device and not table.playing and (self._own_name or table.open_pawns))
        show(self._name, not (self._own_name or self._guest.name))
        self._pawns.show(self._pawns_html(lang) if device else "")
        seats = join(self._seat_html(player) for player in table.lobby.players)
        self._seats.show(self._seats_html(seats))

    def top_html(self, ways_out: Html) -> Html:
        return tag("p", self._words(self._situation()), "cd-prompt", role="status") + ways_out

    def options_html(self, ticks: Html) -> Html:
        visit, table, button = self._visit, self._table, self._button
        if visit.device is None:
            return Html()
        html = ticks
        if self._own_name:
            preferences, lang = visit.preferences, self._screen.lang
            css = "cd-tick" + switch(preferences.sound)
            html += action_button("sound", preferences.toggle_sound, lang, css)
        if visit.seat and not table.playing:
            html += button("review", visit.open_review)
        link = {"href": self._addresses.projector, "target": "_blank"}
        html += tag("a", self._words("do.projector"), "jupyter-button cd-do-projector", **link)
        if visit.device == table.host:
            html += button("close", self._ask_to_close)
        return html

    def rules_html(self, rules: Html) -> Html:
        """Only those who have sat down are shown the rules."""
        return rules if self._own_name else Html()

    def _ask_to_close(self) -> None:
        yes, no = Phrase("together.do.close_now"), Phrase("together.do.keep")
        close = partial(self._table.close, str(self._visit.device))
        self._screen.confirm(Phrase("together.sure"), yes, no, close)

    def _situation(self) -> str:
        """Return the key of the line that says what to do."""
        visit, table = self._visit, self._table
        if table.playing:
            return "prompt.called" if visit.is_called else "prompt.menu"
        if visit.device in table.removed:
            return "prompt.removed"
        if table.leads(visit.device):
            if len(table.lobby.players) >= FEWEST_PLAYERS:
                return "prompt.start"
            return "prompt.invite" if self._own_name else "prompt.host"
        if self._own_name:
            return "prompt.wait"
        if table.open_pawns:
            return "prompt.join" if visit.device else "prompt.scan"
        return "full" if visit.device else "prompt.wait"

    def _words(self, key: str, **slots: object) -> str:
        return self._screen.say(f"together.{key}", **slots)

    def _button(self, name: str, press: Press | None, css: str = "") -> Html:
        return named_button(name, self._words(f"do.{name.partition(':')[0]}"), press, css)

    def _invitation_html(self) -> Html:
        server, path, _ = self._addresses
        code = tag("p", self._words("code") + tag("b", self._table.code), "cd-code")
        if server is None:
            return tag("div", code + tag("p", self._words("loopback")) + tag("code", FOR_A_FAMILY))
        how = tag("p", self._words("how_to_join") + " " + tag("b", text(server)))
        return qr_svg(server + path) + tag("div", code + how)

    def _sit_down(self, pawn: str = "") -> None:
        """Join with this pawn, or with the first that nobody has."""
        table = self._table
        free = [*table.lobby.free_pawns, *table.open_pawns, ""]
        table.join(str(self._visit.device), self._name.value, pawn or free[0])
        self._guest.sat_down()

    def _pawns_html(self, lang: str) -> Html:
        table, device = self._table, str(self._visit.device)
        own = [player.pawn for player in table.lobby.players if player.name == self._own_name]

        pawns = Html()
        for pawn in table.lobby.deck.suspects:
            label, css = table.lobby.deck.label(pawn, lang), icon_class(f"pawn-{pawn}")
            joining = named_button(f"join:{pawn}", label, partial(self._sit_down, pawn), css)
            if pawn not in table.open_pawns and pawn not in own:
                shown = named_button("taken", label, None, css)
            elif own:
                choose = partial(table.choose_pawn, device, pawn)
                shown = named_button(f"pawn:{pawn}", label, choose, css + switch(pawn in own))
            else:
                shown = joining
            # A late press to join still reaches the table, which can say why it is refused.
            pawns += Html(shown.markup, shown.presses + joining.presses)
        heading = tag("h3", self._words("your_pawn" if own else "pick_pawn"))
        return heading + tag("div", pawns, "cd-choice cd-tiles")

    def _seats_html(self, seats: Html) -> Html:
        table, device = self._table, self._visit.device
        html = tag("h3", self._words("seats"))
        html += tag("ul", seats) if seats else tag("p", self._words("nobody"))
        if table.leads(device) and table.lobby.free_pawns and not table.playing:
            add = partial(table.add_bot, str(device), self._screen.lang)
            html += self._button("add_bot", add, "cd-repeat")
        return html

    def _seat_html(self, player: NewPlayer) -> Html:
        table, name = self._table, player.name
        own, session = table.devices.get(name), table.session
        wins = table.wins_of(name)
        facts = {
            "you": name == self._own_name,
            "host": own == table.host,
            "away": table.is_away(name),
            "stand_in": table.has_stand_in(name),
            "looking_back": own and session and not table.playing and own not in table.ready,
            "wins": wins,
        }
        about = [self._words(f"seat.{fact}", count=wins) for fact in facts if facts[fact]]
        setting, buttons = self._setting(player)
        if not buttons and (player.bot or player.most_help != "all"):
            about.append(setting)
        who = tag("span", tag("b", text(name)) + tag("small", join(about, " · ")))
        return tag("li", who + buttons + self._leave_html(name), icon_class(f"pawn-{player.pawn}"))

    def _setting(self, player: NewPlayer) -> tuple[str, Html]:
        """Return a bot's level or a person's help, and the buttons that change it, if any may."""
        table, device, name = self._table, str(self._visit.device), player.name
        if player.bot:
            label = self._screen.say("lobby.bot", level=Phrase(f"bots.{player.bot}.label"))
            if not table.leads(device) or table.playing:
                return label, Html()
            press = partial(table.choose_bot, device, name, _after(player.bot, BOT_NAMES))
            return label, named_button(f"setting:{name}", label, press, "cd-repeat")
        label = self._words(f"help.{player.most_help}")
        if device != table.host:
            return label, Html()

        # One step at a time in either direction, so that no help is given on the way round.
        def step(way: str, sign: str, by: int) -> Html:
            level = MOST_HELP.index(player.most_help) + by
            is_there = 0 <= level < len(MOST_HELP)
            press = partial(table.limit_help, device, name, MOST_HELP[level]) if is_there else None
            words = self._words(f"do.{way}_help", player=name)
            return named_button(f"{way}_help:{name}", sign, press, "cd-repeat", aria_label=words)

        steps = step("less", "−", -1) + tag("small", label) + step("more", "+", 1)
        return label, tag("div", steps, "cd-help-steps")

    def _leave_html(self, name: str) -> Html:
        table, device = self._table, str(self._visit.device)
        if table.has_stand_in(name):
            if table.leads(device) or name == self._own_name:
                return self._button(f"give_back:{name}", partial(table.give_back, device, name))
            return Html()
        if not table.may_replace(device, name) or (table.playing and name not in table.devices):
            return Html()
        if table.playing:
            return self._button(f"to_bot:{name}", partial(table.give_to_bot, device, name))
        label = self._screen.say("together.do.remove", player=name)
        remove: Press = partial(table.remove, device, name)
        if name in table.devices:
            question = Phrase("together.sure_to_remove", player=name)
            yes, no = Phrase("together.do.remove_now"), Phrase("together.do.stay")
            remove = partial(self._screen.confirm, question, yes, no, remove)
        return named_button(f"remove:{name}", "", remove, "cd-remove", aria_label=label)


def _after(chosen: str, choices: tuple[str, ...]) -> str:
    return choices[(choices.index(chosen) + 1) % len(choices)]
