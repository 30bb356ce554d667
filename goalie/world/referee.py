"""What the referee decides after each step: goals, outs, and the end of each kind of wait."""

from goalie.physics.modes import Mode, is_offence, is_restart, is_shoot_out
from goalie.physics.pitch import (
    HALF_LENGTH,
    HALF_WIDTH,
    LEFT,
    NEITHER,
    POST_RADIUS,
    crossing_y,
    defending_side,
    in_penalty_area,
)
from goalie.world.referee_calls import call, drop_ball, goal_kick, on_ball_side, on_pitch, penalize, set_mode
from goalie.world.restart_distances import (
    keep_from_ball,
    keep_in_own_halves,
    keep_inside_fence,
    keep_out_of_penalty_area,
)
from goalie.world.state import NOBODY, World
from goalie.world.touches import side_of

WAIT_AFTER_GOAL = 50
WAIT_AFTER_OFFENCE = 30
TIME_TO_CLEAR = 5


def officiate(world: World) -> None:
    referee = world.referee
    referee.mode_age += 1
    if not is_shoot_out(world.mode):
        _watch_for_stuck_ball(world)
        if not is_offence(world.mode):
            keep_inside_fence(world)
        if world.mode != Mode.PLAY_ON:
            _manage_stoppage(world)
        if world.mode != Mode.GOAL:
            _watch_lines(world)
        holders = side_of(world, world.holder)
        if holders != NEITHER and not in_penalty_area(world.params, world.ball.pos, holders):
            penalize(world, Mode.CATCH_FAULT, holders)
        referee.previous_ball = world.ball.pos
    referee.touched_by_left = referee.touched_by_right = False


def crossed_goal_line(world: World) -> bool:
    """Whether the ball went into a goal, from the front, since the referee last looked."""
    before = world.referee.previous_ball
    now = world.ball.pos
    line = HALF_LENGTH + world.params.ball_size
    post = world.params.goal_width / 2.0 + POST_RADIUS
    if not abs(before.real) <= line < abs(now.real):
        return False
    from_behind = abs(before.real) > HALF_LENGTH and abs(before.imag) > post
    return not from_behind and abs(crossing_y(before, now - before, -defending_side(now) * line)) <= post


def _watch_for_stuck_ball(world: World) -> None:
    referee = world.referee
    params = world.params
    if world.mode != Mode.PLAY_ON or abs(world.ball.pos - referee.stuck_at) > params.ball_stuck_area:
        referee.stuck_at = world.ball.pos
        referee.stuck_for = 0
    elif params.ball_stuck_area > 0.0:
        referee.stuck_for += 1
        if referee.stuck_for == params.drop_ball_time:
            referee.stuck_at = world.ball.pos
            referee.stuck_for = 0
            drop_ball(world)


def _manage_stoppage(world: World) -> None:
    mode = world.mode
    side = world.mode_side
    age = world.referee.mode_age
    if world.params.forbid_kick_off_offside and mode in (Mode.BEFORE_KICK_OFF, Mode.KICK_OFF):
        keep_in_own_halves(world)
    if is_offence(mode):
        if age > WAIT_AFTER_OFFENCE - TIME_TO_CLEAR:
            keep_from_ball(world, -side)
        if age > WAIT_AFTER_OFFENCE:
            set_mode(world, Mode.INDIRECT_FREE_KICK if mode == Mode.BACK_PASS else Mode.FREE_KICK, -side)
        return
    if mode == Mode.GOAL_KICK:
        is_taken = not in_penalty_area(world.params, world.ball.pos, defending_side(world.ball.pos))
    else:
        is_taken = world.ball.vel != 0.0 and mode not in (Mode.BEFORE_KICK_OFF, Mode.GOAL)
    if is_taken:
        set_mode(world, Mode.PLAY_ON, NEITHER)
    if mode == Mode.GOAL_KICK:
        keep_out_of_penalty_area(world, side)
    else:
        keep_from_ball(world, world.referee.restart_side)
    if is_restart(world.mode) and age == world.params.drop_ball_time:
        drop_ball(world)
    elif mode == Mode.GOAL and age > WAIT_AFTER_GOAL:
        call(world, Mode.KICK_OFF, -side, 0.0j)
        keep_in_own_halves(world)


def _watch_lines(world: World) -> None:
    ball = world.ball.pos
    size = world.params.ball_size
    if abs(ball.real) > HALF_LENGTH + size:
        _judge_goal_line(world, defending_side(ball))
    elif abs(ball.imag) > HALF_WIDTH + size:
        touched_by = side_of(world, world.referee.last_toucher)
        if touched_by == NEITHER:
            drop_ball(world)
        else:
            call(world, Mode.KICK_IN, -touched_by, on_pitch(ball))


def _judge_goal_line(world: World, defenders: int) -> None:
    if crossed_goal_line(world) and not world.referee.indirect:
        if defenders == LEFT:
            world.right_goals += 1
        else:
            world.left_goals += 1
        call(world, Mode.GOAL, -defenders, world.ball.pos)
    elif side_of(world, world.referee.last_toucher) == defenders:
        margin = world.params.ckick_margin
        corner = complex(-defenders * (HALF_LENGTH - margin), on_ball_side(world, HALF_WIDTH - margin))
        call(world, Mode.CORNER_KICK, -defenders, corner)
    elif world.holder == NOBODY:
        goal_kick(world, defenders)
