import random
import re
from io import BytesIO

import ipywidgets
import pytest
from pypdf import PdfReader

from cluedose.paper.worksheets import ClassSet
from cluedose.paper.worksheets.screen import WorksheetScreen
from cluedose.store.files import Store
from cluedose.widgets.surroundings import Surroundings
from cluedose.words import say
from tests import user


class Form:
    """The screen, with time passing only when a test says so."""

    def __init__(self, folder, theme="manor", lang="en"):
        self.due, self.sent = [], []
        surroundings = Surroundings(
            Store(folder), theme, later=lambda _, action: self.due.append(action)
        )
        self.screen = WorksheetScreen(surroundings, lang)
        self.screen.download = lambda *file: self.sent.append(file)
        self.code, self.pupils = self.fields()

    def fields(self):
        kinds = ipywidgets.Text | ipywidgets.Textarea
        return [widget for widget in user.widgets(self.screen) if isinstance(widget, kinds)]

    def wait(self):
        while self.due:
            self.due.pop()()

    def press(self, *labels):
        for label in labels:
            user.press(self.screen, label)
            self.wait()


@pytest.fixture
def form(monkeypatch, tmp_path):
    """With the drawing skipped: each PDF is just the order that it was made for."""

    def make(work):
        yield from range(1, 4)
        work.sheets = work.key = repr(work.order).encode()

    monkeypatch.setattr(ClassSet, "make", make)
    return Form(tmp_path)


def test_the_choices_reach_the_files_and_the_code_is_a_safe_name(form):
    form.code.value = "<b>Räv/.."
    form.press("Letter", "Svenska", "21 cards", "Make the worksheets")
    form.press("Download the sheets", "Download the key")
    names = [name for name, *_ in form.sent]
    assert names == ["cluedose-b-räv-1.pdf", "cluedose-b-räv-1-facit.pdf"]
    assert b"lang='sv', paper='letter'" in form.sent[0][1] and b"dagger" in form.sent[0][1]


def test_it_begins_with_two_cases_and_varied_answers_and_can_make_the_plain_sheets(form):
    form.press("Make the worksheets", "Download the sheets")
    form.press("5. What if?", "Any answers", "Make the worksheets", "Download the sheets")
    first, second = (data for _, data, _ in form.sent)
    assert b"per_sheet=2, vary_answers=True" in first
    assert b"per_sheet=1, vary_answers=False" in second


def test_whoever_chose_the_cake_meets_no_murder(form, tmp_path):
    assert "Murder" in user.html(form.screen)
    cake = Form(tmp_path, "cake")
    cake.press("Make the worksheets", "Download the sheets")
    assert not re.search("murder|manor-candlestick", user.html(cake.screen), re.I)
    assert b"theme='cake'" in cake.sent[0][1]


@pytest.mark.parametrize("typed", ["", "0", "-3", "2.5", "many", "201", "9" * 5000])
def test_a_bad_number_of_pupils_is_explained(form, typed):
    form.pupils.value = typed
    form.press("Make the worksheets")
    assert "from 1 to 200" in user.words(form.screen, "cd-notice")
    assert "Download the sheets" not in user.labels(form.screen)


def test_the_bar_moves_and_stop_stops(form):
    user.press(form.screen, "Make the worksheets")
    form.due.pop()()
    assert 'value="1"' in user.html(form.screen)
    form.press("Stop")
    assert "<progress" not in user.html(form.screen)
    assert "Download the sheets" not in user.labels(form.screen)


def test_random_and_late_presses_never_give_files_that_differ_from_the_form(form):
    chance, ever_seen, downloads = random.Random(6), {}, 0
    for _ in range(2000):
        if len(ever_seen) < 28:
            ever_seen |= {control.label: control for control in user.controls(form.screen)}
            del ever_seen["My own exercise"]
        if chance.random() < 0.1:
            field = chance.choice([form.code, form.pupils])
            field.value = chance.choice(["", "7", "12", "30", "200", "🦄", "$x$", "x" * 200])
        elif chance.random() < 0.5:
            form.wait()
        elif chance.random() < 0.6:
            user.click(chance.choice(user.controls(form.screen, "cd-primary") or [ever_seen["A4"]]))
        else:
            user.click(chance.choice([*ever_seen.values()]))
        while form.sent:
            downloads += 1
            order = form.sent.pop()[1].decode()
            _, level, *chosen = user.labels(form.screen, "cd-on")
            paper = "A4" if "A4" in chosen else "Letter"
            assert f"large={'Large print' in chosen}, reasons={'Full key' in chosen}" in order
            assert f"{form.code.value!r}, level={level[0]}, pupils={form.pupils.value}," in order
            assert f"paper={paper.lower()!r}" in order
    assert downloads > 20


@pytest.mark.parametrize(("lang", "key"), [("en", "Yes (clues 1 and 2)"), ("sv", "Ja (ledtråd 1")])
def test_the_teachers_own_exercise_is_printed_and_a_mistake_names_its_line(tmp_path, lang, key):
    form = Form(tmp_path, "school", lang)
    own, download = (say(lang, f"worksheets.form.{name}") for name in ("own", "get_own"))
    form.press(own)
    title, text = form.fields()
    title.value = "../Fredag"
    form.press(download)
    ((name, data, _),) = form.sent
    assert name == "cluedose-fredag.pdf"
    assert key in PdfReader(BytesIO(data)).pages[1].extract_text()
    text.value += "\n? Cy has a unicorn"
    form.press(download)
    assert " 6" in user.words(form.screen, "cd-notice") and len(form.sent) == 1
