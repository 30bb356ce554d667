"""An attack in a compiled episode: simple attackers, and defenders who get in their way.

They see the true state, and they accelerate in any direction without turning. Only the goalie plays by all the rules.
"""

import math

from goalie.physics.dice import Dice, happens, scatter, uniform
from goalie.physics.geometry import clamp, polar, shorten, unit
from goalie.physics.pitch import OWN_GOAL, RIGHT
from goalie.physics.touch import Impulse, kick_reach
from goalie.training.attackers.tactics import FIRST_ATTACKER, FIRST_DEFENDER, GOALIE, PLAYERS, choose_kick
from goalie.training.compiled.jit import jitable
from goalie.training.compiled.state import EpisodeState
from goalie.training.recipe import Attack
from goalie.world.attacks import AttackRules, ball_at_feet, is_attack_over
from goalie.world.commands import place_ball, place_player, strike
from goalie.world.shots import Cue, is_held
from goalie.world.span import draw
from goalie.world.state import Player, World

SIMPLE_ATTACK_RULES = AttackRules(goalie_off_line=3.0, clear_x=-18.0, settle_cycles=5, max_cycles=96)
ELBOW_ROOM = 7.0  # that attackers leave to the one on the ball
ATTACKER_PUSH = 0.54
DEFENDER_PUSH = 0.46


@jitable
def line_up(state: EpisodeState, attack: Attack, rules: AttackRules) -> None:
    world = state.world
    tactics = state.tactics
    dice = state.dice
    state.drill.is_on_target = True  # whatever comes of an attack counts
    tactics.goalie_delay = draw(dice, attack.goalie_delay)
    tactics.directness = uniform(dice, 0.5, 3.0)
    tactics.selfishness = uniform(dice, 15.0, 45.0)
    for index in range(FIRST_ATTACKER, PLAYERS):
        player = world.players[index]
        if player.side == RIGHT:
            player.present = index - FIRST_ATTACKER < attack.attackers
            state.posts[index] = player.pos = complex(draw(dice, attack.x), draw(dice, attack.y))
        else:
            player.present = index - FIRST_DEFENDER < attack.defenders
            player.pos = complex(-42.0, uniform(dice, -8.0, 8.0))
    carrier = world.players[FIRST_ATTACKER].pos
    if attack.is_ball_loose:
        ball = OWN_GOAL + polar(uniform(dice, 6.0, 18.0), uniform(dice, -80.0, 80.0))
        place_ball(world, ball, scatter(dice, 1.2) if happens(dice, 0.6) else 0.0j)
    else:
        place_ball(world, ball_at_feet(carrier), 0.0j)
    place_player(world, world.players[GOALIE], OWN_GOAL + rules.goalie_off_line, 0.0, 0.0j)


@jitable
def play_on(state: EpisodeState, rules: AttackRules) -> Cue:
    """Everyone's part of a cycle but the goalie's."""
    state.drill.cycle += 1
    if is_held(state.drill.cycle, rules.settle_cycles):
        return Cue.WATCH
    if is_attack_over(rules, state.drill.cycle - rules.settle_cycles, state.world.ball.pos):
        return Cue.TIME_UP
    _attack(state)
    return Cue.CLEARED if _defend(state.world, state.dice) else Cue.WATCH


@jitable
def _attack(state: EpisodeState) -> None:
    world = state.world
    tactics = state.tactics
    dice = state.dice
    ball = state.world.ball.pos
    chaser, meeting = _quickest(world, FIRST_ATTACKER, FIRST_DEFENDER)
    for index in range(FIRST_ATTACKER, FIRST_DEFENDER):
        player = world.players[index]
        if index == chaser and (tactics.is_teed_up or abs(ball - player.pos) < kick_reach(world.params, player.kind)):
            vel = choose_kick(world, player, tactics, dice)
            _kick(world, player, vel)
            _run(player, ball + vel, 1.0 if tactics.is_teed_up else 0.0)
        elif index == chaser:
            _run(player, meeting, ATTACKER_PUSH)
        elif player.present:
            if happens(dice, 0.12):
                state.posts[index] = _supporting_post(player.pos, ball, dice)
            _run(player, state.posts[index], ATTACKER_PUSH)


@jitable
def _supporting_post(pos: complex, ball: complex, dice: Dice) -> complex:
    y = clamp(0.9 * pos.imag + uniform(dice, -6.0, 6.0), -14.0, 14.0)
    if abs(y - ball.imag) < ELBOW_ROOM:
        y = ball.imag + math.copysign(ELBOW_ROOM, y - ball.imag)
    return complex(max(-47.0, ball.real + uniform(dice, -6.0, 3.0)), y)


@jitable
def _defend(world: World, dice: Dice) -> bool:
    """True once a defender has cleared the ball. Some of their touches only deflect it."""
    ball = world.ball.pos
    chaser, meeting = _quickest(world, FIRST_DEFENDER, PLAYERS)
    for index in range(FIRST_DEFENDER, PLAYERS):
        player = world.players[index]
        if not player.present:
            continue
        gap = abs(ball - player.pos)
        if happens(dice, 0.35 if gap < kick_reach(world.params, player.kind) else 0.04 if gap < 1.8 else 0.0):
            if happens(dice, 0.7):
                return True
            _kick(world, player, scatter(dice, 2.0))
        spot = meeting + unit(OWN_GOAL - meeting) * (1.5 if index == chaser else 6.0)
        _run(player, complex(clamp(spot.real, -46.0, -38.0), clamp(spot.imag, -8.0, 8.0)), DEFENDER_PUSH)
    return False


@jitable
def _quickest(world: World, first: int, end: int) -> tuple[int, complex]:
    """Which of these players gets to the ball first, and where."""
    ball = world.ball.pos
    vel = world.ball.vel
    nearest = first
    for cycles in range(20):
        gap = math.inf
        for index in range(first, end):
            player = world.players[index]
            if player.present and abs(ball - player.pos) < gap:
                nearest = index
                gap = abs(ball - player.pos)
        if gap < 1.0 + 0.8 * cycles or gap == math.inf:
            break
        ball, vel = ball + vel, vel * world.params.ball_decay
    return nearest, ball


@jitable
def _run(player: Player, place: complex, push: float) -> None:
    player.accel = shorten(place - player.pos - player.vel, push)


@jitable
def _kick(world: World, player: Player, vel: complex) -> None:
    accel = vel - world.ball.vel
    player.kick_mark = 2
    strike(world, player, Impulse(accel, 1.3 * player.kind.kick_rand * abs(accel) / world.params.ball_accel_max))
