"""Playing games on an answer. A driver makes each move, and `game_trials` compares the results."""
