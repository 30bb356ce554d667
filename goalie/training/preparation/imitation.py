"""A judge that likes the kicks which a rival played, better than those which our attackers would have thought of.

This is a conditional logit with sampled alternatives (McFadden, 1978). Attackers who choose by such a judge, with a
`whim` of 1, play each kind of kick about as often as the rival did.
"""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from goalie.attackers.from_views import copy_player
from goalie.attackers.judge import HIDDEN, INPUTS, Judge, built_in_judge
from goalie.attackers.kicks import IDEAS, SHOTS, first_idea, hardest_now, velocity_of
from goalie.attackers.prospects import HOPELESS, Glimpse, describe, glimpse_at, scene_of
from goalie.attackers.style import Style
from goalie.errors import GoalieError
from goalie.learning.network import Adam, Network
from goalie.learning.threads import spans
from goalie.physics.params import ServerParams
from goalie.physics.pitch import LEFT, RIGHT
from goalie.protocol.messages import SeeGlobal
from goalie.training.preparation.scouting import Moment
from goalie.training.recipe import MAX_ATTACKERS
from goalie.trials.logged_shots import SLOWEST_SHOT
from goalie.world.shots import is_on_target
from goalie.world.state import World, add_player, put

STYLE = Style(whim=1.0, wariness=HOPELESS, lag=1)
ALTERNATIVES = 2 * (IDEAS + 1)
FEWEST_KICKS = 20
PASSES = 12
BATCH = 64
RATE = 4e-3
RULED_OUT = np.float32(-50.0)


def imitate(moments: Sequence[Moment], seed: int) -> tuple[Judge, int]:
    """Also returns from how many kicks it learned. It starts as the built-in judge, for what they do not show."""
    dice = random.Random(seed)
    choices = [choice for moment in moments if len(choice := list(_prospects(moment, dice))) > 1]
    if len(choices) < FEWEST_KICKS:
        raise GoalieError(
            f"the rival made only {len(choices)} kicks to learn from, and {FEWEST_KICKS} are needed; watch it longer"
        )
    prospects = np.zeros((len(choices), 1 + ALTERNATIVES, INPUTS), np.float32)
    bars = np.full(prospects.shape[:2], RULED_OUT)
    for at, choice in enumerate(choices):
        prospects[at, : len(choice)] = choice
        bars[at, : len(choice)] = 0.0
    network = Network((INPUTS, HIDDEN, 1), np.array(built_in_judge().parameters, np.float32))
    optimizer = Adam(network.parameters)
    shuffler = np.random.default_rng(seed)
    for done in range(PASSES):
        order = shuffler.permutation(len(choices))
        for batch in (order[span] for span in spans(len(order), BATCH)):
            levels = network.activations(prospects[batch].reshape(-1, INPUTS))
            likings = levels[-1].reshape(len(batch), -1) + bars[batch]
            slopes = np.exp(likings - likings.max(axis=1, keepdims=True))
            slopes /= slopes.sum(axis=1, keepdims=True)
            slopes[:, 0] -= 1.0
            optimizer.descend(network.gradient(levels, slopes.reshape(-1, 1) / BATCH), RATE * (1.0 - done / PASSES))
    return Judge(network.parameters.tolist()), len(choices)


def _prospects(moment: Moment, dice: random.Random) -> Iterator[list[float]]:
    """Of the rival's kick, and then of other ideas. Nothing, if our attackers would take that kick for a lost ball."""
    *earlier, world = (_world_of(view, moment, dice) for view in moment.views[:-1])
    before, seen = glimpses = Glimpse(), Glimpse()
    for then, glimpse in zip(earlier, glimpses, strict=True):
        glimpse_at(then.players[0], glimpse)
    goalie, kicker = world.players[:2]
    scene = scene_of(world, kicker, goalie, seen, before)
    played = (moment.views[-1].ball_pos - moment.view.ball_pos) * moment.side
    is_shot = abs(played) > SLOWEST_SHOT and is_on_target(world.params, world.ball.pos, played)
    prospect = [0.0] * INPUTS
    if not describe(world, scene, STYLE, played, is_shot, prospect):
        return
    yield prospect.copy()
    hardest = hardest_now(world, kicker)
    for idea in [*range(first_idea(world), IDEAS + 1)] * 2:
        if describe(world, scene, STYLE, velocity_of(world, kicker, idea, hardest, dice), idea < SHOTS, prospect):
            yield prospect.copy()


def _world_of(view: SeeGlobal, moment: Moment, dice: random.Random) -> World:
    """With the goalie first, and then the others from the nearest to the ball on."""
    world = World(ServerParams(), dice, dice)
    put(world.ball, view.ball_pos * moment.side, view.ball_vel * moment.side)
    players = sorted(view.players, key=lambda player: abs(player.pos - view.ball_pos))
    attackers = [player for player in players if player.team == moment.attackers]
    goalies = [player for player in players if player.team != moment.attackers and player.is_goalie]
    defenders = [player for player in players if player.team != moment.attackers and not player.is_goalie]
    copy_player(world, goalies[0], moment.side, add_player(world, LEFT, is_goalie=True))
    for side, team in ((RIGHT, attackers[:MAX_ATTACKERS]), (LEFT, defenders)):
        for player in team:
            copy_player(world, player, moment.side, add_player(world, side))
    return world
