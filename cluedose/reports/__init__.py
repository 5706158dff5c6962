"""Tables of results, for a terminal and for a spreadsheet."""
