"""One compiled episode, a look-up at a time: the trainer's drill, the world's step, and the goalie's playbook."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbook import NO_ACTION, NO_TABLE, Playbook
from goalie.mock.options import read_options
from goalie.physics.acts import kick
from goalie.physics.dice import uniform
from goalie.physics.modes import Mode
from goalie.physics.pitch import LEFT, NEITHER
from goalie.policy.table import Floats
from goalie.training.attack import MAX_CYCLES, SETTLE_CYCLES, line_up, play_on
from goalie.training.compiled import jitable, seed_dice, to_records
from goalie.training.own_features import compile_features
from goalie.training.recipe import Attack
from goalie.training.rig import Rig, carry_out, new_rig, perceive
from goalie.training.tactics import FIRST_ATTACKER, GOALIE
from goalie.trials.scenario import Scenario
from goalie.world.commands import obey, place_ball, place_player
from goalie.world.shots import (
    Cue,
    ShotRules,
    Span,
    counts,
    draw_shot,
    goalie_spot,
    next_cue,
    outcome_by_last_touch,
    outcome_of,
    shooter_spot,
)
from goalie.world.step import step
from goalie.world.touches import side_of

VOID = -1  # in place of the outcome of a shot that went wide
_STREAMS = 4
_NO_SHOTS = ShotRules(0.0, Span(1, 1), Span(0, 0), settle_cycles=SETTLE_CYCLES, max_cycles=MAX_CYCLES)
_NO_ATTACK = Attack(1, 0, Span(-30, -30), Span(0, 0))


@dataclass(frozen=True)
class Lesson:
    """One kind of episode. Compiled code needs one layout for both kinds, so the other's rules are filler."""

    is_attack: bool
    shots: ShotRules = _NO_SHOTS
    attack: Attack = _NO_ATTACK


class Course:
    """All that a kernel needs to play these kinds of episode in turn."""

    def __init__(self, playbook: Playbook[Any], kinds: Sequence[Scenario | Attack]) -> None:
        options = {kind.server_options for kind in kinds if isinstance(kind, Scenario)}
        if len(options) > 1:
            raise GoalieError("a recipe's scenarios must all have the same server_options")
        lessons, has_attacks = list(map(_lesson, kinds)), any(isinstance(kind, Attack) for kind in kinds)
        records = list(map(to_records, lessons))
        self.playbook, self.lessons = playbook, np.concatenate(records, dtype=records[0].dtype)
        self.longest = max(int(each.shots.free_cycles.high + each.shots.max_cycles + 3) for each in lessons)
        self.blank = to_records(new_rig(read_options(min(options, default=())).physics, playbook, has_attacks))
        self.own_features = compile_features(playbook.own_features, self.blank["belief"].dtype)
        self.moves = _moves(playbook.consult, playbook.describe, playbook.act, has_attacks)


def _lesson(kind: Scenario | Attack) -> Lesson:
    if isinstance(kind, Attack):
        return Lesson(True, attack=kind)
    if kind.shots is None or kind.logged_shots:
        raise GoalieError(f"the scenario {kind.name} has no [shots] section, so it needs a server; add --server")
    return Lesson(False, kind.shots)


@functools.cache
def _moves(consult: Any, describe: Any, act: Any, has_attacks: bool) -> tuple[Callable[..., Any], ...]:
    set_up, direct = (_set_up_either, _direct_either) if has_attacks else (_set_up_shot, _direct_shot)

    @jitable
    def begin(rig: Rig, lesson: Lesson, seed: int, number: int) -> None:
        """On a blank rig. Each number has random streams of its own, so threads change nothing."""
        world, goalie = rig.world, rig.world.players[GOALIE]
        seed_dice(rig.dice, seed, _STREAMS * number)
        seed_dice(rig.choice_dice, seed, _STREAMS * number + 1)
        seed_dice(world.dice, seed, _STREAMS * number + 2)
        seed_dice(world.ball_dice, seed, _STREAMS * number + 3)
        world.mode, world.mode_side = Mode.PLAY_ON, NEITHER
        goalie.neck = goalie.next_neck = uniform(rig.dice, -90.0, 90.0)  # as the episode before might have left it
        set_up(rig, lesson)

    @jitable
    def advance(rig: Rig, lesson: Lesson, action: int) -> int:
        """Take the action, and play on until a table is asked. Returns it, or `NO_TABLE` once there is an outcome."""
        while True:
            if rig.drill.cycle > 0:
                carry_out(rig, act(rig.belief, rig.memory, action))
                step(rig.world)
                if rig.world.mode != Mode.PLAY_ON:
                    rig.outcome = _outcome_of_call(rig)
                    return NO_TABLE
            cue = direct(rig, lesson)
            if cue == Cue.REDRAW or cue == Cue.TIME_UP or cue == Cue.CLEARED:
                is_cleared = cue == Cue.CLEARED or side_of(rig.world, rig.world.referee.last_toucher) == LEFT
                rig.outcome = VOID if cue == Cue.REDRAW else outcome_by_last_touch(is_cleared).value
                return NO_TABLE
            perceive(rig)
            table, action = consult(rig.belief, rig.memory), NO_ACTION
            if table != NO_TABLE:
                return table

    @jitable
    def observe(rig: Rig, own_features: Any, features: Floats) -> None:
        built_in = describe(rig.belief, rig.memory)
        for number, value in enumerate(built_in):
            features[number] = value
        for number in range(len(built_in), len(features)):
            features[number] = own_features(rig.belief, number - len(built_in))

    # numba finds a cached kernel by a pickle of these, which is the same in every process only if it is by name.
    variant = f"{consult.__module__.rpartition('.')[2]}_{has_attacks}"
    for move in (begin, advance, observe):
        move.__qualname__ = f"_{move.__name__}_{variant}"
        globals()[move.__qualname__] = move
    return begin, advance, observe


@jitable
def _outcome_of_call(rig: Rig) -> int:
    mode = rig.world.mode
    if not counts(rig.drill, mode):
        return VOID
    is_ours = rig.world.mode_side == LEFT
    # There are no fouls here, and no restarts to take wrongly.
    return outcome_of(mode, is_ours, is_ours and mode in (Mode.BACK_PASS, Mode.CATCH_FAULT)).value


@jitable
def _set_up_either(rig: Rig, lesson: Lesson) -> None:
    if lesson.is_attack:
        line_up(rig, lesson.attack)
    else:
        _set_up_shot(rig, lesson)


@jitable
def _direct_either(rig: Rig, lesson: Lesson) -> Cue:
    return play_on(rig) if lesson.is_attack else _direct_shot(rig, lesson)


@jitable
def _set_up_shot(rig: Rig, lesson: Lesson) -> None:
    world, shot = rig.world, draw_shot(lesson.shots, rig.dice)
    place_player(world, world.players[GOALIE], goalie_spot(lesson.shots), 0.0, 0.0j)
    place_player(world, world.players[FIRST_ATTACKER], shooter_spot(shot), shot.aim, 0.0j)
    place_ball(world, shot.ball, 0.0j)
    rig.power, rig.free_cycles = shot.power, shot.free_cycles


@jitable
def _direct_shot(rig: Rig, lesson: Lesson) -> Cue:
    """The trainer's and the shooter's part of a cycle."""
    world, goalie, rules = rig.world, rig.world.players[GOALIE], lesson.shots
    cue = next_cue(rig.drill, world.params, rules, rig.free_cycles, goalie.pos, world.ball.pos, world.ball.vel)
    if cue == Cue.PUT_BACK:
        place_player(world, goalie, goalie_spot(rules), 0.0, 0.0j)
    elif cue == Cue.KICK:
        obey(world, world.players[FIRST_ATTACKER], kick(rig.power, 0.0))
    return cue
