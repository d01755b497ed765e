"""Runs a design and watches it. `tracer` fills in the `record`, from a `program` or from `games`."""
