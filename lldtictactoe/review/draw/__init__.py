"""A review as diagrams, text, Markdown and HTML."""
