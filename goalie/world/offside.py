"""Offside: who was beyond the line at the last touch, and the call when one of them plays the ball."""

import math

from goalie.physics.geometry import clamp_to_box
from goalie.physics.modes import Mode, is_shoot_out, stops_clock
from goalie.physics.pitch import GOAL_AREA_HALF_WIDTH, GOAL_AREA_X, HALF_LENGTH, HALF_WIDTH
from goalie.world.referee_calls import call
from goalie.world.state import Player, World


def judge_offside(world: World, toucher: Player) -> bool:
    """Whether this touch is called offside. If not, it decides who is offside from now on."""
    if toucher.is_offside:
        _call_offside(world, toucher)
        return True
    is_exempt = world.mode in (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK) or is_shoot_out(world.mode)
    side = toucher.side
    line = offside_line(world, toucher.side)
    for player in world.players:
        is_beyond = player.side == side and player.index != toucher.index and player.pos.real * side > line
        player.is_offside = is_beyond and world.params.use_offside and not is_exempt
        player.offside_at = complex(line * side, player.pos.imag)
    return False


def judge_attempt(world: World, player: Player) -> None:
    """A kick or tackle that misses is offside too, if the ball is near."""
    is_near = abs(world.ball.pos - player.pos) < world.params.offside_active_area_size
    if player.is_offside and is_near and not stops_clock(world.mode):
        _call_offside(world, player)


def offside_line(world: World, attackers: int) -> float:
    """How far into the other half: the ball or the last defender but one, whichever is further."""
    last = last_but_one = 0.0
    for player in world.players:
        if player.side != attackers and player.present:
            depth = player.pos.real * attackers
            last_but_one = max(last_but_one, min(last, depth))
            last = max(last, depth)
    return max(last_but_one, world.ball.pos.real * attackers)


def _call_offside(world: World, player: Player) -> None:
    place = player.offside_at
    margin = world.params.ckick_margin
    if abs(place.real) >= GOAL_AREA_X and abs(place.imag) <= GOAL_AREA_HALF_WIDTH:
        place = complex(math.copysign(GOAL_AREA_X, place.real), math.copysign(GOAL_AREA_HALF_WIDTH, place.imag))
    call(world, Mode.OFFSIDE, player.side, clamp_to_box(place, HALF_LENGTH - margin, HALF_WIDTH - margin))
