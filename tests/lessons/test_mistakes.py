"""The usual mistakes in a pupil's calls are named, with what to write instead."""

import re

import pytest

from cluedose import Bot, CluedoseError, Game, bot, deduce
from cluedose.pictures import board


class Asker(Bot):
    def suggest(self, view):
        return "Colonel Red", "rope"


class Crosser(Bot):
    def crossed_out(self, view):
        return {"repet"}


def play_out(player, game):
    while not game.over:
        game.play(player.choose(game.view(game.to_act)))


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda game, view: deduce(view), "was given a View. Write deduce(view.notes())"),
        (lambda game, view: deduce(view.notes), "with brackets"),
        (lambda game, view: deduce(game), "as text"),
        (lambda game, view: bot("master").choose(game), "not the whole Game"),
        (lambda game, view: Bot().candidates(game), "not the whole Game"),
        (lambda game, view: Bot().choose(view.notes()), "takes a View"),
        (lambda game, view: board(game), "not the whole Game"),
        (lambda game, view: board("sv"), "takes a View"),
        (lambda game, view: board(view, "sv"), 'lang="sv"'),
        (lambda game, view: view.options("suggestion"), "'suggest'"),
        (lambda game, view: play_out(Asker(), game), 'Write "red", not "Colonel Red"'),
        (lambda game, view: play_out(Crosser(), game), 'Write "rope", not "repet"'),
    ],
)
def test_a_mistake_is_named(call, told):
    game = Game(["Ada", "Bo", "Cy"], seed=1)
    with pytest.raises(CluedoseError, match=re.escape(told)) as caught:
        call(game, game.view("Ada"))
    assert caught.value.say("sv") != caught.value.say("en")
