"""The clarifying questions that are worth asking about a parking lot, with their answers."""

from lldtictactoe.problems.problem import Question

QUESTIONS = {
    "vehicles": Question(
        "Which vehicles park here? Are all the spots alike, and on one floor?",
        "Cars on one floor, to begin with. More floors will come, and three sizes.",
        "sizes",
    ),
    "choice": Question(
        "Who chooses the spot, and by what rule?",
        "The lot does. It takes the lowest free number for now, and that rule will change.",
        "sizes",
    ),
    "price": Question(
        "What does a stay cost, and will that change?",
        "200 cents for each hour that has started. Prices change often.",
        "prices",
    ),
    "refusals": Question(
        "What if the lot is full, a plate is already inside, or a ticket is used again?",
        "Refuse, and change nothing.",
        "one-floor",
    ),
    "time": Question(
        "Where does the time come from?",
        "I give you a clock, so that I can test a long stay without waiting.",
        "one-floor",
    ),
    "gates": Question(
        "How many gates are there? Can two requests come at the same time?",
        "One at first. Later there will be two, each on its own thread.",
        "two-gates",
    ),
    "scope": Question(
        "What can I leave out: payment, bookings, a database, screens?",
        "All of those. Work out the fee, and keep everything in memory.",
        "one-floor",
    ),
}
