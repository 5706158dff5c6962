"""Marking lesson notebooks that pupils hand in. `marks.py` is the place to begin reading."""
