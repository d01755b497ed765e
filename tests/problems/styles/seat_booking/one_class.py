"""One class: dicts, int ids as holds, None to refuse, and one lock."""

from datetime import timedelta
from threading import Lock


class Cinema:
    def __init__(self, shows, seats, clock):
        self.seats = set(seats)
        self.clock = clock
        self.owners = {show: {} for show in shows}
        self.holds = {}
        self.lock = Lock()

    def hold(self, show, seats):
        with self.lock:
            if show not in self.owners or not seats or len(set(seats)) != len(seats):
                return None
            if not set(seats) <= self._free(show):
                return None
            key = len(self.holds)
            end = self.clock() + timedelta(minutes=10)
            self.holds[key] = {"price": 1000 * len(seats), "end": end, "state": "held"}
            for seat in seats:
                self.owners[show][seat] = key
            return key

    def confirm(self, key):
        with self.lock:
            if not self._live(key):
                return None
            self.holds[key]["state"] = "sold"
            return self.holds[key]["price"]

    def cancel(self, key):
        with self.lock:
            if not self._live(key):
                return None
            hold = self.holds[key]
            refund = hold["price"] if hold["state"] == "sold" else 0
            hold["state"] = "cancelled"
            return refund

    def free_seats(self, show):
        with self.lock:
            return self._free(show)

    def _free(self, show):
        return self.seats - {seat for seat, key in self.owners[show].items() if self._live(key)}

    def _live(self, key):
        hold = self.holds[key]
        return hold["state"] == "sold" or (hold["state"] == "held" and self.clock() < hold["end"])


def new_cinema(shows, seats, clock):
    return Cinema(shows, seats, clock)
