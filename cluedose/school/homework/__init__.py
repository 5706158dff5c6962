"""One file with a pupil's answers, code and puzzles, to hand in or to take to another computer."""
