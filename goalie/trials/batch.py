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
from goalie.records.scores import BiasError
from goalie.trials.kinds.attack import AttackScript
from goalie.trials.kinds.match import MatchScript, match_options
from goalie.trials.kinds.penalties import PENALTY_OPTIONS, PenaltyScript
from goalie.trials.kinds.shots import ShotScript
from goalie.trials.plan import Batch
from goalie.trials.servers.joining import ATTACKERS, LineUp
from goalie.trials.servers.launching import in_memory, open_server, trial_options
from goalie.trials.servers.shooter import Shooter
from goalie.trials.traces import Tracer
from goalie.trials.trainer import Attempt, DropoutError, Shirt, VoidDrawError
from goalie.world.shots import MAX_DRAWS

MAX_VOID_DRAWS = 10  # in one trial
MAX_RESTARTS = 4  # likewise

TrialScript = ShotScript | AttackScript | MatchScript | PenaltyScript
News = Result | Announcement

log = logging.getLogger(__name__)


async def play_batch(batch: Batch, tell: Callable[[News], None]) -> None:
    """Tells what each server announces, and each trial as it ends. One that a fault breaks off is not told."""
    await _BatchPlayer(batch, tell).play()


class _BatchPlayer:
    def __init__(self, batch: Batch, tell: Callable[[News], None]) -> None:
        self._batch = batch
        self._plan = batch.plan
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
        plan, batch = self._plan, self._batch
        self._tracer = Tracer(only_choices=batch.trace == "choices") if batch.trace else None
        options = self._server_options()
        opening = in_memory(options) if plan.is_repeatable(batch.goalie) else open_server(plan.server, options)
        async with opening as running:
            with ExitStack() as stack:
                line_up = LineUp(running, stack, is_game=bool(plan.trials_per_game))
                try:
                    await supervise(self._cast_and_play(line_up), running.checks)
                finally:
                    if plan.ends_match:
                        await line_up.end_match()

    def _server_options(self) -> list[str]:
        plan, scenario = self._plan, self._plan.scenario
        options = trial_options(realtime=plan.realtime)
        if plan.trials_per_game:
            # The player types are the one part of a game that can be the same for every goalie.
            dice = random.Random(f"{plan.seed} match {self._left[0] // plan.trials_per_game}")
            options.append(f"player::random_seed={dice.getrandbits(30)}")
            options += match_options(scenario.match) if scenario.match else PENALTY_OPTIONS
        return [*options, *scenario.server_options]

    async def _cast_and_play(self, line_up: LineUp) -> None:
        connection = line_up.connection
        await line_up.open(needs_endless_half=not self._plan.scenario.match)
        self._tell(Announcement.of(connection.server_params, connection.player_params))
        await connection.perform(self._trials(await self._cast(line_up)))

    async def _cast(self, line_up: LineUp) -> TrialScript:
        plan, scenario, tracer = self._plan, self._plan.scenario, self._tracer
        shooter: tuple[Shooter, Shirt] | None = None

        async def bring_attackers() -> None:
            nonlocal shooter
            if scenario.shots:
                shooter = await line_up.bring_shooter()
            await line_up.bring_others(scenario.team("attackers"), ATTACKERS, taken=0)

        if plan.side == "right":  # the first team to join gets the left side
            await bring_attackers()
        seed = random.Random(f"{plan.seed} goalie {self._left[0]}").getrandbits(32)
        goalie = await line_up.bring_goalie(
            self._batch.goalie, seed=seed, version=plan.version, on_decision=tracer.note if tracer else None
        )
        await line_up.bring_others(scenario.team("defenders"), goalie.team, taken=goalie.number)
        if plan.side != "right":
            await bring_attackers()

        trainer = await line_up.trainer(goalie)
        if (side := plan.required_side) and trainer.side != (LEFT if side == "left" else RIGHT):
            raise GoalieError(f"the goalie's team is not on the {side} of this server; change --side, or restart it")
        if scenario.shots and shooter:
            return ShotScript(trainer, scenario.shots, scenario.logged_shots, *shooter)
        if scenario.attack:
            teams = {"attackers": ATTACKERS, "defenders": goalie.team}
            return AttackScript(
                trainer, scenario.attack, {Shirt(teams[p.team], n): p for p in scenario.players for n in p.shirts}
            )
        return MatchScript(trainer) if scenario.match else PenaltyScript(trainer)

    def _trials(self, script: TrialScript) -> Script[None]:
        trainer, connection = script.trainer, script.trainer.connection
        while self._left:
            start = connection.cycles
            attempt = yield from self._trial(script, self._left[0])
            if not (connection.is_synchronous or self._batch.goalie.policy):
                yield from trainer.await_sign_of_life(is_game=bool(self._plan.trials_per_game))
            result = self._result(self._left.popleft(), attempt, connection.cycles - start)
            self._setbacks.clear()
            self._void_cause = None
            self._tell(result._replace(trace=self._tracer.trace(trainer, attempt.views)) if self._tracer else result)
        if not (self._plan.has_one_server or self._plan.scenario.match):
            yield [ChangeMode("before_kick_off")]  # rcssserver garbles its log if it is stopped while it writes a cycle

    def _trial(self, script: TrialScript, number: int) -> Script[Attempt]:
        dice = random.Random(f"{self._plan.seed} trial {number}")
        for _ in range(MAX_DRAWS):
            try:
                attempt = yield from script.attempt(number, dice)
                yield from script.trainer.await_answers()
            except VoidDrawError as void:
                self._count_void_draw(number, void.cause)
                continue
            if attempt.outcome:
                return attempt
            self._setbacks["wide"] += 1
        raise GoalieError(f"trial {number} went wide {MAX_DRAWS} times over; check the scenario's aim and power")

    def _count_void_draw(self, number: int, cause: Void) -> None:
        self._setbacks["void"] += 1
        self._void_cause = cause
        if self._setbacks["void"] == MAX_VOID_DRAWS:
            raise BiasError(f"trial {number} was void {MAX_VOID_DRAWS} times over", cause)
        if self._plan.trials_per_game:  # which has no half, and perhaps no taker, to spare
            if self._setbacks["restarts"] == MAX_RESTARTS:
                raise BiasError(f"trial {number} was void in {self._setbacks['void']} games", cause)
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
            wide=self._setbacks["wide"],
            void=self._setbacks["void"],
            restarts=self._setbacks["restarts"],
        )
