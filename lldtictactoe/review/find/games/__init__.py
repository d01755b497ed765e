"""What only a game shows: who owns each rule, which parts are adapters, and a few findings."""
