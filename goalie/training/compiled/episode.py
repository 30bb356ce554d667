"""One compiled episode, a look-up at a time: the trainer's drill, the world's step, and the goalie's playbook."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE, Playbook
from goalie.mock.options.reading import read_options
from goalie.physics.acts import kick
from goalie.physics.dice import uniform
from goalie.physics.modes import Mode
from goalie.physics.pitch import LEFT, NEITHER
from goalie.policy.table import Floats
from goalie.training.attackers.attack import MAX_CYCLES, SETTLE_CYCLES, line_up, play_on
from goalie.training.attackers.tactics import FIRST_ATTACKER, GOALIE
from goalie.training.compiled.jit import jitable, seed_dice, to_records
from goalie.training.compiled.own_features import compile_features
from goalie.training.compiled.state import EpisodeState, blank_state, carry_out, perceive
from goalie.training.recipe import Attack
from goalie.trials.kinds.shots import Shots
from goalie.trials.scenario import Scenario
from goalie.world.commands import obey, place_ball, place_player
from goalie.world.endings import outcome_by_last_touch, outcome_of
from goalie.world.shots import Cue, ShotRules, counts, draw_shot, goalie_spot, next_cue, shooter_spot
from goalie.world.span import Span
from goalie.world.step import step
from goalie.world.touches import side_of

VOID = -1  # in place of the outcome of a shot that went wide
_STREAMS = 4
_NO_SHOTS = ShotRules(0.0, Span(1, 1), Span(0, 0), settle_cycles=SETTLE_CYCLES, max_cycles=MAX_CYCLES)
_NO_ATTACK = Attack(1, 0, Span(-30, -30), Span(0, 0))


@dataclass(frozen=True)
class EpisodeKind:
    """One kind of episode. Compiled code needs one layout for both kinds, so the other's rules are filler."""

    is_attack: bool
    shots: ShotRules = _NO_SHOTS
    attack: Attack = _NO_ATTACK


class Simulator:
    """All that a kernel needs to play these kinds of episode in turn."""

    def __init__(self, playbook: Playbook[Any], kinds: Sequence[Scenario | Attack]) -> None:
        options = {kind.server_options for kind in kinds if isinstance(kind, Scenario)}
        if len(options) > 1:
            raise GoalieError("a recipe's scenarios must all have the same server_options")
        has_attacks = any(isinstance(kind, Attack) for kind in kinds)
        episode_kinds = list(map(_episode_kind, kinds))
        records = list(map(to_records, episode_kinds))
        self.playbook, self.kinds = playbook, np.concatenate(records, dtype=records[0].dtype)
        self.longest = max(int(each.shots.free_cycles.high + each.shots.max_cycles + 3) for each in episode_kinds)
        self.blank = to_records(blank_state(read_options(min(options, default=())).physics, playbook, has_attacks))
        self.own_features = compile_features(playbook.own_features, self.blank["belief"].dtype)
        self.moves = _moves(playbook.consult, playbook.describe, playbook.act, has_attacks)


def _episode_kind(kind: Scenario | Attack) -> EpisodeKind:
    if isinstance(kind, Attack):
        return EpisodeKind(True, attack=kind)
    if type(kind.kind) is not Shots:
        raise GoalieError(f"the scenario {kind.name} has no [shots] section, so it needs a server; add --server")
    return EpisodeKind(False, kind.kind)


@functools.cache
def _moves(consult: Any, describe: Any, act: Any, has_attacks: bool) -> tuple[Callable[..., Any], ...]:
    set_up, direct = (_set_up_either, _direct_either) if has_attacks else (_set_up_shot, _direct_shot)

    @jitable
    def begin(state: EpisodeState, kind: EpisodeKind, seed: int, number: int) -> None:
        """On a blank state. Each number has random streams of its own, so threads change nothing."""
        world, goalie = state.world, state.world.players[GOALIE]
        seed_dice(state.dice, seed, _STREAMS * number)
        seed_dice(state.choice_dice, seed, _STREAMS * number + 1)
        seed_dice(world.dice, seed, _STREAMS * number + 2)
        seed_dice(world.ball_dice, seed, _STREAMS * number + 3)
        world.mode, world.mode_side = Mode.PLAY_ON, NEITHER
        goalie.neck = goalie.next_neck = uniform(state.dice, -90.0, 90.0)  # as the episode before might have left it
        set_up(state, kind)

    @jitable
    def advance(state: EpisodeState, kind: EpisodeKind, action: int) -> int:
        """Take the action, and play on until a table is asked. Returns it, or `NO_TABLE` once there is an outcome."""
        while True:
            if state.drill.cycle > 0:
                carry_out(state, act(state.belief, state.memory, action))
                step(state.world)
                if state.world.mode != Mode.PLAY_ON:
                    state.outcome = _outcome_of_call(state)
                    return NO_TABLE
            cue = direct(state, kind)
            if cue == Cue.REDRAW or cue == Cue.TIME_UP or cue == Cue.CLEARED:
                is_cleared = cue == Cue.CLEARED or side_of(state.world, state.world.referee.last_toucher) == LEFT
                state.outcome = VOID if cue == Cue.REDRAW else outcome_by_last_touch(is_cleared).value
                return NO_TABLE
            perceive(state)
            table, action = consult(state.belief, state.memory), NO_ACTION
            if table != NO_TABLE:
                return table

    @jitable
    def observe(state: EpisodeState, own_features: Any, features: Floats) -> None:
        built_in = describe(state.belief, state.memory)
        for number, value in enumerate(built_in):
            features[number] = value
        for number in range(len(built_in), len(features)):
            features[number] = own_features(state.belief, number - len(built_in))

    # numba finds a cached kernel by a pickle of these, which is the same in every process only if it is by name.
    variant = f"{consult.__module__.replace('.', '_')}_{has_attacks}"
    for move in (begin, advance, observe):
        move.__qualname__ = f"_{move.__name__}_{variant}"
        globals()[move.__qualname__] = move
    return begin, advance, observe


@jitable
def _outcome_of_call(state: EpisodeState) -> int:
    mode = state.world.mode
    if not counts(state.drill, mode):
        return VOID
    is_ours = state.world.mode_side == LEFT
    # There are no fouls here, and no restarts to take wrongly.
    return outcome_of(mode, is_ours, is_ours and mode in (Mode.BACK_PASS, Mode.CATCH_FAULT)).value


@jitable
def _set_up_either(state: EpisodeState, kind: EpisodeKind) -> None:
    if kind.is_attack:
        line_up(state, kind.attack)
    else:
        _set_up_shot(state, kind)


@jitable
def _direct_either(state: EpisodeState, kind: EpisodeKind) -> Cue:
    return play_on(state) if kind.is_attack else _direct_shot(state, kind)


@jitable
def _set_up_shot(state: EpisodeState, kind: EpisodeKind) -> None:
    world, shot = state.world, draw_shot(kind.shots, state.dice)
    place_player(world, world.players[GOALIE], goalie_spot(kind.shots), 0.0, 0.0j)
    place_player(world, world.players[FIRST_ATTACKER], shooter_spot(shot), shot.aim, 0.0j)
    place_ball(world, shot.ball, 0.0j)
    state.power, state.free_cycles = shot.power, shot.free_cycles


@jitable
def _direct_shot(state: EpisodeState, kind: EpisodeKind) -> Cue:
    """The trainer's and the shooter's part of a cycle."""
    world, goalie, rules = state.world, state.world.players[GOALIE], kind.shots
    cue = next_cue(state.drill, world.params, rules, state.free_cycles, goalie.pos, world.ball.pos, world.ball.vel)
    if cue == Cue.PUT_BACK:
        place_player(world, goalie, goalie_spot(rules), 0.0, 0.0j)
    elif cue == Cue.KICK:
        obey(world, world.players[FIRST_ATTACKER], kick(state.power, 0.0))
    return cue
