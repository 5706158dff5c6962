"""Draws the fixed pictures beforehand, so that the browser need not load matplotlib for them."""

from itertools import product

from cluedose import notebook_files
from cluedose.engine.rules.cards import game_deck
from cluedose.engine.rules.maps import manor, read_map
from cluedose.lessons.questions import scenes
from cluedose.pictures import fixed
from cluedose.pictures.manor import bare_house_svg, house_svg
from cluedose.stories import THEMES
from cluedose.stories.checking import STAIRS
from cluedose.words import LANGUAGES


def fixed_pictures() -> dict[str, str]:
    """Each house, and each picture of a lesson's hidden cells, by its file name."""
    fixed.cache.clear()
    for short, theme, lang in product((False, True), THEMES, LANGUAGES):
        house_svg(manor(short), game_deck(short, theme), lang)
    for short, stairs in product((False, True), STAIRS):
        bare_house_svg(manor(short), stairs)
    for lang in LANGUAGES:
        house_svg(read_map(scenes.MAP), scenes.DECK, lang)
    for path in notebook_files.packaged():
        for cell in notebook_files.cells_of(path):
            hidden = cell["metadata"].get("jupyter", {}).get("source_hidden")
            if hidden and "picture(" in cell["source"]:
                exec(cell["source"], {})
    return dict(fixed.cache)


def welcome_picture(lang: str) -> str:
    """The manor while Python loads. No story has been chosen yet, so it is the gentle one."""
    return house_svg(manor(), game_deck(theme="cake"), lang)
