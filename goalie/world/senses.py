"""What a player feels and sees, with the server's rounding."""

import math
from dataclasses import dataclass

from goalie.physics.dice import happens, normal
from goalie.physics.geometry import bearing, dot, polar, quantize, wrap
from goalie.physics.percepts import UNSEEN, Feeling, Mark, Sight
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH, LINE_NORMALS, LINE_OFFSETS
from goalie.physics.vision import (
    DIRECTION_CHANGE_STEP,
    DISTANCE_CHANGE_STEP,
    SIGHT_RANGE,
    SPEED_STEP,
    blur_distance,
    detail_chance,
    line_direction,
    relative_change,
    view_angle,
)
from goalie.world.state import Player, World

_LINE_OUTWARD = tuple(complex(round(way.real), round(way.imag)) for way in (polar(1, n) for n in LINE_NORMALS))


@dataclass(slots=True)
class Gaze:
    """What all the sights of one `see` have in common."""

    face: float = math.nan
    ahead: complex = 0j
    cone: float = 0.0  # the cosine of half the view's width
    focus: complex = 0j


def feel(player: Player) -> Feeling:
    """The player's `sense_body`. Each collision is felt once."""
    collided = player.hit_ball or player.hit_player or player.hit_post
    player.hit_ball = player.hit_player = player.hit_post = False
    return Feeling(
        quantize(abs(player.vel), SPEED_STEP),
        float(int(wrap(bearing(player.vel) - player.body - player.neck))),
        float(int(player.neck)),
        player.stamina,
        player.effort,
        player.tackle_freeze,
        collided,
        player.eyes.focus_distance,
    )


def aim(gaze: Gaze, world: World, player: Player) -> None:
    eyes = player.eyes
    gaze.face = player.body + player.neck
    gaze.ahead = polar(1.0, gaze.face)
    gaze.cone = math.cos(math.radians(min(view_angle(world.params, eyes.width, eyes.synchronous), 360.0) / 2.0))
    gaze.focus = player.pos + eyes.focus_distance * polar(1.0, gaze.face + eyes.focus_direction)


def in_view(gaze: Gaze, offset: complex, distance: float) -> bool:
    return dot(offset, gaze.ahead) > gaze.cone * distance and distance < SIGHT_RANGE


def locate(world: World, player: Player, gaze: Gaze, pos: complex, is_landmark: bool) -> tuple[float, float]:
    """The distance and direction that are reported for a place."""
    params = world.params
    offset = pos - player.pos
    distance = abs(offset)
    from_focus = distance if gaze.focus == player.pos else abs(pos - gaze.focus)
    if not player.eyes.gaussian:
        reported = blur_distance(distance, from_focus, params.quantize_step_l if is_landmark else params.quantize_step)
    else:
        if is_landmark:
            deviation = distance * params.land_dist_noise_rate + from_focus * params.land_focus_dist_noise_rate
        else:
            deviation = distance * params.dist_noise_rate + from_focus * params.focus_dist_noise_rate
        reported = max(0.0, normal(world.dice, distance, deviation))
    return reported, float(round(wrap(bearing(offset) - gaze.face)))


def changes(player: Player, pos: complex, vel: complex, reported_distance: float) -> tuple[float, float]:
    share, degrees = relative_change(pos - player.pos, vel - player.vel)
    if player.eyes.gaussian:
        distance_change = quantize(reported_distance * share, 0.01)
    else:
        distance_change = reported_distance * quantize(share, DISTANCE_CHANGE_STEP)
    return distance_change, quantize(degrees, DIRECTION_CHANGE_STEP)


def sight_of(world: World, player: Player, gaze: Gaze, pos: complex, vel: complex) -> Sight:
    """The ball or another player. What is close behind is sensed too, without detail."""
    true_distance = abs(pos - player.pos)
    is_in_view = in_view(gaze, pos - player.pos, true_distance)
    if not is_in_view and true_distance > world.params.visible_distance:
        return UNSEEN
    distance, direction = locate(world, player, gaze, pos, False)
    if not (is_in_view and happens(world.dice, detail_chance(distance))):
        return Sight(True, distance, direction, False, 0.0, 0.0)
    distance_change, direction_change = changes(player, pos, vel, distance)
    return Sight(True, distance, direction, True, distance_change, direction_change)


def mark_of(player: Player) -> Mark:
    return Mark.TACKLE if player.tackle_freeze else Mark.KICK if player.kick_mark else Mark.NONE


def line_sight(world: World, player: Player, gaze: Gaze, line: int) -> Sight:
    """One of the four lines, if the centre of the view meets it."""
    outward = _LINE_OUTWARD[line]
    gap = LINE_OFFSETS[line] - dot(player.pos, outward)
    approach = dot(gaze.ahead, outward)
    if (approach if gap >= 0.0 else -approach) <= 0.0:
        return UNSEEN
    distance = gap / approach
    crossing = player.pos + distance * gaze.ahead
    if abs(crossing.real) > HALF_LENGTH + 1e-9 or abs(crossing.imag) > HALF_WIDTH + 1e-9:
        return UNSEEN
    normal_from_face = wrap(LINE_NORMALS[line] + (180.0 if gap < 0.0 else 0.0) - gaze.face)
    direction = float(round(line_direction(normal_from_face)))
    return Sight(True, blur_distance(distance, distance, world.params.quantize_step_l), direction, False, 0.0, 0.0)
