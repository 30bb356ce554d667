"""Messages in, commands out."""

import random
from typing import NamedTuple

from goalie.keeper.belief import Belief
from goalie.keeper.belief.from_messages import Senses
from goalie.keeper.cycle import follow_through, ruled_out_columns, steps_of
from goalie.keeper.playbooks.own_code import call_own
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE
from goalie.keeper.policies import playbook_for
from goalie.keeper.restarts import Restart
from goalie.physics.acts import Act, Verb, wait
from goalie.policy.table import Policy, choose_action
from goalie.protocol import commands
from goalie.protocol.commands import Command
from goalie.protocol.messages import Message


class Choice(NamedTuple):
    """One look-up in a table."""

    table: str
    features: tuple[float, ...]  # all of the playbook's
    cell: int
    values: list[float | None]  # None for an action that is impossible
    action: str
    ruled_out: int  # those actions, as a set of the playbook's


class Decision(NamedTuple):
    """One cycle's commands, and the reasons for them. Places are as the goalie's own team sees them."""

    time: int
    commands: list[Command]
    pos: complex
    body: float
    ball_pos: complex
    ball_vel: complex
    choice: Choice | None  # None if code decided: a catch, a restart, or waiting


class Keeper:
    """Give it each message that the server sends, and ask it to `decide` once a cycle."""

    def __init__(self, policy: Policy, team: str, seed: int = 0, exploration: float = 0.0) -> None:
        self.senses = Senses(team)
        self._dice = random.Random(seed)
        self._exploration = exploration
        self._playbook = playbook = playbook_for(policy.tables, policy.module)
        self._steps = steps_of(playbook)
        self._memory = playbook.new_memory()
        self._restart: Restart | None = None
        self._offers = playbook.offers(policy.tables)
        self._tables = [policy.tables[name] for name in playbook.tables]
        self._features = [playbook.feature_numbers(table.features) for table in self._tables]
        self._actions = [playbook.action_numbers(table.actions) for table in self._tables]

    def receive(self, message: Message) -> None:
        self.senses.receive(message)

    def start_afresh(self) -> None:
        """Forget all that it has worked out, and keep what it was told."""
        told = self.senses.belief
        self.senses.belief = Belief(
            told.params, told.kind, told.has_two_legs, is_back_pass=told.is_back_pass, is_shoot_out=told.is_shoot_out
        )
        self._restart = None
        self._memory = self._playbook.new_memory()

    def begin_trial(self, seed: int) -> None:
        """On the mock in memory, where a trial owes nothing to the one before it."""
        self._dice.seed(seed)
        self.start_afresh()

    def decide(self) -> Decision:
        senses = self.senses
        senses.update()
        belief = senses.belief
        move, choice = self._open_play() if senses.play_mode.is_open_play else (self._dead_ball(), None)
        act = move if isinstance(move, Act) else wait()
        senses.legs.is_trying = act.verb == Verb.TWO_LEG_DASH
        neck_turn, focus_shift = follow_through(belief, act, self._playbook.uses_focus)

        sent: list[Command] = body_commands(move) if isinstance(move, Act) else [move]
        sent.append(commands.TurnNeck(neck_turn))
        if focus_shift:
            sent.append(commands.ChangeFocus(focus_shift))
        if not senses.has_synchronous_vision:
            sent.append(commands.SYNCH_SEE)
        if not senses.has_narrow_view:
            sent.append(commands.ChangeView("narrow"))
        return Decision(senses.time, sent, belief.pos, belief.body, belief.ball.pos, belief.ball.vel, choice)

    def _dead_ball(self) -> Act | commands.Move:
        if self._restart is None or self._restart.is_over:
            self._restart = Restart(self.senses, self._playbook.guard)
            self._memory = self._playbook.new_memory()
        return self._restart.act()

    def _open_play(self) -> tuple[Act, Choice | None]:
        belief = self.senses.belief
        number, ruled_out = self._steps.consult(belief, self._memory, self._offers)
        if number == NO_TABLE:
            return self._steps.respond(belief, self._memory, NO_ACTION), None
        choice, action = self._look_up(number, ruled_out)
        return self._steps.respond(belief, self._memory, action), choice

    def _look_up(self, number: int, ruled_out: int) -> tuple[Choice, int]:
        """Also returns the playbook's number for the chosen action."""
        belief = self.senses.belief
        playbook = self._playbook
        table = self._tables[number]
        features = [0.0] * len(playbook.built_in_features)
        self._steps.describe(belief, self._memory, number, features)
        features += [call_own(feature, belief) for _, feature in playbook.own_features]
        cell = table.nearest_cell([features[feature] for feature in self._features[number]])
        values = table.q[cell].tolist()
        impossible = ruled_out_columns(ruled_out, self._actions[number])
        column = choose_action(values, self._exploration, self._dice.random(), impossible, table.temperature)
        if impossible:
            values = [None if impossible >> at & 1 else value for at, value in enumerate(values)]
        choice = Choice(playbook.tables[number], tuple(features), cell, values, table.actions[column], ruled_out)
        return choice, self._actions[number][column]


def body_commands(act: Act) -> list[Command]:
    match act.verb:
        case Verb.DASH:
            return [commands.Dash(act.power, act.direction)]
        case Verb.TWO_LEG_DASH:
            left, right = (commands.Dash(act.power, act.direction), commands.Dash(act.right_power, act.right_direction))
            return [commands.TwoLegDash(left, right)]
        case Verb.TURN:
            return [commands.Turn(act.direction)]
        case Verb.KICK:
            return [commands.Kick(act.power, act.direction)]
        case Verb.CATCH:
            return [commands.Catch(act.direction)]
        case Verb.TACKLE:
            return [commands.Tackle(act.direction)]
    return []
