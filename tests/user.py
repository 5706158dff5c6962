"""A screen as its user meets it, without a browser: what it says, and buttons to press."""

import json
from html.parser import HTMLParser
from typing import NamedTuple

import ipywidgets

from cluedose.stories import story_of
from cluedose.words import say


class Control(NamedTuple):
    label: str
    classes: set[str]  # its own, and those of the widgets around it
    widget: object
    message: object


class _Html(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.words, self.picks, self._inside = [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if "data-pick" in attributes and "disabled" not in attributes:
            self.picks.append((attributes, []))
            self._inside = tag

    def handle_endtag(self, tag):
        if tag == self._inside:
            self._inside = None

    def handle_data(self, data):
        self.words.append(data)
        if self._inside:
            self.picks[-1][1].append(data)


def _in_view(widget, surroundings=frozenset()):
    classes = surroundings | set(widget._dom_classes)
    if "cd-hidden" not in classes:
        yield widget, classes
        for child in getattr(widget, "children", ()):
            yield from _in_view(child, classes)


def widgets(screen, css=""):
    """The widgets in view that have these CSS classes, or lie inside one that has."""
    return [widget for widget, classes in _in_view(screen) if set(css.split()) <= classes]


def html(screen, css=""):
    return "".join(getattr(widget, "html", "") for widget in widgets(screen, css))


def words(screen, css=""):
    """All that can be read."""
    labels = [getattr(widget, "description", "") for widget in widgets(screen, css)]
    return " ".join(" ".join([*_Html(html(screen, css)).words, *labels]).split())


def controls(screen, css=""):
    """All that can be pressed."""
    found = []
    for widget, classes in _in_view(screen):
        if isinstance(widget, ipywidgets.Button) and not widget.disabled:
            found.append(Control(widget.description, classes, widget, {"event": "click"}))
        for attributes, parts in _Html(getattr(widget, "html", "")).picks:
            label = attributes.get("aria-label") or "".join(parts)
            own = classes | set(attributes.get("class", "").split())
            found.append(Control(label, own, widget, json.loads(attributes["data-pick"])))
    return [control for control in found if set(css.split()) <= control.classes]


def labels(screen, css=""):
    return [control.label for control in controls(screen, css)]


def send(widget, message, buffers=()):
    """What a widget's script in the browser would send."""
    data = {"method": "custom", "content": message}
    widget.comm.handle_msg({"content": {"data": data}, "buffers": list(buffers)})


def click(control):
    send(control.widget, control.message)


def press(screen, label=None, css=""):
    """Press the first control with this label and these classes."""
    found = [control for control in controls(screen, css) if label in (None, control.label)]
    assert found, f"{label or css!r} is not among {labels(screen)}"
    click(found[0])


def story_button(theme, lang):
    """What the start page's button for a story says."""
    about = say(lang, "stories.murder" if theme == "manor" else "stories.gentle")
    return f"{story_of(theme).teaser.say(lang)}\n{about}"
