"""A model answer for each exercise."""
