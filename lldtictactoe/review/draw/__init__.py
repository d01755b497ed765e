"""Shows a review as diagrams, text, Markdown and HTML."""
