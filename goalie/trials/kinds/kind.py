"""What each kind of trial has to supply."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Protocol

from goalie.client.trainer import Script
from goalie.records.save_rates import Sampling
from goalie.trials.other_players import OtherPlayers, of_team
from goalie.trials.scoring.attempt import Attempt
from goalie.trials.servers.joining import LineUp
from goalie.trials.trainer import Trainer


class TrialScript(Protocol):
    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        """Set up one draw of this trial, and follow it to its end. It may raise `VoidDrawError`."""


class Kind(ABC):
    """A kind of trial is a frozen dataclass, whose fields are the keys of its section in a scenario file."""

    section: ClassVar[str]
    is_game: ClassVar[bool] = False  # the server's own referee runs it, so a few trials use up a server
    has_halves: ClassVar[bool] = False
    settle_cycles: int = 0  # for which the trainer holds the goalie in place

    @abstractmethod
    def script(self, trainer: Trainer, line_up: LineUp) -> TrialScript:
        """For the trials on one server, once everyone has joined it."""

    def check_players(self, players: Sequence[OtherPlayers]) -> None:
        """Raise ValueError if the scenario's `[[players]]` do not suit this kind."""
        if not of_team(players, "attackers"):
            raise ValueError('at least one of the [[players]] must have team = "attackers"')

    def server_options(self) -> list[str]:
        """Beyond those of every trial. The scenario's own come after them."""
        return []

    def sampling(self, players: Sequence[OtherPlayers]) -> Sampling:
        """How its trials are scored, and which of them are alike."""
        return Sampling()

    async def bring_own_attackers(self, line_up: LineUp) -> None:  # noqa: B027 (most kinds have none)
        """Those that are no programs of the scenario's."""
