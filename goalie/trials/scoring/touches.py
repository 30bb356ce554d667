"""Who played the ball, worked out from two of the trainer's views. The server does not say."""

from goalie.physics.geometry import rotate
from goalie.physics.motion import travel
from goalie.physics.params import ServerParams, default_type
from goalie.physics.percepts import MARK_LETTERS, Mark
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH, nearest_post
from goalie.physics.touch import kick_reach, tackle_chance
from goalie.protocol.messages import SeeGlobal, TruePlayer

ROUNDING = 0.005  # metres; a view has six digits
TYPE_MARGIN = 0.1  # by which another player type's kick reaches further
LONGEST_REACH = 2.5  # of a tackle, a kick or a catch


def has_rolled(params: ServerParams, before: SeeGlobal, after: SeeGlobal) -> bool:
    """Whether the ball's own speed and the server's noise explain where it is."""
    pos, vel = before.ball_pos, before.ball_vel
    pos_noise = vel_noise = ROUNDING
    for _ in range(after.time - before.time):
        vel_noise += params.ball_rand * (abs(vel) + vel_noise)
        pos_noise += vel_noise
        pos += vel
        vel *= params.ball_decay
    return abs(after.ball_pos - pos) <= pos_noise and abs(after.ball_vel - vel) <= vel_noise


def touchers(params: ServerParams, before: SeeGlobal, after: SeeGlobal) -> list[TruePlayer]:
    """Who may have changed the ball's course in one step. A kick or a tackle shows its mark on a miss too."""
    earlier = {player[:2]: player for player in before.players}
    pairs = [(earlier[player[:2]], player) for player in after.players]
    touching = params.player_size + params.ball_size + ROUNDING
    found = [
        now for then, now in pairs if has_struck(params, before, then, now) or abs(after.ball_pos - now.pos) < touching
    ]
    if found or _may_have_hit_post(params, before):
        return found
    # A catch that does not hold shows no mark.
    return [now for then, now in pairs if now.is_goalie and abs(before.ball_pos - then.pos) < LONGEST_REACH]


def has_struck(params: ServerParams, before: SeeGlobal, then: TruePlayer, now: TruePlayer) -> bool:
    ball = before.ball_pos - then.pos
    if now.mark == MARK_LETTERS[Mark.KICK]:
        return abs(ball) <= kick_reach(params, default_type(params)) + TYPE_MARGIN
    begins_tackle = now.mark == MARK_LETTERS[Mark.TACKLE] != then.mark
    return begins_tackle and tackle_chance(params, 0.95 * rotate(ball, -then.body)) > 0.0  # the angle is rounded


def is_in_the_open(params: ServerParams, before: SeeGlobal, after: SeeGlobal, team: str) -> bool:
    """Whether, between two views, the ball cannot have come within this team's reach, nor left the pitch."""
    steps = after.time - before.time
    to_players = sum(
        min(abs(view.ball_pos - player.pos) for player in view.players if player.team == team)
        for view in (before, after)
    )
    to_lines = sum(
        min(HALF_LENGTH - abs(view.ball_pos.real), HALF_WIDTH - abs(view.ball_pos.imag)) for view in (before, after)
    )
    closing = steps * (params.ball_speed_max + params.player_speed_max)
    return to_players > closing + 2.0 * LONGEST_REACH and to_lines > steps * params.ball_speed_max


def _may_have_hit_post(params: ServerParams, before: SeeGlobal) -> bool:
    noise = params.ball_rand * abs(before.ball_vel)
    is_near = abs(nearest_post(params, before.ball_pos) - before.ball_pos) < abs(before.ball_vel) + 1.0
    return is_near and travel(params, before.ball_pos, before.ball_vel, params.ball_size + noise)[2]
