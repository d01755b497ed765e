RULES = {
    "Board": ["A cell holds at most one mark", "Row 7 is not on a 3×3 grid", "Every cell is taken"],
    "Game": [
        "X moves first",
        "No move is accepted after a win",
        "After a refused move, the same side tries again",
        "Undo takes back the most recent move",
    ],
    "Mark": ["The opposite of X is O"],
    "Player": ["This side always tries the centre first"],
}
owners = {rule: owner for owner, rules in RULES.items() for rule in rules}
