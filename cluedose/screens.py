"""The screens that the notebooks open. Each function returns a widget.

Each imports its own activity when it is called, so that the game does not wait for the others.
"""

import secrets

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Notes
from cluedose.engine.rules.chance import Chance
from cluedose.engine.rules.game import Game
from cluedose.errors import CluedoseError
from cluedose.pictures.markup import Press
from cluedose.widgets.frame import Screen
from cluedose.widgets.story import StoryScreen
from cluedose.widgets.surroundings import Surroundings, current_surroundings, theme_chosen_at

__all__ = [
    "check_up",
    "homework",
    "maker",
    "notepad",
    "play",
    "puzzles",
    "replay",
    "story",
    "training",
    "worksheets",
]


def play(lang: str = "en", *, game: Game | None = None) -> Screen:
    """The game. It goes on with the latest unfinished one, or else opens the set-up.

    With a `game`, that very one is played, so later cells see what happened on the screen:

        game = Game(["Ada", "Bo"], places={"plum": "hall"}, rolls=[6, 2])
        play("sv", game=game)
    """
    from cluedose.game.screen import GameScreen

    if isinstance(lang, Game):
        raise CluedoseError("mistake.game_for_lang")
    if not isinstance(game, Game | None):
        raise CluedoseError("mistake.not_a_game", thing=repr(game)[:60])
    return GameScreen(current_surroundings(), lang, game=game, practice=open_missed)


def open_missed(
    surroundings: Surroundings, lang: str, missed: list[tuple[Notes, Fact]], close: Press
) -> Screen:
    """Give a game's review its questions. The training is loaded only if they are wanted."""
    from cluedose.training.screen import MissedScreen

    return MissedScreen(surroundings, lang, missed, close)


def replay(game: Game, lang: str = "en") -> Screen:
    """A finished game for a projector, turn by turn, with every player's notepad."""
    from cluedose.game.replay import ReplayScreen

    return ReplayScreen(current_surroundings(), game, lang)


def puzzles(lang: str = "en", *, code: str = "", level: int = 1, cards: int = 9) -> Screen:
    """Puzzles to solve, where the pupil left off.

    With a `code`, that puzzle opens: at a `level` from 1 to 5, on the deck of 9 or 21 `cards`.
    """
    from cluedose.puzzles.screen import PuzzleScreen
    from cluedose.puzzles.session import PuzzleSession

    surroundings = current_surroundings()
    chance = Chance(secrets.token_hex())
    chosen_at = theme_chosen_at(surroundings.store)
    session = PuzzleSession(
        surroundings.store,
        lang,
        surroundings.theme,
        chance,
        surroundings.solutions_withheld,
        chosen_at,
    )
    if surroundings.story_locked:
        session.themes, session.theme = (), surroundings.theme
    screen = PuzzleScreen(surroundings, session, lang)
    if surroundings.puzzle_link and not code:
        (code, level, cards), surroundings.puzzle_link = surroundings.puzzle_link, None
    if code:
        session.level, session.cards = level, cards
        screen.do(session.open, str(code))
    return screen


def training(lang: str = "en") -> Screen:
    """Short rounds of fresh questions, picked by what the pupil has shown, and a map of skills."""
    from cluedose.training.screen import TrainingScreen

    return TrainingScreen(current_surroundings(), lang)


def check_up(when: str, lang: str = "en") -> Screen:
    """Fifteen questions with no feedback, for "before" or "after" the unit."""
    from cluedose.training.screen import CheckUpScreen

    if when != "before" and when != "after":
        raise CluedoseError("check_up.when", given=repr(when)[:60])
    return CheckUpScreen(current_surroundings(), lang, "before" if when == "before" else "after")


def notepad(lang: str = "en") -> Screen:
    """A notepad to keep beside the cardboard game. It goes on with the latest notes, if any."""
    from cluedose.notepad.screen import NotepadScreen

    return NotepadScreen(current_surroundings(), lang)


def homework(lang: str = "en") -> Screen:
    """One file of the answers and puzzles, for the teacher's page or for another computer."""
    from cluedose.school.homework.screen import HomeworkScreen

    return HomeworkScreen(current_surroundings(), lang)


def maker(lang: str = "en") -> Screen:
    """A screen for making a story of one's own, or a case for a friend to solve."""
    from cluedose.maker.screen import MakerScreen
    from cluedose.maker.session import MakerSession

    surroundings = current_surroundings()
    session = MakerSession(
        surroundings.store, lang, surroundings.theme, Chance(secrets.token_hex())
    )
    return MakerScreen(surroundings, session, lang)


def story(lang: str = "en") -> Screen:
    """A choice of story. It is remembered, and the other screens then begin with it."""
    return StoryScreen(current_surroundings(), lang)


def worksheets(lang: str = "en") -> Screen:
    """A form that makes a sheet for each pupil and a key for the teacher, as two PDFs."""
    from cluedose.paper.worksheets.screen import WorksheetScreen

    return WorksheetScreen(current_surroundings(), lang)
