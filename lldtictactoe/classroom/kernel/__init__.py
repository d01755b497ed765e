"""Judging one answer in a process of its own. `judging.py` is the way in.

`process` starts and stops it, in a `scratch` folder. `inside` is what it runs: `run_all`
for a notebook, with its cells in a `shell`, or `run_kit`. Both note the answer's `likeness`.
"""
