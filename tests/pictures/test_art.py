from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from cluedose.engine.rules.cards import STANDARD
from cluedose.pictures import art, lettering
from cluedose.pictures.palette import PAWNS
from cluedose.pictures.shapes import draw_icon, shapes_of
from cluedose.stories import THEMES

PAWN_ICONS = [f"pawn-{pawn}" for pawn in STANDARD.suspects]
NAMES = [*STANDARD.cards, *PAWN_ICONS, "envelope", "glass", *(f"die-{n}" for n in range(1, 7))]


def pixels(name, upwards=False):
    figure = lettering.Picture(figsize=(1, 1), dpi=64)
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1) if upwards else (1, 0))
    ax.set_axis_off()
    draw_icon(ax, name, 0.5, 0.5, 1)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3] / 255


@pytest.mark.parametrize("theme", THEMES)
def test_everything_has_a_picture_of_its_own_that_stands_alone(theme):
    icons = [art.icon_svg(name, theme) for name in NAMES]
    assert len(set(icons)) == len(NAMES)
    for icon in icons:
        assert not any({"id", "href"} & set(part.attrib) for part in ElementTree.XML(icon).iter())


def test_the_cake_theme_changes_the_weapons_and_nothing_else():
    changed = [name for name in NAMES if art.icon_svg(name, "cake") != art.icon_svg(name)]
    assert changed == list(STANDARD.weapons)


@pytest.mark.parametrize("name", ["banana", "", "_pip", "<b>", "die-7"])
def test_an_unknown_card_has_no_picture(name):
    assert art.icon_svg(name) is None


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_die_shows_its_number(pips):
    shapes = shapes_of(art.sheet("icons")[f"die-{pips}"])
    small = [shape.path.get_extents() for shape in shapes if shape.path.get_extents().width < 20]
    assert len(small) == pips
    assert not any(one.overlaps(other) for one, other in combinations(small, 2))


def test_pawns_wear_the_colours_of_the_palette():
    for pawn, look in PAWNS.items():
        assert look.colour in art.icon_svg(f"pawn-{pawn}")


def test_pawns_differ_in_shape_when_colour_is_taken_away():
    emblems = []
    for name in PAWN_ICONS:
        grey = pixels(name).mean(axis=2)[33:56, 21:43]
        emblems.append(abs(grey - grey[-1, 0]) > 0.25)
    assert all((one != other).sum() > 30 for one, other in combinations(emblems, 2))


def test_an_icon_is_upright_whichever_way_the_axis_runs():
    assert np.allclose(pixels("candlestick"), pixels("candlestick", upwards=True), atol=0.05)
    assert pixels("candlestick").min() < 0.3
