"""Bringing the trainer, the goalie and the other players onto a server, each on the right side."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from operator import itemgetter

from goalie.agent.play import DEFAULT_TEAM, Goalie
from goalie.client.connection import NEWEST_VERSION
from goalie.client.player import Membership
from goalie.client.trainer import Script, TrainerConnection
from goalie.errors import GoalieError
from goalie.keeper.keeper import Decision
from goalie.physics.params import ServerParams, updated
from goalie.physics.pitch import SIDES
from goalie.protocol.commands import ChangeMode, Word
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.trials.contestants import Contestant, command_words
from goalie.trials.other_players import OtherPlayers
from goalie.trials.servers.launching import RunningServer
from goalie.trials.servers.processes import ChildProcess
from goalie.trials.servers.shooter import Shooter
from goalie.trials.trainer import MAX_TRIES, DropoutError, Shirt, Trainer, refuse_uninvited, unconfirmed

DEFENDERS = DEFAULT_TEAM
ATTACKERS = "Strikers"
JOIN_SECONDS = 30.0
FAREWELL_SECONDS = 3.0
QUIET_SECONDS = 3.0  # of waiting, before it says for whom

log = logging.getLogger(__name__)


class LineUp:
    """Everyone who takes part in one game. Whatever it starts, `stack` stops, and `server.checks` watches."""

    def __init__(self, server: RunningServer, stack: ExitStack, *, is_game: bool = False) -> None:
        self.connection = stack.enter_context(closing(TrainerConnection(server.trainer_link())))
        self.shooters: list[tuple[Shooter, Shirt]] = []
        self.others: dict[Shirt, OtherPlayers] = {}
        self._server = server
        self._stack = stack
        self._is_game = is_game
        self._pace = time.monotonic(), 0
        self._is_stalled = False
        self._programs: list[str] = []
        self._roster: set[Shirt] = set()
        self._on_reset: Callable[[int], None] = lambda seed: None
        server.checks += [self.connection.check, self._tell_of_stall]

    async def open(self, *, needs_endless_half: bool) -> None:
        await self.connection.join()
        settings = self.connection.server_params
        if not settings.get("coach_w_referee", True):
            raise GoalieError("the server has no referee; start it with server::coach_w_referee=true")
        if needs_endless_half and float(settings.get("half_time", -1)) > 0:
            raise GoalieError("the end of a half would cut a trial short; start the server with server::half_time=-1")

    async def end_match(self) -> None:
        """Call time, which sends the goalie home and lets a server in `auto_mode` exit."""
        with suppress(TimeoutError):  # the server may be what failed
            await asyncio.wait_for(self.connection.perform(_change_mode("time_over")), FAREWELL_SECONDS)

    async def bring_shooter(self) -> None:
        shooter = Shooter(self._server.player_link())
        self.connection.before_done.append(shooter.end_cycle)
        self.shooters.append((shooter, await self._enter(shooter, ATTACKERS, is_goalie=False)))

    async def bring_goalie(
        self, who: Contestant, *, seed: int, version: int, on_decision: Callable[[Decision], None] | None
    ) -> Shirt:
        if who.policy:
            link = self._server.player_link()
            goalie = Goalie(
                link, who.policy, DEFENDERS, seed=seed, exploration=who.exploration, on_decision=on_decision
            )
            if self._server.network:
                self._on_reset = goalie.keeper.begin_trial
            return await self._enter(goalie.connection, DEFENDERS, is_goalie=True, version=version)
        if who.command:
            program = self._start(f"the goalie {who.name}", who.command, DEFENDERS)
            self._watch(partial(program.check, may_finish=self._is_game))
        else:
            log.info("waiting for a goalie to join at %s:%d", self._server.host, self._server.port)
        patience = JOIN_SECONDS if who.command else math.inf
        shirt = await self.connection.perform(_await_player(_is_defending_goalie, f"the goalie {who.name}", patience))
        self._roster.add(shirt)
        return shirt

    async def bring_others(self, entries: Iterable[OtherPlayers], team: str, *, taken: int) -> None:
        """Start programs in shirt order. Shirts go by arrival, so a gap is filled by joining and leaving."""
        for number, entry in sorted(((n, each) for each in entries for n in each.shirts), key=itemgetter(0)):
            refuse_uninvited(await self.connection.perform(_look()), self._roster)
            for _ in range(taken + 1, number):
                with closing(Shooter(self._server.player_link())) as stand_in:
                    await stand_in.join(team)
            shirt = Shirt(team, number)
            self.others[shirt] = entry
            self._roster.add(shirt)
            self._watch(partial(self._check_other, shirt, self._start(str(shirt), entry.command, team)))
            await self.connection.perform(_await_player(partial(_wears, shirt), str(shirt), JOIN_SECONDS))
            taken = number

    async def trainer(self, goalie: Shirt) -> Trainer:
        await self.connection.perform(self._survey())
        letter = next(letter for letter, team in self.connection.team_names.items() if team == goalie.team)
        params = updated(ServerParams(), self.connection.server_params)
        return Trainer(self.connection, params, goalie, SIDES[letter], self._roster, self._on_reset)

    def _tell_of_stall(self) -> None:
        """In synch mode, one player that does not answer slows the server to less than a cycle a second."""
        since, cycles = self._pace
        now = time.monotonic()
        if now - since > QUIET_SECONDS:
            is_stalled = self.connection.is_synchronous and 0 < self.connection.cycles - cycles < now - since + 1
            if is_stalled and not self._is_stalled:
                suspects = self._programs[0] if len(self._programs) == 1 else "one of the players"
                log.warning("the server is waiting for %s to answer `think` with `done`", suspects)
            self._pace = (now, self.connection.cycles)
            self._is_stalled = is_stalled

    def _start(self, name: str, command: str, team: str) -> ChildProcess:
        child = ChildProcess(name, command_words(command, self._server.host, self._server.port, team))
        self._stack.enter_context(closing(child))
        self._programs.append(name)
        return child

    def _watch(self, check: Callable[[], None]) -> None:
        checks = self._server.checks
        checks.insert(checks.index(self.connection.check), check)

    def _check_other(self, shirt: Shirt, child: ChildProcess) -> None:
        try:
            if shirt in self._roster:  # or it has been sent off
                child.check(may_finish=self._is_game)
        except GoalieError as error:
            raise DropoutError(str(error)) from None

    async def _enter(self, player: Membership, team: str, *, is_goalie: bool, version: int = NEWEST_VERSION) -> Shirt:
        """Join, or take up the shirt that an earlier run left on this server."""
        self._stack.enter_context(closing(player))
        self._server.checks.append(player.check)
        view = await self.connection.perform(self._survey())
        if team in self.connection.team_names.values() and all(other.team != team for other in view.players):
            await self.connection.perform(_change_mode("before_kick_off"))
            await player.reconnect(team, 1)
            shirt = Shirt(team, 1)
        else:
            shirt = Shirt(team, (await player.join(team, is_goalie=is_goalie, version=version)).number or 1)
        self._roster.add(shirt)
        return shirt

    def _survey(self) -> Script[SeeGlobal]:
        """Who is on the pitch. It also brings the trainer's list of team names up to date."""
        self.connection.confirmed.clear()
        for _ in range(MAX_TRIES):
            view = (yield [Word("team_names")]).view
            if self.connection.confirmed["team_names"]:
                return view
        raise unconfirmed("the teams' names")


def _is_defending_goalie(player: TruePlayer) -> bool:
    return player.is_goalie and player.team != ATTACKERS


def _wears(shirt: Shirt, player: TruePlayer) -> bool:
    return (player.team, player.number) == shirt


def _look() -> Script[SeeGlobal]:
    return (yield []).view


def _change_mode(play_mode: str) -> Script[None]:
    yield [ChangeMode(play_mode)]


def _await_player(is_wanted: Callable[[TruePlayer], bool], name: str, patience: float) -> Script[Shirt]:
    start = time.monotonic()
    has_told = patience == math.inf  # which was said at once
    while (waited := time.monotonic() - start) < patience:
        if waited > QUIET_SECONDS and not has_told:
            has_told = True
            log.warning("waiting for %s to join", name)
        for player in (yield []).view.players:
            if is_wanted(player):
                return Shirt(player.team, player.number)
    raise GoalieError(
        f"{name} has not joined in {patience:.0f} s; check that its command uses {{team}}, and the right role"
    )
