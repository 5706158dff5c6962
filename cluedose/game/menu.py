"""The menu during a game: help, speed, sound, the download and the way to the lobby."""

from collections.abc import Callable, Iterable
from functools import partial

from cluedose.game.seat import Seat
from cluedose.game.views import action_button, named_button
from cluedose.game.visit import Visit
from cluedose.pictures.markup import Html, Press, tag, text
from cluedose.pictures.page import switch
from cluedose.words import say


def menu_html(visit: Visit, seat: Seat, download: Press, lang: str) -> Html:
    def row(title: str, buttons: Html) -> Html:
        heading = say(lang, f"play.{title}.title")
        inner = tag("div", buttons, "cd-row", role="group", aria_label=heading)
        return tag("h3", text(heading)) + inner

    def choices(name: str, values: Iterable[str], now: str, choose: Callable[[str], None]) -> Html:
        buttons = Html()
        for value in values:
            label, press = text(say(lang, f"play.{name}.{value}")), partial(choose, value)
            buttons += named_button(f"{name}:{value}", label, press, switch(value == now))
        return row(name, buttons)

    def teach_again() -> None:
        preferences.teach_again()
        seat.close_drawer()

    html, preferences, session = Html(), visit.preferences, seat.session
    if seat.may_ask_why:
        html += choices("help", seat.allowed_help, seat.help, seat.choose_help)
    if seat.players and seat.stage != "over":
        paces = ("slow", "normal", "fast")
        html += choices("pace", paces, session.settings.pace, session.choose_pace)
    sound, voice = switch(preferences.sound), switch(preferences.read_aloud)
    ticks = action_button("sound", preferences.toggle_sound, lang, "cd-tick" + sound)
    ticks += action_button("read_aloud", preferences.toggle_reading, lang, "cd-tick" + voice)
    more = action_button("table" if visit.is_shared else "lobby", visit.open_lobby, lang)
    if seat.players and seat.stage != "over":
        more += action_button("teach", teach_again, lang)
    if not visit.is_shared:
        more += action_button("download", download, lang)
    return html + row("hearing", ticks) + row("more", more)
