"""Grading a class.

`handed_in` finds out who sent what. It has `download` unpack the files, `senders` read the names,
`students` match those to the roster, and `answers` choose among each student's files.

`grades` adds up the points. `upload`, `reports` and `listing` present them, and
`writing` saves the files.
"""
