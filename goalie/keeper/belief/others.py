"""The other players, as far as the goalie has seen them lately."""

import math
from dataclasses import dataclass, field

from goalie.keeper.belief.ball import BallTrack
from goalie.physics.geometry import dot, polar
from goalie.physics.params import ServerParams
from goalie.physics.percepts import Mark

NEVER = 99
MEMORY_CYCLES = 20
MAX_REMEMBERED = 24
VIEW_CONE = polar(1.0, 29.0).real  # a little narrower than the view
KICKERS_GAP = 1.2  # at most, from the ball
SIGHT_BLUR = 0.06  # the error in that, for each metre away
SLOWEST_SHOT = 1.8
RACE_HORIZON = 10
RACE_REACH = 1.2
RACE_SPEED = 0.85


@dataclass(slots=True)
class Other:
    pos: complex = 0j
    is_mate: bool = False
    mark: int = Mark.NONE
    age: int = 0


@dataclass(slots=True)
class Others:
    """The first `count` of `players` are in use. Compiled episodes need a list that never grows."""

    count: int = 0
    players: list[Other] = field(default_factory=lambda: [Other() for _ in range(MAX_REMEMBERED)])


def forget_in_view(others: Others, eye: complex, ahead: complex) -> None:
    """Make way for a new `see`, which replaces whatever was remembered in its direction."""
    count = others.count
    others.count = 0
    for number in range(count):
        other = others.players[number]
        offset = other.pos - eye
        if other.age < MEMORY_CYCLES and dot(offset, ahead) < VIEW_CONE * abs(offset):
            remember(others, other.pos, other.is_mate, Mark.NONE.value, other.age + 1)


def remember(others: Others, pos: complex, is_mate: bool, mark: int, age: int) -> None:
    other = others.players[min(others.count, MAX_REMEMBERED - 1)]
    other.pos = pos
    other.is_mate = is_mate
    other.mark = mark
    other.age = age
    others.count = min(others.count + 1, MAX_REMEMBERED)


def count_near(others: Others, centre: complex, radius: float, only_mates: bool) -> int:
    count = 0
    for number in range(others.count):
        other = others.players[number]
        count += (other.is_mate or not only_mates) and abs(other.pos - centre) < radius
    return count


def cycles_to_ball(others: Others, params: ServerParams, ball: BallTrack, is_mate: bool) -> int:
    """How soon a team-mate, or an opponent, could play the ball."""
    soonest = RACE_HORIZON
    furthest = RACE_HORIZON * (RACE_SPEED + abs(ball.vel))
    for number in range(others.count):
        other = others.players[number]
        offset = ball.pos - other.pos
        vel = ball.vel
        if other.is_mate != is_mate or abs(offset) > furthest:
            continue
        for cycles in range(soonest):
            if abs(offset) < RACE_REACH + RACE_SPEED * max(0, cycles - 1 + min(other.age, 2)):
                soonest = cycles
                break
            offset = offset + vel
            vel = vel * params.ball_decay
    return soonest if soonest < RACE_HORIZON else NEVER


def is_back_pass(others: Others, params: ServerParams, ball: BallTrack, eye: complex, was_back_pass: bool) -> bool:
    """Whether a team-mate may have been the last to play the ball.

    Marks show on a miss too, a tackler's lasts ten cycles, and a player out of view shows none. So a team-mate's kick
    is always believed. Its tackle, or its being out of view, is too, unless an opponent right at the ball has shot.
    """
    played_at = ball.pos - ball.vel * (1.0 / params.ball_decay)
    blur = SIGHT_BLUR * abs(played_at - eye)
    kicking_rivals_gap = math.inf
    mate_might_have = False
    for number in range(others.count):
        other = others.players[number]
        gap = abs(other.pos - played_at)
        if not other.is_mate:
            if other.mark == Mark.KICK and ball.has_changed:
                kicking_rivals_gap = min(kicking_rivals_gap, gap)
        elif other.mark == Mark.KICK:
            if gap < KICKERS_GAP + blur:
                return True
        elif gap < params.tackle_dist + blur + 0.5 * min(other.age + 1, 4):
            mate_might_have |= ball.has_changed and (other.mark == Mark.TACKLE or other.age > 0)
    if mate_might_have:
        return kicking_rivals_gap > KICKERS_GAP or abs(ball.vel) < SLOWEST_SHOT
    return was_back_pass and kicking_rivals_gap > KICKERS_GAP + blur
