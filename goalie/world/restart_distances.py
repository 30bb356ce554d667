"""Where the referee lets players stand."""

import math

from goalie.physics.dice import uniform
from goalie.physics.geometry import clamp_to_box, unit
from goalie.physics.modes import Mode
from goalie.physics.pitch import (
    CLEAR_DISTANCE,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_X,
    crossing_y,
)
from goalie.world.collisions import PASSES, separate
from goalie.world.state import World, put

FENCE_X = HALF_LENGTH + MARGIN
FENCE_Y = HALF_WIDTH + MARGIN
JUST_OUTSIDE = 1e-5


def keep_inside_fence(world: World) -> None:
    for player in world.players:
        if abs(player.pos.real) > FENCE_X or abs(player.pos.imag) > FENCE_Y:
            player.pos = clamp_to_box(player.pos, FENCE_X, FENCE_Y)


def keep_in_own_halves(world: World) -> None:
    for player in world.players:
        if not player.present:
            continue
        size = player.kind.player_size
        if player.pos.real * player.side > 0.0:
            if world.mode == Mode.KICK_OFF and world.params.forbid_kick_off_offside:
                player.pos = complex(-size * player.side, player.pos.imag)
            else:
                x = uniform(world.dice, -HALF_LENGTH, 0.0) * player.side
                player.pos = complex(x, uniform(world.dice, -HALF_WIDTH, HALF_WIDTH))
        if player.side != world.referee.restart_side and abs(player.pos) < CLEAR_DISTANCE + size:
            player.pos = unit(player.pos) * (CLEAR_DISTANCE + size)


def keep_out_of_penalty_area(world: World, defenders: int) -> None:
    """For a goal kick: move each opponent over the area's nearest edge, other than the goal line."""
    for player in world.players:
        size = player.kind.player_size
        pos = player.pos * defenders
        to_front = size - PENALTY_AREA_X - pos.real
        to_side = PENALTY_AREA_HALF_WIDTH + size - abs(pos.imag)
        to_back = pos.real + HALF_LENGTH + size
        if player.side != defenders and player.present and min(to_front, to_side, to_back) >= 0.0:
            sideways = to_side <= min(to_front, to_back)
            player.pos += (
                defenders * complex(0.0, math.copysign(to_side, pos.imag)) if sideways else defenders * to_front
            )


def keep_from_ball(world: World, allowed_side: int) -> None:
    """Move the players of any other side to the distance that the play mode demands."""
    indirect = world.mode in (Mode.BACK_PASS, Mode.INDIRECT_FREE_KICK)
    distance = HALF_LENGTH - GOAL_AREA_X if world.mode == Mode.BACK_PASS else CLEAR_DISTANCE
    for _ in range(PASSES):
        any_moved = False
        for player in world.players:
            radius = distance + player.kind.player_size
            may_stay = player.side == allowed_side or (indirect and abs(player.pos.real) >= HALF_LENGTH)
            if player.present and not may_stay and abs(player.pos - world.ball.pos) <= radius:
                put(player, _clear_spot(world.ball.pos, player.pos, radius, indirect), 0.0j)
                any_moved = True
        if not any_moved:
            return
        separate(world)


def _clear_spot(ball: complex, pos: complex, radius: float, may_man_goal_line: bool) -> complex:
    """Straight back from the ball, or round the circle where the fence is in the way."""
    spot = ball + unit(pos - ball) * (radius + JUST_OUTSIDE)
    is_cornered = min(abs(ball.real) - FENCE_X, abs(ball.imag) - FENCE_Y) > -CLEAR_DISTANCE
    if is_cornered and abs(spot.real) > HALF_LENGTH and abs(spot.imag) > HALF_WIDTH:
        spot = 2.0 * ball - spot
    if may_man_goal_line and abs(spot.real) > HALF_LENGTH and spot.real != ball.real:
        line = math.copysign(HALF_LENGTH, spot.real)
        spot = complex(line, crossing_y(ball, spot - ball, line))
    if abs(spot.real) > FENCE_X:
        y = ball.imag + _along_fence(radius, FENCE_X - abs(ball.real), spot.imag - ball.imag)
        spot = complex(math.copysign(FENCE_X, spot.real), y)
    if abs(spot.imag) > FENCE_Y:
        x = ball.real + _along_fence(radius, FENCE_Y - abs(ball.imag), spot.real - ball.real)
        spot = complex(x, math.copysign(FENCE_Y, spot.imag))
    return spot if abs(spot.real) <= FENCE_X else 2.0 * ball - spot


def _along_fence(radius: float, to_fence: float, way: float) -> float:
    return math.copysign(math.sqrt(max(0.0, radius * radius - to_fence * to_fence)) + JUST_OUTSIDE, way)
