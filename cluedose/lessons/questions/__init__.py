"""The questions of an exercise. The engine judges each, so none has a typed-in key.

`script` makes those of `logic`, `numbers` and `chances` from notes, `practice_game` stages
`scenes` in a real game, and `tasks` try `pupil_code`.
"""
