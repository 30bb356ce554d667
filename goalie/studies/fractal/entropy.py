"""An adaptive binary arithmetic coder for whole numbers. The same calls write a stream and read it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from goalie.learning.kernels import kernel
from goalie.policy.table import Ints

MOST_BITS = 24  # of a number
MEMORY = 400  # counts are halved at this sum, so that old symbols fade
LOW, HIGH, WINDOW, AT, IS_READING = range(5)
_FULL = 0xFFFFFFFF

Bytes = NDArray[np.uint8]


class Coder:
    """Reads `data` if it is given, and otherwise writes."""

    def __init__(self, data: bytes | None = None) -> None:
        self.is_reading = data is not None
        self._data = np.frombuffer((data or b"") + bytes(4), np.uint8).copy()
        window = int.from_bytes(self._data[:4].tobytes())
        self._state = np.array([0, _FULL, window, 4 * self.is_reading, self.is_reading])
        self._counts: dict[str, Ints] = {}

    def code(self, name: str, values: ArrayLike, contexts: ArrayLike = 0, *, is_signed: bool = False) -> Ints:
        """Write the values, or read as many. Each name, with each context up to 7, has statistics of its own."""
        numbers = np.array(values, np.int64).ravel()
        if is_signed:
            numbers = 2 * np.abs(numbers) - (numbers > 0)
        if not self.is_reading and len(self._data) < (room := self._state[AT] + 64 * len(numbers) + 8):
            self._data = np.resize(self._data, 2 * room)
        counts = self._counts.setdefault(name, np.zeros((8, 2, MOST_BITS + 1, 2), np.int64))
        each_context = np.broadcast_to(contexts, np.shape(values)).astype(np.int64).ravel()
        _code_numbers(self._state, self._data, counts, numbers, each_context)
        if self._state[AT] > len(self._data):
            raise ValueError("its data ends too soon")
        return ((numbers + 1) // 2 * (numbers % 2 * 2 - 1) if is_signed else numbers).reshape(np.shape(values))

    def written(self) -> bytes:
        """One more byte settles the last interval, whose ends differ in their first."""
        return self._data[: self._state[AT]].tobytes() + bytes([(self._state[LOW] >> 24) + 1])


@kernel()
def _code_numbers(state: Ints, data: Bytes, counts: Ints, numbers: Ints, contexts: Ints) -> None:
    """Elias's gamma code. Its length, and the first bit after that, have learned odds."""
    for at, context in enumerate(contexts):
        number = numbers[at] + 1
        length = 0
        found = 1
        while length < MOST_BITS and _code_bit(state, data, counts[context, 0, length], number >> length > 1):
            length += 1
        for place in range(length - 1, -1, -1):
            odds = counts[context, 1, length if place == length - 1 else 0]
            found = 2 * found + _code_bit(state, data, odds, (number >> place) & 1 == 1)
        numbers[at] = found - 1


@kernel(_nrt=False)
def _code_bit(state: Ints, data: Bytes, counts: Ints, bit: bool) -> bool:
    low, high = state[LOW], state[HIGH]
    middle = low + (high - low) * (2 * counts[1] + 1) // (2 * (counts[0] + counts[1]) + 2)
    bit = state[WINDOW] <= middle if state[IS_READING] else bit
    low, high = (low, middle) if bit else (middle + 1, high)
    counts[int(bit)] += 1
    if counts[0] + counts[1] >= MEMORY:
        counts[0] //= 2
        counts[1] //= 2
    while low >> 24 == high >> 24:
        if state[IS_READING]:
            state[WINDOW] = (state[WINDOW] << 8 & _FULL) | data[min(state[AT], len(data) - 1)]
        else:
            data[state[AT]] = low >> 24
        low = low << 8 & _FULL
        high = (high << 8 & _FULL) | 0xFF
        state[AT] += 1
    state[LOW], state[HIGH] = low, high
    return bit
