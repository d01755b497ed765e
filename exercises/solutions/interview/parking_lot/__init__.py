"""The model answer to the parking lot, as it stands after each stage."""
