"""Closures, with a lock for each seat of each show, always taken in sorted order."""

from contextlib import ExitStack, contextmanager
from datetime import timedelta
from threading import Lock
from types import SimpleNamespace


def new_cinema(shows, seats, clock):
    room = tuple(seats)
    locks = {(show, seat): Lock() for show in shows for seat in room}
    owners = dict.fromkeys(locks)

    @contextmanager
    def locked(keys):
        with ExitStack() as stack:
            for key in sorted(keys):
                stack.enter_context(locks[key])
            yield

    def live(ticket):
        return ticket is not None and not ticket.void and (ticket.paid or clock() < ticket.end)

    def hold(show, wanted):
        keys = [(show, seat) for seat in wanted]
        if not keys or len(set(keys)) != len(keys) or any(key not in locks for key in keys):
            raise ValueError("bad request")
        with locked(keys):
            if any(live(owners[key]) for key in keys):
                raise ValueError("taken")
            end = clock() + timedelta(minutes=10)
            ticket = SimpleNamespace(keys=keys, end=end, paid=0, void=False)
            owners.update(dict.fromkeys(keys, ticket))
            return ticket

    def confirm(ticket):
        with locked(ticket.keys):
            if not live(ticket):
                raise ValueError("lapsed or cancelled")
            ticket.paid = 1000 * len(ticket.keys)
            return ticket.paid

    def cancel(ticket):
        with locked(ticket.keys):
            if not live(ticket):
                raise ValueError("lapsed or cancelled")
            ticket.void = True
            return ticket.paid

    def free_seats(show):
        with locked((show, seat) for seat in room):
            return tuple(seat for seat in room if not live(owners[show, seat]))

    return SimpleNamespace(hold=hold, confirm=confirm, cancel=cancel, free_seats=free_seats)
