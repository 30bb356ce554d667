"""Playing one batch of trials, from starting its server to stopping it."""

import logging
import random
from collections import Counter, deque
from collections.abc import Callable
from contextlib import ExitStack

from goalie.client.supervise import supervise
from goalie.client.trainer import Script
from goalie.errors import GoalieError
from goalie.physics.pitch import LEFT, RIGHT
from goalie.protocol.commands import ChangeMode
from goalie.records.manifest import Announcement
from goalie.records.results import Result, Void
from goalie.records.save_rates import BiasError
from goalie.trials.kinds.kind import TrialScript
from goalie.trials.other_players import of_team
from goalie.trials.plan import Batch
from goalie.trials.scoring.attempt import Attempt, VoidDrawError
from goalie.trials.servers.joining import ATTACKERS, LineUp
from goalie.trials.servers.launching import in_memory, open_server, trial_options
from goalie.trials.traces import Tracer
from goalie.trials.trainer import DropoutError, Trainer
from goalie.world.shots import MAX_DRAWS

MAX_VOID_DRAWS = 10  # in one trial
MAX_RESTARTS = 4  # likewise

News = Result | Announcement

log = logging.getLogger(__name__)


async def play_batch(batch: Batch, tell: Callable[[News], None]) -> None:
    """Tells what each server announces, and each trial as it ends. One that a fault breaks off is not told."""
    await _BatchPlayer(batch, tell).play()


class _BatchPlayer:
    def __init__(self, batch: Batch, tell: Callable[[News], None]) -> None:
        self._batch = batch
        self._plan = batch.plan
        self._kind = batch.plan.scenario.kind
        self._tell = tell
        self._left = deque(batch.numbers)
        self._tracer: Tracer | None = None
        # What the present trial has been through.
        self._setbacks = Counter[str]()
        self._void_cause: Void | None = None

    async def play(self) -> None:
        while self._left:
            try:
                await self._play_game()
            except DropoutError as dropout:
                if self._plan.has_one_server:
                    raise
                if self._setbacks["restarts"] == MAX_RESTARTS:
                    raise GoalieError(f"{dropout}; the game was started {MAX_RESTARTS + 1} times in vain") from None
                self._setbacks["restarts"] += 1
                log.warning("%s; starting the game again", dropout)

    async def _play_game(self) -> None:
        """Play the trials that are left, on one server."""
        plan = self._plan
        batch = self._batch
        self._tracer = Tracer(batch.trace) if batch.trace else None
        options = self._server_options()
        opening = in_memory(options) if plan.is_repeatable(batch.goalie) else open_server(plan.server, options)
        async with opening as server:
            with ExitStack() as stack:
                line_up = LineUp(server, stack, is_game=self._kind.is_game)
                try:
                    await supervise(self._join_and_play(line_up), server.checks)
                finally:
                    if plan.ends_match:
                        await line_up.end_match()

    def _server_options(self) -> list[str]:
        plan = self._plan
        scenario = plan.scenario
        options = trial_options(realtime=plan.realtime)
        if plan.trials_per_game:
            # The player types are the one part of a game that can be the same for every goalie.
            dice = random.Random(f"{plan.seed} match {self._left[0] // plan.trials_per_game}")
            options.append(f"player::random_seed={dice.getrandbits(30)}")
        return [*options, *self._kind.server_options(), *scenario.server_options]

    async def _join_and_play(self, line_up: LineUp) -> None:
        connection = line_up.connection
        await line_up.open(needs_endless_half=not self._kind.has_halves)
        self._tell(Announcement.of(connection.server_params, connection.player_params))
        trainer = await self._bring_players(line_up)
        await connection.perform(self._trials(trainer, self._kind.script(trainer, line_up)))

    async def _bring_players(self, line_up: LineUp) -> Trainer:
        plan = self._plan
        if plan.side == "right":  # the first team to join gets the left side
            await self._bring_attackers(line_up)
        goalie = await line_up.bring_goalie(
            self._batch.goalie,
            seed=random.Random(f"{plan.seed} goalie {self._left[0]}").getrandbits(32),
            version=plan.version,
            on_decision=self._tracer.note if self._tracer else None,
        )
        await line_up.bring_others(of_team(plan.scenario.players, "defenders"), goalie.team, taken=goalie.number)
        if plan.side != "right":
            await self._bring_attackers(line_up)
        trainer = await line_up.trainer(goalie)
        if (side := plan.required_side) and trainer.side != (LEFT if side == "left" else RIGHT):
            raise GoalieError(f"the goalie's team is not on the {side} of this server; change --side, or restart it")
        return trainer

    async def _bring_attackers(self, line_up: LineUp) -> None:
        await self._kind.bring_own_attackers(line_up)
        await line_up.bring_others(of_team(self._plan.scenario.players, "attackers"), ATTACKERS, taken=0)

    def _trials(self, trainer: Trainer, script: TrialScript) -> Script[None]:
        connection = trainer.connection
        while self._left:
            start = connection.cycles
            attempt = yield from self._trial(trainer, script, self._left[0])
            if not (connection.is_synchronous or self._batch.goalie.policy):
                yield from trainer.await_sign_of_life(is_game=self._kind.is_game, has_halves=self._kind.has_halves)
            result = self._result(self._left.popleft(), attempt, connection.cycles - start)
            self._setbacks.clear()
            self._void_cause = None
            self._tell(result._replace(trace=self._tracer.trace(trainer, attempt.views)) if self._tracer else result)
        if not (self._plan.has_one_server or self._kind.has_halves):
            yield [ChangeMode("before_kick_off")]  # rcssserver garbles its log if it is stopped while it writes a cycle

    def _trial(self, trainer: Trainer, script: TrialScript, number: int) -> Script[Attempt]:
        dice = random.Random(f"{self._plan.seed} trial {number}")
        for _ in range(MAX_DRAWS):
            try:
                attempt = yield from script.attempt(number, dice)
                yield from trainer.await_answers()
            except VoidDrawError as void:
                self._count_void_draw(number, void.cause)
                continue
            if attempt.outcome:
                return attempt
            self._setbacks["wide"] += 1
        raise GoalieError(f"trial {number} went wide {MAX_DRAWS} times over; check the scenario's aim and power")

    def _count_void_draw(self, number: int, cause: Void) -> None:
        """A game has no half, and perhaps no taker, to spare. And a player who hangs may not be the goalie."""
        setbacks = self._setbacks
        may_be_others = cause == Void.STALL and bool(self._plan.scenario.players)
        if may_be_others and self._batch.goalie.policy:
            raise DropoutError(cause.reason)
        setbacks["void"] += 1
        self._void_cause = cause
        if setbacks["void"] == MAX_VOID_DRAWS or setbacks["restarts"] == MAX_RESTARTS:
            finding = f"trial {number} was void {setbacks['void']} times over"
            if cause in (Void.STALL, Void.LOST):  # a breakdown, which leaves the trials before it sound
                raise GoalieError(f"{finding}, because {cause.reason}; {cause.advice}")
            raise BiasError(finding, cause)
        if self._kind.is_game or may_be_others:
            raise DropoutError(f"trial {number} is void, because {cause.reason}")

    def _result(self, number: int, attempt: Attempt, cycles: int) -> Result:
        origin = attempt.origin
        return Result(
            goalie=self._batch.goalie.name,
            trial=number,
            outcome=attempt.outcome or "",
            goals=attempt.goals,
            x=None if origin is None else round(origin.real, 2),
            y=None if origin is None else round(origin.imag, 2),
            target_y=None if attempt.target_y is None else round(attempt.target_y, 2),
            cycles=cycles,
            faults=attempt.faults,
            stops=attempt.stops,
            void_cause=self._void_cause,
            trick=self._plan.scenario.sampling.trick_of(number),
            wide=self._setbacks["wide"],
            void=self._setbacks["void"],
            restarts=self._setbacks["restarts"],
        )
