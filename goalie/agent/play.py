"""The goalie, live."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from goalie.client.connection import NEWEST_VERSION
from goalie.client.link import Link, UdpLink
from goalie.client.player import PlayerConnection, check_player
from goalie.client.supervise import CHECK_SECONDS
from goalie.keeper.keeper import Decision, Keeper
from goalie.keeper.policies import DEFAULT_POLICY, open_policy
from goalie.physics.modes import Mode
from goalie.policy import Policy
from goalie.protocol.commands import Command
from goalie.records.recording import Recorder

DEFAULT_TEAM = "Keepers"

log = logging.getLogger(__name__)


class Goalie:
    """A keeper on a connection. `on_decision` is told each cycle's commands and the reasons for them."""

    def __init__(
        self,
        link: Link,
        policy: Policy,
        team: str,
        *,
        seed: int = 0,
        exploration: float = 0.0,
        recorder: Recorder | None = None,
        on_decision: Callable[[Decision], None] | None = None,
    ) -> None:
        self.keeper = Keeper(policy, team, seed, exploration)
        self.connection = PlayerConnection(link, self.keeper.receive, self._decide, recorder)
        self._on_decision = on_decision
        self._has_stumbled = False

    def tally(self) -> dict[str, int]:
        connection = self.connection
        return {
            "cycles": connection.cycles,
            "missed_cycles": self.keeper.senses.missed_cycles,
            "messages": connection.messages,
            "unparsed": connection.unparsed,
        }

    def _decide(self) -> Sequence[Command]:
        try:
            decision = self.keeper.decide()
        except (ArithmeticError, ValueError):  # a goalie that crashes loses the match
            if not self._has_stumbled:
                log.exception("the keeper failed at time %d, and plays on with a fresh belief", self.keeper.senses.time)
            self._has_stumbled = True
            self.keeper.start_afresh()
            return []
        self.connection.sends_twice = self.keeper.senses.is_losing_commands
        if self._on_decision:
            self._on_decision(decision)
        return decision.commands


async def play(
    host: str = "127.0.0.1",
    port: int = 6000,
    team: str = DEFAULT_TEAM,
    policy: str | Path = DEFAULT_POLICY,
    *,
    module: str | Path | None = None,
    version: int = NEWEST_VERSION,
    reconnect: int | None = None,
    record: str | Path | None = None,
    seed: int = 0,
    on_join: Callable[[Goalie], None] | None = None,
) -> Goalie:
    """Join a server as the team's goalie and play until the match is over. Cancelling it says goodbye."""
    check_player(team, version)
    opened = open_policy(policy, module)
    with ExitStack() as stack:
        recorder = None
        if record:
            recorder = Recorder(Path(record), seed=seed, policy=str(policy), policy_hash=opened.fingerprint())
            stack.enter_context(closing(recorder))
        try:
            goalie = Goalie(UdpLink(host, port), opened, team, seed=seed, recorder=recorder)
            stack.enter_context(closing(goalie.connection))
            if reconnect is None:
                await goalie.connection.join(team, is_goalie=True, version=version)
            else:
                goalie.keeper.senses.number = reconnect  # which the server's answer does not repeat
                await goalie.connection.reconnect(team, reconnect)
        except BaseException:
            if recorder:
                recorder.discard()
            raise
        if on_join:
            on_join(goalie)
        while goalie.keeper.senses.mode != Mode.TIME_OVER:
            goalie.connection.check()
            await asyncio.sleep(CHECK_SECONDS)
    return goalie
