"""Grading a class, in this order: download, senders, roster, submissions, grades, outputs."""
