"""Programs written against 483c220 find the same names, parameters and members."""

import inspect
import pkgutil

import pytest

import cluedose
from tests.release.recorded import recorded

API = recorded("api")
NOTES = "players: Ada, Bo, Cy\nme: Ada\nhand: plum, blue, green, dagger, study, lounge\n"


def parameters(function):
    """Each as [name, kind, default], where a required one has no default."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def assert_callable_as_before(function, before):
    now = parameters(function)
    names = {name for name, _, _ in before}
    assert [p for p in now if p[0] in names] == before
    positional = [p for p in before if "POSITIONAL" in p[1]]
    assert now[: len(positional)] == positional
    for name, kind, default in now:
        assert name in names or default is not None or kind.startswith("VAR_"), name


def refusal(notes):
    with pytest.raises(cluedose.CluedoseError) as caught:
        cluedose.deduce(notes)
    return caught.value


def public_objects():
    game = cluedose.Game(["Ada", "Bo"], seed=7)
    match = cluedose.arena("notepad", "notepad", games=2, cores=1)
    return {
        "game": game,
        "view": game.view("Ada"),
        "deck": game.view("Ada").deck,
        "Bot": cluedose.Bot(),
        "bot": cluedose.bot("master"),
        "deduction": cluedose.deduce(NOTES),
        "proof": cluedose.deduce(NOTES).explain("plum"),
        "match": match,
        "standing": match.bots[0],
        "NotesError": refusal(NOTES + "this is no clue"),
        "Contradiction": refusal(NOTES + "Bo has plum"),
    }


@pytest.fixture(scope="module")
def objects():
    return public_objects()


@pytest.mark.parametrize("name", API["functions"])
def test_a_function_takes_the_same_parameters(name):
    assert_callable_as_before(pkgutil.resolve_name(name), API["functions"][name])


@pytest.mark.parametrize("name", API["members"])
def test_an_object_has_its_documented_members(objects, name):
    for member, before in API["members"][name].items():
        found = getattr(objects[name], member)
        if before is None:
            assert not callable(found), member
        else:
            assert_callable_as_before(found, before)


def test_the_classes_are_those_of_the_objects(objects):
    assert isinstance(objects["view"], cluedose.View)
    assert isinstance(objects["NotesError"], cluedose.NotesError)
    assert isinstance(objects["Contradiction"], cluedose.Contradiction)
    assert issubclass(cluedose.IllegalAction, cluedose.CluedoseError)
