"""What each command does when it arrives. A player's first body command of a cycle wins."""

from enum import IntEnum

from goalie.physics.acts import Act, Verb
from goalie.physics.body import neck_after, turn_angle
from goalie.physics.dice import happens, scatter, uniform
from goalie.physics.geometry import bearing, clamp, polar, reflect, rotate, unit, wrap
from goalie.physics.modes import Mode, is_shoot_out, stops_clock
from goalie.physics.motion import CLEARANCE
from goalie.physics.touch import Impulse, catch_chance, kick_impulse, kick_reach, tackle_chance, tackle_impulse
from goalie.physics.vision import MAX_FOCUS_DISTANCE, view_angle
from goalie.world.offside import judge_attempt
from goalie.world.referee_calls import announce
from goalie.world.state import NOBODY, LegOrder, Player, World, put
from goalie.world.touches import collide, judge_catch, judge_kick


class Contact(IntEnum):
    """How a command played the ball."""

    NONE = 0
    KICK = 1
    TACKLE = 2
    HANDS = 3  # a catch, or a punch


def obey(world: World, player: Player, act: Act) -> Contact:
    # The server checks a two-leg dash against the legs alone, so it gets through where others would not.
    if act.verb == Verb.WAIT or (player.has_acted and act.verb != Verb.TWO_LEG_DASH):
        return Contact.NONE
    player.has_acted = True
    if act.verb == Verb.KICK:
        return _kick(world, player, act.power, act.direction)
    if act.verb == Verb.CATCH:
        return _catch(world, player, act.direction)
    if act.verb == Verb.TACKLE:
        return _tackle(world, player, act.direction)
    if act.verb == Verb.TURN:
        _turn(world, player, act.direction)
    else:
        dash_leg(player, player.left_leg, act.power, act.direction)
        dash_leg(player, player.right_leg, act.right_power, act.right_direction)
    return Contact.NONE


def dash_leg(player: Player, leg: LegOrder, power: float, direction: float) -> None:
    if not leg.busy:
        player.has_acted = True
        leg.busy = leg.dashes = True
        leg.power = power
        leg.direction = direction


def turn_neck(world: World, player: Player, moment: float) -> None:
    if not player.has_turned_neck:
        player.next_neck = neck_after(world.params, player.neck, moment)
        player.has_turned_neck = True
        player.counts.turn_neck += 1


def change_focus(world: World, player: Player, distance: float, direction: float) -> None:
    eyes = player.eyes
    half_view = view_angle(world.params, eyes.width, eyes.synchronous) / 2.0
    eyes.focus_distance = clamp(eyes.focus_distance + distance, 0.0, MAX_FOCUS_DISTANCE)
    eyes.focus_direction = clamp(wrap(eyes.focus_direction + direction), -half_view, half_view)


def move(world: World, player: Player, place: complex) -> bool:
    """A player's own `move`, to a place as its team sees it. False if a goalie has used up its moves."""
    holds_ball = world.mode == Mode.FREE_KICK and world.holder == player.index
    if player.has_acted or not (holds_ball or world.mode in (Mode.BEFORE_KICK_OFF, Mode.GOAL)):
        return True
    player.has_acted = True
    player.left_leg.busy = player.right_leg.busy = True
    player.counts.move += 1
    if holds_ball and 0 <= world.params.goalie_max_moves <= player.moves_since_catch:
        return False
    player.pos = place * player.side
    if holds_ball:
        player.moves_since_catch += 1
    else:
        collide(world)
    return True


def place_player(world: World, player: Player, pos: complex, body: float, vel: complex) -> None:
    """The trainer's `move`. It cancels a turn already made in this cycle."""
    player.pos, player.vel = pos, vel
    player.body = player.next_body = body
    collide(world)


def place_ball(world: World, pos: complex, vel: complex) -> None:
    world.holder = NOBODY
    put(world.ball, pos, vel)


def swing_body(world: World, player: Player, degrees: float) -> None:
    noise = world.params.player_rand
    player.next_body = wrap(player.body + degrees * (1.0 + uniform(world.dice, -noise, noise)))


def _turn(world: World, player: Player, moment: float) -> None:
    player.left_leg.busy = player.right_leg.busy = True
    player.counts.turn += 1
    swing_body(world, player, turn_angle(world.params, player.kind, moment, abs(player.vel)))


def _kick(world: World, player: Player, power: float, direction: float) -> Contact:
    player.kick_mark = 2
    ball = _ball_from_body(world, player)
    if stops_clock(world.mode) or abs(ball) > kick_reach(world.params, player.kind):
        judge_attempt(world, player)
        return Contact.NONE
    player.counts.kick += 1
    strike(world, player, kick_impulse(world.params, player.kind, ball, abs(world.ball.vel), power, direction))
    return Contact.KICK


def _tackle(world: World, player: Player, direction: float) -> Contact:
    player.left_leg.busy = player.right_leg.busy = True
    player.tackle_freeze = world.params.tackle_cycles
    player.counts.tackle += 1
    ball = _ball_from_body(world, player)
    is_allowed = not stops_clock(world.mode) or world.mode == Mode.CATCH_FAULT  # which the server overlooks
    if is_allowed and happens(world.dice, tackle_chance(world.params, ball)):
        strike(world, player, tackle_impulse(world.params, player.kind, ball, abs(world.ball.vel), direction))
        return Contact.TACKLE
    if ball.real > 0.0 or world.params.tackle_back_dist > 0.0:  # the referee never hears of one at a ball behind
        judge_attempt(world, player)
    return Contact.NONE


def strike(world: World, player: Player, impulse: Impulse) -> None:
    accel = rotate(impulse.accel, player.body) + scatter(world.ball_dice, impulse.noise)
    world.holder = NOBODY
    world.ball.accel += accel
    judge_kick(world, player, abs(accel))


def _catch(world: World, player: Player, direction: float) -> Contact:
    params = world.params
    ball = world.ball
    if not player.is_goalie or player.catch_ban > 0 or not (world.mode == Mode.PLAY_ON or is_shoot_out(world.mode)):
        return Contact.NONE
    player.catch_ban = params.catch_ban_cycle
    chance = catch_chance(params, player.kind, _ball_from_body(world, player), direction)
    if chance < 0.0:
        return Contact.NONE
    player.counts.catch += 1
    player.moves_since_catch = 0
    is_held = happens(world.dice, chance)
    if is_held:
        toward_ball = unit(ball.pos - player.pos)
        player.pos = ball.pos - toward_ball * (player.kind.player_size + params.ball_size + CLEARANCE)
        player.vel = 0.0j
        player.next_body = bearing(toward_ball)
        if not is_shoot_out(world.mode):
            announce(world, Mode.GOALIE_CATCH_BALL, player.side)
        collide(world)
    else:
        hands = polar(1.0, player.body + clamp(direction, params.min_catch_angle, params.max_catch_angle))
        ball.accel += reflect(ball.vel, hands) - ball.vel
    judge_catch(world, player, is_held)
    return Contact.HANDS


def _ball_from_body(world: World, player: Player) -> complex:
    return rotate(world.ball.pos - player.pos, -player.body)
