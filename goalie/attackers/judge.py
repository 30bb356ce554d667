"""How good a kick is, by a network with one hidden layer. `training.attackers.coach` teaches it."""

import json
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

BUILT_IN = Path(__file__).with_suffix(".json")


class Sign(IntEnum):
    """The places in a prospect. A side is 1 in front of the goalie's body, and -1 behind it."""

    CYCLES = 0  # until the ball is received, or is in the goal
    GOALIE_MISS = 1
    DEFENDER_MISS = 2
    GOALIE_GAP = 3
    IS_GOALIE_FROZEN = 4
    # Of a shot.
    IS_SHOT = 5
    POST_ROOM = 6
    SIDE = 7
    SIDE_AFTER_TOUCH = 8
    SIDE_OF_LAST_TOUCH = 9
    IS_SECOND_TOUCH = 10
    SIDE_AFTER_SPIN = 11
    # Of any other kick, where the ball is received.
    BEST_CORNER = 12
    WORST_CORNER = 13
    DISTANCE = 14
    WIDTH = 15
    NEXT_GOALIE_GAP = 16
    GOALWARD_SPEED = 17
    SIDE_OF_TOUCH = 18
    SPEED = 19
    SUPPORT = 20


INPUTS = len(Sign)
HIDDEN = 32
_BIASES = INPUTS * HIDDEN
_VOTES = _BIASES + HIDDEN
PARAMETERS = _VOTES + HIDDEN + 1


@dataclass(slots=True)
class Judge:
    """Its parameters are laid out like those of a `learning.network.Network`."""

    parameters: list[float] = field(default_factory=lambda: [0.0] * PARAMETERS)


def built_in_judge() -> Judge:
    """`tools.train_attackers` made it."""
    return Judge(json.loads(BUILT_IN.read_text()))


def log_odds(judge: Judge, prospect: Sequence[float], levels: MutableSequence[float]) -> float:
    """That the attack ends in a goal. `levels` is room for the hidden layer."""
    parameters = judge.parameters
    for unit in range(HIDDEN):
        levels[unit] = parameters[_BIASES + unit]
    for at in range(INPUTS):
        value = prospect[at]
        if value != 0.0:
            for unit in range(HIDDEN):
                levels[unit] += value * parameters[at * HIDDEN + unit]
    total = parameters[PARAMETERS - 1]
    for unit in range(HIDDEN):
        total += parameters[_VOTES + unit] * max(0.0, levels[unit])
    return total
