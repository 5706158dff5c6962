"""Reasoning from notes alone: reading, counting, proofs and advice. Private."""
