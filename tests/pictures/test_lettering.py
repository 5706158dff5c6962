import subprocess
import sys
from base64 import b64decode

import pytest
from IPython.core.formatters import DisplayFormatter

from cluedose.pictures import lettering

AWKWARD = ["$x$", r"$\frac$", r"\$a\$", "<b>", "🦄", "中文", "a\tb\x00", "👩🏽‍🔬", "x" * 200]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", AWKWARD)
def test_any_text_is_drawn_without_a_warning(text):
    ax = lettering.axes(size=(40, 2))
    lettering.write(ax, 0, 0, text)
    lettering.write(ax, 0, 0.5, text, serif=True, weight="bold")
    lettering.title(ax, text)
    ax.set_xlabel(lettering.plain(text))
    assert "Oblique" not in lettering.svg(ax)  # the font of mathtext


def test_dollars_stay_dollars():
    ax = lettering.axes()
    ax.set_xlabel(lettering.plain("$x$"))
    wide = ax.xaxis.label.get_window_extent().width
    assert wide == lettering.write(ax, 0, 0, "$x$").get_window_extent().width


def test_names_made_of_missing_emoji_stay_different():
    assert lettering.printable("🦄") == "[unicorn face]" != lettering.printable("🦊")
    assert lettering.printable("A\u030asa") == "Åsa"


def test_a_long_label_is_cut():
    assert lettering.plain("abcdefgh", longest=5) == "abcd…"


def test_new_axes_show_themselves_and_given_axes_are_kept():
    ax = lettering.axes()
    shown, _ = DisplayFormatter().format(ax)
    assert b64decode(shown["image/png"]).startswith(b"\x89PNG")
    assert lettering.axes(ax) is ax


def test_the_board_is_the_same_on_every_run_and_needs_no_pyplot():
    code = (
        "import sys, hashlib; from cluedose.pictures import manor, lettering;"
        "print(hashlib.sha256(lettering.svg(manor.board()).encode()).hexdigest());"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    assert len({subprocess.check_output([sys.executable, "-c", code]) for _ in range(2)}) == 1
