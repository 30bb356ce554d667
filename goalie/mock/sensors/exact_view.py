"""The exact view of the whole pitch that trainers and coaches get."""

from goalie.mock.game import Game, Member
from goalie.physics.geometry import bearing
from goalie.physics.percepts import MARK_LETTERS
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.world.senses import mark_of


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
