"""Judges one answer in a process of its own. Use it through `classroom/judging.py`.

`process` starts and stops that process, in a `scratch` folder. The process runs `inside`, which
calls `run_all` for a notebook or `run_kit` for a kit. `shell` runs a notebook's cells, and
`likeness` notices an answer that was copied.
"""
