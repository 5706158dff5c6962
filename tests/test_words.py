"""The catalogues say the same things in every language."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import cluedose
from cluedose import CluedoseError
from cluedose.stories import story_of
from cluedose.words import LANGUAGES, Listing, catalogue, number, own_words, percent, say

ENGLISH = catalogue("en")


def slots(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


def entries(lang):
    """The slots of each entry. Its grammatical forms may differ from language to language."""
    found = {}
    for key, sentence in own_words(lang).items():
        entry, _, form = key.rpartition(".")
        is_form = form in ("one", "other", "text") or f"{entry}.text" in catalogue(lang)
        found.setdefault(entry if is_form else key, set()).update(slots(sentence))
    for key, text in own_words(lang, "notebooks").items():
        found[f"notebooks/{key}"] = set(re.findall(r"\{\{(.+?)\}\}", text))
    return found


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_language_has_only_englishs_keys_and_the_same_slots(lang):
    english, other = entries("en"), entries(lang)
    assert other.keys() - english.keys() == set()
    assert {key for key in other if english[key] != other[key]} == set()


def test_swedish_is_whole():
    assert entries("en").keys() - entries("sv").keys() == set()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_singular_has_a_plural(lang):
    words = catalogue(lang)
    singulars = {key.removesuffix(".one") for key in words if key.endswith(".one")}
    unpaired = {key for key in singulars if f"{key}.other" not in words}
    assert unpaired <= {"command.argparse"}  # whose "one" is argparse's "expected one argument"


def test_every_key_written_out_in_the_code_exists_and_is_given_its_slots():
    known, faults, checked = entries("en"), [], 0
    for file in Path(cluedose.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", None)
            if name not in ("Phrase", "say", "CluedoseError", "IllegalAction", "NotesError"):
                continue
            keys = (arg.value for arg in call.args if isinstance(arg, ast.Constant))
            key = next((key for key in keys if isinstance(key, str) and "." in key), None)
            given = {keyword.arg for keyword in call.keywords}
            if key is not None:
                checked += 1
                needed = slots(ENGLISH[key]) if key in ENGLISH else known.get(key)
                if needed is None or (None not in given and needed - given):
                    faults.append(f"{file.name}:{call.lineno} {key}")
    assert faults == []
    assert checked > 100


def test_numbers_are_written_as_each_language_does():
    assert (number(103488), number(0.25, decimals=2)) == ("103,488", "0.25")
    assert (number(103488, "sv").split(), number(0.25, "sv", 2)) == (["103", "488"], "0,25")


def test_only_the_certain_is_rounded_to_0_or_100_percent():
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]


def test_our_words_take_a_capital_but_a_users_stay_as_typed():
    rope = story_of("manor").name("rope")
    assert say("en", "telling.passed", player=rope) == "The rope passes."
    assert say("en", "telling.passed", player="{bo}") == "{bo} passes."
    assert Listing(["Ada", "Bo", rope], "or").say("sv") == "Ada, Bo eller repet"


def test_an_unknown_language_is_refused():
    with pytest.raises(CluedoseError, match=r"Choose en.* or "):
        say("none", "telling.passed", player="Bo")
