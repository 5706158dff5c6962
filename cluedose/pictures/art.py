"""The drawings in ``art_*.svg``, as icons for a page. `shapes` draws the same ones on a figure.

Each file is a list of named groups. It keeps to the SVG that `shapes` reads: g, use, path, rect,
circle and ellipse, with fill, stroke, stroke-width, opacity, translate, scale and rotate.
"""

from collections.abc import Mapping
from copy import deepcopy
from functools import cache, lru_cache
from importlib.resources import files
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ICON_SIZE = 64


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


def themed(sheet_name: str, name: str, theme: str) -> Element | None:
    """The theme's own drawing, if it has one, and otherwise the manor's."""
    drawings, key = sheet(sheet_name), name.replace(" ", "-")
    return drawings.get(f"{theme}.{key}", drawings.get(key))


@lru_cache(maxsize=256)
def icon_svg(name: str, theme: str = "manor") -> str | None:
    """A square picture of a card, or of "envelope", "glass", "die-3", "pawn-plum" and the like.

    It fills the box it is put in. A card of someone's own deck has none.
    """
    drawing = None if name.startswith("_") else themed("icons", name, theme)
    if drawing is None:
        return None
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {ICON_SIZE} {ICON_SIZE}" '
        f'class="cd-icon" aria-hidden="true">{ElementTree.tostring(drawing, "unicode")}</svg>'
    )
