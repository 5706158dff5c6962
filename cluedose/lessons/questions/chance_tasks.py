"""The tasks in which a pupil writes Bayes' rule and the entropy."""

from collections.abc import Mapping
from fractions import Fraction
from math import isclose, log, log2
from numbers import Real
from typing import Any

from cluedose.lessons.questions.base import Reply, ReplyTable, Words
from cluedose.lessons.questions.exact_values import call_exactly, from_exact, to_exact
from cluedose.lessons.questions.numbers import Figure
from cluedose.lessons.questions.pupil_code import given, short
from cluedose.lessons.questions.tasks import Task
from cluedose.pupil_code.calls import CodeFault
from cluedose.words import Phrase

Chances = Mapping[str, Fraction]


def _chances(**shares: str) -> Chances:
    return {name: Fraction(share) for name, share in shares.items()}


class BayesUpdate(Task):
    """A function from the chances before and the likelihoods to the chances after."""

    name = "bayes"
    # The likelihoods come in another order than the chances, since only the keys pair them up.
    _TRIALS = (
        (_chances(red="1/2", green="1/2"), _chances(red="1", green="1/2")),
        (_chances(red="3/4", green="1/4"), _chances(red="1/5", green="2/5")),
        (
            _chances(rope="1/2", dagger="1/3", wrench="1/6"),
            _chances(wrench="1", rope="1/4", dagger="0"),
        ),
        (
            _chances(hall="0", study="1/10", kitchen="3/10", library="3/5"),
            _chances(library="1/7", kitchen="1/7", hall="1", study="6/7"),
        ),
    )

    def _try(self) -> Reply | None:
        for prior, likelihood in self._TRIALS:
            said, left = map(from_exact, self.work.run(call_exactly, to_exact([prior, likelihood])))
            is_a_dict = isinstance(given(said, object, ""), dict) and said.keys() == prior.keys()
            if not (is_a_dict and all(isinstance(share, Real) for share in said.values())):
                words = Phrase("tasks.bayes.not_chances", keys=list(prior), thing=short(said))
                return Reply(False, [words])
            if wrong := self._fault(prior, likelihood, said):
                return wrong
            if left != [prior, likelihood]:
                return Reply(False, [Phrase("tasks.bayes.changes")])
        return None

    def _fault(self, prior: Chances, likelihood: Chances, said: Any) -> Reply | None:
        weights = {name: prior[name] * likelihood[name] for name in prior}
        right = _as_shares(weights)

        def differing(chances: Chances) -> list[str]:
            return [name for name in prior if not _is_near(said[name], chances[name])]

        if not (wrong := differing(right)):
            return None
        slots = {"name": wrong[0], "said": said[wrong[0]], "right": right[wrong[0]]}
        words = [Phrase("tasks.bayes.wrong", **slots)]
        slips = {"not_divided": weights, "no_prior": _as_shares(likelihood), "no_clue": prior}
        words += [Phrase(f"tasks.bayes.{slip}") for slip in slips if not differing(slips[slip])]
        rows: list[list[Words]] = [["", "prior", "likelihood", Phrase("tasks.bayes.yours")]]
        rows += [[name, *map(str, (prior[name], likelihood[name], said[name]))] for name in prior]
        lit = {(list(prior).index(wrong[0]) + 1, 3)}
        return Reply(False, words, table=ReplyTable(rows, lit, has_heading=True))


class Entropy(Task):
    """A function from a list of chances to the doubt in bits."""

    name = "entropy"
    _TRIALS = (
        [0.5, 0.5],
        [0.25] * 4,
        [1.0],
        [0.5, 0.25, 0.25],
        [0.9, 0.1],
        [0.1, 0.2, 0.3, 0.4],
        [0.5, 0.0, 0.5],
    )

    def _try(self) -> Reply | None:
        for chances in self._TRIALS:
            right = sum(p * log2(1 / p) for p in chances if p)
            try:
                said = given(self.work.call(list(chances)), Real, "a_number")
            except CodeFault as fault:
                if 0 in chances and fault.kind == "raised":
                    return Reply(False, [Phrase("tasks.entropy.zero", chances=chances)])
                raise
            if not _is_near(said, right):
                slots = {"said": f"{said:.6g}", "right": Figure(right, 3, share=False)}
                words = [Phrase("tasks.entropy.wrong", chances=chances, **slots)]
                slips = {"sign": -right, "base": right * log(2), "count": log2(len(chances))}
                words += [Phrase(f"tasks.entropy.{s}") for s in slips if _is_near(said, slips[s])]
                return Reply(False, words)
        return None


CHANCE_TASKS = (BayesUpdate, Entropy)


def _as_shares(weights: Chances) -> Chances:
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def _is_near(said: Any, right: float | Fraction) -> bool:
    return bool(abs(said) < 1e9 and isclose(said, right, abs_tol=1e-6))
