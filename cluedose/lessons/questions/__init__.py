"""The questions of an exercise. The engine judges each, so none has a typed-in key.

`script` makes those of `logic`, `numbers`, `chances` and `formula_questions` from a text,
`practice_game` stages `scenes` in a real game, and `tasks` try `pupil_code`.
"""
