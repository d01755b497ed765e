"""One module or package for each exercise. Each sets `DEFINITION`."""
