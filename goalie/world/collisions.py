"""Pushing apart whatever overlaps at the end of a step."""

from goalie.physics.dice import uniform
from goalie.physics.geometry import polar, unit
from goalie.physics.modes import Mode
from goalie.physics.motion import CLEARANCE
from goalie.world.state import Mover, World

PASSES = 10
REBOUND = -0.1


def separate(world: World) -> int:
    """Resolve all collisions. Returns the players that the ball hit, as bits by their index."""
    touchers = 0
    for _ in range(PASSES):
        hit = _push_from_ball(world)
        if not _push_players_apart(world) and hit == 0:
            break
        touchers |= hit
        _apply_pushes(world.ball)
        for player in world.players:
            _apply_pushes(player)
    _rebound(world.ball)
    for player in world.players:
        _rebound(player)
    return touchers


def _push_from_ball(world: World) -> int:
    ball = world.ball
    hit = 0
    for player in world.players:
        touching = player.kind.player_size + world.params.ball_size
        if player.present and abs(player.pos - ball.pos) < touching and player.index != world.holder:
            hit |= 1 << player.index
            player.hit_ball = True
            # A dead ball stays where the referee put it.
            _push_apart(world, ball, player, touching, 0.5 if world.mode == Mode.PLAY_ON else 0.0)
    return hit


def _push_players_apart(world: World) -> bool:
    any_hit = False
    for a in world.players:
        for index in range(a.index):
            b = world.players[index]
            touching = a.kind.player_size + b.kind.player_size
            if a.present and b.present and abs(a.pos - b.pos) < touching:
                any_hit = True
                a.hit_player = b.hit_player = True
                _push_apart(world, a, b, touching, 0.5)
    return any_hit


def _push_apart(world: World, a: Mover, b: Mover, touching: float, share_of_a: float) -> None:
    gap = b.pos - a.pos
    toward_b = unit(gap) if gap != 0.0 else polar(1.0, uniform(world.dice, -180.0, 180.0))
    shortfall = toward_b * (touching + CLEARANCE * (1.0 + 2.0 * share_of_a)) - gap
    _push(a, a.pos - share_of_a * shortfall)
    _push(b, b.pos + (1.0 - share_of_a) * shortfall)


def _push(mover: Mover, place: complex) -> None:
    mover.pushed_to += place
    mover.pushes += 1
    mover.bounces = True


def _apply_pushes(mover: Mover) -> None:
    if mover.pushes > 0:
        mover.pos = mover.pushed_to * (1.0 / mover.pushes)
        mover.pushed_to = 0.0j
        mover.pushes = 0


def _rebound(mover: Mover) -> None:
    if mover.bounces:
        mover.vel *= REBOUND
        mover.bounces = False
