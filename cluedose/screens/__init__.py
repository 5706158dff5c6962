"""The screens that the notebooks open."""
