"""Numbers as pupils type and read them, and the question of how many envelopes are left."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from cluedose.engine.deduction.ladder import Fact
from cluedose.engine.notes.entries import Notes
from cluedose.lessons.questions.base import AboutNotes, Answer, HintStage, Reply, Words, staged
from cluedose.words import Phrase, number, percent


class Figure(Phrase):
    """A number with decimals, or a share as a percentage, in either language's way."""

    def __init__(self, value: float | Fraction, decimals: int = 1, share: bool = True) -> None:
        super().__init__("", value=value, decimals=decimals, share=share)
        self.value, self.decimals, self.write = value, decimals, percent if share else number

    def say(self, lang: str = "en", form: str = "") -> str:
        return self.write(self.value, lang, self.decimals)


def read_share(text: str) -> tuple[Fraction, Fraction] | None:
    """Return what "1/4", "0.25", "0,25" or "25 %" says, and how far it may have been rounded."""
    text = re.sub(r"^fraction\((.*),(.*)\)$", r"\1/\2", _tidied(text))  # as a cell prints it
    text = re.sub("percent|procent", "%", text).replace(",", ".")
    if len(parts := re.split("[/⁄]|outof|of|in|av|på", text)) == 2:
        some, of = map(read_count, parts)
        return (Fraction(some, of), Fraction(0)) if some is not None and of else None
    match = re.fullmatch(r"([0-9]*)(?:\.([0-9]+))?(%?)", text)
    whole, decimals, sign = match.groups("") if match else ("", "", "")
    if not whole + decimals:
        return None
    places = len(decimals) + 2 * len(sign)
    # A float's last digits are noise, and one decimal is too rough to count as rounded.
    slack = Fraction(1, 2 * 10 ** min(places, 9)) if places >= 2 else Fraction(0)
    return Fraction(int(whole + decimals), 10**places), slack


def read_count(text: str) -> int | None:
    """Read a whole number, perhaps with its unit: "6", "6 cards" or "103,488"."""
    match = re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[.,][0-9]{3})+)[^\W\d]*", _tidied(text))
    return int(re.sub("[.,]", "", match[1])) if match else None


def _tidied(text: str) -> str:
    text = "".join(unicodedata.normalize("NFKC", text).lower().split())
    return text.lstrip("=≈~").rstrip(".!?")


def count_reply(answer: Answer, count: int, right: Reply, why: Sequence[Words]) -> Reply:
    said = read_count(answer[0])
    if said is None:
        return Reply(None, [Phrase("exercise.count.unreadable")])
    if said == count:
        return right
    return Reply(
        False, [Phrase(f"exercise.count.{'more' if count > said else 'fewer'}", n=said), *why]
    )


class Envelopes(AboutNotes):
    """How many envelopes are still possible?"""

    kind = "envelopes"
    form = "number"
    notepad = True

    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.prompt = Phrase("exercise.envelopes.ask")

    def judge(self, answer: Answer) -> Reply:
        count, left = len(self.known.envelopes()), self._left()
        key = "product" if prod(left) == count else "less_than_product"
        words = [Phrase(f"exercise.envelopes.{key}", **self._slots(), total=count)]
        if sum(left) == count:
            words.append(Phrase("exercise.envelopes.also_the_sum"))
        slips = {sum(left): "added", prod(left): "not_together"}
        slip = slips.get(read_count(answer[0]) or 0, "one_of_each")
        why = Phrase(f"exercise.envelopes.{slip}", **self._slots())
        return count_reply(answer, count, Reply(True, words, envelopes=True), [why])

    def solve(self) -> Answer:
        return (str(len(self.known.envelopes())),)

    def hints(self, marks: Iterable[Fact]) -> list[HintStage]:
        return staged("exercise.envelopes", **self._slots())

    def _left(self) -> list[int]:
        kinds = self.deck.kinds.values()
        return [sum(bool(self.known.count(card)) for card in cards) for cards in kinds]

    def _slots(self) -> dict[str, int]:
        return dict(zip("abc", self._left(), strict=True))


KINDS = (Envelopes,)
