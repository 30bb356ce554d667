"""A player's `sense_body`, and the exact view that trainers and coaches get."""

from goalie.mock.game import Game, Member
from goalie.physics.geometry import bearing
from goalie.physics.percepts import MARK_LETTERS
from goalie.physics.vision import Width
from goalie.protocol.messages import Counts, SeeGlobal, SenseBody, TruePlayer
from goalie.world.senses import feel, mark_of

_WIDTH_NAMES = {int(width): width.name.lower() for width in Width}


def sense_body(game: Game, member: Member) -> SenseBody:
    player = member.player
    done = player.counts
    others = member.counts
    hits = ("ball",) * player.hit_ball + ("player",) * player.hit_player + ("post",) * player.hit_post
    felt = feel(player)
    says = others.get("say", 0)
    view_changes = others.get("change_view", 0)
    return SenseBody(
        game.world.time,
        "high" if member.high_quality else "low",
        _WIDTH_NAMES[player.eyes.width],
        felt.stamina,
        felt.effort,
        player.capacity,
        felt.speed,
        felt.heading,
        felt.neck,
        Counts(done.kick, done.dash, done.turn, says, done.turn_neck, done.catch, done.move, view_changes, done.tackle),
        felt.tackle_freeze,
        hits,
        0,
        None,
        felt.focus if member.client.version >= 18 else None,
    )


def exact_view(game: Game) -> SeeGlobal:
    ball = game.world.ball
    players = [_true_player(game, member) for member in game.members if member.player.present]
    return SeeGlobal(game.world.time, ball.pos, ball.vel, tuple(players))


def _true_player(game: Game, member: Member) -> TruePlayer:
    player = member.player
    arm = round(bearing(member.arm_target - player.pos)) if game.is_pointing(member) else None
    body = round(player.body)
    neck = round(player.neck)
    mark = MARK_LETTERS.get(mark_of(player))
    return TruePlayer(member.team, player.number, player.is_goalie, player.pos, player.vel, body, neck, mark, arm)
