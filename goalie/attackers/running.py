"""Who gets to the ball, and how."""

import math
from typing import NamedTuple

from goalie.physics.acts import Act, dash, turn, wait
from goalie.physics.geometry import bearing, clamp, dot, polar, wrap
from goalie.physics.motion import coast
from goalie.world.state import NOBODY, Player, World

HORIZON = 30
SURE_REACH = 0.85  # well within kicking distance
SHUFFLE = 0.5  # a step this short needs no turn


class Meeting(NamedTuple):
    player: int
    cycles: int
    place: complex


def run_length(dashes: float) -> float:
    """From rest. A player of the usual type falls two thirds of a metre behind one at its top speed."""
    return max(0.0, 0.6 * dashes, dashes - 0.62)


def resting_place(player: Player) -> complex:
    return player.pos + coast(player.vel, player.kind.player_decay)


def can_meet(player: Player, place: complex, cycles: int) -> bool:
    """Whether it can kick a ball that is there, if it has this many cycles to turn and dash."""
    way = place - (player.pos + player.vel if cycles < 2 else resting_place(player))
    distance = abs(way)
    if distance < SURE_REACH or distance > SURE_REACH + run_length(cycles):
        return distance < SURE_REACH
    heading = way * polar(1.0, -player.body)
    is_ahead = heading.real > 0.0 and abs(heading.imag) < SURE_REACH
    return is_ahead or distance < SURE_REACH + max(run_length(cycles - 1), 0.2)


def first_to_ball(world: World, side: int) -> Meeting:
    """Of that side's field players."""
    ball = world.ball.pos
    vel = world.ball.vel
    nearest = NOBODY
    for cycles in range(1, HORIZON):
        ball = ball + vel
        vel = vel * world.params.ball_decay
        least = math.inf
        for player in world.players:
            if player.present and player.side == side and not player.is_goalie and not player.is_offside:
                if can_meet(player, ball, cycles):
                    return Meeting(player.index, cycles, ball)
                if dot(ball - player.pos, ball - player.pos) < least:
                    least = dot(ball - player.pos, ball - player.pos)
                    nearest = player.index
    return Meeting(nearest, HORIZON, ball)


def go_to(world: World, player: Player, place: complex, leeway: float, then_face: complex) -> Act:
    way = place - (player.pos + player.vel if abs(place - player.pos) < 2.0 else resting_place(player))
    distance = abs(way)
    if distance < leeway:
        return _face(world, player, then_face - player.pos)
    heading = way * polar(1.0, -player.body)
    is_ahead = heading.real > 0.0 and abs(heading.imag) < max(leeway, 0.25 * distance)
    power = min(world.params.max_dash_power, 2.0 * distance / player.kind.dash_power_rate)
    if is_ahead:
        return dash(power, 0.0)
    return dash(power, bearing(heading)) if distance < leeway + SHUFFLE else _face(world, player, way)


def _face(world: World, player: Player, way: complex) -> Act:
    angle = wrap(bearing(way) - player.body)
    moment = angle * (1.0 + player.kind.inertia_moment * abs(player.vel))
    return turn(clamp(moment, world.params.minmoment, world.params.maxmoment)) if abs(angle) > 10.0 else wait()
