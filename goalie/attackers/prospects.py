"""What a kick would lead to, as the numbers that the judge is shown."""

import math
from collections.abc import MutableSequence
from dataclasses import dataclass
from typing import NamedTuple

from goalie.attackers.judge import Sign
from goalie.attackers.running import can_meet, resting_place, run_length
from goalie.attackers.style import Style
from goalie.physics.geometry import clamp, dot, polar, rotate, unit
from goalie.physics.kicking import attainable, hardest_kick
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH, LEFT, OWN_GOAL, RIGHT, crossing_y
from goalie.world.offside import offside_line
from goalie.world.state import NOBODY, Player, World

LONGEST_FLIGHT = 12  # cycles
HANDS = 1.3
FEET = 1.1
CLEAR = 3.0  # metres; to miss by more is no better
HOPELESS = -1.2
USUAL_KICK = 2.2  # the acceleration, from a player on the run
POST_MARGIN = 1.0


@dataclass(slots=True)
class Glimpse:
    """Of the goalie, in one cycle."""

    rest: complex = 0j  # where it would come to a stop
    ahead: complex = 0j


class Scene(NamedTuple):
    """What all the kicks of one cycle have in common."""

    kicker: int
    goalie_rest: complex
    goalie_ahead: complex
    goalie_freeze: int
    goalie_spin: float  # from 0, if it faced the same way a cycle before, to 2
    offside_x: float
    is_second_touch: bool  # the goalie is only now seeing the first


class Flight(NamedTuple):
    cycles: int
    end: complex
    end_vel: complex
    receiver: int  # `NOBODY` for a shot, or a ball that is lost
    goalie_miss: float  # by how much the goalie fails to reach the ball; negative if it gets there
    defender_miss: float
    goalie_side: float  # 1 if it passes in front of the goalie's body, and -1 if behind


def glimpse_at(goalie: Player, glimpse: Glimpse) -> None:
    glimpse.rest = resting_place(goalie)
    glimpse.ahead = polar(1.0, goalie.body)


def scene_of(world: World, kicker: Player, goalie: Player, seen: Glimpse, before: Glimpse) -> Scene:
    spin = 1.0 - dot(seen.ahead, before.ahead)
    offside_x = RIGHT * offside_line(world, RIGHT)
    return Scene(kicker.index, seen.rest, seen.ahead, goalie.tackle_freeze, spin, offside_x, kicker.kick_mark > 0)


def describe(
    world: World, scene: Scene, style: Style, vel: complex, is_shot: bool, prospect: MutableSequence[float]
) -> bool:
    """Fill in the prospect of giving the ball this velocity. False if that would plainly lose it."""
    ball = world.ball
    flight = _fly(world, scene, style, vel, not is_shot)
    room_inside_post = _room_inside_post(world, flight) if is_shot else 0.0
    is_blocked = room_inside_post <= 0.0 or flight.defender_miss < style.wariness
    is_lost = is_blocked if is_shot else flight.receiver == NOBODY
    if is_lost or min(flight.goalie_miss, flight.defender_miss) < HOPELESS:
        return False
    for at in range(len(prospect)):
        prospect[at] = 0.0
    prospect[Sign.CYCLES.value] = flight.cycles / 4.0
    prospect[Sign.GOALIE_MISS.value] = flight.goalie_miss
    prospect[Sign.DEFENDER_MISS.value] = flight.defender_miss
    prospect[Sign.GOALIE_GAP.value] = min(abs(scene.goalie_rest - ball.pos), 20.0) / 6.0
    prospect[Sign.IS_GOALIE_FROZEN.value] = scene.goalie_freeze > flight.cycles
    if not is_shot:
        _describe_next_touch(world, scene, style, flight, prospect)
        return True
    prospect[Sign.IS_SHOT.value] = 1.0
    prospect[Sign.POST_ROOM.value] = min(3.0, room_inside_post / (0.04 * abs(flight.end - ball.pos) + 0.1))
    if style.has_guile:
        prospect[Sign.SIDE.value] = flight.goalie_side
        prospect[Sign.SIDE_AFTER_SPIN.value] = flight.goalie_side * scene.goalie_spin
        if scene.is_second_touch:
            prospect[Sign.IS_SECOND_TOUCH.value] = 1.0
            prospect[Sign.SIDE_AFTER_TOUCH.value] = flight.goalie_side
            prospect[Sign.SIDE_OF_LAST_TOUCH.value] = 3.0 * dot(ball.vel, scene.goalie_ahead)
    return True


def _describe_next_touch(
    world: World, scene: Scene, style: Style, flight: Flight, prospect: MutableSequence[float]
) -> None:
    place = flight.end
    receiver = world.players[flight.receiver]
    hardest = USUAL_KICK
    if flight.cycles == 1:
        hardest = hardest_kick(world.params, receiver.kind, rotate(place - receiver.pos - receiver.vel, -receiver.body))
    one_corner = _shot_miss(world, scene, style, flight, hardest, -1.0)
    other_corner = _shot_miss(world, scene, style, flight, hardest, 1.0)
    prospect[Sign.BEST_CORNER.value] = max(one_corner, other_corner)
    prospect[Sign.WORST_CORNER.value] = min(one_corner, other_corner)
    prospect[Sign.DISTANCE.value] = abs(place - OWN_GOAL) / 8.0
    prospect[Sign.WIDTH.value] = 2.0 * abs(unit(place - OWN_GOAL).imag)
    prospect[Sign.NEXT_GOALIE_GAP.value] = min(abs(scene.goalie_rest - place), 20.0) / 6.0
    prospect[Sign.GOALWARD_SPEED.value] = dot(flight.end_vel, unit(OWN_GOAL - place))
    prospect[Sign.SPEED.value] = abs(flight.end_vel)
    prospect[Sign.SUPPORT.value] = _support(world, flight)
    if style.has_guile and flight.cycles == 1:
        prospect[Sign.SIDE_OF_TOUCH.value] = 2.0 * clamp(dot(flight.end_vel, scene.goalie_ahead), -0.7, 0.7)


def _shot_miss(world: World, scene: Scene, style: Style, flight: Flight, hardest: float, side: float) -> float:
    """Roughly by how much the next shot at this corner would beat everyone, if they stayed where they are."""
    lane = OWN_GOAL + side * 1.0j * (world.params.goal_width / 2.0 - POST_MARGIN) - flight.end
    length = abs(lane)
    way = lane * (1.0 / (length + 1e-9))
    speed = dot(attainable(world.params, flight.end_vel, way * world.params.ball_speed_max, hardest), way)
    if speed < 0.1 * length + 0.1:
        return -CLEAR
    least = CLEAR
    for player in world.players:
        if player.present and player.side == LEFT:
            place = ((scene.goalie_rest if player.is_goalie else resting_place(player)) - flight.end) * way.conjugate()
            along = clamp(place.real, speed, length)
            cycles = along / (speed - 0.03 * along)
            gap = along - place
            if player.is_goalie:
                turning = _turning(dot(unit(gap) * way, scene.goalie_ahead))
                least = min(least, abs(gap) - HANDS - run_length(cycles - style.goalie_delay - turning))
            else:
                least = min(least, abs(gap) - 0.5 * FEET - 0.8 * run_length(cycles - 2.0))
    return max(-CLEAR, least)


def _turning(ahead: float) -> float:
    """The cycles lost before a run, given the cosine of its angle from the body."""
    return clamp(1.2 * (1.0 - ahead), 0.0, 1.0)


def _support(world: World, flight: Flight) -> float:
    """How well the best of the others is placed for a pass across the goal."""
    best = 0.0
    for player in world.players:
        if player.present and player.side == RIGHT and player.index != flight.receiver:
            nearness = clamp((24.0 - abs(player.pos - OWN_GOAL)) / 12.0, 0.0, 1.0)
            best = max(best, nearness * min(2.0, abs(player.pos.imag - flight.end.imag) / 4.0))
    return best


def _fly(world: World, scene: Scene, style: Style, vel: complex, is_received: bool) -> Flight:
    """Follow a ball until it leaves the pitch, or an attacker has it."""
    ball = world.ball.pos
    goalie_miss = CLEAR
    defender_miss = CLEAR
    goalie_side = 0.0
    receiver = NOBODY
    cycles = 0
    while cycles < LONGEST_FLIGHT and receiver == NOBODY:
        cycles += 1
        ball = ball + vel
        vel = vel * world.params.ball_decay
        if ball.real < -HALF_LENGTH or abs(ball.imag) > HALF_WIDTH:
            break
        way = ball - scene.goalie_rest
        side = dot(unit(way), scene.goalie_ahead)
        delay = style.goalie_delay + max(_turning(side), scene.goalie_freeze - 1.0)
        miss = abs(way) - HANDS - run_length(cycles - delay)
        if miss < goalie_miss:
            goalie_miss = miss
            goalie_side = side
        for player in world.players:
            if not player.present or player.is_goalie:
                continue
            if player.side == LEFT:
                run = 0.8 * run_length(cycles - 2)
                defender_miss = min(defender_miss, abs(ball - player.pos - player.vel) - FEET - run)
            elif is_received and _may_receive(scene, player) and can_meet(player, ball, cycles - 1):
                receiver = player.index
        if min(goalie_miss, defender_miss) < HOPELESS:
            break
    return Flight(cycles, ball, vel, receiver, goalie_miss, defender_miss, goalie_side)


def _may_receive(scene: Scene, player: Player) -> bool:
    return player.index == scene.kicker or player.pos.real >= scene.offside_x


def _room_inside_post(world: World, flight: Flight) -> float:
    if flight.end.real >= -HALF_LENGTH:
        return -math.inf
    return world.params.goal_width / 2.0 - abs(crossing_y(flight.end, flight.end_vel, -HALF_LENGTH))
