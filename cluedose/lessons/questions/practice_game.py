"""The practice game of the first lesson: its actions, and between them a scene for each rule."""

from functools import cache

from cluedose.engine.rules import events
from cluedose.engine.rules.actions import Accuse, Action, End, Move, Passage, Roll, Show, Suggest
from cluedose.engine.rules.board import Place
from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.scenes import ME, PLAYERS, Count, Guess, May, Reach, Scene, Try
from cluedose.words import Listing


def _my_place(game: Game) -> Place:
    return game.view(ME).place


def _first_asked(game: Game) -> str:
    answers = (e for e in game.view(ME).events if isinstance(e, events.Passed | events.Showed))
    return next((event.player for event in answers), str(game.to_act))


def _last_shown(game: Game) -> str | None:
    shown = game.view(ME).events[-1]
    return shown.card if isinstance(shown, events.Showed) else None


_YES_NO = ("yes", "no")
_FIRST = Suggest("black", "rope", "ballroom")
_BLUFF = Suggest("plum", "candlestick", "library")
_SUMMONS = Suggest("green", "dagger", "billiard room")
_SUMMONED = Suggest("black", "revolver", "billiard room")
_HASTY = Accuse("black", "rope", "conservatory")
_CY_ASKS = Suggest("red", "dagger", "kitchen")
_LAST = Suggest("black", "dagger", "conservatory")

# A plain word says which part of the lesson the scenes after it belong to.
STORY: tuple[Action | Scene | str, ...] = (
    "table",
    Guess("begins", lambda game: game.to_act, PLAYERS),
    Guess("marker", lambda game: game.view(ME).pawns[ME], ("white", "green", "red")),
    Count("hand_size", lambda view: view.hand_sizes[ME]),
    "walking",
    Roll(),
    Try("steps", Move((11, 13)), Move((10, 12)), Move((11, 12))),
    Move((11, 12)),
    "table",
    Guess("next", lambda game: game.to_act, PLAYERS, End()),
    *(End(), Roll(), Move((11, 6)), End(), Roll(), Move((8, 14)), End(), Roll()),
    "walking",
    May("wall", Move("kitchen"), ["kitchen"]),
    Try("through", Move((11, 12)), Move((11, 7))),
    *(Move((11, 7)), End(), Roll(), Move((11, 5)), End(), Roll(), Move((10, 14)), End(), Roll()),
    May("stairs", Move((8, 9))),
    May("pawn", Move((11, 5)), [(11, 5)]),
    Try("door", *map(Move, ("billiard room", "library", "ballroom"))),
    "harder",
    May("shortcut", Move("kitchen"), ["kitchen"]),
    Reach("reach"),
    Move("ballroom"),
    "asking",
    Try("this_room", Suggest("black", "rope", "kitchen"), _FIRST, Suggest("red", "rope", "hall")),
    Guess("asked_first", _first_asked, PLAYERS[1:], _FIRST),
    *(_FIRST, Show("rope")),
    May("twice", Suggest("red", "dagger", "ballroom")),
    *(End(), Roll(), Move("billiard room"), Suggest("red", "wrench", "billiard room")),
    Try("show", Show("red"), Show("lounge"), Show("wrench")),
    *(Show("wrench"), End(), Roll(), Move((11, 14)), End()),
    May("stay", Suggest("red", "dagger", "ballroom")),
    Roll(),
    "harder",
    Reach("reach_again"),
    Move("library"),
    "tricks",
    May("bluff", _BLUFF),
    Guess("bluff_shows", _last_shown, _BLUFF.cards, _BLUFF, Show("library")),
    *(_BLUFF, Show("library"), End(), Passage(), End(), Roll(), Move("kitchen"), End()),
    Guess("passage", _my_place, ("conservatory", "kitchen", "billiard room"), Passage()),
    *(Passage(), Suggest("red", "revolver", "kitchen"), Show("red"), End(), Passage()),
    Guess("summons", _my_place, ("kitchen", "billiard room", "hall"), _SUMMONS),
    *(_SUMMONS, Show("billiard room"), End(), Passage(), End()),
    May("summoned", _SUMMONED),
    *(_SUMMONED, Show("revolver"), End()),
    "accusing",
    Guess("hasty", lambda game: "Bo" not in game.view(ME).out, _YES_NO, _HASTY),
    *(_HASTY, Passage()),
    Guess("still_shows", lambda game: game.to_act == "Bo", _YES_NO, _CY_ASKS),
    *(_CY_ASKS, Show("red"), End(), Passage()),
    Guess("silence", lambda game: game.over, _YES_NO, _LAST),
    _LAST,
    Try(
        "accuse",
        Accuse("black", "rope", "conservatory"),
        Accuse(*_LAST.cards),
        Accuse("plum", "dagger", "library"),
        wanted=lambda game: game.winner == ME,
    ),
)
PARTS = tuple(dict.fromkeys(item for item in STORY if isinstance(item, str)))


@cache
def scenes_of(part: str) -> tuple[Scene, ...]:
    if part not in PARTS:
        raise CluedoseError("exercise.no_such", name=part, known=Listing(PARTS, "or"))
    scenes, current = [], ""
    past: list[Action] = []
    for item in STORY:
        if isinstance(item, str):
            current = item
        elif not isinstance(item, Scene):
            past.append(item)
        elif current == part:
            item.past = tuple(past)
            scenes.append(item)
    return tuple(scenes)
