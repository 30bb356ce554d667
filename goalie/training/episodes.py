"""Whole shots and attacks, compiled: the trainer's drill, the world's step, and the goalie's belief and playbook."""

import functools
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbook import NO_ACTION, NO_TABLE, Playbook
from goalie.learning.threads import chunks
from goalie.physics.acts import kick
from goalie.physics.dice import uniform
from goalie.physics.modes import Mode
from goalie.physics.params import ServerParams
from goalie.physics.pitch import LEFT, NEITHER
from goalie.policy.table import Floats, Ints
from goalie.training.attack import MAX_CYCLES, SETTLE_CYCLES, line_up, play_on
from goalie.training.compiled import cached_kernel, jitable, seed_dice, to_records
from goalie.training.lookup import Lookup, choose_column, find_row
from goalie.training.recipe import Attack
from goalie.training.rig import Rig, carry_out, new_rig, perceive
from goalie.training.tactics import FIRST_ATTACKER, GOALIE
from goalie.world.commands import obey, place_ball, place_player
from goalie.world.shots import (
    MAX_DRAWS,
    Cue,
    Outcome,
    Shot,
    ShotRules,
    Span,
    counts,
    draw_shot,
    goalie_spot,
    next_cue,
    outcome_of,
    shooter_spot,
)
from goalie.world.step import step

EPISODES_PER_TASK = 512
NO_SHOT = -1  # in place of an outcome
_STREAMS = 4
_NO_SHOTS = ShotRules(0.0, Span(1, 1), Span(0, 0), settle_cycles=SETTLE_CYCLES, max_cycles=MAX_CYCLES)
_NO_ATTACK = Attack(1, 0, Span(-30, -30), Span(0, 0))


class Experience(NamedTuple):
    """Some episodes, and each look-up that was made in them."""

    outcomes: Ints
    cycles: Ints
    lengths: Ints  # look-ups in each episode
    tables: Ints
    features: Floats  # all of the playbook's
    rows: Ints
    columns: Ints


@dataclass(frozen=True)
class Lesson:
    """One kind of episode. Compiled code needs one layout for both kinds, so the other's rules are filler."""

    is_attack: bool
    shots: ShotRules = _NO_SHOTS
    attack: Attack = _NO_ATTACK


@dataclass
class Gym:
    """Plays numbered episodes. Each has random streams of its own, so threads change nothing."""

    playbook: Playbook[Any]
    lessons: list[Lesson]  # taken in turn
    params: ServerParams
    seed: int
    pool: Executor

    def __post_init__(self) -> None:
        has_attacks, lessons = any(lesson.is_attack for lesson in self.lessons), list(map(to_records, self.lessons))
        self._rig = to_records(new_rig(self.params, self.playbook, has_attacks))
        self._lessons = np.concatenate(lessons, dtype=lessons[0].dtype)
        self._kernel = _kernel_for(self.playbook, has_attacks)

    def play(self, lookup: Lookup, episodes: range, exploration: float) -> Experience:
        play = functools.partial(self._play_some, lookup, exploration)
        parts = list(self.pool.map(play, chunks(episodes, EPISODES_PER_TASK)))
        experience = Experience(*map(np.concatenate, zip(*parts, strict=True)))
        if (experience.outcomes == NO_SHOT).any():
            raise GoalieError(f"none of {MAX_DRAWS} shots in a row was on target; check the scenario's aim and power")
        return experience

    def _play_some(self, lookup: Lookup, exploration: float, episodes: range) -> Experience:
        count, width = len(episodes), len(self.playbook.features)
        room = count * max(int(each.shots.free_cycles.high + each.shots.max_cycles + 3) for each in self.lessons)
        outcomes, cycles, lengths = np.zeros((3, count), np.int64)
        tables, rows, columns = np.empty((3, room), np.int64)
        log = Experience(outcomes, cycles, lengths, tables, np.empty((room, width)), rows, columns)
        rigs = np.concatenate([self._rig, self._rig], dtype=self._rig.dtype)
        self._kernel(rigs, self._lessons, lookup, self.seed, episodes.start, exploration, log, np.empty(width))
        used = lengths.sum()
        return Experience._make((*log[:3], *(part[:used] for part in log[3:])))


@functools.cache
def _kernel_for(playbook: Playbook[Any], has_attacks: bool) -> Callable[..., None]:
    consult, describe, act = playbook.consult, playbook.describe, playbook.act
    set_up, direct = (_set_up_either, _direct_either) if has_attacks else (_set_up_shot, _direct_shot)

    def play_episodes(
        rigs: Any,
        lessons: Any,
        lookup: Lookup,
        seed: int,
        first: int,
        exploration: float,
        log: Experience,
        scratch: Floats,
    ) -> None:
        """`rigs` holds an untouched rig and one to work in."""
        rig, start = rigs[1], 0
        for episode in range(len(log.outcomes)):
            lesson, outcome, end = lessons[(first + episode) % len(lessons)], NO_SHOT, start
            for draw in range(MAX_DRAWS):
                rigs[1] = rigs[0]
                _start(rig, seed, (first + episode) * MAX_DRAWS + draw)
                shot, end = set_up(rig, lesson), start
                while True:
                    log.cycles[episode] += 1
                    cue = direct(rig, lesson, shot)
                    if cue == Cue.REDRAW or cue == Cue.TIME_UP:
                        outcome = NO_SHOT if cue == Cue.REDRAW else Outcome.CLEARED.value
                        break
                    perceive(rig)
                    table, action = consult(rig.belief, rig.memory), NO_ACTION
                    if table != NO_TABLE:
                        if rig.drill.cycle <= lesson.shots.settle_cycles:
                            end = start  # of the choices made while the goalie is held, only the last matters
                        index, features = lookup.indexes[table], log.features[end]
                        for number, value in enumerate(describe(rig.belief, rig.memory)):
                            features[number] = value
                        row = find_row(index, features, scratch)
                        column = choose_column(index, lookup.q[row], exploration, rig.choice_dice)
                        log.tables[end], log.rows[end], log.columns[end] = table, row, column
                        end += 1
                        action = index.actions[column]
                    carry_out(rig, act(rig.belief, rig.memory, action))
                    step(rig.world)
                    if rig.world.mode != Mode.PLAY_ON:
                        outcome = _judge(rig)
                        break
                if outcome != NO_SHOT:
                    break
            log.outcomes[episode], log.lengths[episode], start = outcome, end - start, end

    return cached_kernel(play_episodes)


@jitable
def _start(rig: Rig, seed: int, number: int) -> None:
    world, goalie = rig.world, rig.world.players[GOALIE]
    seed_dice(rig.dice, seed, _STREAMS * number)
    seed_dice(rig.choice_dice, seed, _STREAMS * number + 1)
    seed_dice(world.dice, seed, _STREAMS * number + 2)
    seed_dice(world.ball_dice, seed, _STREAMS * number + 3)
    world.mode, world.mode_side = Mode.PLAY_ON, NEITHER
    goalie.neck = goalie.next_neck = uniform(rig.dice, -90.0, 90.0)  # as the episode before might have left it


@jitable
def _set_up_either(rig: Rig, lesson: Lesson) -> Shot:
    if not lesson.is_attack:
        return _set_up_shot(rig, lesson)
    line_up(rig, lesson.attack)
    return Shot(0.0j, 0.0, 0.0, 0)


@jitable
def _direct_either(rig: Rig, lesson: Lesson, shot: Shot) -> Cue:
    return play_on(rig) if lesson.is_attack else _direct_shot(rig, lesson, shot)


@jitable
def _set_up_shot(rig: Rig, lesson: Lesson) -> Shot:
    world, shot = rig.world, draw_shot(lesson.shots, rig.dice)
    place_player(world, world.players[GOALIE], goalie_spot(lesson.shots), 0.0, 0.0j)
    place_player(world, world.players[FIRST_ATTACKER], shooter_spot(shot), shot.aim, 0.0j)
    place_ball(world, shot.ball, 0.0j)
    return shot


@jitable
def _direct_shot(rig: Rig, lesson: Lesson, shot: Shot) -> Cue:
    """The trainer's and the shooter's part of a cycle."""
    world, goalie, rules = rig.world, rig.world.players[GOALIE], lesson.shots
    cue = next_cue(rig.drill, world.params, rules, shot, goalie.pos, world.ball.pos, world.ball.vel)
    if cue == Cue.PUT_BACK:
        place_player(world, goalie, goalie_spot(rules), 0.0, 0.0j)
    elif cue == Cue.KICK:
        obey(world, world.players[FIRST_ATTACKER], kick(shot.power, 0.0))
    return cue


@jitable
def _judge(rig: Rig) -> int:
    if not counts(rig.drill, rig.world.mode):
        return NO_SHOT
    return outcome_of(rig.world.mode, rig.world.mode_side == LEFT).value
