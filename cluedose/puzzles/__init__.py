"""The puzzles: making them, solving them on screen, and printing them. Private."""
