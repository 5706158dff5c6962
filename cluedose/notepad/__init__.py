"""The notepad for the cardboard game. Private."""
