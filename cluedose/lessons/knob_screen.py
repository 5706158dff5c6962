"""Buttons that call a function from the notebook, so that the reasoning stays in its cell."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any

from matplotlib.axes import Axes

from cluedose.errors import CluedoseError
from cluedose.lessons.questions.pupil_code import WorkOnScreen, why_not_shown
from cluedose.lessons.views import printed_html
from cluedose.pictures.bars import label_of
from cluedose.pictures.lettering import image_html
from cluedose.pictures.markup import Html, tag, text
from cluedose.pupil_code.calls import CodeFault
from cluedose.widgets.frame import Screen
from cluedose.widgets.parts import Option, Panel, box
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import Phrase

MOST_CHOICES = 30


class KnobScreen(Screen):
    def __init__(
        self,
        surroundings: Surroundings,
        function: Callable[..., Any],
        choices: Mapping[str, Iterable[Any]],
        lang: str,
    ) -> None:
        self._choices = {name: _options(row, lang) for name, row in choices.items()}
        if not all(0 < len(row) <= MOST_CHOICES for row in self._choices.values()):
            raise CluedoseError("exercise.knobs", most=MOST_CHOICES)
        super().__init__(
            surroundings, f"knobs {getattr(function, '__name__', '')}", lang, "cd-lesson"
        )
        self._function = function
        self._set, self._is_stale = dict.fromkeys(choices, 0), True
        self._knobs = {name: self.choice(partial(self._turn, name)) for name in choices}
        self._result = Panel("cd-live cd-reveal cd-knob-result")
        rows = []
        for name, knob in self._knobs.items():
            label = Panel("cd-knob-name")
            label.show(text(label_of(name, lang)) if len(choices) > 1 else "")
            rows.append(box("cd-row", label, knob))
        self._open(*rows, self._result)

    def _turn(self, name: str, position: int) -> None:
        self._set[name], self._is_stale = position, True

    def _paint(self) -> None:
        for name, row in self._choices.items():
            options = (option._replace(value=position) for position, option in enumerate(row))
            self._knobs[name].offer(options, [self._set[name]])
        if self._is_stale:  # other screens repaint this one too, and the function may be slow
            self._is_stale = False
            self._result.show(self._result_html())

    def _result_html(self) -> Html:
        chosen = {name: self._choices[name][at].value for name, at in self._set.items()}
        work = WorkOnScreen(self._function, self.lang)  # the pupil is free to change it
        try:
            result = work.run(lambda _: self._function(**chosen))
        except CodeFault as fault:
            result = why_not_shown(fault)
        if isinstance(result, Axes):
            html = image_html(result, str(result.get_label()) or result.get_title())
        else:
            said = Phrase("exercise.code.no_return") if result is None else result
            html = tag("p", text(said, self.lang))
        return html + printed_html(work.printed.lines(), self.lang)


def _options(values: Iterable[Any], lang: str) -> list[Option]:
    """A mapping gives each value a label. One value too many is enough to refuse the row."""
    pairs = values.items() if isinstance(values, Mapping) else ((v, v) for v in values)
    return [Option(value, label_of(key, lang)) for key, value in islice(pairs, MOST_CHOICES + 1)]
