"""One `see`, as numbers. The live keeper fills it from a message, and a compiled episode from its world."""

from dataclasses import dataclass, field

from goalie.keeper.belief.others import MAX_REMEMBERED
from goalie.keeper.belief.pose import Fix
from goalie.physics.percepts import Mark


@dataclass(slots=True)
class PlayerSight:
    distance: float = 0.0
    direction: float = 0.0  # from the face
    is_mate: bool = False
    mark: int = Mark.NONE


@dataclass(slots=True)
class View:
    """The first `player_count` of `players` are in use. Compiled episodes need a list that never grows."""

    has_arrived: bool = True
    fix: Fix = field(default_factory=Fix)
    player_count: int = 0
    players: list[PlayerSight] = field(default_factory=lambda: [PlayerSight() for _ in range(MAX_REMEMBERED)])


def add_player_sight(view: View, distance: float, direction: float, is_mate: bool, mark: int) -> None:
    if view.player_count < MAX_REMEMBERED:
        sight = view.players[view.player_count]
        sight.distance = distance
        sight.direction = direction
        sight.is_mate = is_mate
        sight.mark = mark
        view.player_count += 1
