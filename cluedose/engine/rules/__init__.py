"""The rules: cards, board, actions, events, the game, its saves and its notes. Private."""
