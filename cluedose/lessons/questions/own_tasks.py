"""A teacher's own task: a model solution and some inputs.

The pupils' copy has no model. It has a key, with the inputs and a fingerprint of each answer.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import Parameter, signature
from itertools import islice
from typing import Any

from cluedose.engine.deduction.ladder import Fact
from cluedose.errors import CluedoseError
from cluedose.lessons.questions.base import HintStage, Reply, ReplyTable, Words, short_hash
from cluedose.lessons.questions.exact_values import call_exactly, comparable, from_exact, to_exact
from cluedose.lessons.questions.pupil_code import PupilWork, Stop, fault_reply, short
from cluedose.lessons.questions.tasks import Task
from cluedose.pupil_code.calls import CodeFault
from cluedose.store.formats import LARGEST_FILE, Format, require
from cluedose.words import Phrase

MOST_INPUTS = 500
_MOST_ROWS = 12  # of the table that the teacher is shown


@dataclass
class AnswerKey:
    id: str  # The pupil's tries are filed under it.
    name: str  # of the function
    calls: list[str]  # the arguments of each, as JSON
    fingerprints: list[str]
    hints: list[str]

    def __post_init__(self) -> None:
        require(0 < len(self.calls) == len(self.fingerprints))
        require(all(isinstance(_arguments(call), list) for call in self.calls))

    def packed(self) -> str:
        text = KEY.write(self).encode()
        if len(text) > LARGEST_FILE:
            raise CluedoseError("assignment.key.too_large")
        return b64encode(zlib.compress(text, 9)).decode()


KEY = Format("cluedose-key", AnswerKey, "assignment.key")


def read_key(packed: str) -> AnswerKey:
    with KEY.checking():
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(b64decode(packed), LARGEST_FILE)
        require(unpacker.eof)
    return KEY.read(text)


def calls_for(function: Any, inputs: Iterable[Any]) -> list[str]:
    """Return the arguments for each input. A tuple is several, unless the function takes one."""
    if not callable(function):
        raise CluedoseError("exercise.code.not_a_function", thing=short(function))
    if not isinstance(inputs, Iterable) or isinstance(inputs, str | Mapping):
        raise CluedoseError("assignment.inputs", most=MOST_INPUTS)
    kinds = [parameter.kind for parameter in signature(function).parameters.values()]
    takes_one = len(kinds) == 1 and kinds[0] != Parameter.VAR_POSITIONAL
    calls = []
    for one in islice(inputs, MOST_INPUTS + 1):
        arguments = list(one) if isinstance(one, tuple) and not takes_one else [one]
        calls.append(json.dumps(to_exact(arguments)))
        if '{"other": ' in calls[-1]:
            raise CluedoseError("assignment.not_plain", thing=short(one))
    if len(calls) > MOST_INPUTS:
        raise CluedoseError("assignment.inputs", most=MOST_INPUTS)
    return calls


def hints_in(hints: str | Iterable[str]) -> list[str]:
    return [hints] if isinstance(hints, str) else [str(hint) for hint in hints]


def model_answers(model: PupilWork, name: str, calls: Sequence[str]) -> list[Any]:
    """Return what the teacher's function gives, unless no pupil could be judged by that."""
    if not calls:
        raise CluedoseError("assignment.inputs", most=MOST_INPUTS)
    answers = []
    for call in calls:
        written = _written(name, call)
        try:
            answer, again = _answer(model, call), _answer(model, call)
        except CodeFault as fault:
            cause = fault_reply(fault)
            raise CluedoseError("assignment.model_fails", call=written, cause=cause) from None
        if answer is ...:
            raise CluedoseError("assignment.no_model", name=name)
        if comparable(answer) != comparable(again) or " at 0x" in comparable(answer):
            raise CluedoseError("assignment.model_varies", call=written)
        answers.append(answer)
    if all(answer is None for answer in answers):
        raise CluedoseError("assignment.no_model", name=name)
    return answers


def fingerprints(calls: Sequence[str], answers: Sequence[Any]) -> list[str]:
    pairs = zip(calls, answers, strict=True)
    return [short_hash(f"{call}\n{comparable(answer)}")[:12] for call, answer in pairs]


class _WithOwnHints(Task):
    name = "own"
    has_solution = False

    def __init__(self, work: PupilWork, hints: Sequence[str]) -> None:
        super().__init__(work, None)
        self._hints = hints

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        own = [HintStage(Phrase("exercise.as_said", words=hint)) for hint in self._hints]
        return own or [HintStage(Phrase("tasks.own.hint"))]

    def model(self) -> str:
        raise CluedoseError("tasks.own.no_solution")


class OwnTask(_WithOwnHints):
    """The pupil's function must give the model's answer for each input."""

    def __init__(self, work: PupilWork, key: AnswerKey) -> None:
        super().__init__(work, key.hints)
        self._key = key

    def subject(self) -> Sequence[object]:
        return [self._key.id]

    def _try(self) -> Reply | None:
        key = self._key
        for call, fingerprint in zip(key.calls, key.fingerprints, strict=True):
            written = _written(key.name, call)
            try:
                said = _answer(self.work, call)
            except CodeFault as fault:
                if fault.cause.startswith("NotImplementedError"):
                    raise
                return Reply(False, [Phrase("tasks.own.fails", call=written), fault_reply(fault)])
            if said is ...:
                raise Stop("unfinished", None)
            if fingerprints([call], [said]) != [fingerprint]:
                words = [Phrase("tasks.own.differs", call=written, said=short(said, 300))]
                if said is None:
                    words.append(Phrase("exercise.code.no_return"))
                return Reply(False, words)
        return Reply(True, [Phrase("tasks.own.right", count=len(key.calls))])


class ModelPreview(_WithOwnHints):
    """What the teacher sees in her own copy: the answers that the pupils will be held to."""

    def __init__(self, work: PupilWork, calls: Sequence[str], hints: Sequence[str]) -> None:
        super().__init__(work, hints)
        self._calls, self.prompt = calls, Phrase("assignment.preview.ask")

    def _try(self) -> Reply:
        name = self.work.name
        answers = model_answers(self.work, name, self._calls)
        rows: list[list[Words]] = [[Phrase(f"assignment.preview.{h}") for h in ("call", "answer")]]
        for call, answer in zip(self._calls[:_MOST_ROWS], answers, strict=False):
            rows.append([_written(name, call), short(answer, 300)])
        words = [Phrase("assignment.preview.told", count=len(answers))]
        if len(answers) > 1 and len(set(map(comparable, answers))) == 1:
            words.append(Phrase("assignment.preview.all_alike"))
        return Reply(None, words, table=ReplyTable(rows, has_heading=True))


def _arguments(call: str) -> Any:
    return from_exact(json.loads(call))


def _answer(work: PupilWork, call: str) -> Any:
    returned, _ = work.run(call_exactly, json.loads(call))
    return from_exact(returned)


def _written(name: str, call: str) -> str:
    return f"{name}({', '.join(short(argument, 500) for argument in _arguments(call))})"
