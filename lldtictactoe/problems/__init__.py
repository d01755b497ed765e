"""The problems that an interview can set, one folder each.

A folder defines a `Problem`, and `catalog` lists it. The interview, the kit, the design review and
grading all read that `Problem`, in place of knowing each problem's rules.
"""
