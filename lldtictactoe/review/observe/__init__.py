"""Watches a design as it runs, and records what it does. Only `games` knows what a game is."""
