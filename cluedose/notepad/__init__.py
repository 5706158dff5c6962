"""The notepad for the cardboard game. `desk` is its controller, and `screen` shows it."""
