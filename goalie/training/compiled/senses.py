"""What `sense_body` and `see` would tell the goalie of a compiled episode."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from goalie.keeper.belief import Belief
from goalie.keeper.belief.others import remember
from goalie.keeper.belief.pose import FLAG_RANGE, Survey, add_flag, add_line, clear, solve
from goalie.keeper.belief.state import perceive
from goalie.keeper.belief.view import add_player_sight
from goalie.physics.geometry import dot
from goalie.physics.pitch import LANDMARKS, LEFT, LINE_NAMES
from goalie.training.compiled.jit import jitable
from goalie.training.compiled.state import FIRST_ATTACKER, GOALIE, EpisodeState
from goalie.world.senses import Gaze, aim, feel, in_view, line_sight, locate, mark_of, sight_of
from goalie.world.state import World

_XS, _YS = np.array([(place.real, place.imag) for place in LANDMARKS.values()]).T.copy()
_RANGE = 1.01 * FLAG_RANGE  # nothing further can be reported as within range
_LINES = len(LINE_NAMES)


@jitable
def sense(state: EpisodeState) -> None:
    """Bring the goalie's belief to this cycle."""
    world = state.world
    goalie = world.players[GOALIE]
    gaze = state.gaze
    view = state.seen
    # While the goalie keeps still, the landmarks look just as they did.
    if goalie.body + goalie.neck != gaze.face or goalie.pos + goalie.eyes.focus_distance * gaze.ahead != gaze.focus:
        aim(gaze, world, goalie)
        _survey(world, gaze, state.survey)
        solve(state.survey, view.fix)
    ball = sight_of(world, goalie, gaze, world.ball.pos, world.ball.vel)
    view.player_count = 0
    for index in range(FIRST_ATTACKER, len(world.players)):
        other = world.players[index]
        if other.present and in_view(gaze, other.pos - goalie.pos, abs(other.pos - goalie.pos)):
            distance, direction = locate(world, goalie, gaze, other.pos, False)
            add_player_sight(view, distance, direction, other.side == LEFT, mark_of(other).value)
    perceive(state.belief, True, feel(goalie), view, ball)
    if state.is_all_seeing:
        _reveal(world, state.belief)


@jitable
def _reveal(world: World, belief: Belief) -> None:
    """For measuring what better senses could gain at most."""
    goalie = world.players[GOALIE]
    belief.pos = goalie.pos
    belief.vel = goalie.vel
    belief.body = goalie.body
    belief.ball.pos = world.ball.pos
    belief.ball.vel = world.ball.vel
    belief.ball.misses = 0
    belief.others.count = 0
    for index in range(FIRST_ATTACKER, len(world.players)):
        other = world.players[index]
        if other.present:
            remember(belief.others, other.pos, other.side == LEFT, mark_of(other).value, 0)


@jitable
def _survey(world: World, gaze: Gaze, survey: Survey) -> None:
    goalie = world.players[GOALIE]
    clear(survey)
    # Sifting without branches, into bits, is several times as fast as testing each in turn.
    candidates = 0
    here = goalie.pos
    ahead = gaze.ahead
    cone = gaze.cone
    for number in range(len(_XS)):
        offset = complex(_XS[number], _YS[number]) - here
        squared = dot(offset, offset)
        along = dot(offset, ahead)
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
