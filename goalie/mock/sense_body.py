"""The text of a player's `sense_body`."""

from functools import lru_cache

from goalie.mock.game import Game, Member
from goalie.physics.geometry import bearing, rotate
from goalie.physics.percepts import Feeling
from goalie.physics.pitch import SIDE_LETTERS
from goalie.physics.vision import Width
from goalie.world.senses import feel

_WIDTH_NAMES = {int(width): width.name.lower() for width in Width}


def sense_body(game: Game, member: Member) -> str:
    player, done, others = member.player, member.player.counts, member.counts
    hits = "(ball)" * player.hit_ball + "(player)" * player.hit_player + "(post)" * player.hit_post
    felt, eyes, attended = feel(player), player.eyes, member.attention
    attention = f"{SIDE_LETTERS[attended.player.side]} {attended.player.number}" if attended else "none"
    has_focus = member.seat.version >= 18
    focus_count = f" (change_focus {others.get('change_focus', 0)})" if has_focus else ""
    focus = f" (focus_point {eyes.focus_distance:g} {eyes.focus_direction:g})" if has_focus else ""
    return (
        f"(sense_body {game.world.time}"
        f" (view_mode {'high' if member.high_quality else 'low'} {_WIDTH_NAMES[eyes.width]})"
        f" {_condition(felt, player.capacity)}"
        f" (kick {done.kick}) (dash {done.dash}) (turn {done.turn}) (say {others.get('say', 0)})"
        f" (turn_neck {done.turn_neck}) (catch {done.catch}) (move {done.move})"
        f" (change_view {others.get('change_view', 0)}){focus_count}"
        f" (arm {_arm(game, member)} (count {others.get('pointto', 0)}))"
        f" (focus (target {attention}) (count {others.get('attentionto', 0)}))"
        f" (tackle (expires {felt.tackle_freeze}) (count {done.tackle})) (collision {hits or 'none'})"
        f" (foul (charged 0) (card none)){focus})"
    )


@lru_cache(maxsize=64)  # for those who stand still
def _condition(felt: Feeling, capacity: float) -> str:
    stamina = f"(stamina {felt.stamina:g} {felt.effort:g} {capacity:g})"
    return f"{stamina} (speed {felt.speed:g} {felt.heading:g}) (head_angle {felt.neck:g})"


def _arm(game: Game, member: Member) -> str:
    if not game.is_pointing(member):
        return "(movable 0) (expires 0) (target 0 0)"
    player = member.player
    target = rotate(member.arm_target - player.pos, -player.body - player.neck)
    return (
        f"(movable {max(0, game.settings['point_to_ban'] - member.arm_age)})"
        f" (expires {game.settings['point_to_duration'] - member.arm_age})"
        f" (target {round(abs(target), 1):g} {int(bearing(target))})"
    )
