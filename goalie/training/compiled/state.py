"""A world with a goalie in it, wired together without any text or sockets."""

import random
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from goalie.keeper.belief import state as beliefs
from goalie.keeper.belief.pose import FLAG_RANGE, Fix, Survey, add_flag, add_line, clear, solve
from goalie.keeper.belief.state import Belief
from goalie.keeper.playbooks.playbook import Playbook
from goalie.physics.acts import Act
from goalie.physics.dice import Dice
from goalie.physics.geometry import dot
from goalie.physics.params import ServerParams, default_type
from goalie.physics.percepts import Sight
from goalie.physics.pitch import LANDMARKS, LEFT, LINE_NAMES, RIGHT
from goalie.physics.vision import Width
from goalie.training.attackers.tactics import FIRST_ATTACKER, FIRST_DEFENDER, GOALIE, PLAYERS, Tactics
from goalie.training.compiled.jit import jitable
from goalie.world.commands import change_focus, obey, turn_neck
from goalie.world.senses import Gaze, aim, feel, in_view, line_sight, locate, mark_of, sight_of
from goalie.world.shots import Drill
from goalie.world.state import World, add_player

_XS, _YS = np.array([(place.real, place.imag) for place in LANDMARKS.values()]).T.copy()
_RANGE = 1.01 * FLAG_RANGE  # nothing further can be reported as within range
_LINES = len(LINE_NAMES)


@dataclass
class EpisodeState:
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


def blank_state(params: ServerParams, playbook: Playbook[Any], has_attacks: bool) -> EpisodeState:
    world = World(params, random.Random(), random.Random())
    eyes = add_player(world, LEFT, is_goalie=True).eyes
    eyes.width, eyes.synchronous = Width.NARROW, True
    for index in range(FIRST_ATTACKER, PLAYERS if has_attacks else FIRST_ATTACKER + 1):
        add_player(world, RIGHT if index < FIRST_DEFENDER else LEFT).present = index == FIRST_ATTACKER
    belief = Belief(params, default_type(params))
    return EpisodeState(world, belief, playbook.new_memory(), playbook.uses_focus, random.Random(), random.Random())


@jitable
def perceive(state: EpisodeState) -> None:
    """What `sense_body` and `see` would tell the goalie in this cycle, put into its belief."""
    world, belief, goalie = state.world, state.belief, state.world.players[GOALIE]
    gaze = state.gaze
    face = goalie.body + goalie.neck
    # While the goalie keeps still, the landmarks look just as they did.
    if face != gaze.face or goalie.pos + goalie.eyes.focus_distance * gaze.ahead != gaze.focus:
        aim(gaze, world, goalie)
        _survey(world, gaze, state.survey)
        solve(state.survey, state.fix)
    beliefs.predict(belief)
    beliefs.correct_face(belief, state.fix)
    beliefs.correct_by_feeling(belief, feel(goalie))
    beliefs.correct_by_sight(belief, state.fix, sight_of(world, goalie, gaze, world.ball.pos, world.ball.vel))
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
def carry_out(state: EpisodeState, act: Act) -> None:
    goalie = state.world.players[GOALIE]
    turn_neck(state.world, goalie, beliefs.commit(state.belief, act))
    if state.uses_focus:
        change_focus(state.world, goalie, beliefs.refocus(state.belief), 0.0)
    obey(state.world, goalie, act)
