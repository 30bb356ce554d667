"""Playing one batch of trials, from starting its server to stopping it."""

import random
from collections.abc import Callable
from contextlib import ExitStack

from goalie.client.supervise import supervise
from goalie.client.trainer import Script
from goalie.errors import GoalieError
from goalie.physics.pitch import LEFT, RIGHT
from goalie.records.results import Result
from goalie.trials.attack import AttackScript
from goalie.trials.casting import ATTACKERS, Casting
from goalie.trials.match import MatchScript, match_options
from goalie.trials.penalties import PENALTY_OPTIONS, PenaltyScript
from goalie.trials.plan import Batch
from goalie.trials.shooter import Shooter
from goalie.trials.shots import ShotScript
from goalie.trials.stage import Attempt, Shirt
from goalie.trials.traces import Tracer
from goalie.trials.venue import in_memory, open_venue, trial_options
from goalie.world.shots import MAX_DRAWS

TrialScript = ShotScript | AttackScript | MatchScript | PenaltyScript


async def play_batch(batch: Batch, on_result: Callable[[Result], None]) -> None:
    """Each trial is passed on as it ends. One that a fault breaks off is not."""
    plan, scenario = batch.plan, batch.plan.scenario
    options = trial_options(realtime=plan.realtime)
    if plan.trials_per_game:
        # The player types are the one part of a game that can be the same for every goalie.
        dice = random.Random(f"{plan.seed} match {batch.numbers[0] // plan.trials_per_game}")
        options.append(f"player::random_seed={dice.getrandbits(30)}")
        options += match_options(scenario.match) if scenario.match else PENALTY_OPTIONS
    options += scenario.server_options

    async def cast_and_play(casting: Casting) -> None:
        tracer = Tracer(only_choices=batch.trace == "choices") if batch.trace else None
        script = await _cast(casting, batch, tracer)
        await casting.trainer.perform(_trials(script, batch, tracer, on_result))

    opening = in_memory(options) if plan.is_repeatable(batch.goalie) else open_venue(plan.server, options)
    async with opening as venue:
        with ExitStack() as stack:
            casting = Casting(venue, stack, is_game=bool(plan.trials_per_game))
            try:
                await supervise(cast_and_play(casting), venue.checks)
            finally:
                if plan.ends_match:
                    await casting.end_match()


async def _cast(casting: Casting, batch: Batch, tracer: Tracer | None) -> TrialScript:
    plan, scenario = batch.plan, batch.plan.scenario
    shooter: tuple[Shooter, Shirt] | None = None

    async def bring_attackers() -> None:
        nonlocal shooter
        if scenario.shots:
            shooter = await casting.bring_shooter()
        await casting.bring_others(scenario.team("attackers"), ATTACKERS, taken=0)

    await casting.open(needs_endless_half=not scenario.match)
    if plan.side == "right":  # the first team to join gets the left side
        await bring_attackers()
    seed = random.Random(f"{plan.seed} goalie {batch.numbers[0]}").getrandbits(32)
    goalie = await casting.bring_goalie(
        batch.goalie, seed=seed, version=plan.version, on_decision=tracer.note if tracer else None
    )
    await casting.bring_others(scenario.team("defenders"), goalie.team, taken=goalie.number)
    if plan.side != "right":
        await bring_attackers()

    stage = await casting.stage(goalie)
    if (side := plan.required_side) and stage.side != (LEFT if side == "left" else RIGHT):
        raise GoalieError(f"the goalie's team is not on the {side} of this server; change --side, or restart it")
    if scenario.shots and shooter:
        return ShotScript(stage, scenario.shots, scenario.logged_shots, *shooter)
    if scenario.attack:
        teams = {"attackers": ATTACKERS, "defenders": goalie.team}
        return AttackScript(
            stage, scenario.attack, {Shirt(teams[p.team], n): p for p in scenario.players for n in p.shirts}
        )
    return MatchScript(stage) if scenario.match else PenaltyScript(stage)


def _trials(
    script: TrialScript, batch: Batch, tracer: Tracer | None, on_result: Callable[[Result], None]
) -> Script[None]:
    trainer = script.stage.trainer
    for number in batch.numbers:
        start = trainer.cycles
        attempt = yield from _trial(script, number, random.Random(f"{batch.plan.seed} trial {number}"))
        trace, origin = tracer.trace(script.stage, attempt.views) if tracer else None, attempt.origin
        if number in batch.wanted:
            result = Result(
                goalie=batch.goalie.name,
                trial=number,
                outcome=attempt.outcome or "",
                goals=attempt.goals,
                x=None if origin is None else round(origin.real, 2),
                y=None if origin is None else round(origin.imag, 2),
                target_y=None if attempt.target_y is None else round(attempt.target_y, 2),
                cycles=trainer.cycles - start,
                faults=attempt.faults,
                trace=trace,
            )
            on_result(result)


def _trial(script: TrialScript, number: int, dice: random.Random) -> Script[Attempt]:
    for _ in range(MAX_DRAWS):
        if (attempt := (yield from script.attempt(number, dice))).outcome:
            return attempt
    raise GoalieError(
        f"trial {number} was void {MAX_DRAWS} times over; check that the scenario's shots can reach the goal, "
        "and that the ball starts beyond the goalie's reach"
    )
