"""The game on a screen. Private.

A `Table` has a `Lobby` and a `GameSession`. Each open page has a `Visit`, whose `Seat` holds the
one view that the page may show. `GameScreen` forwards presses to those, and its panels paint them.
"""
