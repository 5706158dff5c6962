"""Pictures: matplotlib drawings, each with an optional `ax`, and HTML for notebooks and screens."""

from cluedose.pictures.manor import board

__all__ = ["board"]
