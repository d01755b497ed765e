"""Looks inside a learner's classes and objects, and runs none of their code."""
