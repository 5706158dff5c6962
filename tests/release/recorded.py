"""What commit 483c220 did, as it was recorded. A failing test is never mended by recording anew.

These tests use only what the documentation calls public, so that they outlive any private module.
"""

import json
from pathlib import Path


def recorded(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))
