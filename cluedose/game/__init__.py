"""The game: a session and its seats, on one screen or at a table of devices. Private."""
