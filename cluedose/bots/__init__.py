"""Those who play and what they practise on: bots, arena, puzzles, exercises. Private."""
