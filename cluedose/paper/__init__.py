"""What is printed: the worksheets and the unit."""
