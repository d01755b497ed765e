"""Judging what an answer does, by comparing it with a reference.

`trials` plays scripts on an answer, and cuts a failing one down. Two judges are built on that:
`games`, for moves on a board, and `calls`, for any other sequence of method calls. A problem that
is no game gives a `contract`, which `stages` judges by calls, and `races` on two threads.
"""
