"""What a simple attacker does with the ball: shoot if that should beat the goalie, or else dribble or pass."""

import math
from dataclasses import dataclass

from goalie.physics.dice import Dice, happens, scatter, throw, uniform
from goalie.physics.geometry import dot, polar, unit
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL
from goalie.training.compiled.jit import jitable
from goalie.training.recipe import MAX_ATTACKERS, MAX_DEFENDERS
from goalie.world.state import Player, World

GOALIE = 0
FIRST_ATTACKER = 1
FIRST_DEFENDER = 1 + MAX_ATTACKERS
PLAYERS = FIRST_DEFENDER + MAX_DEFENDERS

SHOT_SPEED = 2.9
SHOT_RANGE = 24.0
KICK_SHARE = 0.8  # of a full kick, which is what a player on the run has
FOLLOW_THROUGH = 0.8  # the chance that a ball teed up is shot without a second thought
BY_LINE = -48.0
GOALIE_REACH = 1.3  # as the attackers reckon it
BACKWARD_DELAY = 1.8  # cycles, likewise
OPTIONS = 9  # passes and dribbles that the player on the ball thinks of
CHANCE_WORTH = 30.0  # of one that opens up a shot, where 2 m nearer to the goal is worth 1


@dataclass(slots=True)
class Tactics:
    # Drawn for each attack, so that the goalie meets many styles.
    goalie_delay: float = 0.0  # cycles that they expect the goalie to lose before it runs
    directness: float = 0.0  # what a metre toward the goal line is worth
    selfishness: float = 0.0  # what they hold against a pass

    is_teed_up: bool = False  # by the last touch, for a shot at `target`
    target: complex = 0j
    goalie_ahead: complex = 0j


@jitable
def choose_kick(world: World, player: Player, tactics: Tactics, dice: Dice) -> complex:
    """The ball's new velocity. A hard shot needs a ball that is already rolling that way, so most take two touches."""
    ball = world.ball
    was_teed_up = tactics.is_teed_up
    tactics.is_teed_up = False
    tactics.goalie_ahead = polar(1.0, world.players[GOALIE].body)
    if not (was_teed_up and happens(dice, FOLLOW_THROUGH)) and not _finds_target(world, tactics, dice):
        return _best_pass(world, player, tactics, dice)
    aim = unit(tactics.target - ball.pos)
    push = world.params.ball_accel_max * KICK_SHARE
    along = ball.vel * aim.conjugate()
    speed = along.real + math.sqrt(max(0.0, push * push - along.imag * along.imag))
    if speed > SHOT_SPEED - 0.2:
        return aim * min(speed, world.params.ball_speed_max)
    tactics.is_teed_up = True
    return aim * uniform(dice, 0.75, 1.25) + scatter(dice, 0.4)


@jitable
def _finds_target(world: World, tactics: Tactics, dice: Dice) -> bool:
    """From the wing they will try a near post that the goalie has left, and now and then they shoot in haste."""
    ball = world.ball.pos
    half_goal = world.params.goal_width / 2.0
    margin = uniform(dice, 0.9, 2.4)
    is_on_wing = ball.real < BY_LINE and 2.0 < abs(ball.imag) - half_goal < 11.0
    if is_on_wing and abs(world.players[GOALIE].pos.imag) < half_goal - 1.0 and happens(dice, 0.5):
        tactics.target = OWN_GOAL + 1.0j * math.copysign(half_goal - margin, ball.imag)
        return True
    tactics.target, room = _best_shot(world, tactics, ball, margin)
    return room > (-3.0 if happens(dice, 0.03 if is_on_wing else 0.004) else 0.0)


@jitable
def _best_shot(world: World, tactics: Tactics, start: complex, margin: float) -> tuple[complex, float]:
    """The best of both corners and the middle, and by how much a shot there should beat everyone."""
    best_target = OWN_GOAL
    best_room = -math.inf
    if abs(start - OWN_GOAL) < SHOT_RANGE:
        for side in (-1.0, 1.0, 0.0):
            target = OWN_GOAL + side * 1.0j * (world.params.goal_width / 2.0 - margin)
            room = _room(world, tactics, start, SHOT_SPEED * unit(target - start), 12)
            if room > best_room:
                best_target = target
                best_room = room
    return best_target, best_room


@jitable
def _best_pass(world: World, player: Player, tactics: Tactics, dice: Dice) -> complex:
    """The best of a few random passes. A dribble is a pass to oneself."""
    start = world.ball.pos
    decay = world.params.ball_decay
    best_vel = 0.0j
    best_worth = -math.inf
    for _ in range(OPTIONS):
        receiver = world.players[FIRST_ATTACKER + int(throw(dice) * MAX_ATTACKERS)]
        lead = uniform(dice, 0.3, 4.5)
        is_pass = receiver.present and receiver.index != player.index
        target = (receiver.pos if is_pass else player.pos) + polar(lead, uniform(dice, 50.0, 310.0))
        cycles = int(max(lead / 0.75, abs(target - start) / 2.1)) + 1
        vel = (target - start) * ((1.0 - decay) / (1.0 - decay**cycles))
        worth = tactics.directness * (start.real - target.real) - 0.5 * abs(target - OWN_GOAL) + uniform(dice, 0.0, 3.0)
        worth -= tactics.selfishness * is_pass + 100.0 * (target.real < 1.0 - HALF_LENGTH)
        worth += 40.0 * min(0.0, _room(world, tactics, start, vel, cycles))
        if worth + CHANCE_WORTH > best_worth:
            worth += CHANCE_WORTH * (_best_shot(world, tactics, target, 1.2)[1] > 0.35 * cycles)
        if worth > best_worth:
            best_vel = vel
            best_worth = worth
    return best_vel


@jitable
def _room(world: World, tactics: Tactics, ball: complex, vel: complex, cycles: int) -> float:
    """By how much the attackers expect this ball to stay out of the other side's reach."""
    room = math.inf
    goalie = world.players[GOALIE]
    for cycle in range(1, cycles + 1):
        ball, vel = ball + vel, vel * world.params.ball_decay
        if ball.real < -HALF_LENGTH:
            break
        gap = ball - goalie.pos - 1.5 * goalie.vel
        delay = tactics.goalie_delay + BACKWARD_DELAY * (dot(gap, tactics.goalie_ahead) < 0.0)
        room = min(room, abs(gap) - (0.0 if goalie.tackle_freeze else GOALIE_REACH + max(0.0, cycle - delay)))
        for index in range(FIRST_DEFENDER, PLAYERS):
            if world.players[index].present:
                room = min(room, abs(ball - world.players[index].pos) - 1.0 - 0.8 * max(0.0, cycle - 2.0))
    return room
