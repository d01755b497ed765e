"""A verdict in words, and as a widget."""
