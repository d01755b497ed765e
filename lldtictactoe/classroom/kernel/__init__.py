"""Judges one answer in a process of its own. Use it through `classroom/judging.py`.

`process` starts and stops that process, in a scratch folder that holds `copies` of the learner's
files. The process runs `inside`, which calls `run_kit` for a kit, or `run_all` for a notebook.
`notebook` runs the cells in a kernel. `likeness` notices a copied answer. A `report` comes
back. Under `grade`, `confinement` keeps the process in its folder.
"""
