"""The mock interview. `view.mock_interview()` is the way in from a notebook."""
