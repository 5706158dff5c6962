"""Matches between bots.

`entrants` packs the bots, and a `match` or a `tournament` lists the games to play. A `referee`
plays each, in one of the `workers` or else `in_process`. `results` and `ranking` add them up.
"""
