"""The text of the messages that go out every cycle. Only a socket needs it."""

from functools import lru_cache

from goalie.mock.game import Game, Member
from goalie.physics.geometry import bearing, rotate
from goalie.physics.pitch import SIDE_LETTERS
from goalie.protocol.messages import See, SeeGlobal, Seen, SenseBody, TruePlayer


def write_see(see: See) -> str:
    return f"(see {see.time}{''.join(map(_seen, see.objects))})"


@lru_cache(maxsize=1 << 15)  # values are rounded, so the same few sights come again and again
def _seen(seen: Seen) -> str:
    if seen.distance is not None and seen.team is None:  # as most are, and this way is quicker
        name, distance, direction, distance_change, direction_change = seen[:5]
        if distance_change is None:
            return f" (({name}) {distance:g} {direction:g})"
        return f" (({name}) {distance:g} {direction:g} {distance_change:g} {direction_change:g})"
    place = seen.distance, seen.direction, seen.distance_change, seen.direction_change
    values = *place, seen.body_direction, seen.head_direction, seen.point_direction
    return _object(_name(seen.name, seen.team, seen.number, seen.is_goalie), values, seen.mark)


def write_exact_view(view: SeeGlobal, head: str = "see_global") -> str:
    pos, vel = view.ball_pos, view.ball_vel
    ball = f"((b) {pos.real:g} {pos.imag:g} {vel.real:g} {vel.imag:g})"
    return f"({head} {view.time} ((g r) 52.5 0) ((g l) -52.5 0) {ball}{''.join(map(_true_player, view.players))})"


@lru_cache(maxsize=64)  # for those who stand still
def _true_player(player: TruePlayer) -> str:
    pos, vel = player.pos, player.vel
    values = pos.real, pos.imag, vel.real, vel.imag, player.body, player.neck, player.point_direction
    return _object(_name("p", player.team, player.number, player.is_goalie), values, player.mark)


def _name(kind: str, team: str | None, number: int | None, is_goalie: bool) -> str:
    return kind + (f' "{team}"' if team else "") + (f" {number}" if number else "") + " goalie" * is_goalie


def _object(name: str, values: tuple[float | None, ...], mark: str | None) -> str:
    numbers = " ".join([f"{value:g}" for value in values if value is not None])
    return f" (({name}) {numbers} {mark})" if mark else f" (({name}) {numbers})"


def write_sense_body(game: Game, member: Member, body: SenseBody) -> str:
    """The text has more than the message, which leaves out the arm and the attention."""
    done = body.counts
    others = member.counts
    attended = member.attention
    hits = f"({')('.join(body.collisions)})" if body.collisions else "none"
    attention = f"{SIDE_LETTERS[attended.player.side]} {attended.player.number}" if attended else "none"
    focus_count = focus = ""
    if body.focus_distance is not None:
        focus_count = f" (change_focus {others.get('change_focus', 0)})"
        focus = f" (focus_point {body.focus_distance:g} {member.player.eyes.focus_direction:g})"
    return (
        f"(sense_body {body.time} (view_mode {body.view_quality} {body.view_width})"
        f" {_condition(body.stamina, body.effort, body.capacity, body.speed, body.speed_direction, body.head_angle)}"
        f" (kick {done.kick}) (dash {done.dash}) (turn {done.turn}) (say {done.say}) (turn_neck {done.turn_neck})"
        f" (catch {done.catch}) (move {done.move}) (change_view {done.change_view}){focus_count}"
        f" (arm {_arm(game, member)} (count {others.get('pointto', 0)}))"
        f" (focus (target {attention}) (count {others.get('attentionto', 0)}))"
        f" (tackle (expires {body.tackle_expires}) (count {done.tackle})) (collision {hits})"
        f" (foul (charged 0) (card none)){focus})"
    )


@lru_cache(maxsize=64)  # for those who stand still
def _condition(stamina: float, effort: float, capacity: float, speed: float, heading: float, neck: float) -> str:
    return f"(stamina {stamina:g} {effort:g} {capacity:g}) (speed {speed:g} {heading:g}) (head_angle {neck:g})"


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
