"""Naming the mistake of a failing game. `mistakes` gives the evidence that each one needs."""
