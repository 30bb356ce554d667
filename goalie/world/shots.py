"""One shot at a goalie, from its set-up to its outcome, for live trials and compiled episodes alike.

Everything here is in the goalie's frame, where it defends the left goal.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, NamedTuple

from goalie.physics.dice import Dice, happens, uniform
from goalie.physics.geometry import bearing, polar
from goalie.physics.modes import Mode
from goalie.physics.motion import coast
from goalie.physics.params import ServerParams
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, crossing_y
from goalie.settings import within
from goalie.world.span import Span, draw

SHOOTER_GAP = 0.4
STRAY_LIMIT = 0.5
RUSH_DISTANCE = 5.0
TOUCH_MARGIN = 0.01
LATE_KICK_CYCLES = 2  # in real time a kick can land a cycle late
MAX_DRAWS = 200  # for one trial, in search of a shot on target
DEAD_CENTRE = Span(0.0, 0.0)
FULL_POWER = Span(100.0, 100.0)
USUAL_FREE_CYCLES = Span(8.0, 20.0)


@dataclass(frozen=True, slots=True)
class ShotRules:
    """How shots are drawn. docs/scenarios.md describes each field."""

    goalie_off_line: Annotated[float, within(0, 50)]
    distance: Annotated[Span, within(1, 100)]
    angle: Annotated[Span, within(-180, 180)]
    measured_from: Annotated[float, within(0, 50)] = 0.0
    aim_y: Annotated[Span, within(0, 34)] = DEAD_CENTRE
    aim_angle: Annotated[Span, within(-180, 180)] = DEAD_CENTRE
    power: Annotated[Span, within(1, 100)] = FULL_POWER
    # The next two stay under 100 together, after which the referee drops a ball that has lain still.
    settle_cycles: Annotated[int, within(1, 40)] = 12
    free_cycles: Annotated[Span, within(0, 50)] = USUAL_FREE_CYCLES
    max_cycles: Annotated[int, within(1, 1000)] = 60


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
    TAP = 6


@dataclass(slots=True)
class Drill:
    """How far one shot has got."""

    cycle: int = 0
    kicked_at: int = 0  # 0 until the kick
    is_on_target: bool = False
    has_tap: bool = False  # a trick's, in the cycle before the kick
    tapped_at: int = 0
    tap_speed: float = 0.0  # of the ball, as it is kicked


def draw_shot(rules: ShotRules, dice: Dice) -> Shot:
    ball = draw_place(rules, dice)
    target = draw_corner(rules, dice)
    aim = bearing(target - ball) + draw(dice, rules.aim_angle)
    free_cycles = draw_free_cycles(rules, dice)
    return Shot(ball, aim, draw(dice, rules.power), free_cycles)


def draw_place(rules: ShotRules, dice: Dice) -> complex:
    return OWN_GOAL + rules.measured_from + polar(draw(dice, rules.distance), draw(dice, rules.angle))


def draw_corner(rules: ShotRules, dice: Dice) -> complex:
    return OWN_GOAL + (1.0j if happens(dice, 0.5) else -1.0j) * draw(dice, rules.aim_y)


def draw_free_cycles(rules: ShotRules, dice: Dice) -> int:
    return int(uniform(dice, rules.free_cycles.low, rules.free_cycles.high + 1.0))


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
        if drill.tapped_at > 0:
            return _cue_after_tap(drill, vel)
        if drill.cycle <= rules.settle_cycles + free_cycles and abs(goalie - ball) > RUSH_DISTANCE:
            return Cue.WATCH
        if drill.has_tap:
            drill.tapped_at = drill.cycle
            return Cue.TAP
        drill.kicked_at = drill.cycle
        return Cue.KICK
    if _is_blocked(drill, params, goalie, ball):
        drill.is_on_target = True
    if not drill.is_on_target:
        if not has_kick_landed(drill, vel):
            return Cue.WATCH if drill.cycle <= drill.kicked_at + LATE_KICK_CYCLES else Cue.REDRAW
        drill.is_on_target = is_on_target(params, ball, vel)
        if not drill.is_on_target:
            return Cue.REDRAW
    return Cue.TIME_UP if drill.cycle >= drill.kicked_at + rules.max_cycles else Cue.WATCH


def _cue_after_tap(drill: Drill, vel: complex) -> Cue:
    if not has_kick_landed(drill, vel):
        return Cue.WATCH if drill.cycle <= drill.tapped_at + LATE_KICK_CYCLES else Cue.REDRAW
    drill.tap_speed = abs(vel)
    drill.kicked_at = drill.cycle
    return Cue.KICK


def _is_blocked(drill: Drill, params: ServerParams, goalie: complex, ball: complex) -> bool:
    """A tap brings a rushing goalie so near that the shot can hit its body before the ball's course is seen."""
    is_touching = abs(ball - goalie) < params.player_size + params.ball_size + TOUCH_MARGIN
    return drill.has_tap and drill.cycle == drill.kicked_at + 1 and is_touching


def has_kick_landed(drill: Drill, vel: complex) -> bool:
    """A tapped ball that the shooter then misses may still roll into the goal, but is no shot."""
    return abs(vel) > drill.tap_speed


def is_on_target(params: ServerParams, ball: complex, vel: complex) -> bool:
    """Whether the ball, left alone and without noise, would roll into the goal."""
    rolls_to = (ball + coast(vel, params.ball_decay)).real
    return rolls_to < -HALF_LENGTH and abs(crossing_y(ball, vel, -HALF_LENGTH)) < params.goal_width / 2.0


def counts(drill: Drill, mode: int) -> bool:
    """Whether the call of this mode ended a real shot. A goal proves one that was too quick to be judged."""
    return drill.is_on_target or (drill.kicked_at > 0 and mode == Mode.GOAL)
