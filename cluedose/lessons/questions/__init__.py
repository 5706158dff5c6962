"""Exercises. Each is a row of `questions` that the engine judges, so none has a typed-in key.

`script` makes questions of `logic`, `numbers` and `chances` from notes, `practice` stages `scenes`
in a real game, and `tasks` try a pupil's `code`. `progress` is how far one pupil has come.
"""
