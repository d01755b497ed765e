"""Run with `python -m benchmarks`. docs/benchmarks.md has the method and the figures."""
