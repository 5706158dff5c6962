"""Python's half of the pages without code, as the worker runs it, and the screens built ahead."""

import json
import subprocess
import sys
from base64 import b64decode

import pytest

from cluedose.school.site.pages import early_screens, light_pages, source_of

# In a process of its own, which has the stand-ins, and has matplotlib only once it is "fetched".
WORKER = """
import asyncio, json, sys
from importlib.machinery import PathFinder
from cluedose.school.site import stand_ins
stand_ins.install()
from cluedose.school.site.light import LightPython

charts, assets, steps = json.load(sys.stdin)
fetched, find, told = [True] if charts == "here" else [], PathFinder.find_spec, []
hidden = ("matplotlib", "fontTools", "tqdm", "tabulate", "platformdirs")
PathFinder.find_spec = lambda name, *a: None if name in hidden and not fetched else find(name, *a)

async def fetch():
    if charts == "no network":
        raise OSError
    fetched.append(True)

async def main():
    python = LightPython(lambda text: told.append(json.loads(text)), assets, charts and fetch)
    serving = asyncio.create_task(python.serve())
    for messages, until in steps:
        start = len(told)
        for message in messages:
            if "label" in message:
                widgets = {}
                for one in told:
                    for name, state in one.get("update", {}).get("widgets", {}).items():
                        widgets[(state or {}).get("description")] = name
                message["widget"] = widgets[message["label"]]
            python.hear(json.dumps(message))
        while not any(until in json.dumps(one) for one in told[start:]):
            assert not serving.done(), serving.exception()
            await asyncio.sleep(0.01)
    print(json.dumps(told))

asyncio.run(main())
"""
LIVE = '"live": true'
READY = "their key are ready"


def worker(*steps, charts=None, assets=()):
    """Return what the page is told. Each step is some messages, and the text to wait for."""
    asked = json.dumps([charts, list(assets), steps])
    command = [sys.executable, "-c", WORKER]
    done = subprocess.run(command, input=asked, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return json.loads(done.stdout)


def opening(page, number=1, lang="en", **link):
    cells = source_of(page, lang).cells
    return {"open": {"page": number, "link": {"lang": lang, **link}, "cells": cells}}


def updates(told, number=1):
    return [one["update"] for one in told if one.get("update", {}).get("page") == number]


def first_answer(screens):
    """Return a tap on the first exercise's first answer, and that exercise's screen."""
    for screen in screens:
        for name, state in screen["widgets"].items():
            if "cd-answers" in state["_dom_classes"]:
                key = state["html"].split('data-pick="')[1].split('"')[0].replace("&quot;", '"')
                return {"widget": name, "content": json.loads(key), "page": 1, "number": 1}, screen
    raise AssertionError("no exercise")


@pytest.mark.slow
def test_each_page_that_was_built_ahead_is_the_one_that_the_worker_builds():
    """So each opens with the stand-ins, has nothing drawn by lot, and takes early taps."""
    pages = [page for page in light_pages() if page != "worksheets"]
    assets = {}
    link = {"lang": "sv"}
    ahead = [early_screens(source_of(page, "sv").cells, "cake", link, assets) for page in pages]
    story = {"saves": {"settings/story.txt": {"text": "cake", "date": 0}}}
    steps = [([story | opening(page, number, "sv")], LIVE) for number, page in enumerate(pages)]
    told = worker(*steps, charts="here", assets=assets)
    for number, screens in enumerate(ahead):
        live = [update for update in updates(told, number) if "live" in update]
        for early, update in zip(json.loads(json.dumps(screens, default=list)), live, strict=True):
            assert early["widgets"] == update.get("widgets", {}), pages[number]
            assert early["outputs"].keys() == update["outputs"].keys()
    assert not [one for one in told if "save" in one]


def test_an_early_tap_counts_though_the_page_is_left_and_its_save_withholds_only_that_screen():
    screens = early_screens(source_of("03-silence", "en").cells, "manor", {"lang": "en"}, {})
    tap, tapped = first_answer(screens)
    late = tap | {"number": 2}
    told = worker(([opening("03-silence"), tap, opening("03-silence", 2), late], '"done": 2'))
    (save,) = [one["save"] for one in told if "save" in one]
    assert len(json.loads(save["text"])["tries"]) == 1
    reading = [one for one in screens if save["name"].startswith(tuple(one["reads"]))]
    assert reading == [tapped]


@pytest.mark.slow
def test_worksheets_fetch_matplotlib_and_are_made():
    def to(label, **what):
        return {"label": label, "page": 1, "number": 1, **(what or {"content": {"event": "click"}})}

    told = worker(
        ([opening("worksheets")], LIVE),
        ([to("Pupils", value="2"), to("Make the worksheets")], READY),
        ([to("Download the sheets")], "application/pdf"),
        charts=True,
    )
    (download,) = updates(told)[-1]["messages"]
    assert b64decode(download["buffers"][0]).startswith(b"%PDF")
    assert "Fetching what is needed" in updates(told)[0]["outputs"]["0"]["html"]
    assert "widget" in updates(told)[1]["outputs"]["0"]


@pytest.mark.parametrize(
    ("charts", "words"), [(None, "built without matplotlib"), ("no network", "Check the network")]
)
def test_worksheets_say_why_they_cannot_be_made(charts, words):
    told = worker(([opening("worksheets")], LIVE), charts=charts)
    assert words in updates(told)[-1]["outputs"]["0"]["html"]
