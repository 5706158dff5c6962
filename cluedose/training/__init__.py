"""Practice that adapts: fresh questions for each skill, a tutor that picks them, and a check-up."""
