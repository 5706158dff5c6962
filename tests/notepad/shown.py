"""What a part of an open notepad shows, for tests that press none of its buttons."""

from unittest.mock import Mock


def shown(view, notepad):
    return str(view(notepad, Mock(), "en"))
