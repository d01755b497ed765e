"""Judging what an answer does, by comparing it with a reference.

`trials` plays scripts on an answer, and `shrink` cuts a failing one down. Two judges are built on
those: `games`, for moves on a board, and `calls`, for any other sequence of method calls.
"""
