"""Draws conclusions from the record and the source. Only those in `games` know what a game is."""
