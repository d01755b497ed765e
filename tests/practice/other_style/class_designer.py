design = """
classDiagram
    direction LR
    %% Other names, reversed arrows, labels and multiplicities.
    class Match {
        -Mark turn
        -Mark winner
        +play(row, col) Result
    }
    class Grid
    Grid : -cells
    class Judge
    <<Interface>> Judge
    Judge : +has_won() bool
    class Brain {
        <<interface>>
        +choose_move()
    }
    Grid "1" --* "1" Match : owns
    Judge <-- Match
    Match "1" o-- "2" Seat
    Seat ..> Brain : asks
    Tally ..|> Judge
    Sweep ..|> Judge
    Dice ..|> Brain
    Judge ..> Grid : reads
"""
