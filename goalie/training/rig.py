"""A world with a goalie in it, wired together without any text or sockets."""

import random
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from goalie.keeper import belief as beliefs
from goalie.keeper.belief import Belief
from goalie.keeper.pose import FLAG_RANGE, Survey, add_flag, add_line, clear, fix_of
from goalie.physics.acts import Act
from goalie.physics.dice import Dice
from goalie.physics.geometry import dot
from goalie.physics.params import ServerParams, default_type
from goalie.physics.pitch import LANDMARKS, LEFT, LINE_NAMES, RIGHT
from goalie.physics.vision import Width
from goalie.training.compiled import jitable
from goalie.world.commands import obey, turn_neck
from goalie.world.senses import Gaze, feel, gaze_of, in_view, line_sight, locate, sight_of
from goalie.world.shots import Drill
from goalie.world.state import World, add_player

GOALIE, SHOOTER = 0, 1

_LANDMARKS = np.array(list(LANDMARKS.values()))
_LINES = len(LINE_NAMES)


@dataclass
class Rig:
    world: World
    belief: Belief
    memory: Any  # the playbook's
    dice: Dice  # for set-ups
    choice_dice: Dice  # for exploration
    drill: Drill = field(default_factory=Drill)
    survey: Survey = field(default_factory=Survey)
    surveyed_from: complex = 0j
    surveyed_face: float = 0.0


def new_rig(params: ServerParams, memory: object) -> Rig:
    world = World(params, random.Random(), random.Random())
    eyes = add_player(world, LEFT, is_goalie=True).eyes
    eyes.width, eyes.synchronous = Width.NARROW, True
    add_player(world, RIGHT)
    return Rig(world, Belief(params, default_type(params)), memory, random.Random(), random.Random())


@jitable
def perceive(rig: Rig) -> None:
    """What `sense_body` and `see` would tell the goalie in this cycle, put into its belief."""
    world, belief, goalie = rig.world, rig.belief, rig.world.players[GOALIE]
    gaze = gaze_of(world, goalie)
    if goalie.pos != rig.surveyed_from or gaze.face != rig.surveyed_face:  # else all looks the same as before
        rig.surveyed_from, rig.surveyed_face = goalie.pos, gaze.face
        _survey(world, gaze, rig.survey)
    beliefs.predict(belief)
    fix = fix_of(rig.survey, beliefs.expected_face(belief))
    beliefs.correct_by_feeling(belief, feel(goalie), fix.face)
    beliefs.correct_by_sight(belief, fix, sight_of(world, goalie, gaze, world.ball.pos, world.ball.vel))


@jitable
def _survey(world: World, gaze: Gaze, survey: Survey) -> None:
    goalie = world.players[GOALIE]
    clear(survey)
    for landmark in _LANDMARKS:
        offset = landmark - goalie.pos
        squared = dot(offset, offset)
        if squared < (1.1 * FLAG_RANGE) ** 2 and in_view(gaze, offset, squared**0.5):
            distance, direction = locate(world, goalie, gaze, landmark, True)
            add_flag(survey, landmark, distance, direction)
    for line in range(_LINES):
        sight = line_sight(world, goalie, gaze, line)
        if sight.is_seen:
            add_line(survey, line, LEFT, sight.distance, sight.direction)


@jitable
def carry_out(rig: Rig, act: Act) -> None:
    goalie = rig.world.players[GOALIE]
    turn_neck(rig.world, goalie, beliefs.commit(rig.belief, act))
    obey(rig.world, goalie, act)
