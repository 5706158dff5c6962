"""The drawings in ``art_*.svg``, as icons for a page. `shapes` draws the same ones on a figure.

Each file is a list of named groups. It keeps to the SVG that `shapes` reads: g, use, path, rect,
circle, ellipse and text, with fill, stroke, stroke-width, opacity, translate, scale and rotate.
"""

from collections.abc import Mapping
from copy import deepcopy
from functools import cache, lru_cache
from importlib.resources import files
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from cluedose.engine.rules.cards import STANDARD
from cluedose.stories import MANOR, THEMES, pictures, story_of
from cluedose.words import say

ICON_SIZE = 64
INITIALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖÆØÜÉ0123456789?"


@cache
def sheet(name: str) -> Mapping[str, Element]:
    """The drawings of one file by name, each whole in itself."""
    root = ElementTree.fromstring((files(__package__) / f"art_{name}.svg").read_bytes())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.text = element.tail = None
    named = {element.attrib.pop("id"): element for element in root.iter() if "id" in element.attrib}
    for element in root.iter():  # the walk goes on into what is pasted, so uses may nest
        if element.tag == "use":
            element.tag = "g"
            element.append(deepcopy(named[element.attrib.pop("href").removeprefix("#")]))
    drawings = {}
    for key, element in named.items():
        drawings[key] = Element("g", root.attrib)  # the file's own pen
        drawings[key].append(element)
    return drawings


def picture_of(name: str, theme: str) -> tuple[str, str] | None:
    """Return the theme of ours and the card whose picture this has, or None for an initial.

    What is no card, such as a pawn or a die, is the same in every story.
    """
    if theme in THEMES or name not in STANDARD.cards:
        return (theme if theme in THEMES else MANOR), name
    return pictures().get(story_of(theme).pictures.get(name, ""))


def initial_of(card: str, theme: str) -> str:
    """Return the first letter of the card's name, past any "The", as one of `INITIALS`."""
    words = story_of(theme).name(card).say("en", "label").split()
    if len(words) > 1 and words[0].lower() in say("en", "stories.openers").split(", "):
        del words[0]
    letter = next(filter(str.isalnum, "".join(words)), "?").upper()
    if letter in INITIALS:
        return letter
    from anyascii import anyascii  # It is slow to import, and seldom needed.

    return next(iter(anyascii(letter).upper()), "?")


def blank_of(card: str) -> str:
    """Return the name of the drawing that a card's initial stands on."""
    return f"blank-{card if card in STANDARD.suspects else STANDARD.kind(card)}"


@lru_cache(maxsize=256)
def icon(name: str, theme: str) -> Element | None:
    drawings = sheet("icons")
    if name not in STANDARD.cards:
        return None if name.startswith("_") else drawings.get(name)
    if picture := story_of(theme).pictures.get(name):
        return drawings[picture.replace(" ", "-")]
    drawing = deepcopy(drawings[blank_of(name)])
    style = {"text-anchor": "middle", "font-family": "sans-serif", "font-weight": "bold"}
    place = {"x": "32", "y": "42", "font-size": "28", "fill": "#2b2118", "stroke": "none"}
    SubElement(drawing, "text", style | place).text = initial_of(name, theme)
    return drawing


@lru_cache(maxsize=256)
def icon_svg(name: str, theme: str = MANOR) -> str | None:
    """A square picture of a card, or of "envelope", "glass", "die-3", "pawn-plum" and the like.

    It fills the box it is put in. A card of someone's own deck has none.
    """
    drawing = icon(name, theme)
    if drawing is None:
        return None
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {ICON_SIZE} {ICON_SIZE}" '
        f'class="cd-icon" aria-hidden="true">{ElementTree.tostring(drawing, "unicode")}</svg>'
    )
