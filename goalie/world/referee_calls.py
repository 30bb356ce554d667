"""Making a call: the play mode changes, the ball is placed, and everyone is told."""

import math

from goalie.physics.geometry import clamp_to_box
from goalie.physics.modes import Mode, is_offence, is_restart
from goalie.physics.motion import CLEARANCE
from goalie.physics.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    NEITHER,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_X,
    defending_side,
)
from goalie.world.restart_distances import keep_from_ball
from goalie.world.state import CALL_MEMORY, NOBODY, World, put


def announce(world: World, mode: int, side: int) -> None:
    made = world.referee.calls[world.referee.call_count % CALL_MEMORY]
    made.time = world.time
    made.mode = mode
    made.side = side
    world.referee.call_count += 1


def set_mode(world: World, mode: int, side: int) -> None:
    referee = world.referee
    world.mode = mode
    world.mode_side = side
    referee.mode_age = 0
    if mode != Mode.PLAY_ON:
        referee.last_toucher = referee.passer = referee.earlier_passer = referee.restart_taker = NOBODY
        for player in world.players:
            player.is_offside = False
        if mode != Mode.DROP_BALL:
            referee.indirect = mode == Mode.INDIRECT_FREE_KICK
            referee.indirect_kicker = NOBODY
    if is_restart(mode) or mode == Mode.DROP_BALL:
        referee.restart_side = side
        if referee.on_duty:
            keep_from_ball(world, side)
    announce(world, mode, side)


def call(world: World, mode: int, side: int, ball: complex) -> None:
    """Stop play, with a dead ball at the given place."""
    put(world.ball, ball, 0.0j)
    world.holder = NOBODY
    if is_offence(mode) or mode == Mode.GOAL:
        world.referee.restart_side = -side
    set_mode(world, mode, side)


def drop_ball(world: World) -> None:
    ball = on_pitch(world.ball.pos)
    call(world, Mode.DROP_BALL, NEITHER, out_of_penalty_area(ball, defending_side(ball)))
    set_mode(world, Mode.PLAY_ON, NEITHER)


def goal_kick(world: World, side: int) -> None:
    spot = complex(-side * GOAL_AREA_X, on_ball_side(world, GOAL_AREA_HALF_WIDTH))
    call(world, Mode.GOAL_KICK, side, spot)


def penalize(world: World, offence: int, side: int) -> None:
    call(world, offence, side, out_of_penalty_area(on_pitch(world.ball.pos), side))


def on_ball_side(world: World, y: float) -> float:
    return y if world.ball.pos.imag > 0.0 else -y


def on_pitch(point: complex) -> complex:
    return clamp_to_box(point, HALF_LENGTH, HALF_WIDTH)


def out_of_penalty_area(ball: complex, defenders: int) -> complex:
    """No direct kick is given inside a penalty area: it moves to the area's corner."""
    if -defenders * ball.real < PENALTY_AREA_X or abs(ball.imag) > PENALTY_AREA_HALF_WIDTH:
        return ball
    y = PENALTY_AREA_HALF_WIDTH + CLEARANCE
    return complex(math.copysign(PENALTY_AREA_X - CLEARANCE, ball.real), y if ball.imag > 0.0 else -y)


def out_of_goal_area(ball: complex, defenders: int) -> complex:
    if -defenders * ball.real < GOAL_AREA_X or abs(ball.imag) > GOAL_AREA_HALF_WIDTH:
        return ball
    return complex(math.copysign(GOAL_AREA_X - CLEARANCE, ball.real), ball.imag)
