"""Plays a few short games on a design, to see what only a game can show."""
