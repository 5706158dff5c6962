"""The buttons of a turn. Only those that can be pressed just now are shown."""

from collections.abc import Callable, Iterable
from functools import partial

from cluedose.engine.marks import cleared
from cluedose.engine.rules.actions import End, Move, Passage, Roll, Show
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import ENVELOPE, KINDS, Deck
from cluedose.game.session import Sitting
from cluedose.game.views import cards_html
from cluedose.pictures.page import icon_class, tag, text
from cluedose.widgets.board import place_name
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Choice, Option, Panel, box, card_options, show
from cluedose.words import say

# Each button's looks, and what it does.
BUTTONS: dict[str, tuple[str, Callable[[Sitting], None]]] = {
    "roll": (f"cd-primary {icon_class('die-5')}", lambda sitting: sitting.play(Roll())),
    "passage": ("", lambda sitting: sitting.play(Passage())),
    "suggest_here": (icon_class("glass"), Sitting.begin_suggestion),
    "suggest": ("cd-primary", Sitting.submit),
    "end": ("cd-primary", lambda sitting: sitting.play(End())),
    "skip": ("", lambda sitting: sitting.play(End())),
    "accuse": (icon_class(ENVELOPE), Sitting.begin_accusation),
    "go_on": ("cd-primary", Sitting.submit),
    "back": ("", Sitting.go_back),
    "think": ("cd-next", Sitting.go_back),
    "confirm": ("cd-primary", Sitting.confirm),
    "rush": ("cd-primary", Sitting.rush),
    "corridor": ("", Sitting.list_squares),
    "coach": ("", Sitting.ask_coach),
}


def pressable(sitting: Sitting) -> set[str]:
    view, stage = sitting.view, sitting.stage
    keys = {
        "start": {"accuse", *(action.kind for action in view.legal_actions[:2])} - {"suggest"},
        "move": set() if sitting.squares_listed else {"corridor"},
        "suggest": {"suggest", "skip" if view.phase == "arrived" else "back"},
        "asked": {"end", "accuse"},
        "stopped": {"end"},
        "accuse": {"go_on", "back"},
        "confirm": {"think", "confirm"},
    }.get(stage, set())
    if stage == "start" and view.options("suggest"):
        keys.add("suggest_here")
    if sitting.can_rush:
        keys.add("rush")
    coached = stage in ("start", "move", "suggest", "show", "asked")
    if coached and sitting.settings.coach and sitting.tip is None:
        keys.add("coach")
    return keys


class Controls:
    def __init__(self, screen: Screen, act: Callable[..., None]) -> None:
        """`act(method, *args)` calls a method of the sitting that is on the screen."""
        self._buttons = {
            key: screen.button("", partial(act, press), f"cd-do-{key} {css}")
            for key, (css, press) in BUTTONS.items()
        }
        pick = screen.on(partial(act, Sitting.pick))
        play = screen.on(partial(act, Sitting.play))
        self._headings = {kind: Panel("cd-kind") for kind in KINDS}
        self._pickers = {kind: Choice(pick, f"cd-tiles cd-next cd-pick-{kind}") for kind in KINDS}
        self._places = Choice(play, "cd-tiles cd-next cd-places")
        self._to_show = Choice(play, "cd-next cd-to-show")
        self._accused = Panel()
        self._tip = Panel("cd-tip cd-live")
        self.box = box(
            "cd-stack cd-controls",
            *(part for kind in KINDS for part in (self._headings[kind], self._pickers[kind])),
            self._places,
            self._to_show,
            self._accused,
            box("cd-row cd-buttons", *self._buttons.values()),
            self._tip,
        )

    def paint(self, sitting: Sitting, lang: str) -> None:
        view, stage, deck = sitting.view, sitting.stage, sitting.view.deck
        keys = pressable(sitting)
        passage = view.board.passages.get(view.room or "")
        for key, button in self._buttons.items():
            with button.hold_sync():
                if key in keys:
                    button.description = say(lang, f"play.do.{key}", room=deck.name(passage or ""))
                button.disabled = key in ("suggest", "go_on") and not sitting.picked_all
            show(button, key in keys)
        asked = {"accuse": KINDS, "suggest": KINDS[:2]}.get(stage, ())
        crossed = cleared(sitting.pad.cells(view)) if asked or sitting.targets else set()
        for kind, picker in self._pickers.items():
            cards = deck.kinds[kind] if kind in asked else ()
            self._headings[kind].html = text(deck.phrase(kind).say(lang, "label")) if cards else ""
            picker.show(_tiles(deck, cards, crossed, lang), sitting.picks.values())
        self._places.show(_places(sitting, crossed, lang))
        shows = [action.card for action in view.legal_actions if isinstance(action, Show)]
        options = card_options(deck, shows, lang)
        self._to_show.show(option._replace(value=Show(option.value)) for option in options)
        accused = [sitting.picks[kind] for kind in KINDS] if stage == "confirm" else []
        self._accused.html = cards_html(deck, accused, lang, "cd-opened") if accused else ""
        tip = sitting.tip and sitting.tip.why
        self._tip.html = tag("span", text(tip, lang), icon_class("glass")) if tip else ""


def _tiles(deck: Deck, cards: Iterable[str], crossed: set[str], lang: str) -> list[Option]:
    """Cards to pick from, struck through as they are in the player's notepad."""
    return [
        option._replace(css=option.css + " cd-crossed" * (option.value in crossed))
        for option in card_options(deck, cards, lang)
    ]


def _places(sitting: Sitting, crossed: set[str], lang: str) -> list[Option]:
    """The lit places as buttons, for fingers and keyboards: the rooms, and then the corridor."""
    view = sitting.view

    def option(place: Place) -> Option:
        if isinstance(place, str):
            return _tiles(view.deck, [place], crossed, lang)[0]._replace(value=Move(place))
        return Option(Move(place), place_name(view.board, view.deck, place).say(lang), "cd-square")

    listed = [p for p in sitting.targets if isinstance(p, str) or sitting.squares_listed]
    return sorted(map(option, listed), key=lambda option: (option.css == "cd-square", option.label))
