"""The site's Python side in a real IPython, where matplotlib can be had once it is "fetched"."""

import json
import subprocess
import sys

# In a process of its own, since the kernel takes over imports, widgets and IPython's one shell.
CELLS = """
import asyncio, json, sys
from importlib.machinery import PathFinder
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from cluedose.school.site.kernel import SiteKernel

has_charts, lang, cells = json.loads(sys.argv[1])
fetched, find = [], PathFinder.find_spec
hidden = ("matplotlib", "fontTools")
PathFinder.find_spec = lambda name, *a: None if name in hidden and not fetched else find(name, *a)

async def fetch():
    fetched.append(True)

shell = InteractiveShell.instance()
kernel = SiteKernel(shell, print, fetch if has_charts else None)
kernel.hear(json.dumps({"link": {"lang": lang}}))
shell.display_formatter.active_types = shell.display_formatter.format_types
results = []
for cell in cells:
    asyncio.run(kernel.before_cell([cell]))
    with capture_output() as shown:
        value = shell.display_formatter.format(shell.run_cell(cell).result)
    results.append([len(fetched), f"{value} {[out.data for out in shown.outputs]} {shown.stdout}"])
print(json.dumps(results))
"""
BARS = "from cluedose.lessons import bars as chart"


def run(has_charts, lang, *cells):
    """For each cell, how often matplotlib had been fetched, and what was shown."""
    asked = json.dumps([has_charts, lang, cells])
    return json.loads(subprocess.check_output([sys.executable, "-c", CELLS, asked]))


def test_matplotlib_is_fetched_for_the_first_chart_and_not_before():
    chart = "deduce('players: Ada, Bo').plot()"
    before, first, second = run(True, "en", "from cluedose import deduce", chart, chart)
    assert [before[0], first[0], second[0]] == [0, 1, 1]
    assert "image/png" in first[1]


def test_a_chart_that_was_not_foreseen_is_drawn_when_it_is_run_again():
    _, first, again = run(True, "en", BARS, "chart({'a': 1})", "chart({'a': 1})")
    assert "run the cell again" in first[1]
    assert "image/png" in again[1]


def test_without_matplotlib_a_chart_and_the_worksheets_say_so_and_no_more():
    worksheets = "from cluedose.screens import worksheets\nworksheets('sv')"
    _, *drawing, later = run(False, "sv", BARS, "chart({'a': 1})", worksheets, "6 * 7")
    for _, shown in drawing:
        assert "byggd utan matplotlib" in shown
        assert "Traceback" not in shown
    assert "42" in later[1]
