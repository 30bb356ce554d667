"""Messages in, commands out."""

import random
from typing import NamedTuple

from goalie.keeper.belief.from_messages import Senses
from goalie.keeper.belief.state import Belief, commit, refocus
from goalie.keeper.playbooks.own_code import call_own
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE
from goalie.keeper.policies import playbook_for
from goalie.keeper.restarts import Restart
from goalie.physics.acts import Act, Verb, wait
from goalie.physics.modes import Mode
from goalie.physics.pitch import RIGHT
from goalie.policy.table import Policy, choose_action
from goalie.protocol import commands
from goalie.protocol.commands import Command
from goalie.protocol.messages import Message


class Choice(NamedTuple):
    """One look-up in a table."""

    table: str
    features: tuple[float, ...]  # all of the playbook's
    cell: int
    values: list[float]
    action: str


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
        self._restart: tuple[int, Restart] | None = None  # with the number of the call that began it
        self._dice, self._exploration = random.Random(seed), exploration
        self._playbook = playbook = playbook_for(policy.tables, policy.module)
        self._memory = playbook.new_memory()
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
        self._restart, self._memory = None, self._playbook.new_memory()

    def begin_trial(self, seed: int) -> None:
        """On the mock in memory, where a trial owes nothing to the one before it."""
        self._dice.seed(seed)
        self.start_afresh()

    def decide(self) -> Decision:
        senses, belief = self.senses, self.senses.belief
        senses.update()
        choice = None
        act: Act | commands.Move
        if senses.mode == Mode.PLAY_ON or (senses.mode, senses.mode_side) == (Mode.PENALTY_TAKEN, RIGHT):
            act, choice = self._open_play()
        else:
            if self._restart is None or self._restart[0] != senses.calls:
                self._restart = senses.calls, Restart(senses, self._playbook.guard)
                self._memory = self._playbook.new_memory()
            act = self._restart[1].act()

        sent: list[Command] = _body_commands(act) if isinstance(act, Act) else [act]
        senses.legs.is_trying = isinstance(act, Act) and act.verb == Verb.TWO_LEG_DASH
        sent.append(commands.TurnNeck(commit(belief, act if isinstance(act, Act) else wait())))
        if self._playbook.uses_focus and refocus(belief):
            sent.append(commands.ChangeFocus(belief.focus_shift))
        if not senses.has_synchronous_vision:
            sent.append(commands.SYNCH_SEE)
        if not senses.has_narrow_view:
            sent.append(commands.ChangeView("narrow"))
        return Decision(senses.time, sent, belief.pos, belief.body, belief.ball.pos, belief.ball.vel, choice)

    def _open_play(self) -> tuple[Act, Choice | None]:
        playbook, belief, memory = self._playbook, self.senses.belief, self._memory
        number = playbook.consult(belief, memory)
        if number == NO_TABLE:
            return playbook.act(belief, memory, NO_ACTION), None
        table, features = self._tables[number], playbook.describe(belief, memory)
        for own_feature in playbook.own_features:
            features += (call_own(own_feature, belief),)
        cell = table.nearest_cell([features[feature] for feature in self._features[number]])
        values = table.q[cell].tolist()
        action = choose_action(values, self._exploration, self._dice.random())
        choice = Choice(playbook.tables[number], features, cell, values, table.actions[action])
        return playbook.act(belief, memory, self._actions[number][action]), choice


def _body_commands(act: Act) -> list[Command]:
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
