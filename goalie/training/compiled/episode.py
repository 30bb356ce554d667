"""One compiled episode, a look-up at a time: the trainer's part, the goalie's cycle, and the world's step."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

import numpy as np

from goalie.attackers.judge import Judge, built_in_judge
from goalie.errors import GoalieError
from goalie.keeper.cycle import follow_through, steps_of
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE, Playbook, TableNames
from goalie.mock.options.reading import read_options
from goalie.physics.acts import Act, kick
from goalie.physics.dice import uniform
from goalie.physics.modes import Mode
from goalie.physics.pitch import LEFT, NEITHER
from goalie.policy.table import Floats
from goalie.training.attackers.attack import PRACTICE_RULES, line_up, play_on
from goalie.training.compiled.jit import jitable, name_for_cache, seed_dice, switch, to_records
from goalie.training.compiled.own_features import compile_features
from goalie.training.compiled.senses import sense
from goalie.training.compiled.state import FIRST_ATTACKER, GOALIE, EpisodeState, blank_state
from goalie.training.recipe import Attack, Sparring
from goalie.trials.kinds.shots import LoggedShots, Shots
from goalie.trials.kinds.tricks import Tricks
from goalie.trials.scenario import Scenario
from goalie.world.attacks import AttackRules
from goalie.world.commands import change_focus, obey, place_ball, place_player, turn_neck
from goalie.world.endings import outcome_by_last_touch, outcome_of
from goalie.world.shots import LATE_KICK_CYCLES, Cue, ShotRules, counts, draw_shot, goalie_spot, next_cue, shooter_spot
from goalie.world.span import Span
from goalie.world.step import step
from goalie.world.touches import side_of
from goalie.world.tricks import corner_to_shoot_at, draw_trick, draw_trick_shot, shoot, tap

VOID = -1  # in place of the outcome of a shot that went wide
_STREAMS = 4
_NO_SHOTS = ShotRules(0.0, Span(1, 1), Span(0, 0))
_NO_ATTACK = Attack(1, 0, Span(-30, -30), Span(0, 0))


@dataclass(frozen=True)
class EpisodeKind:
    """Compiled code needs one layout for shots and attacks, so the other's rules are filler."""

    is_attack: bool
    settle_cycles: int
    most_choices: int
    shots: ShotRules = _NO_SHOTS
    attack: Attack = _NO_ATTACK
    attack_rules: AttackRules = PRACTICE_RULES
    tricks: int = 0  # a bit for each that is played; plain shots have none
    judge: Judge = field(default_factory=Judge)


class EpisodeSteps(NamedTuple):
    """What kernels are made of, for one playbook. A cycle is `look`, `direct` and `act`, which `advance` repeats."""

    begin: Callable[[EpisodeState, EpisodeKind, int, int], None]
    advance: Callable[[EpisodeState, EpisodeKind, int], int]
    observe: Callable[[EpisodeState, int, Any, Floats], None]
    direct: Callable[[EpisodeState, EpisodeKind], bool]
    look: Callable[[EpisodeState], int]
    act: Callable[[EpisodeState, int], Act]


class Simulator:
    """All that a kernel needs to play these kinds of episode in turn."""

    def __init__(self, playbook: Playbook, kinds: Sequence[Scenario | Attack]) -> None:
        options = {kind.server_options for kind in kinds if isinstance(kind, Scenario)}
        if len(options) > 1:
            raise GoalieError("a recipe's scenarios must all have the same server_options")
        self.has_attacks = has_attacks = any(isinstance(kind, Attack) for kind in kinds)
        records = [to_records(_episode_kind(kind)) for kind in kinds]
        params = read_options(min(options, default=())).physics
        self.playbook = playbook
        self.kinds = np.concatenate(records, dtype=records[0].dtype)
        self._blank = to_records(blank_state(params, playbook, has_attacks))
        self.own_features = compile_features(playbook.own_features, self._blank["belief"].dtype)
        self.steps = _episode_steps(replace(playbook, own_features=()), has_attacks)
        self.learners = np.flatnonzero([type(kind) is Attack for kind in kinds])  # whose judge can be replaced
        if has_attacks:
            self.seat(built_in_judge())

    def seat(self, judge: Judge, kind: int | None = None) -> None:
        """From now on, the attackers of all `learners`, or of this one, choose their kicks by this judge."""
        self.kinds["judge"]["parameters"][self.learners if kind is None else kind] = judge.parameters

    def blank_states(self, tables: Mapping[str, TableNames], count: int = 1) -> Any:
        """For episodes in which these tables choose."""
        states = self._blank.repeat(count)
        states["offers"] = self.playbook.offers(tables)
        return states


def _episode_kind(source: Scenario | Attack) -> EpisodeKind:
    if isinstance(source, Attack):
        attack = Attack(*(getattr(source, field.name) for field in fields(Attack)))
        judge = Judge(list(source.judge)) if isinstance(source, Sparring) else Judge()
        return EpisodeKind(
            True, PRACTICE_RULES.settle_cycles, PRACTICE_RULES.max_cycles + 1, attack=attack, judge=judge
        )
    shots = source.kind
    if not isinstance(shots, Shots) or isinstance(shots, LoggedShots):
        raise GoalieError(
            f"the scenario {source.name} has no [shots] section, nor [tricks], so it needs a server; add --server"
        )
    rules = ShotRules(*(getattr(shots, field.name) for field in fields(ShotRules)))
    tricks = sum(1 << trick for trick in shots.tricks) if isinstance(shots, Tricks) else 0
    most_choices = int(shots.free_cycles.high) + shots.max_cycles + 3 + bool(tricks) * (LATE_KICK_CYCLES + 1)
    return EpisodeKind(False, shots.settle_cycles, most_choices, rules, tricks=tricks)


@functools.cache
def _episode_steps(playbook: Playbook, has_attacks: bool) -> EpisodeSteps:
    consult, describe, respond = steps_of(playbook, switch, jitable)
    set_up = _set_up_either if has_attacks else _set_up_shot
    next_cue_of = _direct_either if has_attacks else _direct_shot
    uses_focus = playbook.uses_focus
    built_in_count = len(playbook.built_in_features)

    @jitable
    def begin(state: EpisodeState, kind: EpisodeKind, seed: int, number: int) -> None:
        """On a blank state. Each number has random streams of its own, so threads change nothing."""
        world = state.world
        seed_dice(state.dice, seed, _STREAMS * number)
        seed_dice(state.choice_dice, seed, _STREAMS * number + 1)
        seed_dice(world.dice, seed, _STREAMS * number + 2)
        seed_dice(world.ball_dice, seed, _STREAMS * number + 3)
        world.mode = Mode.PLAY_ON
        world.mode_side = NEITHER
        goalie = world.players[GOALIE]
        goalie.neck = goalie.next_neck = uniform(state.dice, -90.0, 90.0)  # as the episode before might have left it
        set_up(state, kind)

    @jitable
    def direct(state: EpisodeState, kind: EpisodeKind) -> bool:
        """Everyone's part of a cycle but the goalie's. False once the episode has its outcome."""
        if state.world.mode != Mode.PLAY_ON:
            state.outcome = _outcome_of_call(state)
            return False
        cue = next_cue_of(state, kind)
        if cue == Cue.REDRAW or cue == Cue.TIME_UP or cue == Cue.CLEARED:
            is_cleared = cue == Cue.CLEARED or side_of(state.world, state.world.referee.last_toucher) == LEFT
            state.outcome = VOID if cue == Cue.REDRAW else outcome_by_last_touch(is_cleared).value
            return False
        return True

    @jitable
    def look(state: EpisodeState) -> int:
        """Returns the table to ask, or `NO_TABLE`."""
        sense(state)
        table, state.ruled_out = consult(state.belief, state.memory, state.offers)
        return table

    @jitable
    def act(state: EpisodeState, action: int) -> Act:
        """The goalie's commands, and then the world's step."""
        world = state.world
        goalie = world.players[GOALIE]
        chosen = respond(state.belief, state.memory, action)
        neck_turn, focus_shift = follow_through(state.belief, chosen, uses_focus)
        turn_neck(world, goalie, neck_turn)
        if uses_focus:
            change_focus(world, goalie, focus_shift, 0.0)
        obey(world, goalie, chosen)
        step(world)
        return chosen

    @jitable
    def advance(state: EpisodeState, kind: EpisodeKind, action: int) -> int:
        """Take the action, and play on until a table is asked. Returns it, or `NO_TABLE` once there is an outcome."""
        while True:
            if state.drill.cycle > 0:
                act(state, action)
            table = look(state)
            if not direct(state, kind):
                return NO_TABLE
            if table != NO_TABLE:
                return table
            action = NO_ACTION

    @jitable
    def observe(state: EpisodeState, table: int, own_features: Any, features: Floats) -> None:
        describe(state.belief, state.memory, table, features)
        for number in range(built_in_count, len(features)):
            features[number] = own_features(state.belief, number - built_in_count)

    steps = EpisodeSteps(begin, advance, observe, direct, look, act)
    variant = playbook.assess.__module__, playbook.tables, playbook.features, playbook.actions, has_attacks
    for function in steps:
        name_for_cache(function, variant)
    return steps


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
        line_up(state, kind.attack, kind.attack_rules)
    else:
        _set_up_shot(state, kind)


@jitable
def _direct_either(state: EpisodeState, kind: EpisodeKind) -> Cue:
    return play_on(state, kind.attack_rules, kind.judge) if kind.is_attack else _direct_shot(state, kind)


@jitable
def _set_up_shot(state: EpisodeState, kind: EpisodeKind) -> None:
    world = state.world
    place_player(world, world.players[GOALIE], goalie_spot(kind.shots), 0.0, 0.0j)
    if kind.tricks != 0:
        _set_up_trick(state, kind)
        return
    shot = draw_shot(kind.shots, state.dice)
    place_player(world, world.players[FIRST_ATTACKER], shooter_spot(shot), shot.aim, 0.0j)
    place_ball(world, shot.ball, 0.0j)
    state.power = shot.power
    state.free_cycles = shot.free_cycles


@jitable
def _set_up_trick(state: EpisodeState, kind: EpisodeKind) -> None:
    world = state.world
    shot = draw_trick_shot(kind.shots, state.dice)
    place_player(world, world.players[FIRST_ATTACKER], shot.shooter, shot.body, 0.0j)
    place_ball(world, shot.ball, 0.0j)
    state.trick = draw_trick(kind.tricks, state.dice)
    state.corner = shot.corner
    state.free_cycles = shot.free_cycles
    state.drill.has_tap = True


@jitable
def _direct_shot(state: EpisodeState, kind: EpisodeKind) -> Cue:
    """The trainer's and the shooter's part of a cycle."""
    world = state.world
    goalie = world.players[GOALIE]
    ball = world.ball
    cue = next_cue(state.drill, world.params, kind.shots, state.free_cycles, goalie.pos, ball.pos, ball.vel)
    if cue == Cue.PUT_BACK:
        place_player(world, goalie, goalie_spot(kind.shots), 0.0, 0.0j)
    elif cue == Cue.TAP or cue == Cue.KICK:
        obey(world, world.players[FIRST_ATTACKER], _shooters_kick(state, cue))
    return cue


@jitable
def _shooters_kick(state: EpisodeState, cue: Cue) -> Act:
    if not state.drill.has_tap:
        return kick(state.power, 0.0)
    world = state.world
    shooter = world.players[FIRST_ATTACKER]
    ball = world.ball
    if cue == Cue.KICK:
        return shoot(world.params, shooter.kind, shooter.pos, shooter.body, ball.pos, ball.vel, state.corner)
    drawn = state.corner
    state.corner = corner_to_shoot_at(state.trick, drawn, world.players[GOALIE].body)
    return tap(state.trick, drawn, shooter.body, ball.pos)
