"""One file with a pupil's answers and puzzles, to hand in or to take to another computer."""
