"""The rules, the notes and the deduction, with no widgets, plots or files. Private."""
