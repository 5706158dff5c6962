"""The game's logic outside the game, for the check-up: one riddle for each skill and form."""

from collections.abc import Iterable, Sequence

from cluedose.engine.deduction.ladder import Fact
from cluedose.lessons.questions.base import Answer, HintStage, Question, Reply, options
from cluedose.words import Phrase

_ANSWERS = {
    "last_of_kind": "has",
    "empty_pass": "lacks",
    "never_asked": "open",
    "one_of_three": "has",
    "full_hand": "lacks",
}
RIDDLES = {f"{skill}.{form}": answer for skill, answer in _ANSWERS.items() for form in "AB"}


class Riddle(Question):
    kind = "riddle"

    def __init__(self, name: str) -> None:
        self._name = name
        self.setting = [Phrase(f"riddles.{name}.{part}") for part in ("rule", "fact")]
        self.prompt = Phrase(f"riddles.{name}.ask")
        self.rows = [options("riddles", "has", "lacks", "open")]

    def subject(self) -> Sequence[object]:
        return [self._name]

    def judge(self, answer: Answer) -> Reply:
        return Reply(answer == (RIDDLES[self._name],))

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return []
