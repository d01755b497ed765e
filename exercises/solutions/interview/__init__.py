"""The model answer to the mock interview, as it stands after each requirement."""
