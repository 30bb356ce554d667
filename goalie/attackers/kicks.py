"""The kicks that the player on the ball thinks of, and its choice among them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from goalie.attackers.judge import HIDDEN, INPUTS, Judge, Sign, log_odds
from goalie.attackers.prospects import Scene, describe
from goalie.attackers.style import Style
from goalie.physics.dice import Dice, happens, scatter, throw, uniform
from goalie.physics.geometry import bearing, polar, rotate, unit
from goalie.physics.kicking import attainable, hardest_kick
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, RIGHT, crossing_y
from goalie.world.state import Player, World

SHOT_RANGE = 25.0
SHOTS = 5
TOUCHES = 3
DRIBBLES = 3
PASSES = 4
IDEAS = SHOTS + TOUCHES + DRIBBLES + PASSES
HARD_ENOUGH = 2.7
TEED_SPEED = 2.85
TEEING_REACH = 0.8
SHORTEST_TAP = 0.3


@dataclass(slots=True)
class Kick:
    """The best so far."""

    vel: complex = 0j
    aim: complex = 0j  # if this kick only tees up a shot, the place on the goal line for that shot
    log_odds: float = 0.0
    prospect: list[float] = field(default_factory=lambda: [0.0] * INPUTS)
    sketch: list[float] = field(default_factory=lambda: [0.0] * INPUTS)  # of the one being judged
    levels: list[float] = field(default_factory=lambda: [0.0] * HIDDEN)


def choose_kick(world: World, scene: Scene, style: Style, judge: Judge, dice: Dice, best: Kick) -> bool:
    """False if every idea would lose the ball."""
    kicker = world.players[scene.kicker]
    hardest = hardest_now(world, kicker)
    best_liking = -math.inf
    for idea in range(first_idea(world), IDEAS + 1):
        vel = velocity_of(world, kicker, idea, hardest, dice)
        tap = _tap_before(world, kicker, vel) if idea < SHOTS and not style.has_guile else 0.0j
        if describe(world, scene, style, TEED_SPEED * unit(vel) if tap != 0.0 else vel, idea < SHOTS, best.sketch):
            odds = log_odds(judge, best.sketch, best.levels)
            noise = -math.log(-math.log(1e-12 + 0.999999 * throw(dice)))  # Gumbel's
            liking = odds + style.whim * noise + style.haste * _eagerness(best.sketch)
            if liking > best_liking:
                best_liking = liking
                best.vel = tap if tap != 0.0 else vel
                best.aim = complex(-HALF_LENGTH, crossing_y(world.ball.pos, vel, -HALF_LENGTH)) if tap != 0.0 else 0.0j
                best.log_odds = odds
                for at in range(INPUTS):
                    best.prospect[at] = best.sketch[at]
    if best_liking == -math.inf:
        best.vel = _shot(world, 0, dice)
    return best_liking > -math.inf


def _tap_before(world: World, kicker: Player, shot: complex) -> complex:
    """Most teams harden a weak shot by first rolling the ball the same way. 0 if there is no need or no room."""
    way = unit(shot)
    next_place = (kicker.pos + kicker.vel - world.ball.pos) * way.conjugate()
    if abs(shot) > HARD_ENOUGH or abs(next_place.imag) > TEEING_REACH or shot.real >= 0.0:
        return 0.0j
    length = next_place.real + math.sqrt(TEEING_REACH**2 - next_place.imag**2)
    return length * way if length > SHORTEST_TAP else 0.0j


def first_idea(world: World) -> int:
    return 0 if abs(world.ball.pos - OWN_GOAL) < SHOT_RANGE else SHOTS


def hardest_now(world: World, kicker: Player) -> float:
    return hardest_kick(world.params, kicker.kind, rotate(world.ball.pos - kicker.pos, -kicker.body))


def velocity_of(world: World, kicker: Player, idea: int, hardest: float, dice: Dice) -> complex:
    """The last idea, number `IDEAS`, is to let the ball roll."""
    if idea == IDEAS:
        return world.ball.vel
    return attainable(world.params, world.ball.vel, _wanted(world, kicker, idea, dice), hardest)


def _eagerness(prospect: Sequence[float]) -> float:
    """Hasty attackers take any shot that looks as if it beats the goalie, and tee the ball up for one."""
    if prospect[Sign.IS_SHOT.value]:
        return 1.0 if prospect[Sign.GOALIE_MISS.value] > 0.0 else 0.0
    is_teed_up = prospect[Sign.CYCLES.value] < 0.3 and prospect[Sign.BEST_CORNER.value] > 0.0
    return 0.5 if is_teed_up else 0.0


def _wanted(world: World, kicker: Player, idea: int, dice: Dice) -> complex:
    if idea < SHOTS:
        return _shot(world, idea, dice)
    if idea < SHOTS + TOUCHES:
        return _touch(world, kicker, dice)
    if idea < SHOTS + TOUCHES + DRIBBLES:
        return _dribble(world, kicker, dice)
    return _pass(world, kicker, dice)


def _shot(world: World, idea: int, dice: Dice) -> complex:
    """At each corner in turn, and last anywhere. A softer shot can hop over a goalie's reach between two cycles."""
    half_goal = world.params.goal_width / 2.0
    margin = uniform(dice, 0.3, 1.7 if idea < SHOTS - 1 else 2.0 * half_goal)
    target = OWN_GOAL + (1.0j if idea % 2 else -1.0j) * (half_goal - margin)
    speed = world.params.ball_speed_max * (1.0 if happens(dice, 0.8) else uniform(dice, 0.6, 1.0))
    return speed * unit(target - world.ball.pos)


def _touch(world: World, kicker: Player, dice: Dice) -> complex:
    """The ball stays at its feet: held, teed up, or shown one way as a feint."""
    toward_goal = bearing(OWN_GOAL - kicker.pos)
    spread = 60.0 if happens(dice, 0.6) else 180.0
    spot = polar(uniform(dice, 0.5, 0.8), toward_goal + uniform(dice, -spread, spread))
    return kicker.pos + kicker.vel + spot - world.ball.pos


def _dribble(world: World, kicker: Player, dice: Dice) -> complex:
    """Straight on, which needs no turn, or some other way."""
    direction = kicker.body if happens(dice, 0.4) else bearing(OWN_GOAL - kicker.pos) + uniform(dice, -110.0, 110.0)
    cycles = uniform(dice, 2.0, 6.0)
    return _arriving(world, kicker.pos + polar(0.8 * cycles, direction), cycles)


def _pass(world: World, kicker: Player, dice: Dice) -> complex:
    receiver = kicker.index
    mates = 0
    for player in world.players:
        if player.present and player.side == RIGHT and player.index != kicker.index:
            mates += 1
            if happens(dice, 1.0 / mates):
                receiver = player.index
    if mates == 0:
        return _touch(world, kicker, dice) if happens(dice, 0.5) else _dribble(world, kicker, dice)
    mate = world.players[receiver]
    target = mate.pos + mate.vel + uniform(dice, 0.0, 2.0) * unit(OWN_GOAL - mate.pos) + scatter(dice, 2.0)
    return _arriving(world, target, math.ceil(abs(target - world.ball.pos) / uniform(dice, 1.2, 2.6)))


def _arriving(world: World, place: complex, cycles: float) -> complex:
    """The velocity that brings the ball there in this time."""
    decay = world.params.ball_decay
    return (place - world.ball.pos) * ((1.0 - decay) / (1.0 - math.pow(decay, max(1.0, cycles))))
