"""What the goalie does while the ball is dead."""

from goalie.keeper.ball import is_lost
from goalie.keeper.belief import Belief, from_body
from goalie.keeper.paper import SPOT, stand_guard
from goalie.keeper.skills import run_to
from goalie.physics.acts import Act, kick
from goalie.physics.geometry import bearing
from goalie.physics.modes import Mode, is_restart
from goalie.physics.pitch import LEFT, in_penalty_area
from goalie.physics.touch import kick_reach
from goalie.protocol.commands import Move

CLEARANCE_TARGET = complex(-10.0, 25.0)


def dead_ball_act(belief: Belief, mode: int, mode_side: int) -> Act | Move:
    ball = belief.ball
    if mode in (Mode.BEFORE_KICK_OFF, Mode.GOAL) and abs(SPOT - belief.pos) > 1.5:
        return Move(SPOT)
    is_ours = is_restart(mode) and mode_side == LEFT
    if not is_ours or is_lost(ball) or not in_penalty_area(belief.params, ball.pos, LEFT):
        return stand_guard(belief)
    if abs(ball.pos - belief.pos) < kick_reach(belief.params, belief.kind) - 0.2:
        target = CLEARANCE_TARGET if ball.pos.imag > 0 else CLEARANCE_TARGET.conjugate()
        return kick(100.0, bearing(from_body(belief, target)))
    return run_to(belief, ball.pos, 50.0) if abs(ball.vel) < 0.1 else stand_guard(belief)
