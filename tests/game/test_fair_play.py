"""The help that the host allows each player, and the table's tally."""

import pytest

from cluedose import CluedoseError, Game, bot
from cluedose.game.controls import presses
from cluedose.game.lobby import Lobby, NewPlayer
from cluedose.game.settings import HELP, MOST_HELP, Settings
from tests.engine.rules.games import played_out
from tests.game.playing import Window, until


def family(adult="none", child="all"):
    lobby = Lobby()
    lobby.players = [NewPlayer("red", None, "Mum", adult), NewPlayer("blue", None, "Bo", child)]
    lobby.short = True
    return lobby


def turn_of(seat, player):
    until(seat, lambda s: s.stage == "start" and s.actor == player).lift_curtain()
    return seat


@pytest.mark.parametrize("most", MOST_HELP)
def test_a_seat_gets_no_more_help_than_it_is_allowed_whatever_it_presses(most):
    seat = turn_of(Window(game=family(most).deal("en", 1)), "Mum")
    for level in HELP:
        seat.choose_help(level)
    assert seat.help == ("chances" if most == "all" else most)
    assert ("coach" in dict(presses(seat))) == (most == "all")
    seat.ask_coach()
    assert bool(seat.tip) == (most == "all")
    seat.toggle_asking()
    seat.tap(next((c, "envelope") for c in seat.view.deck.cards if c not in seat.view.hand))
    assert bool(seat.asked) == (most != "none")
    turn_of(seat, "Bo").ask_coach()
    assert seat.tip and seat.allowed_help == HELP


def test_the_child_begins_with_help_and_a_choice_above_the_limit_is_cut_to_it():
    settings = Settings.of(family().deal("en", 1))
    assert [settings.help_for(name) for name in ("Mum", "Bo", None)] == ["none", "certain", "none"]
    settings.help = {"Mum": "chances", "Bo": "none"}
    assert settings.help_for("Mum") == settings.help_for("Bo") == "none"


def test_playing_again_keeps_the_tally_and_the_limits_through_a_save():
    lobby, winners = family(), []
    game = lobby.deal("en", 0)
    for seed in range(1, 6):
        winners.append(played_out(game, [bot("logician")] * 2).winner)
        game = Lobby().deal_again(Game.load(game.save()), "sv", seed)
    settings = Settings.of(game)
    assert settings.tally(game) == {name: winners.count(name) for name in ("Mum", "Bo")}
    assert sum(settings.wins.values()) == 5 and settings.most_help == {"Mum": "none"}


@pytest.mark.parametrize(
    "stored",
    [{"wins": w} for w in ({"Bo": -1}, {"Bo": "<b>"}, {"Cy": 1}, [], {"Bo": 1.5})]
    + [{"most_help": most} for most in ({"Bo": "lots"}, {"Cy": "none"}, {"Bo": []}, "none")],
)
def test_a_tally_or_a_limit_that_cannot_be_is_refused(stored):
    game = Game(["Mum", "Bo"])
    game.extras["table"] = stored
    with pytest.raises(CluedoseError, match="damaged"):
        Settings.of(game)
