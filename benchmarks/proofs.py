"""How much the ladder proves without counting, how short its proofs are, and how soon it hints.

    python -m benchmarks.proofs [--games N]

CaDiCaL says which facts are provable. Times are processor time.
"""

import argparse
from statistics import median, quantiles

from pysat.solvers import Cadical153

from benchmarks.measuring import report, seconds
from cluedose import deduce
from cluedose.engine.deduction.hints import next_hint
from cluedose.engine.deduction.ladder import Ladder, follows
from cluedose.engine.deduction.ladder.prover import prover_for
from tests.engine.deduction import sat
from tests.engine.deduction.positions import random_notes

TURNS = (6, 12, 20, 30, 45)


def unstated(notes):
    """The provable facts that no line states outright."""
    ladder = Ladder(notes)
    stated = {fact[:2] for inference in ladder.stated for fact in ladder.unpack(inference.gives)}
    verdicts = sat.verdicts(notes).items()
    return [(*cell, is_ == "has") for cell, is_ in verdicts if is_ != "open" and cell not in stated]


def every_step(steps):
    return [inner for step in steps for inner in (step, *every_step(step.inside))]


def lines_in_cores(notes, facts):
    """How many lines CaDiCaL's own reason for each fact cites."""
    formula = sat.Formula(notes.only(()))
    switches = {formula.top + line.number: line.entry for line in notes.lines}
    with Cadical153(bootstrap_with=formula.clauses) as solver:
        for switch, entry in switches.items():
            solver.append_formula([-switch, *clause] for clause in formula.clauses_of(entry))
        for card, holder, has in facts:
            solver.solve([formula.var[card, holder] * (-1 if has else 1), *switches])
            yield len(switches.keys() & set(solver.get_core() or ()))


def coverage(title, positions):
    proved, simple, cores = [], 0, []
    for notes in positions:
        known, facts, reached = deduce(notes.text()), unstated(notes), follows(notes, 4)
        proved += [
            (has, every_step(known.explain(card, holder).steps)) for card, holder, has in facts
        ]
        simple += sum(fact in reached for fact in facts)
        cores += lines_in_cores(notes, facts)
    print(f"{title}: {len(positions)} positions")
    for what, proofs in (("facts", proved), ("has-facts", [pair for pair in proved if pair[0]])):
        share = sum(all(step.rule != "counted" for step in steps) for _, steps in proofs) / len(
            proofs
        )
        report(
            f"  proved without counting, of {len(proofs):,} {what}",
            f"{share:.2%}",
            "98%",
            share >= 0.98,
        )
    report("  peer: levels 1 to 4 alone, of all facts", f"{simple / len(proved):.2%}")
    steps = [step for _, steps in proved for step in steps]
    report(
        "  steps in a proof: median, 95th centile, most", spread(len(steps) for _, steps in proved)
    )
    report("  lines cited by a step", spread(len(step.lines) for step in steps))
    report(
        "  lines cited by a proof",
        spread(len({line for step in steps for line in step.lines}) for _, steps in proved),
    )
    report("  peer: lines in CaDiCaL's unsatisfiable core", spread(cores))


def spread(numbers):
    numbers = list(numbers)
    return f"{median(numbers):.0f}, {quantiles(numbers, n=20)[-1]:.0f}, {max(numbers):.0f}"


def first_hint(text):
    return next_hint(deduce(text))


def first_proof(text, card, holder):
    prover_for.cache_clear()
    return str(deduce(text).explain(card, holder))


def waiting(positions):
    hints = [seconds(first_hint, notes.text(), tries=1) * 1e3 for notes in positions]
    proofs = [
        seconds(first_proof, notes.text(), *facts[-1][:2], tries=1) * 1e3
        for notes in positions
        if (facts := unstated(notes))
    ]
    print("From text, with no cache, in ms: median, 95th centile, most")
    report("  a first hint", spread(hints), "median 100", median(hints) <= 100)
    report("  a first whole proof", spread(proofs))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=4, help="for each size of table and length")
    games, everything = range(parser.parse_args().games), []
    print(f"Games of random suggestions at 3 to 6 players, after {TURNS} turns")
    for seated, who in ((True, "Seated"), (False, "Onlooker")):
        for few_passes in (False, True):
            positions = [
                random_notes(
                    f"{game} {turns}", players, turns, seated=seated, few_passes=few_passes
                )
                for game in games
                for players in range(3, 7)
                for turns in TURNS
            ]
            coverage(who + ", few passes" * few_passes, positions)
            everything += positions
    waiting(everything[::3])


if __name__ == "__main__":
    main()
