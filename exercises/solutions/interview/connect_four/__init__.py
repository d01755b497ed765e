"""The model answer to Connect Four, one file for each stage that changes it."""
