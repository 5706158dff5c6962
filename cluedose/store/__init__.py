"""Saving: whole files or none, and the formats that they have."""
