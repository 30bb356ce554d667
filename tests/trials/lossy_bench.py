"""Whole runs on the mock in memory, with bad weather on the trainer's link and a record of what really happened."""

import asyncio
import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from types import SimpleNamespace

from goalie.client.player import PlayerConnection
from goalie.physics.geometry import bearing, rotate, wrap
from goalie.physics.modes import Mode, is_play_mode
from goalie.physics.pitch import HALF_LENGTH
from goalie.protocol.commands import Dash, Kick, Turn
from goalie.protocol.messages import SeeGlobal
from goalie.trials.plan import Plan
from goalie.trials.servers.in_memory import MemoryLink
from goalie.trials.servers.joining import LineUp
from goalie.trials.servers.launching import RunningServer
from goalie.world.state import CALL_MEMORY, NOBODY

GREETING = "(init", "(server_param", "(player_param", "(player_type", "(ok e", "(ear", "(eye"
PACING = "(think)", "(done)"


@dataclass
class Weather:
    loss: float = 0.0
    repeat: float = 0.0
    lateness: float = 0.0  # the chance of coming one to three cycles late
    outward_loss: float = 0.0
    drops: tuple[str, ...] = ()  # datagrams that match one of these never arrive, either way
    seed: int = 0


@dataclass
class Truth:
    """Since the last set-up, from the mock's own state."""

    calls: list[tuple[Mode, int]] = field(default_factory=list)
    touchers: list = field(default_factory=list)  # as of each cycle


class LossyLink(MemoryLink):
    def __init__(self, network, weather, truth):
        super().__init__(network._queue.append, network.server.handshake.admit_trainer)
        self._world, self._weather, self._truth = network.server.game.world, weather, truth
        self._dice, self._late, self._cycle, self._calls_seen = random.Random(weather.seed), defaultdict(list), 0, 0

    def send(self, datagram):
        if datagram.startswith("(reseed"):
            self._note_truth()
            self._truth.calls.clear()
            self._truth.touchers.clear()
        is_spared = datagram.startswith(GREETING + PACING)
        if not self._is_dropped(datagram) and (is_spared or self._dice.random() >= self._weather.outward_loss):
            super().send(datagram)

    def listen(self, receive):
        super().listen(lambda datagram: self._arrive(receive, datagram))

    def _arrive(self, receive, datagram):
        weather, dice = self._weather, self._dice
        text = datagram if isinstance(datagram, str) else "view"
        if isinstance(datagram, SeeGlobal):
            self._note_truth()
            assert self._cycle < 20_000, "the run waits for ever"
            self._cycle += 1
            for late in self._late.pop(self._cycle, []):
                receive(late)
        if self._is_dropped(text):
            return
        is_spared = text.startswith(GREETING + PACING)  # without `think` the mock in memory would wait for ever
        copies = 0 if not is_spared and dice.random() < weather.loss else 1 + (dice.random() < weather.repeat)
        for copy in range(copies):
            if (copy or not is_spared) and dice.random() < weather.lateness:
                self._late[self._cycle + dice.randint(1, 3)].append(datagram)
            else:
                receive(datagram)

    def _is_dropped(self, text):
        return any(re.match(pattern, text) for pattern in self._weather.drops)

    def _note_truth(self):
        referee = self._world.referee
        for number in range(self._calls_seen, referee.call_count):
            call = referee.calls[number % CALL_MEMORY]
            if is_play_mode(call.mode) and call.mode not in (Mode.BEFORE_KICK_OFF, Mode.PLAY_ON):
                self._truth.calls.append((call.mode, call.side))
        self._calls_seen = referee.call_count
        if referee.last_toucher != NOBODY and not self._truth.calls:
            self._truth.touchers.append(self._world.players[referee.last_toucher])


def bot(line_up, name, command, team):
    """In the place of a program: it runs at the ball, dribbles, and shoots from near the goal."""
    world, dice = line_up._server.network.server.game.world, random.Random(name)
    goalie, me = next(player for player in world.players if player.is_goalie), len(world.players)

    def decide():
        player = world.players[me]
        ball = rotate(world.ball.pos - player.pos, -player.body)
        is_penalty = Mode.PENALTY_SETUP <= world.mode <= Mode.PENALTY_TAKEN and world.mode_side == player.side
        if player.is_goalie or not (is_penalty or world.mode in (Mode.PLAY_ON, Mode.KICK_OFF)):
            return []
        if abs(ball) > 1:
            return [Turn(bearing(ball)) if abs(bearing(ball)) > 15 else Dash(100)]
        if world.mode == Mode.PENALTY_SETUP:
            return []
        end = goalie.pos.real / abs(goalie.pos.real) if is_penalty else player.side
        way = complex(end * HALF_LENGTH, dice.uniform(-8, 8)) - world.ball.pos
        return [Kick(100 if abs(way) < 16 else 25, wrap(bearing(way) - player.body))]

    connection = PlayerConnection(line_up._server.player_link(), lambda message: None, decide)
    joining = asyncio.ensure_future(connection.join(team, is_goalie="goalie" in command))
    return SimpleNamespace(check=lambda may_finish: connection.raise_failure(), joining=joining)


def install(monkeypatch, weather):
    """From now on, runs take place in memory under this weather. Returns the truth about the latest set-up."""
    truth = Truth()
    monkeypatch.setattr(RunningServer, "trainer_link", lambda running: LossyLink(running.network, weather, truth))
    monkeypatch.setattr(Plan, "is_repeatable", lambda plan, goalie: True)
    monkeypatch.setattr(LineUp, "_start", bot)
    return truth
