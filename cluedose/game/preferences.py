"""What somebody has chosen for all their games, and the pointer that teaches the first one."""

from contextlib import suppress
from dataclasses import dataclass, field

from cluedose.engine.rules.events import Suggested
from cluedose.errors import CluedoseError
from cluedose.game.seat import Seat
from cluedose.store.files import Store
from cluedose.store.formats import Format
from cluedose.store.records import RecordFile

# Each step of a first game, and what is pointed at: the first of these that is in view.
POINTED_AT = {
    "roll": ".cd-do-roll",
    "move": ".cd-lit-room,.cd-target",
    "suspect": ".cd-pick-suspect button:not(.cd-crossed),.cd-pick-suspect button",
    "weapon": ".cd-pick-weapon button:not(.cd-crossed),.cd-pick-weapon button",
    "ask": ".cd-do-suggest",
    "end": ".cd-do-end",
    "show": ".cd-to-show",
    "strip": ".cd-do-replay",
    "notepad": ".cd-pad .cd-box:not(.cd-given),.cd-do-pad",
    "accuse": ".cd-do-accuse",
}


@dataclass
class PreferencesFile:
    sound: bool | None = None  # None until it has been chosen
    read_aloud: bool = False
    taught: list[str] = field(default_factory=list)  # the steps that need no pointer any more


PREFERENCES = Format("cluedose-game-preferences", PreferencesFile, "save")


class Preferences:
    def __init__(self, store: Store, is_quiet_place: bool) -> None:
        self._record = RecordFile(store.file("settings", "game"), PREFERENCES, PreferencesFile())
        self._is_quiet_place = is_quiet_place
        self.step = ""  # that the pointer teaches just now

    @property
    def sound(self) -> bool:
        chosen = self._record.value.sound
        return not self._is_quiet_place if chosen is None else chosen

    @property
    def read_aloud(self) -> bool:
        return self._record.value.read_aloud

    def toggle_sound(self) -> None:
        self._record.save(sound=not self.sound)

    def toggle_reading(self) -> None:
        self._record.save(read_aloud=not self.read_aloud)

    def teach_again(self) -> None:
        self._record.save(taught=[])

    def follow(self, seat: Seat | None) -> None:
        """Point at the seat's next new step. One that it has gone on from has been taught."""
        if self.step and self.step != self._next_step(seat):
            with suppress(CluedoseError):  # At worst, the step is taught once more.
                self._record.save(taught=[*self._record.value.taught, self.step])
        self.step = self._next_step(seat)

    def _next_step(self, seat: Seat | None) -> str:
        steps = _steps_at(seat) if seat else []
        return next((step for step in steps if step not in self._record.value.taught), "")


def _steps_at(seat: Seat) -> list[str]:
    """Return what could be taught at this stage. A turn begins with only one of them."""
    view = seat.view
    match seat.stage:
        case "start" if any(isinstance(event, Suggested) for event in view.events):
            return ["roll", "strip", "notepad", *(["accuse"] if view.options("accuse") else [])]
        case "start":
            return ["roll"]
        case "suggest":
            return [next((kind for kind in ("suspect", "weapon") if kind not in seat.picks), "ask")]
        case "asked" if seat.shown:
            return ["end"]
        case "move" | "show":
            return [seat.stage]
    return []
