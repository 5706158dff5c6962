import pytest
from matplotlib.figure import Figure

from cluedose import deduce
from cluedose.pictures.lettering import svg
from cluedose.words import LANGUAGES, say

NOTES = """players: Ada, "$\\\\bad{$", Cy
me: Ada
hand: plum, blue, dagger, revolver, hall, dining room
"""


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_shades_and_the_words_are_the_chances(lang):
    ax = deduce(NOTES).plot(lang=lang)
    shades = ax.images[0].get_array()
    assert shades[0].tolist() == [1, 0, 0, 0]
    assert shades[2].tolist() == [0, 0.375, 0.375, 0.25]
    assert [text.get_text() for text in ax.texts[:2]] == ["✓", "×"]
    assert ax.texts[11].get_text() == say(lang, "common.percent", value=25)
    assert ax.get_xlabel().split() == say(lang, "common.equally_likely").split()
    assert "<svg" in svg(ax)  # drawing would fail if the name were taken for mathtext


def test_it_draws_on_the_axes_that_it_is_given():
    ax = Figure().add_subplot()
    assert deduce(NOTES).plot(ax) is ax
    assert len(ax.images) == 1
