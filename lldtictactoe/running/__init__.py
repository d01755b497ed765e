"""Running a learner's code, and saying how it went.

`loader` imports a file. `guard` runs code so that a crash or an endless loop becomes a `failure`,
which `crashes` puts into words. A `verdict` is what the learner gets in the end.
"""
