"""How things look. Import from the module that you need: some load heavy libraries."""
