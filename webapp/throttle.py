"""Slow down the guessing of passwords."""

import time
from collections import deque

WINDOW = 15 * 60  # seconds
FOR_PAIR, FOR_ADDRESS, FOR_NAME = 5, 30, 100  # A stranger has to try much harder to lock a reporter out than to be.


class Throttle:
    def __init__(self) -> None:
        self._tries: deque[tuple[float, str, str]] = deque(maxlen=10_000)

    def admit(self, name: str, address: str) -> bool:
        """A try counts from its start, so that many at once gain nothing."""
        while self._tries and self._tries[0][0] < time.monotonic() - WINDOW:
            self._tries.popleft()
        same = [(who == name.casefold(), where == address) for _, who, where in self._tries]
        counts = (sum(map(all, same)), sum(where for _, where in same), sum(who for who, _ in same))
        if any(count >= most for count, most in zip(counts, (FOR_PAIR, FOR_ADDRESS, FOR_NAME), strict=True)):
            return False
        self._tries.append((time.monotonic(), name.casefold(), address))
        return True

    def forgive(self, name: str, address: str) -> None:
        self._tries = deque((one for one in self._tries if one[1:] != (name.casefold(), address)), self._tries.maxlen)
