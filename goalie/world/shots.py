"""One shot at a goalie, from its set-up to its outcome, for live trials and compiled episodes alike.

Everything here is in the goalie's frame, where it defends the left goal.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from goalie.physics.dice import Dice, happens, uniform
from goalie.physics.geometry import bearing, polar
from goalie.physics.modes import Mode
from goalie.physics.motion import coast
from goalie.physics.params import ServerParams
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, crossing_y
from goalie.settings import check_range
from goalie.world.span import Span, draw

SHOOTER_GAP = 0.4
STRAY_LIMIT = 0.5
RUSH_DISTANCE = 5.0
MAX_DRAWS = 200  # for one trial, in search of a shot on target


@dataclass(frozen=True, slots=True)
class ShotRules:
    """How shots are drawn. docs/scenarios.md describes each field."""

    goalie_off_line: float
    distance: Span
    angle: Span
    measured_from: float = 0.0
    aim_y: Span = Span(0.0, 0.0)
    aim_angle: Span = Span(0.0, 0.0)
    power: Span = Span(100.0, 100.0)
    settle_cycles: int = 12
    free_cycles: Span = Span(8.0, 20.0)
    max_cycles: int = 60

    def __post_init__(self) -> None:
        check_range("goalie_off_line", self.goalie_off_line, 0, 50)
        check_range("measured_from", self.measured_from, 0, 50)
        self.distance.check_within("distance", 1, 100)
        self.angle.check_within("angle", -180, 180)
        self.aim_y.check_within("aim_y", 0, 34)
        self.aim_angle.check_within("aim_angle", -180, 180)
        self.power.check_within("power", 1, 100)
        # Together under 100, after which the referee drops a ball that has lain still.
        check_range("settle_cycles", self.settle_cycles, 1, 40)
        self.free_cycles.check_within("free_cycles", 0, 50)
        check_range("max_cycles", self.max_cycles, 1, 1000)


class Shot(NamedTuple):
    ball: complex
    aim: float
    power: float
    free_cycles: int


class Cue(IntEnum):
    """What the trainer and the shooter do in this cycle."""

    WATCH = 0
    PUT_BACK = 1
    KICK = 2
    REDRAW = 3
    TIME_UP = 4
    CLEARED = 5  # by one of training's simple defenders


@dataclass(slots=True)
class Drill:
    """How far one shot has got."""

    cycle: int = 0
    kicked_at: int = 0  # 0 until the kick
    is_on_target: bool = False


def draw_shot(rules: ShotRules, dice: Dice) -> Shot:
    ball = OWN_GOAL + rules.measured_from + polar(draw(dice, rules.distance), draw(dice, rules.angle))
    target = OWN_GOAL + (1.0j if happens(dice, 0.5) else -1.0j) * draw(dice, rules.aim_y)
    aim = bearing(target - ball) + draw(dice, rules.aim_angle)
    free_cycles = int(uniform(dice, rules.free_cycles.low, rules.free_cycles.high + 1.0))
    return Shot(ball, aim, draw(dice, rules.power), free_cycles)


def goalie_spot(rules: ShotRules) -> complex:
    return OWN_GOAL + rules.goalie_off_line


def shooter_spot(shot: Shot) -> complex:
    return shot.ball - polar(SHOOTER_GAP, shot.aim)


def is_held(cycle: int, settle_cycles: int) -> bool:
    """Whether the trainer may still put the goalie back. The first cycle after a set-up is number 1."""
    return cycle <= settle_cycles


def next_cue(
    drill: Drill, params: ServerParams, rules: ShotRules, free_cycles: int, goalie: complex, ball: complex, vel: complex
) -> Cue:
    """Advance the drill by one cycle, given where the goalie and the ball are."""
    drill.cycle += 1
    if is_held(drill.cycle, rules.settle_cycles):
        return Cue.PUT_BACK if abs(goalie - goalie_spot(rules)) > STRAY_LIMIT else Cue.WATCH
    if drill.kicked_at == 0:
        if drill.cycle <= rules.settle_cycles + free_cycles and abs(goalie - ball) > RUSH_DISTANCE:
            return Cue.WATCH
        drill.kicked_at = drill.cycle
        return Cue.KICK
    if not drill.is_on_target:
        if vel == 0.0 and drill.cycle <= drill.kicked_at + 2:
            return Cue.WATCH  # in real time a kick can land a cycle late
        drill.is_on_target = is_on_target(params, ball, vel)
        if not drill.is_on_target:
            return Cue.REDRAW
    return Cue.TIME_UP if drill.cycle >= drill.kicked_at + rules.max_cycles else Cue.WATCH


def is_on_target(params: ServerParams, ball: complex, vel: complex) -> bool:
    """Whether the ball, left alone and without noise, would roll into the goal."""
    rolls_to = (ball + coast(vel, params.ball_decay)).real
    return rolls_to < -HALF_LENGTH and abs(crossing_y(ball, vel, -HALF_LENGTH)) < params.goal_width / 2.0


def counts(drill: Drill, mode: int) -> bool:
    """Whether the call of this mode ended a real shot. A goal proves one that was too quick to be judged."""
    return drill.is_on_target or (drill.kicked_at > 0 and mode == Mode.GOAL)
