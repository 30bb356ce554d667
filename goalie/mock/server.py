"""What happens in each of the mock's cycles."""

import itertools
from collections.abc import Iterator

from goalie.mock.clients.client import Client
from goalie.mock.clients.handshake import Handshake
from goalie.mock.game import Game
from goalie.mock.match.game_log import LogWriter
from goalie.mock.match.timekeeping import Timekeeper
from goalie.mock.options.reading import Options
from goalie.mock.sensors.show import ShowWriter

IDLE_SECONDS = 0.05  # a synch-mode cycle's length while the clock has not started, or nobody is there

# Asynchronous vision ticks every 37.5 ms, on a 10 ms timer. These are its ticks in three cycles of 100 ms.
_VISION_TICKS = ((0, 40, 80), (20, 50, 90), (30, 70))
_THINK_AT = 60


class Server:
    def __init__(self, options: Options, seed: int = 0) -> None:
        self.game = Game(options, seed)
        self._timekeeper = Timekeeper(self.game)
        self._show = ShowWriter(self.game)
        self.handshake = Handshake(self.game, self._timekeeper, self._show)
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
            self._advance()
            if settings["synch_mode"]:
                yield from self._think(ticks)
            else:
                for client in self._connected_clients():
                    client.report()
                for earlier, tick in itertools.pairwise((0, *ticks)):
                    yield (tick - earlier) * seconds_per_tick
                    self._tick_vision(1)
                yield (100 - ticks[-1]) * seconds_per_tick
            if self._timekeeper.is_match_over:
                return

    def _advance(self) -> None:
        for player in self.handshake.players:
            player.carry_out_commands()
        self._timekeeper.step()
        self.game.tell_calls()
        if self._show.has_audience:
            self._show.note_player_states()
        if self._log:
            self._log.write_cycle()

    def _connected_clients(self) -> list[Client]:
        return [client for client in self.game.clients if client.is_connected]

    def is_awaiting_clients(self) -> bool:
        return any(client.is_awaited for client in self.game.clients)

    def _think(self, ticks: tuple[int, ...]) -> Iterator[float | None]:
        if self.game.world.time == 0 or not any(client.thinks() for client in self.game.clients):
            yield IDLE_SECONDS
        early_ticks = sum(tick <= _THINK_AT for tick in ticks)
        for client in self._connected_clients():  # each can start thinking while the next one's messages are written
            client.report()
            client.tick_asynchronous_vision(early_ticks)
            if client.thinks():
                client.is_awaited = True
                client.send("(think)")
        yield None
        self._tick_vision(len(ticks) - early_ticks)

    def _tick_vision(self, ticks: int) -> None:
        for client in self._connected_clients():
            client.tick_asynchronous_vision(ticks)
