"""The other players, as far as the goalie has seen them lately."""

from dataclasses import dataclass, field

from goalie.keeper.ball import BallTrack
from goalie.physics.geometry import dot, polar
from goalie.physics.params import ServerParams
from goalie.physics.percepts import Mark

NEVER = 99
MEMORY_CYCLES = 20
MAX_REMEMBERED = 24
VIEW_CONE = polar(1.0, 29.0).real  # a little narrower than the view
RIVAL_HORIZON, RIVAL_REACH, RIVAL_SPEED = 10, 1.2, 0.85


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
    count, others.count = others.count, 0
    for number in range(count):
        other = others.players[number]
        offset = other.pos - eye
        if other.age < MEMORY_CYCLES and dot(offset, ahead) < VIEW_CONE * abs(offset):
            remember(others, other.pos, other.is_mate, Mark.NONE.value, other.age + 1)


def remember(others: Others, pos: complex, is_mate: bool, mark: int, age: int) -> None:
    other = others.players[min(others.count, MAX_REMEMBERED - 1)]
    other.pos, other.is_mate, other.mark, other.age = pos, is_mate, mark, age
    others.count = min(others.count + 1, MAX_REMEMBERED)


def count_rivals(others: Others, centre: complex, radius: float) -> int:
    count = 0
    for number in range(others.count):
        count += not others.players[number].is_mate and abs(others.players[number].pos - centre) < radius
    return count


def rival_cycles(others: Others, params: ServerParams, ball: BallTrack) -> int:
    """How soon an opponent could play the ball."""
    soonest, furthest = RIVAL_HORIZON, RIVAL_HORIZON * (RIVAL_SPEED + abs(ball.vel))
    for number in range(others.count):
        other = others.players[number]
        offset, vel = ball.pos - other.pos, ball.vel
        if other.is_mate or abs(offset) > furthest:
            continue
        for cycles in range(soonest):
            if abs(offset) < RIVAL_REACH + RIVAL_SPEED * max(0, cycles - 1 + min(other.age, 2)):
                soonest = cycles
                break
            offset, vel = offset + vel, vel * params.ball_decay
    return soonest if soonest < RIVAL_HORIZON else NEVER


def is_back_pass(others: Others, params: ServerParams, ball: BallTrack, eye: complex, was_back_pass: bool) -> bool:
    """Whether a team-mate may have been the last to play the ball.

    A kicker's mark lasts one cycle and is believed. A tackler's lasts ten and shows on a miss too, and a player out
    of view shows none, so a ball that changed course near a team-mate counts as theirs unless an opponent kicked.
    """
    played_at = ball.pos - ball.vel * (1.0 / params.ball_decay)
    reach = params.tackle_dist + params.quantize_step * abs(played_at - eye)
    mate_could = rival_could = False
    for number in range(others.count):
        other = others.players[number]
        if abs(other.pos - played_at) < reach + 0.5 * min(other.age, 4):
            if other.mark == Mark.KICK and not other.is_mate:
                return False
            could = other.mark == Mark.KICK or (ball.has_changed and (other.mark == Mark.TACKLE or other.age > 0))
            mate_could, rival_could = mate_could or (could and other.is_mate), rival_could or could
    return mate_could or (was_back_pass and not rival_could)
