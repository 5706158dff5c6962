"""Pictures drawn by matplotlib. Each takes an optional `ax`."""
