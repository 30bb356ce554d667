"""The referee's view of each touch of the ball: restarts taken, back passes and faults."""

from goalie.physics.modes import Mode, is_shoot_out
from goalie.physics.pitch import HALF_LENGTH, LEFT, NEITHER, in_penalty_area
from goalie.world.collisions import separate
from goalie.world.offside import judge_offside
from goalie.world.referee_calls import call, goal_kick, on_pitch, out_of_goal_area, penalize, set_mode
from goalie.world.state import NOBODY, Player, World


def collide(world: World) -> None:
    """Resolve collisions, with the referee watching whom the ball hits."""
    touchers = separate(world)
    if touchers != 0:
        for player in world.players:
            if touchers >> player.index & 1:
                judge_touch(world, player)


def judge_touch(world: World, player: Player) -> None:
    """The ball met the player's body or hands."""
    if not world.referee.on_duty or judge_offside(world, player):
        return
    if world.mode == Mode.GOAL_KICK and player.side != world.mode_side:
        goal_kick(world, world.mode_side)
    else:
        _judge_second_touch(world, player)
    _note_touch(world, player, 0.0)


def judge_kick(world: World, player: Player, strength: float) -> None:
    """The player kicked or tackled the ball."""
    referee = world.referee
    if not referee.on_duty or judge_offside(world, player):
        return
    if world.mode == Mode.GOAL_KICK and player.side != world.mode_side:
        goal_kick(world, world.mode_side)
    elif world.mode == Mode.PLAY_ON:
        _judge_second_touch(world, player)
    elif not is_shoot_out(world.mode):
        _take_restart(world, player)
    _note_touch(world, player, strength)
    if not (referee.touched_by_left and referee.touched_by_right):
        if referee.passer != player.index:
            referee.earlier_passer = referee.passer
            referee.passer = player.index
        referee.pass_time = world.time


def judge_catch(world: World, goalie: Player, is_held: bool) -> None:
    """The goalie got its hands to the ball."""
    if not world.referee.on_duty:
        return
    judge_touch(world, goalie)
    if is_shoot_out(world.mode):
        return  # it has a referee of its own
    ball = on_pitch(world.ball.pos)
    if not in_penalty_area(world.params, world.ball.pos, goalie.side):
        penalize(world, Mode.CATCH_FAULT, goalie.side)
    elif _is_back_pass(world, goalie):
        call(world, Mode.BACK_PASS, goalie.side, out_of_goal_area(ball, goalie.side))
    elif is_held:
        call(world, Mode.FREE_KICK, goalie.side, ball)
        world.holder = goalie.index
    else:
        world.referee.passer = world.referee.earlier_passer = NOBODY


def _take_restart(world: World, player: Player) -> None:
    is_goal_kick = world.mode == Mode.GOAL_KICK  # which lasts until the ball has left the area
    if is_goal_kick:
        _judge_second_touch(world, player)
    world.referee.restart_taker = player.index
    world.referee.taker_dashes = player.counts.dash
    if not is_goal_kick:
        set_mode(world, Mode.PLAY_ON, NEITHER)


def _judge_second_touch(world: World, player: Player) -> None:
    """Whoever takes a restart may kick again, but may not run after the ball to do so."""
    referee = world.referee
    if referee.restart_taker != player.index:
        referee.restart_taker = NOBODY
    elif world.params.free_kick_faults and player.counts.dash > referee.taker_dashes:
        penalize(world, Mode.FREE_KICK_FAULT, player.side)


def _note_touch(world: World, player: Player, strength: float) -> None:
    referee = world.referee
    if abs(world.ball.pos.real) <= HALF_LENGTH + world.params.ball_size:
        if world.mode == Mode.PLAY_ON and referee.indirect_kicker not in (NOBODY, player.index):
            referee.indirect = False
            referee.indirect_kicker = NOBODY
        if referee.indirect:
            referee.indirect_kicker = player.index
        if referee.touch_time < world.time or strength >= referee.touch_strength:
            referee.last_toucher = player.index
            referee.touch_time = world.time
            referee.touch_strength = strength
    if player.side == LEFT:
        referee.touched_by_left = True
    else:
        referee.touched_by_right = True
    if referee.touched_by_left and referee.touched_by_right:
        referee.passer = referee.earlier_passer = NOBODY


def _is_back_pass(world: World, goalie: Player) -> bool:
    referee = world.referee
    if not world.params.back_passes or side_of(world, referee.passer) != goalie.side:
        return False
    earlier = side_of(world, referee.earlier_passer)
    is_parried_shot = referee.passer == goalie.index and earlier == -goalie.side
    is_scramble = referee.pass_time == world.time and earlier != goalie.side
    return not (is_parried_shot or is_scramble)


def side_of(world: World, index: int) -> int:
    return NEITHER if index == NOBODY else world.players[index].side
