"""What the goalie does while the ball is dead."""

from collections.abc import Callable

from goalie.keeper.belief import Belief, from_body
from goalie.keeper.belief.ball import is_lost
from goalie.keeper.belief.from_messages import Senses
from goalie.keeper.skills import look_for_ball, run_to, turn_by
from goalie.keeper.skills.passing import best_clearance, free_mate
from goalie.physics.acts import Act, kick, wait
from goalie.physics.geometry import bearing, unit
from goalie.physics.modes import Mode, is_restart, is_shoot_out
from goalie.physics.pitch import LEFT, OWN_GOAL, in_penalty_area
from goalie.physics.touch import kick_reach
from goalie.protocol.commands import Move

KICK_OFF_SPOT = OWN_GOAL + 4.0
THROWING_SPOTS = complex(-39.0, 10.0), complex(-39.0, -10.0)
PASS_ARRIVAL_SPEED = 1.0

MOVE_EVERY = 5
SCAN_FROM = 20  # cycles after a catch; team-mates need some to spread out
SCAN = (-75.0, -25.0, 25.0, 75.0)


class Restart:
    """One stoppage, from its call to its end."""

    def __init__(self, senses: Senses, guard: Callable[[Belief], Act]) -> None:
        self._senses = senses
        self._belief = senses.belief
        self._guard = guard
        self._age = 0
        self._kicks_before = senses.kicks
        self._mode_changes = senses.play_mode.changes

    @property
    def is_over(self) -> bool:
        return self._senses.play_mode.changes != self._mode_changes

    def act(self) -> Act | Move:
        senses = self._senses
        belief = self._belief
        ball = belief.ball
        is_ours = senses.play_mode.side == LEFT
        self._age += 1
        if senses.mode in (Mode.BEFORE_KICK_OFF, Mode.GOAL):
            if abs(KICK_OFF_SPOT - belief.pos) > 1.5:
                return Move(KICK_OFF_SPOT)
            return look_for_ball(belief) if is_lost(ball) else wait()
        if is_shoot_out(senses.mode) and is_ours:
            return wait()  # the referee puts the takers' goalie where it belongs
        if senses.kicks > self._kicks_before or not (is_restart(senses.mode) and is_ours):
            return self._guard(belief)  # running after one's own restart and kicking again is a fault
        if senses.play_mode.holds_ball:
            return self._distribute()
        if is_lost(ball) or abs(ball.vel) > 0.3 or not in_penalty_area(belief.params, ball.pos, LEFT):
            return self._guard(belief)
        if abs(ball.pos - belief.pos) < kick_reach(belief.params, belief.kind) - 0.3:
            return self._kick()
        return run_to(belief, ball.pos, min(100.0, 30.0 * abs(ball.pos - belief.pos)))

    def _distribute(self) -> Act | Move:
        """Step to the front of the area, look round, and kick."""
        belief = self._belief
        look = self._age - SCAN_FROM
        is_on_spot = min(abs(belief.pos - spot) for spot in THROWING_SPOTS) < 1.5
        if look < 0:  # a `move` may be lost, so it is repeated
            return wait() if is_on_spot or self._age % MOVE_EVERY else Move(THROWING_SPOTS[belief.pos.imag > 0])
        if look < len(SCAN) and is_on_spot:  # elsewhere, a turn could swing the ball out of the area
            return turn_by(belief, SCAN[look] - belief.body)
        return self._kick()

    def _kick(self) -> Act:
        belief = self._belief
        others = self._belief.others
        ball = self._belief.ball.pos
        target = free_mate(belief.params, others, ball)
        power = belief.params.maxpower
        if target is None:
            target = best_clearance(others, ball)
        else:
            speed = PASS_ARRIVAL_SPEED + abs(target - ball) * (1 - belief.params.ball_decay)
            power = min(power, speed / belief.kind.kick_power_rate)
        return kick(power, bearing(from_body(belief, belief.pos + unit(target - ball))))
