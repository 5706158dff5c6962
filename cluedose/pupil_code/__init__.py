"""Loading and running code that somebody else wrote."""
