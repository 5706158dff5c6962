"""The short game in the set-up, and a game of one's own on the screen."""

import re

import pytest

from cluedose import CluedoseError, Game, bot, screens
from cluedose.engine.rules.actions import Roll
from cluedose.game.lobby import Lobby
from cluedose.store.files import home
from tests.engine.rules.games import played_out
from tests.game.test_screen import opened, started
from tests.user import labels, press, words


def test_the_full_game_is_the_default_and_one_press_makes_it_short():
    assert len(Lobby().deal("en").view(None).deck.cards) == 21
    screen = opened()
    press(screen, "Short game")
    press(screen, "Add a player")
    assert "Add a player" not in labels(screen)
    press(screen, "Start the game")
    screen.surroundings.later.run()
    view = screen.seat.view
    assert (len(view.deck.cards), len(view.players), len(view.board.rooms)) == (12, 4, 4)
    assert "Billiard room" in words(screen) and "Ballroom" not in words(screen)
    assert words(opened()) == words(screen)


def test_pawns_that_the_short_game_lacks_are_changed_for_free_ones():
    lobby = Lobby()
    lobby.choose_pawn(0, "white")
    lobby.choose_pawn(2, "black")
    lobby.toggle("short")
    assert list(lobby.deal("en").view(None).pawns.values()) == ["plum", "blue", "red"]


def test_five_players_are_told_why_not_and_nobody_is_dropped():
    screen = opened()
    for label in ("Add a player", "Add a player", "Short game"):
        press(screen, label)
    assert "at most 4 players" in words(screen)
    assert (len(screen.lobby.players), screen.lobby.rules.short) == (5, False)


@pytest.mark.parametrize(("players", "offered"), [(2, True), (3, False), (4, True)])
def test_equal_hands_are_offered_where_nine_cards_do_not_come_out_even(players, offered):
    lobby = Lobby()
    lobby.toggle("short")
    lobby.add_player()
    del lobby.players[players:]
    assert ("equal_hands" in lobby.options()) == offered


@pytest.mark.parametrize("players", [["Ada", "Bo"], ["Ada", "Bo", "Cy", "Di"]])
def test_a_short_game_has_its_review_and_is_played_again_as_a_short_one(players):
    game = Game(players, 2, short=True, rolls=[3], places={"plum": "library"})
    screen = screens.play(game=played_out(game, [bot("notepad")] * len(players)))
    press(screen, "Look back at the game")
    assert re.search(r"could (be sure|have known|not have known)|had all the clues", words(screen))
    press(screen, "Done")
    press(screen, "Play again")
    assert screen.seat.view.deck.short and screen.seat.view.turn == 1


def test_ones_own_game_is_played_and_saved_beside_the_one_that_was_going_on():
    earlier = started().seat.session
    game = Game(["Ada", "Bo"], rolls=[6, 2])
    press(screens.play("sv", game=game), "Slå tärningen")
    assert game.view(None).roll == 6
    assert {path.read_text() for path in home().glob("games/*")} == {earlier.save(), game.save()}


def test_a_press_after_the_notebook_has_played_on_changes_nothing():
    game = Game(["Ada", "Bo"], rolls=[6, 2])
    screen = screens.play(game=game)
    game.play(Roll())
    before = game.view(None)
    press(screen, "Roll the die")
    assert game.view(None) == before
    assert "rolled 6" in words(screen)


@pytest.mark.parametrize("call", [lambda g: screens.play(g), lambda g: screens.play(game=g.save())])
def test_the_usual_slips_in_the_call_are_named(call):
    with pytest.raises(CluedoseError, match=r"play\(game=game\)|opens a Game"):
        call(Game(["Ada", "Bo"]))
