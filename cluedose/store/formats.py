"""The one reader and writer of Cluedose's JSON formats. It knows nothing of files.

A format is a dataclass, a version and its migrations. The dataclass's annotations say what a file
may hold, and its `__post_init__` can `require` more.

>>> @dataclass
... class Score:
...     points: int
>>> from_version_1 = lambda old: {"points": 10 * old["stars"]}
>>> SCORE = Format("score", Score, "save", version=2, migrations={1: from_version_1})
>>> SCORE.read('{"format": "score", "version": 1, "stars": 3}')
Score(points=30)
>>> SCORE.write(Score(30))
'{"format": "score", "version": 2, "points": 30}\\n'
"""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from cluedose.errors import CluedoseError

LARGEST_FILE = 1_000_000  # bytes
# What Python raises when data does not have the shape that the code expects.
DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
    zlib.error,
)

Json = dict[str, Any]
Reason = Literal["foreign", "too_large", "newer", "damaged"]
Shape = TypeVar("Shape")


class Unreadable(CluedoseError):
    """A file was refused. `reason` is for the program, and the words are for its owner."""

    def __init__(self, topic: str, reason: Reason, **slots: object) -> None:
        super().__init__(f"{topic}.{reason}", **slots)
        self.reason = reason


@dataclass(frozen=True)
class Format(Generic[Shape]):
    name: str
    shape: type[Shape]
    topic: str  # The catalogue has the refusals here, such as TOPIC.damaged.
    version: int = 1
    # Each takes the fields of the version that it is listed under, and returns those of the next.
    migrations: Mapping[int, Callable[..., Json]] = field(default_factory=dict)
    indent: int | None = None

    def write(self, value: Shape) -> str:
        header = {"format": self.name, "version": self.version}
        return json.dumps(header | vars(value), default=vars, indent=self.indent) + "\n"

    def read(self, text: str | bytes, *context: object) -> Shape:
        """Return the value in a file's text, or raise Unreadable. Migrations get `context`."""
        return self.from_json(self.parse(text), *context)

    def parse(self, text: str | bytes) -> Json:
        """Return the JSON of a file of this format. Only its name and version are checked."""
        if not isinstance(text, str | bytes):
            raise Unreadable(self.topic, "foreign")
        if len(text) > LARGEST_FILE:
            raise Unreadable(self.topic, "too_large")
        try:
            stored: Json = json.loads(
                text.removeprefix("\ufeff") if isinstance(text, str) else text
            )
        except (ValueError, RecursionError):
            self._version_of(_whole_fields(text, ["format", "version"]))
            raise Unreadable(self.topic, "damaged") from None
        self._version_of(stored)
        return stored

    def from_json(self, stored: Any, *context: object) -> Shape:
        """Do as `read` does, for JSON that was parsed as part of another file."""
        first = self._version_of(stored)
        fields = {key: value for key, value in stored.items() if key not in ("format", "version")}
        with self.checking():
            for version in range(first, self.version):
                fields = self.migrations[version](fields, *context)
            return structure(fields, self.shape)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Refuse the file as damaged if the code inside finds that its data makes no sense."""
        try:
            yield
        except DAMAGE:
            raise Unreadable(self.topic, "damaged") from None

    def rescue(self, text: bytes) -> Json:
        """Return those fields of a damaged file that are whole. Nothing is guessed.

        A list is kept up to where it breaks off, with None in place of each damaged item.
        """
        shapes, rescued = get_type_hints(self.shape), {}
        for name, value in _whole_fields(text, list(shapes)).items():
            shape = shapes[name]
            if get_origin(shape) is list and isinstance(value, list):
                rescued[name] = [_item_or_none(item, get_args(shape)[0]) for item in value]
            else:
                with suppress(ValueError):
                    rescued[name] = structure(value, shape)
        return rescued

    def _version_of(self, stored: Any) -> int:
        if not isinstance(stored, dict) or stored.get("format") != self.name:
            raise Unreadable(self.topic, "foreign")
        version = stored.get("version")
        if type(version) is not int or version < 1:
            raise Unreadable(self.topic, "damaged")
        if version > self.version:
            raise Unreadable(self.topic, "newer", version=version, known=self.version)
        return version


def require(condition: object) -> None:
    """Say that stored data is damaged unless this holds."""
    if not condition:
        raise ValueError("the stored data breaks a rule of its format")


def structure(stored: Any, shape: type[Shape]) -> Shape:
    """Return parsed JSON as a value of this type, or raise ValueError."""
    converter = _converter()
    try:
        value: Shape = converter.structure(stored, shape)
    except Exception as error:  # cattrs lets out whatever a hook or a constructor raises
        raise ValueError(f"not a {shape}") from error
    return value


@cache
def _converter() -> Any:
    """cattrs is imported at the first reading, since most programs read nothing.

    By default it would turn 7 into "7" and "no" into True, and pass over a misspelt key. In a
    stored file each of those is damage.
    """
    from cattrs import Converter
    from cattrs.cols import homogenous_tuple_structure_factory, list_structure_factory

    converter = Converter(detailed_validation=False, forbid_extra_keys=True)
    for kind in (str, int, bool, float):
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook_factory(
        _is_list,
        lambda shape: partial(_from_list, list_structure_factory(shape, converter)),
    )
    converter.register_structure_hook_factory(
        _is_tuple_of_any_length,
        lambda shape: partial(_from_list, homogenous_tuple_structure_factory(shape, converter)),
    )
    return converter


def _is_list(shape: Any) -> bool:
    return get_origin(shape) is list


def _is_tuple_of_any_length(shape: Any) -> bool:
    return get_origin(shape) is tuple and ... in get_args(shape)


def _exactly(value: Any, kind: type) -> Any:
    require(type(value) is kind or (kind is float and type(value) is int))
    return value


def _from_list(hook: Callable[[Any, Any], Any], value: Any, shape: Any) -> Any:
    require(isinstance(value, list | tuple))
    return hook(value, shape)


def _item_or_none(item: Any, shape: Any) -> Any:
    try:
        return structure(item, shape)
    except ValueError:
        return None


def _whole_fields(text: str | bytes, names: list[str]) -> Json:
    """Find these fields in broken JSON. Of a list that breaks off, the first items are returned."""
    if isinstance(text, bytes):
        text = text.decode(json.detect_encoding(text), "replace")
    found: Json = {}
    for name in names:
        if not (key := re.search(rf'"{name}"\s*:\s*', text)):
            continue
        try:
            found[name], _ = _whole_value(text, key.end())
        except ValueError:
            if text.startswith("[", key.end()):
                found[name] = _first_items(text, key.end())
    return found


def _first_items(text: str, start: int) -> list[Any]:
    items = []
    with suppress(ValueError):
        while separator := re.compile(r"\s*[\[,]\s*").match(text, start):
            item, start = _whole_value(text, separator.end())
            items.append(item)
    return items


def _whole_value(text: str, start: int) -> tuple[Any, int]:
    """Return the value that starts here, and where it ends."""
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
    except RecursionError:
        raise ValueError("nested too deeply") from None
    require("\ufffd" not in text[start:end])  # It stands for bytes that were no text.
    if type(value) in (int, float):  # The last digits may be gone.
        require(re.compile(r"\s*[,\]}]").match(text, end))
    return value, end
