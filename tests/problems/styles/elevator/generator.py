"""A generator that yields once for each tick, with closures for the buttons."""

from types import SimpleNamespace


def journey(car, lit):
    step = -1
    while True:
        wanted = car.urgent or [floor for floor, on in enumerate(lit) if on]
        if car.floor in wanted:
            lit[car.floor], car.urgent, car.open, car.left = False, [], True, 3
            while car.left:
                car.left -= 1
                yield
            car.open = False
        elif wanted:
            if all((floor - car.floor) * step < 0 for floor in wanted):
                step = -step
            car.floor += step
        else:
            step = -1  # From rest, it prefers to go down.
        yield


def new_elevator(floors, policy=None):
    car = SimpleNamespace(floor=0, open=False, left=0, stopped=False, urgent=[])
    lit = [False] * floors
    steps = journey(car, lit)

    def request(floor):
        if floor not in range(floors):
            raise ValueError("no such floor")
        lit[floor] = not (car.open and floor == car.floor)
        return True

    def priority(floor):
        if car.urgent:
            raise ValueError("an earlier priority waits")
        request(floor)
        car.urgent = [floor] if lit[floor] else []
        return True

    def tick():
        if not car.stopped:
            next(steps)
        return car.floor, car.open

    def press(ticks):
        if car.stopped or not car.open:
            raise ValueError("the door buttons are off")
        car.left = ticks
        return True

    def switch(stopped):
        if car.stopped == stopped:
            raise ValueError("it is so already")
        car.stopped = stopped
        return True

    return SimpleNamespace(
        request=request,
        priority=priority,
        tick=tick,
        hold_doors=lambda: press(3),
        close_doors=lambda: press(0),
        stop=lambda: switch(True),
        resume=lambda: switch(False),
    )
