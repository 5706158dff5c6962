"""Notes: what one person has seen of a game, and how they are written and read."""
