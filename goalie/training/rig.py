"""A world with a goalie in it, wired together without any text or sockets."""

import random
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from goalie.keeper import belief as beliefs
from goalie.keeper.belief import Belief
from goalie.keeper.playbook import Playbook
from goalie.keeper.pose import FLAG_RANGE, Fix, Survey, add_flag, add_line, clear, solve
from goalie.physics.acts import Act
from goalie.physics.dice import Dice
from goalie.physics.geometry import dot
from goalie.physics.params import ServerParams, default_type
from goalie.physics.percepts import Sight
from goalie.physics.pitch import LANDMARKS, LEFT, LINE_NAMES, RIGHT
from goalie.physics.vision import Width
from goalie.training.compiled import jitable
from goalie.training.tactics import FIRST_ATTACKER, FIRST_DEFENDER, GOALIE, PLAYERS, Tactics
from goalie.world.commands import change_focus, obey, turn_neck
from goalie.world.senses import Gaze, aim, feel, in_view, line_sight, locate, mark_of, sight_of
from goalie.world.shots import Drill
from goalie.world.state import World, add_player

_XS, _YS = np.array([(place.real, place.imag) for place in LANDMARKS.values()]).T.copy()
_RANGE = 1.01 * FLAG_RANGE  # nothing further can be reported as within range
_LINES = len(LINE_NAMES)


@dataclass
class Rig:
    world: World
    belief: Belief
    memory: Any  # the playbook's
    uses_focus: bool
    dice: Dice  # for set-ups, and the other players
    choice_dice: Dice  # for exploration
    drill: Drill = field(default_factory=Drill)
    power: float = 0.0  # of the shot
    free_cycles: int = 0  # before it
    outcome: int = 0
    tactics: Tactics = field(default_factory=Tactics)
    posts: list[complex] = field(default_factory=lambda: [0j] * PLAYERS)  # where each attacker is running to
    survey: Survey = field(default_factory=Survey)
    fix: Fix = field(default_factory=Fix)
    gaze: Gaze = field(default_factory=Gaze)


def new_rig(params: ServerParams, playbook: Playbook[Any], has_attacks: bool) -> Rig:
    world = World(params, random.Random(), random.Random())
    eyes = add_player(world, LEFT, is_goalie=True).eyes
    eyes.width, eyes.synchronous = Width.NARROW, True
    for index in range(FIRST_ATTACKER, PLAYERS if has_attacks else FIRST_ATTACKER + 1):
        add_player(world, RIGHT if index < FIRST_DEFENDER else LEFT).present = index == FIRST_ATTACKER
    belief = Belief(params, default_type(params))
    return Rig(world, belief, playbook.new_memory(), playbook.uses_focus, random.Random(), random.Random())


@jitable
def perceive(rig: Rig) -> None:
    """What `sense_body` and `see` would tell the goalie in this cycle, put into its belief."""
    world, belief, goalie = rig.world, rig.belief, rig.world.players[GOALIE]
    gaze = rig.gaze
    face = goalie.body + goalie.neck
    # While the goalie keeps still, the landmarks look just as they did.
    if face != gaze.face or goalie.pos + goalie.eyes.focus_distance * gaze.ahead != gaze.focus:
        aim(gaze, world, goalie)
        _survey(world, gaze, rig.survey)
        solve(rig.survey, rig.fix)
    beliefs.predict(belief)
    beliefs.correct_face(belief, rig.fix)
    beliefs.correct_by_feeling(belief, feel(goalie))
    beliefs.correct_by_sight(belief, rig.fix, sight_of(world, goalie, gaze, world.ball.pos, world.ball.vel))
    for index in range(FIRST_ATTACKER, len(world.players)):
        other = world.players[index]
        if other.present and in_view(gaze, other.pos - goalie.pos, abs(other.pos - goalie.pos)):
            distance, direction = locate(world, goalie, gaze, other.pos, False)
            sight = Sight(True, distance, direction, False, 0.0, 0.0)
            beliefs.notice_player(belief, sight, other.side == LEFT, mark_of(other).value)
    beliefs.judge_last_touch(belief)


@jitable
def _survey(world: World, gaze: Gaze, survey: Survey) -> None:
    goalie = world.players[GOALIE]
    clear(survey)
    # Sifting without branches, into bits, is several times as fast as testing each in turn.
    candidates, here, ahead, cone = 0, goalie.pos, gaze.ahead, gaze.cone
    for number in range(len(_XS)):
        offset = complex(_XS[number], _YS[number]) - here
        squared, along = dot(offset, offset), dot(offset, ahead)
        candidates |= ((squared < _RANGE**2) & (along > 0.0) & (along * along > cone * cone * squared)) << number
    while candidates:
        number = trailing_zeros(candidates)
        landmark = complex(_XS[number], _YS[number])
        distance, direction = locate(world, goalie, gaze, landmark, True)
        add_flag(survey, landmark, distance, direction)
        candidates &= candidates - 1
    for line in range(_LINES):
        sight = line_sight(world, goalie, gaze, line)
        if sight.is_seen:
            add_line(survey, line, LEFT, sight.distance, sight.direction)


@jitable
def carry_out(rig: Rig, act: Act) -> None:
    goalie = rig.world.players[GOALIE]
    turn_neck(rig.world, goalie, beliefs.commit(rig.belief, act))
    if rig.uses_focus:
        change_focus(rig.world, goalie, beliefs.refocus(rig.belief), 0.0)
    obey(rig.world, goalie, act)
