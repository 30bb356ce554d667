"""What happens in each of the mock's cycles."""

import itertools
from collections.abc import Iterator

from goalie.mock.doors import Doors
from goalie.mock.game import Game
from goalie.mock.game_log import LogWriter
from goalie.mock.match import Match
from goalie.mock.monitors import Show
from goalie.mock.options import Options
from goalie.world.step import step

IDLE_SECONDS = 0.05  # a synch-mode cycle's length while the clock has not started, or nobody is there

# Asynchronous vision ticks every 37.5 ms, on a 10 ms timer. These are its ticks in three cycles of 100 ms.
_VISION_TICKS = ((0, 40, 80), (20, 50, 90), (30, 70))
_THINK_AT = 60


class Server:
    def __init__(self, options: Options, seed: int = 0) -> None:
        self.game = Game(options, seed)
        self.match = Match(self.game)
        self._show = Show(self.game)
        self.doors = Doors(self.game, self.match, self._show)
        self._log = LogWriter(self.game, self._show) if options.server["game_logging"] else None

    def close(self) -> None:
        if self._log:
            self._log.close()

    def run(self) -> Iterator[float | None]:
        """Play cycle after cycle, yielding whenever clients should be listened to.

        A number says for how many seconds. None says until `is_awaiting_clients` turns false.
        """
        settings = self.game.settings
        seconds_per_tick = settings["simulator_step"] * settings["slow_down_factor"] / 100_000
        for ticks in itertools.cycle(_VISION_TICKS):
            self.advance()
            if settings["synch_mode"]:
                yield from self._think(ticks)
            else:
                for earlier, tick in itertools.pairwise((0, *ticks)):
                    yield (tick - earlier) * seconds_per_tick
                    self._tick_vision()
                yield (100 - ticks[-1]) * seconds_per_tick
            if self.match.is_over:
                return

    def advance(self) -> None:
        """Step the world, and send everyone the new cycle's messages."""
        for player in self.doors.players:
            player.carry_out_commands()
        step(self.game.world)
        self.match.after_step()
        self.game.tell_calls()
        self._show.take_stock()
        if self._log:
            self._log.write_cycle()
        for seat in self.game.seats:
            if seat.is_taken:
                seat.report()

    def is_awaiting_clients(self) -> bool:
        return any(seat.is_awaited for seat in self.game.seats)

    def _think(self, ticks: tuple[int, ...]) -> Iterator[float | None]:
        has_old_eyes = any(not player.eyes.synchronous for player in self.game.world.players)
        early_ticks = sum(tick <= _THINK_AT for tick in ticks)
        for _ in range(early_ticks * has_old_eyes):
            self._tick_vision()
        thinkers = [seat for seat in self.game.seats if seat.thinks()]
        if self.game.world.time == 0 or not thinkers:
            yield IDLE_SECONDS
        for seat in thinkers:
            seat.is_awaited = seat.is_taken
            seat.send("(think)")
        yield None
        for _ in range((len(ticks) - early_ticks) * has_old_eyes):
            self._tick_vision()

    def _tick_vision(self) -> None:
        for player in self.doors.players:
            if player.is_taken:
                player.tick_asynchronous_vision()
