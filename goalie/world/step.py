"""One cycle of the game."""

from goalie.physics.body import Fitness, Leg, breathe, stride
from goalie.physics.geometry import polar, rotate
from goalie.physics.modes import Mode, stops_clock
from goalie.physics.motion import accelerate, jitter, travel
from goalie.world.commands import swing_body
from goalie.world.referee import officiate
from goalie.world.state import NOBODY, LegOrder, Player, World, put, set_fitness
from goalie.world.touches import collide


def step(world: World) -> None:
    """Carry out the commands that have arrived, move everything, and let the referee judge."""
    mode = world.mode
    begin_step(world)
    end_step(world, mode)


def begin_step(world: World) -> None:
    """Up to the tick of the clock. A timekeeper looks now, before any other referee."""
    mode = world.mode
    for player in world.players:
        _finish_commands(world, player)
    if mode == Mode.BEFORE_KICK_OFF:
        for player in world.players:
            player.body = player.next_body
            player.neck = player.next_neck
            put(player, player.pos, 0.0j)
    elif mode != Mode.TIME_OVER:
        _move_everything(world)
    world.time += not stops_clock(mode)


def end_step(world: World, earlier_mode: int) -> None:
    if world.referee.on_duty and world.mode != Mode.TIME_OVER:
        officiate(world)
    if stops_clock(earlier_mode) and earlier_mode != Mode.BEFORE_KICK_OFF and world.mode != earlier_mode:
        world.time += 1  # the end of a wait counts as a cycle

    for player in world.players:
        if player.stamina < world.params.stamina_max or player.effort < player.kind.effort_max:
            fitness = Fitness(player.stamina, player.effort, player.recovery, player.capacity)
            set_fitness(player, breathe(world.params, player.kind, fitness))


def _finish_commands(world: World, player: Player) -> None:
    left, right = player.left_leg, player.right_leg
    if left.dashes or right.dashes:
        left_leg = Leg(left.power, left.direction)
        right_leg = Leg(right.power, right.direction)
        accel, turn, cost = stride(world.params, player.kind, player.stamina, player.effort, left_leg, right_leg)
        player.counts.dash += 1
        player.accel += rotate(accel, player.body)
        player.stamina = max(0.0, player.stamina - cost)
        if left.dashes and cost > 0.0:  # the server forgets to turn a player who uses the right leg alone
            swing_body(world, player, turn)
    _clear_order(left)
    _clear_order(right)
    player.kick_mark -= player.kick_mark > 0
    player.catch_ban -= player.catch_ban > 0
    player.tackle_freeze -= player.tackle_freeze > 0
    player.has_acted = player.tackle_freeze > 0
    player.has_turned_neck = False


def _clear_order(leg: LegOrder) -> None:
    leg.busy = leg.dashes = False
    leg.power = 0.0


def _move_everything(world: World) -> None:
    params = world.params
    ball = world.ball
    vel = accelerate(ball.vel, ball.accel, params.ball_accel_max, params.ball_speed_max)
    pos, vel, _ = travel(params, ball.pos, jitter(world.ball_dice, vel, params.ball_rand), params.ball_size)
    put(ball, pos, vel * params.ball_decay)

    for player in world.players:
        player.body = player.next_body
        player.neck = player.next_neck
        if player.vel == 0.0 and player.accel == 0.0:
            continue
        kind = player.kind
        vel = accelerate(player.vel, player.accel, params.player_accel_max, kind.player_speed_max)
        pos, vel, hit = travel(params, player.pos, jitter(world.dice, vel, params.player_rand), kind.player_size)
        put(player, pos, vel * kind.player_decay)
        player.hit_post |= hit

    collide(world)
    if world.holder != NOBODY:
        holder = world.players[world.holder]
        ball.pos = holder.pos + polar(holder.kind.player_size + params.ball_size, holder.body)
