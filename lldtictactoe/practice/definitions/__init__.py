"""One module for each exercise, holding its DEFINITION."""
