"""Where on the ball's path the goalie can best meet it."""

import math
from dataclasses import dataclass

from goalie.keeper.belief import Belief
from goalie.keeper.belief.others import NEVER
from goalie.keeper.skills.basic import catch_length
from goalie.physics.geometry import dot, polar
from goalie.physics.motion import coast
from goalie.physics.pitch import HALF_LENGTH, LEFT, PENALTY_AREA_X, in_penalty_area

HORIZON = 30
ENOUGH_SLACK = 0.7  # metres; beyond this, sooner is better


@dataclass(slots=True)
class Interception:
    cycles: int = 0  # 0 if the path never enters the penalty area; the other fields then describe the present
    slack: float = 0.0  # how much further the goalie could get by then than it has to
    ball: complex = 0j
    ball_vel: complex = 0j
    drift: complex = 0j  # where the goalie would be by then without another dash
    earliest: int = NEVER  # cycles until the goalie could just reach the ball


def plan_interception(belief: Belief, best: Interception) -> None:
    params = belief.params
    kind = belief.kind
    ball = belief.ball.pos
    ball_vel = belief.ball.vel
    drift = belief.pos
    vel = belief.vel
    ahead = polar(1.0, belief.body)
    arm = catch_length(belief)
    accel = params.max_dash_power * kind.dash_power_rate * belief.effort
    speed = 0.0
    run = 0.0
    best.cycles = 0
    best.slack = -3.0
    best.ball = ball
    best.ball_vel = ball_vel
    best.drift = drift
    best.earliest = NEVER
    if ball.real + min(0.0, coast(ball_vel, params.ball_decay).real) > params.ball_size - PENALTY_AREA_X:
        return
    for cycles in range(1, HORIZON + 1):
        ball = ball + ball_vel
        ball_vel = ball_vel * params.ball_decay
        drift = drift + vel
        vel = vel * kind.player_decay
        speed = speed * kind.player_decay + accel
        run += speed
        if ball.real < -HALF_LENGTH - params.ball_size:
            return
        if in_penalty_area(params, ball, LEFT):
            distance = abs(ball - drift)
            # Turning costs up to one cycle's run: all of it near a right angle, and more at speed.
            away = max(0.0, 1.0 - dot(ball - drift, ahead) / (distance + 1e-9))
            turning = min(1.0, 1.15 * math.sqrt(away)) + abs(belief.vel) * away
            slack = run - turning * speed + arm - distance
            if slack > 0.0:
                best.earliest = min(best.earliest, cycles)
            if best.cycles == 0 or slack > best.slack:
                best.cycles = cycles
                best.slack = slack
                best.ball = ball
                best.ball_vel = ball_vel
                best.drift = drift
            if slack > ENOUGH_SLACK:
                return
