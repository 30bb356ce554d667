"""A player's `sense_body`."""

from goalie.mock.game import Game, Member
from goalie.physics.vision import Width
from goalie.protocol.messages import Counts, SenseBody
from goalie.world.senses import feel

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
