"""Where on the ball's path the goalie can best meet it."""

import math
from dataclasses import dataclass

from goalie.keeper.belief import Belief
from goalie.physics.geometry import dot, polar
from goalie.physics.pitch import HALF_LENGTH, LEFT, in_penalty_area
from goalie.physics.touch import sure_catch_length

HORIZON = 30
ENOUGH_SLACK = 1.0  # metres; beyond this, sooner is better


@dataclass(slots=True)
class Interception:
    cycles: int = 0  # 0 if the path never enters the penalty area
    slack: float = 0.0  # how much further the goalie could get by then than it has to
    ball: complex = 0j
    ball_vel: complex = 0j
    drift: complex = 0j  # where the goalie would be by then without another dash
    cycles_left: int = 0  # until the ball is over the goal line


def plan_interception(belief: Belief, best: Interception) -> None:
    params, kind = belief.params, belief.kind
    ball, ball_vel, drift, vel = belief.ball.pos, belief.ball.vel, belief.pos, belief.vel
    ahead, arm = polar(1.0, belief.body), sure_catch_length(params, kind)
    accel, speed, run = params.max_dash_power * kind.dash_power_rate * belief.effort, 0.0, 0.0
    best.cycles, best_score = 0, -math.inf
    for cycles in range(1, HORIZON + 1):
        ball, ball_vel = ball + ball_vel, ball_vel * params.ball_decay
        drift, vel = drift + vel, vel * kind.player_decay
        speed = speed * kind.player_decay + accel
        run += speed
        best.cycles_left = cycles
        if ball.real < -HALF_LENGTH - params.ball_size:
            return
        if in_penalty_area(params, ball, LEFT):
            distance = abs(ball - drift)
            # Turning costs up to one cycle's run: all of it from a right angle on.
            turning = min(1.0, math.sqrt(max(0.0, 1.0 - dot(ball - drift, ahead) / (distance + 1e-9))))
            slack = run - turning * speed + arm - distance
            if min(slack, ENOUGH_SLACK) > best_score:
                best_score = min(slack, ENOUGH_SLACK)
                best.cycles, best.slack, best.ball, best.ball_vel, best.drift = cycles, slack, ball, ball_vel, drift
