"""Playing one batch of trials, from starting its server to stopping it."""

import random
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from goalie.client.supervise import supervise
from goalie.client.trainer import Script
from goalie.errors import GoalieError
from goalie.physics.pitch import LEFT, RIGHT
from goalie.records.results import Result
from goalie.trials.casting import Casting
from goalie.trials.plan import Batch
from goalie.trials.shots import ShotScript
from goalie.trials.traces import Tracer
from goalie.trials.venue import in_memory, open_venue, trial_options
from goalie.world.shots import is_save


async def play_batch(batch: Batch, on_result: Callable[[Result], None]) -> None:
    """Each trial is passed on as it ends. One that a fault breaks off is not."""
    plan = batch.plan
    options = [*trial_options(realtime=plan.realtime), *plan.scenario.server_options]
    opening = in_memory(options) if plan.is_repeatable(batch.goalie) else open_venue(plan.server, options)
    async with opening as venue:
        with ExitStack() as stack:
            await supervise(_cast_and_play(Casting(venue, stack), batch, on_result), venue.checks)


async def _cast_and_play(casting: Casting, batch: Batch, on_result: Callable[[Result], None]) -> None:
    plan, tracer = batch.plan, Tracer() if batch.keeps_traces else None
    seed = random.Random(f"{plan.seed} goalie {batch.numbers[0]}").getrandbits(32)
    on_decision = tracer.note if tracer else None
    bring_goalie = partial(casting.bring_goalie, batch.goalie, seed=seed, version=plan.version, on_decision=on_decision)

    await casting.open()
    if plan.side == "right":  # the first team to join gets the left side
        shooter, goalie = await casting.bring_shooter(), await bring_goalie()
    else:
        goalie, shooter = await bring_goalie(), await casting.bring_shooter()
    stage = await casting.stage(goalie)
    if plan.side and stage.side != (LEFT if plan.side == "left" else RIGHT):
        raise GoalieError(f"the goalie is not on the {plan.side}, as another team joined first; restart the server")
    await casting.trainer.perform(_trials(ShotScript(stage, plan.scenario.shots, *shooter), batch, tracer, on_result))


def _trials(
    script: ShotScript, batch: Batch, tracer: Tracer | None, on_result: Callable[[Result], None]
) -> Script[None]:
    trainer = script.stage.trainer
    for number in batch.numbers:
        start = trainer.cycles
        attempt = yield from script.trial(random.Random(f"{batch.plan.seed} trial {number}"))
        assert attempt.outcome is not None
        if number in batch.wanted:
            on_result(
                Result(
                    goalie=batch.goalie.name,
                    trial=number,
                    outcome=attempt.outcome.name.lower(),
                    goals=int(not is_save(attempt.outcome)),
                    x=round(attempt.origin.real, 2),
                    y=round(attempt.origin.imag, 2),
                    target_y=None if attempt.target_y is None else round(attempt.target_y, 2),
                    cycles=trainer.cycles - start,
                    trace=tracer.frames(script.stage, attempt.views) if tracer else None,
                )
            )
