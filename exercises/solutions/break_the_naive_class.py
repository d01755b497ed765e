# Three of a column, inside the 3×3 corner that the draft looks at.
false_win = "00 01 10 11 20"

# The whole last column, which the draft never looks at.
missed_win = "03 00 13 10 23 21 33"
