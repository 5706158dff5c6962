"""The server that gives a whole class the activities as plain pages. Private."""
