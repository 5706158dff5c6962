"""The cards' pictures as CSS, so that a plain ipywidgets button can wear one."""

from collections import defaultdict
from urllib.parse import quote

from cluedose.engine.rules.cards import ENVELOPE, STANDARD
from cluedose.pictures.art import INITIALS, blank_of, icon_svg
from cluedose.pictures.page import icon_class, initial_class
from cluedose.stories import THEMES

NAMES = (
    *STANDARD.cards,
    *dict.fromkeys(map(blank_of, STANDARD.cards)),
    *(f"pawn-{suspect}" for suspect in STANDARD.suspects),
    *(f"die-{pips}" for pips in range(1, 7)),
    ENVELOPE,
    "glass",
    "hand",
    "log",
    "menu",
)


def icon_styles() -> str:
    wearers = defaultdict(list)
    for theme in THEMES:
        for name in NAMES:
            wearers[icon_svg(name, theme)].append("." + icon_class(name, theme))
    initials = "".join(
        f'.cluedose .{initial_class(one)}{{--cd-initial:"{one}"}}' for one in INITIALS
    )
    return initials + "\n".join(
        f'{",".join(classes)}{{--cd-picture:url("data:image/svg+xml,{quote(svg, " =:/,")}");'
        "--cd-pictured:inline-block}"
        for svg, classes in wearers.items()
        if svg is not None
    )
