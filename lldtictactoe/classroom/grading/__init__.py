"""Grading a class.

Who sent what: `download` unpacks it; `senders` reads the names, by `layouts`, `gradescope`,
`groups` and `plain_names`; `students` joins them up, by `roster` and `matching`; `answers` chooses
among each student's files, by `reading`. `submissions` calls those in turn.

What comes out: `grades`, as `spreadsheets`, `reports` and a `listing`, saved by `writing`.
"""
