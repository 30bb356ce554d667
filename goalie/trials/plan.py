"""What a run is to do."""

import math
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from goalie.client.connection import NEWEST_VERSION
from goalie.client.player import check_player
from goalie.cores import usable_cores
from goalie.errors import GoalieError
from goalie.records.results import MAX_TRIALS, as_text
from goalie.trials.contestants import Contestant, command_identity, command_words, files_digest
from goalie.trials.penalties import KICKS_PER_SERVER
from goalie.trials.scenario import Scenario
from goalie.trials.venue import MOCK, RCSSSERVER, read_address, require_rcssserver

MOCK_BATCH = 50  # fixed, so that a trial on the mock has the same predecessors however the run is shared out
LONGEST_BATCH = 10 * MOCK_BATCH
BATCHES_PER_JOB = 2  # at least, or a worker takes longer to start than it saves


@dataclass(frozen=True)
class Plan:
    """Every goalie faces the same `trials` set-ups, numbered from 0. `only` picks one of them."""

    scenario: Scenario
    goalies: tuple[Contestant, ...]
    trials: int = 100
    seed: int = 0
    server: str = MOCK
    side: Literal["left", "right"] | None = None  # None is left, unless an awaited goalie has joined on the right
    realtime: bool = False
    version: int = NEWEST_VERSION
    only: int | None = None
    ends_match: bool = False  # call time on a server at HOST:PORT when the run is over

    def __post_init__(self) -> None:
        if not 1 <= self.trials <= MAX_TRIALS:
            raise GoalieError(f"the number of trials must be from 1 to {MAX_TRIALS:,}, not {self.trials}")
        if self.only is not None and not 0 <= self.only < MAX_TRIALS:
            raise GoalieError(f"trials are numbered from 0, so there is no trial {self.only}")
        if not self.goalies:
            raise GoalieError("a run needs at least one goalie")
        check_player("any", self.version)
        if self.server not in (MOCK, RCSSSERVER):
            read_address(self.server)
        if self.has_one_server and len(self.goalies) > 1:
            raise GoalieError("a running server or an awaited goalie allows one goalie a run; run them one by one")
        if self.trials_per_game and self.has_one_server:
            raise GoalieError("each match or shoot-out needs a fresh server; use --server mock or rcssserver")
        for players in self.scenario.players:
            command_words(players.command, "", 0, "")
        object.__setattr__(self, "goalies", tuple(_named_apart(self.goalies)))

    @property
    def has_one_server(self) -> bool:
        return self.server not in (MOCK, RCSSSERVER) or any(not (g.policy or g.command) for g in self.goalies)

    @property
    def trials_per_game(self) -> int | None:
        """In the scenarios that are whole games."""
        return 2 if self.scenario.match else KICKS_PER_SERVER if self.scenario.penalties else None

    @property
    def required_side(self) -> str | None:
        is_awaited = not (self.goalies[0].policy or self.goalies[0].command)
        return self.side or (None if is_awaited else "left")

    @property
    def numbers(self) -> range:
        return range(self.trials) if self.only is None else range(self.only, self.only + 1)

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
            "scenario": asdict(self.scenario),
            "seed": self.seed,
            "server": self.server,
            "server_program": files_digest([require_rcssserver()]) if self.server == RCSSSERVER else None,
            "programs": [command_identity(players.command) for players in self.scenario.players],
            "side": self.required_side or "side that it joined",
            "realtime": self.realtime,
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
                is_repeatable = self.is_repeatable(goalie)
                for part in _blocks(block, MOCK_BATCH) if is_repeatable else [block]:
                    if wanted := [number for number in part if (goalie.name, number) not in finished]:
                        played = (
                            range(part.start - part.start % MOCK_BATCH, wanted[-1] + 1) if is_repeatable else wanted
                        )
                        yield Batch(replace(self, goalies=(goalie,)), tuple(played), frozenset(wanted))


@dataclass(frozen=True)
class Batch:
    """One goalie's trials on one server. Those that are not `wanted` are played only to lead up to the rest."""

    plan: Plan
    numbers: tuple[int, ...]
    wanted: frozenset[int]
    trace: Literal["frames", "choices"] | None = None  # what each result brings along

    @property
    def goalie(self) -> Contestant:
        return self.plan.goalies[0]


def _blocks(numbers: range, size: int) -> Iterator[range]:
    """The numbers, cut at each multiple of `size`."""
    for first in range(numbers.start - numbers.start % size, numbers.stop, size):
        yield range(max(first, numbers.start), min(first + size, numbers.stop))


def _named_apart(goalies: tuple[Contestant, ...]) -> Iterator[Contestant]:
    uses: Counter[str] = Counter()
    for goalie in goalies:
        name = as_text(goalie.name)
        uses[name] += 1
        yield replace(goalie, name=name if uses[name] == 1 else f"{name} ({uses[name]})")
