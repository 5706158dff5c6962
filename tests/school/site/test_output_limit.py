"""How much a cell may send to the page, in a real IPython."""

import json
import subprocess
import sys

from cluedose.school.site.output_limit import MOST_DISPLAYS, MOST_LETTERS

CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from cluedose.school.site import output_limit

class Page(list):
    write, __hash__ = list.append, object.__hash__
    def flush(self): pass

shell, real, results = InteractiveShell.instance(), sys.stdout, []
output_limit.time = type("Clock", (), {"monotonic": lambda: 0})
sys.stdout = sys.stderr = page = Page()
shell.display_pub.publish = lambda *_, **__: page.append("<shown>")
output_limit.OutputLimit(lambda: "<cut>").install(shell)
for cell in sys.argv[1:]:
    shell.run_cell(cell)
    results.append([sent for sent in page if sent])
    page.clear()
print(json.dumps(results), file=real)
"""


def test_a_flood_is_cut_and_said_to_be_and_the_next_cell_is_whole():
    cells = [
        "for n in range(100_000): print(n)",
        "for n in range(1000): print(n)",
        "for n in range(1000): display(n)",
        "for n in range(20_000): print(f'\\r{n} of 20000', end='')",
    ]
    command = [sys.executable, "-c", CELLS, *cells]
    flood, long, shown, bar = json.loads(subprocess.check_output(command))
    assert flood[-1].strip() == "<cut>" and len(flood) < 60
    assert "".join(flood[:-1]) == "".join(f"{n}\n" for n in range(100_000))[: MOST_LETTERS + 1]
    assert "".join(long).split() == [str(n) for n in range(1000)] and len(long) < 60
    assert shown == ["<shown>"] * MOST_DISPLAYS + ["\n<cut>\n"]
    assert bar[-1] == "\r19999 of 20000" and len(bar) < 60
