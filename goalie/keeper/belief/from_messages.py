"""Turning the server's messages into a belief."""

from goalie.keeper.belief.ball import UNKNOWN, BallTrack
from goalie.keeper.belief.pose import Survey, add_flag, add_line, solve
from goalie.keeper.belief.state import (
    Belief,
    correct_by_view,
    correct_face,
    forget_commands,
    is_located,
    perceive,
    predict,
)
from goalie.keeper.belief.two_leg_dash_check import NEW_IN_VERSION_19, LegCheck
from goalie.keeper.belief.view import View, add_player_sight
from goalie.keeper.play_modes import PlayMode
from goalie.physics.modes import Mode, read_call
from goalie.physics.params import MAX_PLAYER_TYPES, PlayerType, default_type, updated
from goalie.physics.percepts import MARK_LETTERS, NO_FOCUS, UNSEEN, Feeling, Mark, Sight
from goalie.physics.pitch import BENCH, LANDMARKS, LEFT, LINE_NAMES, SIDES, defending_side
from goalie.protocol.messages import (
    ChangePlayerType,
    Error,
    Hear,
    Init,
    Message,
    Ok,
    Params,
    See,
    SenseBody,
    is_outdated,
)

MAX_CYCLES_PREDICTED = 20
MISSES_BY_CHANCE = 2  # cycles; any more are put down to the network
_MARKS = {letter: mark for mark, letter in MARK_LETTERS.items()}


class Senses:
    """Collects a cycle's messages, in whatever order and number they come, and then updates the belief once."""

    def __init__(self, team: str) -> None:
        self.belief = Belief()
        self.play_mode = PlayMode()
        self.legs = LegCheck()
        self.team = team
        self.side = LEFT
        self.number = 1
        self.knows_side = False
        self.goal_side = LEFT  # the side whose goal it guards, which a shoot-out can change
        self.time = 0
        self.kicks = 0  # of its own that touched the ball
        self.has_narrow_view = False
        self.has_synchronous_vision = False
        self.missed_cycles = 0  # in which our commands did not reach the server in time
        self.is_losing_commands = False
        self._types: dict[float | str, PlayerType] = {}
        self._body: SenseBody | None = None
        self._earlier_body: SenseBody | None = None
        self._see: See | None = None
        self._view = View()
        self._is_see_owed = False  # it decided this cycle without one
        self._blind_cycles = 0
        self._call_time: int | None = None
        self._last_call: Hear | None = None

    @property
    def mode(self) -> int:
        return self.play_mode.mode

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
                    self._call_time = message.time
                    self._last_call = message
                    self._hear_call(message.text)
            case Init(side=str(side)):
                self._take_shirt(SIDES[side], message.number or self.number)
                if not self.play_mode.changes:  # or it has been overtaken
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
        now = max((message.time for message in (self._body, self._see) if message), default=self.time)
        body = self._body if self._body and self._body.time == now else None
        see = self._see if self._see and self._see.time == now else None
        self._body = self._see = None
        self._is_see_owed = body is not None and see is None
        self._check_commands(body)
        self._move_clock(now, has_news=bool(body or see))
        if body:
            self.has_narrow_view = body.view_width == "narrow" and body.view_quality == "high"
            self.kicks = body.counts.kick
        ball = self._read_see(see)
        perceive(self.belief, body is not None, _feeling(body), self._view, ball)
        self._check_play_mode(ball)

    def _move_clock(self, now: int, *, has_news: bool) -> None:
        for _ in range(min(now - self.time - self._blind_cycles, MAX_CYCLES_PREDICTED) - 1):
            predict(self.belief)
            forget_commands(self.belief)
        self.time = now
        self._blind_cycles = 0 if has_news else self._blind_cycles + 1
        if self._call_time is None and has_news:
            self._call_time = now

    def _take_late_see(self, see: See) -> None:
        """The belief still stands in the cycle that this shows, since commands take effect only in `predict`."""
        self._is_see_owed = False
        ball = self._read_see(see)
        correct_face(self.belief, self._view.fix)
        correct_by_view(self.belief, self._view, ball)
        self._check_play_mode(ball)

    def _check_play_mode(self, ball: Sight) -> None:
        belief = self.belief
        age = self.time - (self._call_time or 0)
        is_at_far_goal = ball.is_seen and is_located(belief) and belief.ball.pos.real > 2.0
        if is_at_far_goal and self.play_mode.is_ball_on_spot(age):  # it missed the one call that names the goal
            self._guard_goal(-self.goal_side)
        else:
            self.play_mode.infer_lost_call(belief, ball, age)

    def _take_shirt(self, side: int, number: int) -> None:
        self.play_mode.side *= side * self.side
        self.side = side
        self.number = number
        self.knows_side = True
        if side != self.goal_side:
            self._guard_goal(side)

    def _check_commands(self, body: SenseBody | None) -> None:
        """The goalie turns its neck in every cycle, so that counter shows whether its commands arrived."""
        earlier = self._earlier_body
        self._earlier_body = body
        self.legs.end_cycle(has_dashed=body.counts.dash > earlier.counts.dash if body and earlier else None)
        if self.legs.is_refused:
            self.belief.has_two_legs = False
        if body and earlier and body.counts.turn_neck == earlier.counts.turn_neck and body.head_angle is not None:
            self.missed_cycles += 1
            self.is_losing_commands = self.missed_cycles > MISSES_BY_CHANCE and body.counts.turn_neck > 0
            forget_commands(self.belief)

    def _hear_call(self, word: str) -> None:
        if (call := read_call(word)) is None:
            return
        mode, side = call
        if mode != Mode.PENALTY_ONFIELD:
            self.play_mode.hear(self.belief, mode, side * self.side)
        elif side != self.goal_side:
            self._guard_goal(side)

    def _guard_goal(self, side: int) -> None:
        self.goal_side = side
        self.belief.variance = UNKNOWN
        self.belief.ball = BallTrack()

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

    def _read_see(self, see: See | None) -> Sight:
        """Fills in the view, and returns the ball."""
        self._view.has_arrived = see is not None
        if see is None:
            return UNSEEN
        if not self.knows_side:
            self._find_shirt(see)
        return self._fill_view(see)

    def _find_shirt(self, see: See) -> None:
        """The answer to `init` was lost. A newcomer stands in its own half, and on the bench by its number."""
        self._fill_view(see)
        fix = self._view.fix
        if fix.variance < 1.0:
            is_on_bench = abs(fix.pos.imag - BENCH.imag) < 1.0
            number = round(abs(fix.pos.real / BENCH.real)) if is_on_bench else self.number
            self._take_shirt(defending_side(fix.pos), number)

    def _fill_view(self, see: See) -> Sight:
        view = self._view
        view.player_count = 0
        survey = Survey()
        ball = UNSEEN
        for seen in see.objects:
            if (distance := seen.distance) is None:
                continue
            if (place := LANDMARKS.get(seen.name)) is not None:
                add_flag(survey, place * self.goal_side, distance, seen.direction)
            elif seen.name in ("b", "B"):
                changes = seen.distance_change or 0.0, seen.direction_change or 0.0
                ball = Sight(True, distance, seen.direction, seen.distance_change is not None, *changes)
            elif seen.name in LINE_NAMES:
                add_line(survey, LINE_NAMES.index(seen.name), self.goal_side, distance, seen.direction)
            elif seen.team and distance:
                mark = _MARKS.get(seen.mark or "", Mark.NONE)
                add_player_sight(view, distance, seen.direction, seen.team == self.team, mark)
        solve(survey, view.fix)
        return ball


def _feeling(body: SenseBody | None) -> Feeling:
    if body is None:
        return Feeling(0.0, 0.0, 0.0, 0.0, 0.0, 0, False, NO_FOCUS)
    return Feeling(
        speed=body.speed,
        heading=body.speed_direction or 0.0,
        neck=body.head_angle or 0.0,
        stamina=body.stamina,
        effort=body.effort,
        tackle_freeze=body.tackle_expires,
        collided=bool(body.collisions),
        focus=NO_FOCUS if body.focus_distance is None else body.focus_distance,
    )
