"""Matches between bots.

`entrants` and `bot_files` pack the bots, and a `match` or a `tournament` lists the games to play.
The `pool` gives each bot a place to run, and a `referee` plays each game by asking its `seats`.
`results` and `ranking` add the games up.
"""
