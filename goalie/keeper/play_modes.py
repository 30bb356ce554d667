"""The play mode, as the goalie has heard it or worked it out."""

from goalie.keeper.belief import Belief
from goalie.physics.modes import Mode, is_play_mode, is_restart, is_shoot_out, stops_clock
from goalie.physics.percepts import Sight
from goalie.physics.pitch import LEFT, NEITHER, RIGHT, in_penalty_area

ROLLING = 0.8  # a ball this fast has been played,
SETTLING_CYCLES = 3  # once the call is this old


class PlayMode:
    """Sides are the goalie's own: LEFT is its team, and RIGHT the other."""

    def __init__(self) -> None:
        self.mode: int = Mode.BEFORE_KICK_OFF
        self.side = NEITHER
        self.changes = 0
        self.holds_ball = False
        self._has_caught = False
        self._is_inferred = False

    @property
    def is_open_play(self) -> bool:
        return self.mode == Mode.PLAY_ON or (self.mode == Mode.PENALTY_TAKEN and self.side == RIGHT)

    def is_ball_on_spot(self, age: int) -> bool:
        """For a penalty. `age` is the number of cycles since the last call."""
        return self.mode == Mode.PENALTY_READY or (self.mode == Mode.PENALTY_SETUP and age > SETTLING_CYCLES)

    def hear(self, belief: Belief, mode: int, side: int) -> None:
        if mode == Mode.GOALIE_CATCH_BALL:
            self._has_caught = side == LEFT
        elif mode == Mode.DROP_BALL:  # play goes on at once, even if the call that says so is lost
            self._begin(belief, mode, NEITHER)
            self._begin(belief, Mode.PLAY_ON, NEITHER)
        elif is_play_mode(mode):
            only_confirms = self._is_inferred and (mode, side) == (self.mode, self.side)
            if not only_confirms:
                self._begin(belief, mode, side)
            self._is_inferred = False

    def infer_lost_call(self, belief: Belief, sight: Sight, age: int) -> None:
        """The referee says each thing once. Without this, one lost datagram could leave the goalie waiting for good."""
        if self.mode == Mode.PLAY_ON and not self._has_caught:
            return
        ball = belief.ball
        is_played = sight.has_change and age > SETTLING_CYCLES and abs(ball.vel) > ROLLING and not ball.has_changed
        if stops_clock(self.mode):
            if age > 1 and self.mode != Mode.TIME_OVER:
                self._assume(belief, Mode.PLAY_ON, NEITHER)
        elif self._has_caught:
            if age > 0:
                self._assume(belief, Mode.FREE_KICK, LEFT)
        elif is_restart(self.mode):
            is_goal_kick = self.mode == Mode.GOAL_KICK and in_penalty_area(belief.params, ball.pos, self.side)
            if is_played and not is_goal_kick:  # which lasts until the ball has left the area
                self._assume(belief, Mode.PLAY_ON, NEITHER)
        elif self.mode == Mode.PENALTY_READY and is_played:
            self._assume(belief, Mode.PENALTY_TAKEN, self.side)

    def _assume(self, belief: Belief, mode: int, side: int) -> None:
        self._begin(belief, mode, side)
        self._is_inferred = True

    def _begin(self, belief: Belief, mode: int, side: int) -> None:
        was_our_restart = is_restart(self.mode) and self.side == LEFT
        belief.is_back_pass = mode == Mode.PLAY_ON and was_our_restart
        belief.is_shoot_out = is_shoot_out(mode)
        self.mode = mode
        self.side = side
        self.changes += 1
        self.holds_ball = self._has_caught and mode == Mode.FREE_KICK
        self._has_caught = False
        self._is_inferred = False
