"""How a player dashes, turns its body and neck, and recovers stamina."""

import math
from typing import NamedTuple

from goalie.physics.geometry import clamp, polar, quantize
from goalie.physics.params import PlayerType, ServerParams


class Leg(NamedTuple):
    power: float
    direction: float


class Stride(NamedTuple):
    accel: complex  # in the body's frame
    turn: float  # before noise
    cost: float


class Fitness(NamedTuple):
    stamina: float
    effort: float
    recovery: float
    capacity: float


def turn_angle(params: ServerParams, kind: PlayerType, moment: float, speed: float) -> float:
    return clamp(moment, params.minmoment, params.maxmoment) / (1.0 + kind.inertia_moment * speed)


def neck_after(params: ServerParams, neck: float, moment: float) -> float:
    moment = clamp(moment, params.minneckmoment, params.maxneckmoment)
    return clamp(neck + moment, params.minneckang, params.maxneckang)


def dash_rate(params: ServerParams, direction: float) -> float:
    """The share of a dash's power that takes effect in this direction from the body."""
    off_side = abs(direction) / 90.0 - 1.0
    straight = params.back_dash_rate if off_side > 0.0 else 1.0
    return clamp(params.side_dash_rate + (straight - params.side_dash_rate) * abs(off_side), 0.0, 1.0)


def stride(params: ServerParams, kind: PlayerType, stamina: float, effort: float, left: Leg, right: Leg) -> Stride:
    """One cycle's dash. A plain dash is the same `Leg` twice."""
    left_cost = _leg_cost(params, left.power)
    right_cost = _leg_cost(params, right.power)
    if left_cost + right_cost < 1e-5:
        return Stride(0.0j, 0.0, 0.0)
    cost = min(left_cost + right_cost, stamina + kind.extra_stamina)
    # The server shares out what is left one leg after the other, which makes a spent player veer.
    left_cost *= cost / (left_cost + right_cost)
    if right_cost > 0.0:
        right_cost *= cost / (left_cost + right_cost)
    rate = effort * kind.dash_power_rate
    left_accel = _leg_accel(params, left, left_cost)
    right_accel = _leg_accel(params, right, right_cost)
    turn = math.degrees(rate * (left_accel - right_accel).real / (2.0 * kind.player_size))
    return Stride(0.5 * rate * (left_accel + right_accel), turn, cost)


def _leg_cost(params: ServerParams, power: float) -> float:
    power = clamp(power, params.min_dash_power, params.max_dash_power)
    return -power if power < 0.0 else power / 2.0


def _leg_accel(params: ServerParams, leg: Leg, cost: float) -> complex:
    power = clamp(-cost if leg.power < 0.0 else 2.0 * cost, params.min_dash_power, params.max_dash_power)
    direction = clamp(leg.direction, params.min_dash_angle, params.max_dash_angle)
    direction = quantize(direction, params.dash_angle_step)
    return polar(power * dash_rate(params, direction), direction)


def fresh(params: ServerParams, kind: PlayerType) -> Fitness:
    return Fitness(params.stamina_max, kind.effort_max, 1.0, params.stamina_capacity)


def breathe(params: ServerParams, kind: PlayerType, before: Fitness) -> Fitness:
    """One cycle's recovery."""
    stamina, effort, recovery, capacity = before
    if stamina <= params.recover_dec_thr * params.stamina_max:
        recovery = max(recovery - params.recover_dec, params.recover_min)
    if stamina <= params.effort_dec_thr * params.stamina_max:
        effort = max(effort - params.effort_dec, kind.effort_min)
    if stamina >= params.effort_inc_thr * params.stamina_max and effort < kind.effort_max:
        effort = min(effort + params.effort_inc, kind.effort_max)
    gain = min(recovery * kind.stamina_inc_max, params.stamina_max - stamina)
    if params.stamina_capacity >= 0.0:
        gain = min(gain, capacity)
        capacity -= gain
    return Fitness(stamina + gain, effort, recovery, capacity)
