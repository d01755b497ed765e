"""Naming the likely cause of a failing game. `mistakes` gives the evidence that each one needs."""
