"""A course folder: making and opening it, its map, testing its lessons, judging its notebooks."""
