owners = {
    "A cell holds at most one mark": "Board",
    "X moves first": "Game",
    "Row 7 is not on a 3×3 grid": "Board",
    "No move is accepted after a win": "Game",
    "The opposite of X is O": "Mark",
    "This side always tries the centre first": "Player",
    "Every cell is taken": "Board",
    "After a refused move, the same side tries again": "Game",
    "Undo takes back the most recent move": "Game",
}
