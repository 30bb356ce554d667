"""Turning the server's messages into a belief."""

from goalie.keeper.belief import state as beliefs
from goalie.keeper.belief.ball import UNKNOWN, BallTrack
from goalie.keeper.belief.pose import Fix, Survey, add_flag, add_line, solve
from goalie.keeper.belief.state import Belief, is_located
from goalie.keeper.belief.two_legs import NEW_IN_VERSION_19, LegCheck
from goalie.physics.modes import Mode, is_play_mode, is_restart, is_shoot_out, read_call, stops_clock
from goalie.physics.params import MAX_PLAYER_TYPES, PlayerType, default_type, updated
from goalie.physics.percepts import MARK_LETTERS, NO_FOCUS, UNSEEN, Feeling, Mark, Sight
from goalie.physics.pitch import BENCH, LANDMARKS, LEFT, LINE_NAMES, NEITHER, SIDES, defending_side, in_penalty_area
from goalie.protocol.messages import (
    ChangePlayerType,
    Error,
    Hear,
    Init,
    Message,
    Ok,
    Params,
    See,
    Seen,
    SenseBody,
    is_outdated,
)

MAX_CYCLES_PREDICTED = 20
MISSES_BY_CHANCE = 2  # cycles; any more are put down to the network
ROLLING, SETTLING_CYCLES = 0.8, 3  # a ball this fast, this long after a call, has been played
_MARKS = {letter: mark for mark, letter in MARK_LETTERS.items()}


class Senses:
    """Collects a cycle's messages, in whatever order and number they come, and then updates the belief once."""

    def __init__(self, team: str) -> None:
        self.belief = Belief()
        self.side, self.number, self.team = LEFT, 1, team
        self.knows_side = False
        self.goal_side = LEFT  # the side whose goal it guards, which a shoot-out can change
        self.calls = 0  # of a play mode
        self.kicks = 0  # of its own that touched the ball
        self.holds_ball = False
        self.time = 0
        self.mode: int = Mode.BEFORE_KICK_OFF
        self.mode_side = NEITHER  # LEFT is our side and RIGHT is theirs
        self.has_narrow_view = self.has_synchronous_vision = False
        self.missed_cycles = 0  # in which our commands did not reach the server in time
        self.is_losing_commands = False
        self.legs = LegCheck()
        self._types: dict[float | str, PlayerType] = {}
        self._body: SenseBody | None = None
        self._earlier_body: SenseBody | None = None
        self._see: See | None = None
        self._is_see_owed = False  # it decided this cycle without one
        self._call_time: int | None = None
        self._last_call: Hear | None = None
        self._is_mode_inferred = False
        self._blind_cycles = 0
        self._has_caught = False

    def receive(self, message: Message) -> None:
        match message:
            case SenseBody() if not is_outdated(message.time, self.time):
                self._body = message
            case See() if self._is_see_owed and message.time == self.time and not self._body:
                self._take_late_see(message)
            case See() if not is_outdated(message.time, self.time):
                self._see = message
            case Hear(sender="referee") if message != self._last_call:
                if not is_outdated(message.time, self._call_time or 0):
                    self._call_time, self._last_call = message.time, message
                    self._hear_call(message.text)
            case Init(side=str(side)):
                self._take_shirt(SIDES[side], message.number or self.number)
                if not self.calls:  # or it has been overtaken
                    self._hear_call(message.play_mode or "")
            case Params():
                self._learn_params(message)
            case ChangePlayerType(number=self.number, player_type=int(type_id)):
                self.belief.kind = self._types.get(type_id, self.belief.kind)
            case Error(reason="illegal_command_form"):
                self.legs.has_heard_error = True
            case Ok(command="synch_see"):
                self.has_synchronous_vision = True

    def update(self) -> None:
        """Bring the belief to the present cycle. It carries on by prediction if nothing has arrived."""
        belief, body, see = self.belief, self._body, self._see
        self._body = self._see = None
        now = max((message.time for message in (body, see) if message), default=self.time)
        body, see = body if body and body.time == now else None, see if see and see.time == now else None
        self._is_see_owed = body is not None and see is None
        self._check_commands(body)
        for _ in range(min(now - self.time - self._blind_cycles, MAX_CYCLES_PREDICTED) - 1):
            beliefs.predict(belief)
            beliefs.forget_commands(belief)
        beliefs.predict(belief)
        self.time, self._blind_cycles = now, 0 if body or see else self._blind_cycles + 1
        if self._call_time is None and (body or see):
            self._call_time = now
        if see and not self.knows_side:
            self._find_shirt(see)

        fix, ball = self._read_see(see) if see else (Fix(), UNSEEN)
        beliefs.correct_face(belief, fix)
        if body:
            self.has_narrow_view = body.view_width == "narrow" and body.view_quality == "high"
            beliefs.correct_by_feeling(belief, _feeling(body))
            self.kicks = body.counts.kick
        if see:
            beliefs.correct_by_sight(belief, fix, ball)
            self._watch_others(see)
        if self.mode != Mode.PLAY_ON or self._has_caught:
            self._infer_lost_call(ball)

    def _take_late_see(self, see: See) -> None:
        """The belief still stands in the cycle that this shows, since commands take effect only in `predict`."""
        belief = self.belief
        self._is_see_owed = False
        if not self.knows_side:
            self._find_shirt(see)
        fix, ball = self._read_see(see)
        beliefs.correct_face(belief, fix)
        beliefs.correct_by_sight(belief, fix, ball)
        self._watch_others(see)
        if self.mode != Mode.PLAY_ON:
            self._infer_lost_call(ball)

    def _take_shirt(self, side: int, number: int) -> None:
        self.mode_side *= side * self.side
        self.side, self.number, self.knows_side = side, number, True
        if side != self.goal_side:
            self._guard_goal(side)

    def _find_shirt(self, see: See) -> None:
        """The answer to `init` was lost. A newcomer stands in its own half, and on the bench by its number."""
        fix, _ = self._read_see(see)
        if fix.variance < 1.0:
            is_on_bench = abs(fix.pos.imag - BENCH.imag) < 1.0
            number = round(abs(fix.pos.real / BENCH.real)) if is_on_bench else self.number
            self._take_shirt(defending_side(fix.pos), number)

    def _infer_lost_call(self, sight: Sight) -> None:
        """The referee says each thing once. Without this, one lost datagram could leave the goalie waiting for good."""
        belief, ball, age = self.belief, self.belief.ball, self.time - (self._call_time or 0)
        is_played = sight.has_change and age > SETTLING_CYCLES and abs(ball.vel) > ROLLING and not ball.has_changed
        is_ball_on_spot = self.mode == Mode.PENALTY_READY or (self.mode == Mode.PENALTY_SETUP and age > SETTLING_CYCLES)
        if stops_clock(self.mode):
            if age > 1 and self.mode != Mode.TIME_OVER:
                self._assume(Mode.PLAY_ON, NEITHER)
        elif self._has_caught:
            if age > 0:
                self._assume(Mode.FREE_KICK, LEFT)
        elif is_restart(self.mode):
            is_goal_kick = self.mode == Mode.GOAL_KICK and in_penalty_area(belief.params, ball.pos, self.mode_side)
            if is_played and not is_goal_kick:  # which lasts until the ball has left the area
                self._assume(Mode.PLAY_ON, NEITHER)
        elif is_ball_on_spot and sight.is_seen and is_located(belief):
            if ball.pos.real > 2.0:  # it missed the one call that names the goal
                self._guard_goal(-self.goal_side)
            elif is_played and self.mode == Mode.PENALTY_READY:
                self._assume(Mode.PENALTY_TAKEN, self.mode_side)

    def _check_commands(self, body: SenseBody | None) -> None:
        """The goalie turns its neck in every cycle, so that counter shows whether its commands arrived."""
        earlier, self._earlier_body = self._earlier_body, body
        self.legs.end_cycle(has_dashed=body.counts.dash > earlier.counts.dash if body and earlier else None)
        if self.legs.is_refused:
            self.belief.has_two_legs = False
        if body and earlier and body.counts.turn_neck == earlier.counts.turn_neck and body.head_angle is not None:
            self.missed_cycles += 1
            self.is_losing_commands = self.missed_cycles > MISSES_BY_CHANCE and body.counts.turn_neck > 0
            beliefs.forget_commands(self.belief)

    def _hear_call(self, word: str) -> None:
        mode, side = read_call(word) or (None, NEITHER)
        if mode == Mode.GOALIE_CATCH_BALL:
            self._has_caught = side == self.side
        elif mode == Mode.PENALTY_ONFIELD and side != self.goal_side:
            self._guard_goal(side)
        elif mode == Mode.DROP_BALL:  # play goes on at once, even if the call that says so is lost
            self._begin(mode, NEITHER)
            self._begin(Mode.PLAY_ON, NEITHER)
        elif mode is not None and is_play_mode(mode):
            only_confirms = self._is_mode_inferred and (mode, side * self.side) == (self.mode, self.mode_side)
            if not only_confirms:
                self._begin(mode, side * self.side)
            self._is_mode_inferred = False

    def _assume(self, mode: int, side: int) -> None:
        self._begin(mode, side)
        self._is_mode_inferred = True

    def _begin(self, mode: int, side: int) -> None:
        was_our_restart = is_restart(self.mode) and self.mode_side == LEFT
        self.mode, self.mode_side, self.calls, self._is_mode_inferred = mode, side, self.calls + 1, False
        self.holds_ball, self._has_caught = self._has_caught and mode == Mode.FREE_KICK, False
        self.belief.is_back_pass = mode == Mode.PLAY_ON and was_our_restart
        self.belief.is_shoot_out = is_shoot_out(mode)

    def _guard_goal(self, side: int) -> None:
        self.goal_side, self.belief.variance, self.belief.ball = side, UNKNOWN, BallTrack()

    def _watch_others(self, see: See) -> None:
        for seen in see.objects:
            if seen.team and seen.distance:
                mark = _MARKS.get(seen.mark or "", Mark.NONE)
                beliefs.notice_player(self.belief, _sight(seen, seen.distance), seen.team == self.team, mark)
        beliefs.judge_last_touch(self.belief)

    def _learn_params(self, message: Params) -> None:
        belief = self.belief
        try:
            if message.kind == "server_param":
                self.legs.is_promised |= NEW_IN_VERSION_19 in message.values
                belief.params = updated(belief.params, message.values)
                belief.kind = default_type(belief.params)
            elif message.kind == "player_type" and "id" in message.values and len(self._types) < MAX_PLAYER_TYPES:
                self._types[message.values["id"]] = updated(default_type(belief.params), message.values)
        except ValueError:
            pass  # impossible values: the defaults serve better

    def _read_see(self, see: See) -> tuple[Fix, Sight]:
        survey, fix, ball, side = Survey(), Fix(), UNSEEN, self.goal_side
        for seen in see.objects:
            name, distance = seen.name, seen.distance
            if distance is None:
                continue
            if (place := LANDMARKS.get(name)) is not None:
                add_flag(survey, place * side, distance, seen.direction)
            elif name in ("b", "B"):
                ball = _sight(seen, distance)
            elif name in LINE_NAMES:
                add_line(survey, LINE_NAMES.index(name), side, distance, seen.direction)
        solve(survey, fix)
        return fix, ball


def _feeling(body: SenseBody) -> Feeling:
    heading, neck, collided = body.speed_direction or 0.0, body.head_angle or 0.0, bool(body.collisions)
    focus = NO_FOCUS if body.focus_distance is None else body.focus_distance
    return Feeling(body.speed, heading, neck, body.stamina, body.effort, body.tackle_expires, collided, focus)


def _sight(seen: Seen, distance: float) -> Sight:
    has_change = seen.distance_change is not None
    return Sight(True, distance, seen.direction, has_change, seen.distance_change or 0.0, seen.direction_change or 0.0)
