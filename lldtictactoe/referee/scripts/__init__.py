"""The games that the referee plays. Start at `mix`, which makes them by the table in `tiers`."""
