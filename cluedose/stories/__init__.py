"""A story gives the 21 cards their names and pictures, and says what has happened.

A *theme* is a string that stands for a story: the name of one of ours, or the code of somebody's
own. A code holds the whole story, so it can be put in a save, in notes or in a link.

>>> story_of("cake").name("rope").say("sv")
'vispen'
"""

from cluedose.stories.themes import (
    MANOR,
    THEMES,
    code_of,
    is_murder,
    is_theme,
    pictures,
    story_of,
    theme_from,
    theme_in,
    themes_offered,
)

__all__ = [
    "MANOR",
    "THEMES",
    "code_of",
    "is_murder",
    "is_theme",
    "pictures",
    "story_of",
    "theme_from",
    "theme_in",
    "themes_offered",
]
