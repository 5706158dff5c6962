"""The house rules. One `Rules` value goes from the lobby to the game, its views and its save.

A house rule is a field here, with a label under the same name in `words/*/lobby.toml`. The lobby
offers every field, and a save lists the names of those that are on.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from itertools import product

from cluedose.engine.rules.board import Place
from cluedose.engine.rules.cards import Deck, game_deck
from cluedose.engine.rules.dealing import hand_sizes
from cluedose.errors import CluedoseError

DIE = range(1, 7)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules of a game. With none of them on, it is the game of the rule sheet.

    >>> from cluedose import Game
    >>> game = Game(["Ada", "Bo"], rules=Rules(two_dice=True), rolls=[6, 2])
    >>> game.play(game.view("Ada").options("roll")[0])
    >>> game.view("Ada").roll
    8
    """

    short: bool = False  # The game has 12 cards and a house of four rooms.
    equal_hands: bool = False  # The cards that are left over lie face up.
    two_dice: bool = False
    accuse_in_room: bool = False  # An accusation must name the room that the accuser stands in.

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            object.__setattr__(self, name, bool(value))

    @property
    def dice(self) -> int:
        """How many dice a player rolls."""
        return 2 if self.two_dice else 1

    @property
    def rolls(self) -> tuple[int, ...]:
        """The total of each way that the dice can fall. With two dice, 7 is there six times."""
        return tuple(sum(dice) for dice in product(DIE, repeat=self.dice))

    def rooms_to_accuse(self, deck: Deck, place: Place) -> tuple[str, ...]:
        """Return the rooms that an accusation may name when the accuser stands in this place."""
        if self.accuse_in_room:
            return tuple(room for room in deck.rooms if room == place)
        return deck.rooms

    def choices(self, players: int) -> dict[str, bool]:
        """Return the rules that make a difference to so many players, and whether each is on."""
        choices = asdict(self)
        if len(set(hand_sizes(game_deck(self.short), max(players, 1)))) == 1:
            del choices["equal_hands"]
        return choices

    def toggled(self, name: str) -> "Rules":
        return replace(self, **{name: not getattr(self, name)})

    def names(self) -> list[str]:
        """Return the names of the rules that are on."""
        return [name for name, is_on in asdict(self).items() if is_on]

    @classmethod
    def named(cls, names: Iterable[str]) -> "Rules":
        """Return the rules with these on. A name that is unknown comes from a newer Cluedose."""
        chosen = dict.fromkeys(names, True)
        for name in chosen:
            if name not in asdict(cls()):
                raise CluedoseError("save.unknown_rule", name=name[:60])
        return cls(**chosen)


def as_rules(given: object) -> Rules:
    """Check the `rules` that a public call was given. None stands for no house rules."""
    if given is None:
        return Rules()
    if not isinstance(given, Rules):
        raise CluedoseError("table.not_rules", thing=repr(given)[:60])
    return given
