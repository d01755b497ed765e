"""Playing a few short games, and noting what the design does."""
