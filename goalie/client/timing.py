"""When things happen within a real-time cycle, from the parameters that the server announces."""

import math
from collections.abc import Mapping
from typing import NamedTuple

TICK = 10  # ms; the server's timer does nothing between ticks
GRACE = 30  # ms by which a `see` may be overdue; a cycle may bring none
MARGIN = 5  # ms, to decide and send; any more would give up on a `see` in the cycle's last tick
LONGEST = 10**7  # ms; a parameter beyond this is junk


class Timing(NamedTuple):
    """In seconds from the start of a cycle."""

    wait_for_see: float
    shortest_cycle: float  # a `sense_body` that repeats the time sooner than this belongs to the same cycle


def read_timing(params: Mapping[str, float | str]) -> Timing:
    """The timing of a server with this `server_param`. Whatever is missing or impossible has rcssserver's default."""

    def whole(name: str, default: int, least: int = 1) -> int:
        value = params.get(name, default)
        return int(value) if not isinstance(value, str) and least <= value <= LONGEST else default

    # The server announces its steps as they were before `slow_down_factor`, but the offset as it is after.
    slowness = whole("slow_down_factor", 1)
    cycle = whole("simulator_step", 100) * slowness
    body_step = whole("sense_body_step", 100) * slowness
    see = math.ceil(whole("synch_see_offset", 0, least=0) / TICK) * TICK % cycle

    # It reads commands only every `recv_step`, and the last reading may come well before the cycle ends.
    recv_step = max(whole("recv_step", TICK), TICK)
    last_reading = cycle - recv_step + max(math.gcd(recv_step, cycle), TICK)
    deadline = max(last_reading - MARGIN, cycle / 4)
    worth_waiting = see if see < deadline else 0

    # Where the two steps differ, a `sense_body` can come this long before the next cycle's.
    body_gap = min(max(math.gcd(body_step, cycle), TICK), cycle)
    return Timing(min(worth_waiting + GRACE, deadline) / 1000, (cycle - 0.8 * body_gap) / 1000)
