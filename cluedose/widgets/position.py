"""A game or a view as a notebook shows it. A seat's cards go into a widget, which is not saved."""

from dataclasses import replace

from cluedose.engine.rules.events import Showed
from cluedose.engine.rules.view import View
from cluedose.pictures.position import position_html
from cluedose.words import catalogue


class DrawnView:
    def __init__(self, view: View, lang: str, keep_cards: bool) -> None:
        catalogue(lang)
        self._view, self._lang, self._keep_cards = view, lang, keep_cards

    def __repr__(self) -> str:
        return repr(self._view)

    def _repr_html_(self) -> str:
        return position_html(self._view, self._lang)

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        """A notebook takes its HTML from here, and not from the method above."""
        if self._keep_cards or self._view.player is None:
            return {"text/html": self._repr_html_()}
        from ipywidgets import HTML

        saved = {"text/html": position_html(_to_onlookers(self._view), self._lang)}
        return {**HTML(self._repr_html_())._repr_mimebundle_(), **saved, "text/plain": repr(self)}


def _to_onlookers(view: View) -> View:
    events = (replace(e, card=None) if isinstance(e, Showed) else e for e in view.events)
    return replace(view, player=None, hand=(), legal_actions=(), events=tuple(events))
