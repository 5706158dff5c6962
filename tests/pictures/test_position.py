import re

from IPython.core.formatters import DisplayFormatter
from ipywidgets import Widget

from cluedose import Game
from cluedose.engine.rules.actions import Accuse, Move, Roll, Show, Suggest
from tests.engine.rules.games import play

DEAL = {
    "Ada": ("plum", "candlestick", "library"),
    "Bo": ("green", "dagger", "conservatory"),
    "Cy": ("blue", "wrench", "billiard room"),
    "envelope": ("red", "rope", "kitchen"),
}
OTHER = DEAL | {"Ada": DEAL["envelope"], "envelope": DEAL["Ada"]}


def asked(deal, shown, next_roll=1):
    game = Game(["Ada", "Bo", "Cy"], 1, short=True, deal=deal, rolls=[2, next_roll])
    return play(game, Roll(), Move("library"), Suggest("green", "dagger", "library"), Show(shown))


def output(thing):
    """All that a notebook would save."""
    return DisplayFormatter().format(thing)[0]


def words(thing):
    """What is seen while the notebook runs."""
    shown = output(thing)
    live = shown.get("application/vnd.jupyter.widget-view+json")
    states = Widget.get_manager_state()["state"]
    html = states[live["model_id"]]["state"]["value"] if live else shown["text/html"]
    return re.sub(r"<style>.*</style>|<[^>]*>", "", html, flags=re.DOTALL)


def test_games_that_differ_only_in_their_secrets_leave_the_same_in_a_notebook():
    one, other = output(asked(DEAL, "green")), output(asked(OTHER, "dagger", next_roll=6))
    assert one == other
    assert "Bo shows Ada a card." in one["text/html"]
    assert 50_000 < len(one["text/html"]) < 300_000


def test_a_view_shows_what_its_seat_has_seen():
    ada, cy = (words(asked(DEAL, "dagger").view(player)) for player in ("Ada", "Cy"))
    assert "Ada’s cardsProfessor PlumCandlestickLibrary" in ada
    assert "Bo shows Ada a card: the dagger" in ada
    assert "Bo shows Ada a card." in cy and "Candlestick" not in cy


def test_a_seats_cards_stay_out_of_the_notebook_unless_they_are_to_be_kept():
    ada = asked(DEAL, "green").view("Ada")
    one, other = output(ada), output(asked(OTHER, "dagger").view("Ada"))
    assert (one["text/html"], one["text/plain"]) == (other["text/html"], other["text/plain"])
    kept = output(ada.draw("sv", keep_cards=True))
    assert kept.keys() == {"text/html", "text/plain"}
    assert "Ljusstaken" in kept["text/html"]
    assert "Bo visar" in words(asked(DEAL, "green").draw("sv"))


def test_the_end_is_told_and_a_name_stays_text():
    deal = {"<b>Ada": DEAL["Ada"]} | {holder: DEAL[holder] for holder in ("Bo", "Cy", "envelope")}
    game = Game(["<b>Ada", "Bo", "Cy"], short=True, deal=deal, rolls=[])
    shown = words(play(game, Accuse(*DEAL["Bo"]), Accuse(*DEAL["envelope"])))
    assert "Bo has won&lt;b&gt;Ada: 3 cards, out of the game" in shown
