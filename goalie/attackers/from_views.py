"""From what a trainer sees, to the world that our attackers reason in."""

from goalie.physics.geometry import wrap
from goalie.physics.percepts import MARK_LETTERS, Mark
from goalie.physics.pitch import LEFT
from goalie.protocol.messages import TruePlayer
from goalie.world.state import Player, World, put


def copy_player(world: World, seen: TruePlayer, side: int, player: Player) -> None:
    """`side` is that of the goal under attack. A tackle's freeze is counted down from one call to the next."""
    put(player, seen.pos * side, seen.vel * side)
    player.body = seen.body if side == LEFT else wrap(seen.body + 180.0)
    player.kick_mark = int(seen.mark == MARK_LETTERS[Mark.KICK])
    is_frozen = seen.mark == MARK_LETTERS[Mark.TACKLE]
    player.tackle_freeze = is_frozen * ((player.tackle_freeze or world.params.tackle_cycles) - 1)
