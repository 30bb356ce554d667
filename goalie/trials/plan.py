"""What a run is to do."""

import itertools
import math
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from goalie.client.connection import NEWEST_VERSION
from goalie.client.player import check_player
from goalie.cores import usable_cores
from goalie.errors import GoalieError
from goalie.records.results import MAX_TRIALS, as_text
from goalie.trials.contestants import Contestant, command_words, files_digest
from goalie.trials.scenario import Scenario
from goalie.trials.servers.launching import MOCK, RCSSSERVER, read_address, require_rcssserver
from goalie.trials.traces import Trace

MOCK_BATCH = 50  # fixed, so that a run's files are the same however it is shared out
LONGEST_BATCH = 10 * MOCK_BATCH
BATCHES_PER_JOB = 2  # at least, or a worker takes longer to start than it saves


@dataclass(frozen=True)
class Plan:
    """Every goalie faces the same `trials` set-ups, numbered from 0, by default the scenario's number.

    `only` picks one of them.
    """

    scenario: Scenario
    goalies: tuple[Contestant, ...]
    trials: int | None = None
    seed: int = 0
    server: str = MOCK
    side: Literal["left", "right"] | None = None  # None is left, unless an awaited goalie has joined on the right
    realtime: bool = False
    version: int = NEWEST_VERSION
    only: int | None = None
    ends_match: bool = False  # call time on a server at HOST:PORT when the run is over

    def __post_init__(self) -> None:
        if self.trials is not None and not 1 <= self.trials <= MAX_TRIALS:
            raise GoalieError(f"the number of trials must be from 1 to {MAX_TRIALS:,}, not {self.trials}")
        if self.only is not None and not 0 <= self.only < MAX_TRIALS:
            raise GoalieError(f"trials are numbered from 0, so there is no trial {self.only}")
        if not self.goalies:
            raise GoalieError("a run needs at least one goalie")
        check_player("any", self.version)
        if self.joins_server:
            read_address(self.server)
        if self.has_one_server and len(self.goalies) > 1:
            raise GoalieError("a running server or an awaited goalie allows one goalie a run; run them one by one")
        if self.trials_per_game and self.has_one_server:
            raise GoalieError("each match or shoot-out needs a fresh server; use --server mock or rcssserver")
        for command in self.commands:
            command_words(command, "", 0, "")
        if self.realtime and self.scenario.realtime is False:
            raise GoalieError("the scenario's server_options ask for synch mode; remove that, or drop --realtime")
        object.__setattr__(self, "realtime", self.realtime or bool(self.scenario.realtime))
        object.__setattr__(self, "goalies", tuple(_named_apart(self.goalies)))

    @property
    def commands(self) -> list[str]:
        """Of all the programs that it starts."""
        goalies = (goalie.command for goalie in self.goalies if goalie.command)
        return [*goalies, *(players.command for players in self.scenario.players)]

    @property
    def joins_server(self) -> bool:
        return self.server not in (MOCK, RCSSSERVER)

    @property
    def has_one_server(self) -> bool:
        return self.joins_server or any(not (g.policy or g.command) for g in self.goalies)

    @property
    def trials_per_game(self) -> int | None:
        """In the scenarios that are whole games."""
        return self.scenario.sampling.trials_per_game if self.scenario.kind.is_game else None

    @property
    def required_side(self) -> str | None:
        is_awaited = not (self.goalies[0].policy or self.goalies[0].command)
        return self.side or (None if is_awaited else "left")

    @property
    def numbers(self) -> range:
        return range(self.trials or self.scenario.trials) if self.only is None else range(self.only, self.only + 1)

    def check_sharing(self, is_shared: bool) -> None:
        if self.has_one_server and is_shared:
            raise GoalieError("a running server or an awaited goalie allows one job only; drop --jobs and --scheduler")

    def is_repeatable(self, goalie: Contestant) -> bool:
        """Whether all takes place in this process, with no clock and no sockets."""
        return self.server == MOCK and goalie.policy is not None and not (self.realtime or self.scenario.players)

    def natural_jobs(self) -> int:
        """Every core, where the results cannot depend on it. A server or a goalie program needs a core of its own."""
        if not all(map(self.is_repeatable, self.goalies)):
            return 1
        batches = math.ceil(len(self.numbers) / (self.trials_per_game or MOCK_BATCH)) * len(self.goalies)
        return max(1, min(usable_cores(), batches // BATCHES_PER_JOB))

    def identity(self) -> dict[str, Any]:
        """All that decides the results. Two runs that differ in it must not be mixed."""
        return {
            "scenario": self.scenario.as_data(),
            "sampling": self.scenario.sampling.as_data(),
            "seed": self.seed,
            "server": self.server,
            "server_program": files_digest([require_rcssserver()]) if self.server == RCSSSERVER else None,
            "side": self.required_side or "side that it joined",
            **({} if self.joins_server else {"realtime": self.realtime}),
            "protocol": self.version,
            "goalies": [{"name": g.name, "identity": g.identity(), "actions": g.actions()} for g in self.goalies],
        }

    def batches(self, finished: Container[tuple[str, int]], jobs: int) -> Iterator["Batch"]:
        """What is left to do, taking turns between the goalies."""
        numbers = self.numbers
        longest = LONGEST_BATCH
        if self.has_one_server:
            longest = numbers.stop
        elif self.trials_per_game:
            longest = self.trials_per_game
        elif jobs > 1 and not all(map(self.is_repeatable, self.goalies)):
            share = math.ceil(len(numbers) / jobs)
            longest = min(longest, share if self.realtime else MOCK_BATCH * math.ceil(share / MOCK_BATCH))
        for block in _blocks(numbers, longest):
            for goalie in self.goalies:
                for part in _blocks(block, MOCK_BATCH) if self.is_repeatable(goalie) else [block]:
                    if wanted := tuple(number for number in part if (goalie.name, number) not in finished):
                        yield Batch(replace(self, goalies=(goalie,)), wanted)


@dataclass(frozen=True)
class Batch:
    """One goalie's trials on one server."""

    plan: Plan
    numbers: tuple[int, ...]
    trace: Trace | None = None  # what each result brings along

    @property
    def goalie(self) -> Contestant:
        return self.plan.goalies[0]


def _blocks(numbers: range, size: int) -> Iterator[range]:
    """The numbers, cut at each multiple of `size`."""
    for first in range(numbers.start - numbers.start % size, numbers.stop, size):
        yield range(max(first, numbers.start), min(first + size, numbers.stop))


def _named_apart(goalies: tuple[Contestant, ...]) -> Iterator[Contestant]:
    """A name that is taken gets a number. Each first use keeps its own, even if that ends in a number too."""
    names = [as_text(goalie.name) for goalie in goalies]
    taken = set(names)
    for at, (goalie, name) in enumerate(zip(goalies, names, strict=True)):
        if names.index(name) < at:
            name = next(free for copy in itertools.count(2) if (free := f"{name} ({copy})") not in taken)
            taken.add(name)
        yield replace(goalie, name=name)
