"""The mock interview. A notebook starts it with `view.mock_interview()`."""
