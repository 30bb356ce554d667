"""The compiled goalie and the live one agree, cycle by cycle, when they are shown the same game."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from goalie.keeper.keeper import Keeper, body_commands
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE
from goalie.keeper.policies import open_policy, playbook_for
from goalie.mock.sensors.body import sense_body
from goalie.physics.acts import Act, Verb
from goalie.physics.modes import Mode
from goalie.protocol.commands import TurnNeck
from goalie.protocol.messages import Hear, Init, Params
from goalie.training.compiled.episode import Simulator
from goalie.training.recipe import Attack
from goalie.trials.scenario import open_scenario
from goalie.world.span import Span
from tests.training.single_steps import ACT, BEGIN, DIRECT, LOOK, kernel_for
from tools.lockstep import NOISE_FREE, Mock

CHAMPION = open_policy("champion")
PLAYBOOK = playbook_for(CHAMPION.tables)
SURE_SIGHT = 20  # beyond this, chance decides whether the ball's speed is seen
ROUNDING = 1e-3  # messages give numbers to six digits
COPIED = "pos", "vel", "body", "neck", "present", "stamina", "effort", "kick_mark", "tackle_freeze", "hit_ball"


class LiveTwin:
    """The live keeper, on the mock's messages about a copy of the compiled world."""

    def __init__(self):
        teams = ["A (version 19) (goalie)", *["B (version 19)"] * 3, *["A (version 19)"] * 2]
        self.mock = Mock(*NOISE_FREE)
        for number, team in enumerate(teams):
            self.mock.send(f"player {number}", f"(init {team})")
        self.mock.send("player 0", "(change_view narrow)")
        self.client = self.mock.server.handshake.players[0]
        self.keeper = Keeper(CHAMPION, "A")
        no_noise = Params("server_param", dict.fromkeys(("ball_rand", "player_rand", "kick_rand"), 0.0))
        for message in (Init("l", 1, "before_kick_off"), no_noise, Hear(0, "referee", "play_on")):
            self.keeper.receive(message)

    def decide(self, compiled_world):
        world = self.mock.world
        world.time, world.mode = int(compiled_world["time"]), Mode.PLAY_ON
        world.ball.pos, world.ball.vel = (complex(compiled_world["ball"][name]) for name in ("pos", "vel"))
        for player, compiled in zip(world.players, compiled_world["players"], strict=True):
            for name in (*COPIED, "hit_player", "hit_post"):
                setattr(player, name, compiled[name].item())
            player.eyes.focus_distance = compiled["eyes"]["focus_distance"].item()
            player.counts.turn_neck += 1
        self.keeper.receive(sense_body(self.mock.server.game, self.client.member))
        self.keeper.receive(self.client._viewer.see())
        return self.keeper.decide()


def named(features):
    return dict(zip(PLAYBOOK.features, features, strict=True))


def numbers_in(commands):
    return [float(number) for number in re.findall(r"=(-?\d[^,)]*)", repr(commands))]


def test_both_believe_choose_and_do_the_same_in_every_cycle():
    calm = replace(open_scenario("close"), server_options=tuple(NOISE_FREE))
    simulator = Simulator(PLAYBOOK, [calm, Attack(3, 2, Span(-42, -36), Span(-9, 9))])
    kernel, seen = kernel_for(simulator.steps), Counter()
    features, acts = np.zeros(len(PLAYBOOK.features)), np.zeros(5)

    for episode in range(60):
        states, twin = simulator.blank_states(CHAMPION.tables), LiveTwin()
        world, belief = states[0]["world"], states[0]["belief"]

        def compiled(step, number=0, states=states):
            return kernel(step, states, simulator.kinds, simulator.own_features, number, features, acts)

        compiled(BEGIN, episode)
        while abs(world["ball"]["pos"] - world["players"][0]["pos"]) < 0.94 * SURE_SIGHT:
            live = twin.decide(world)
            table, action = compiled(LOOK), NO_ACTION
            if not compiled(DIRECT):
                break
            assert (live.pos, live.ball_pos, live.ball_vel) == pytest.approx(
                (belief["pos"], belief["ball"]["pos"], belief["ball"]["vel"]), abs=ROUNDING
            )
            assert (live.choice and live.choice.table) == (None if table == NO_TABLE else PLAYBOOK.tables[table])
            if live.choice:
                assert named(live.choice.features) == pytest.approx(named(features.tolist()), abs=ROUNDING)
                assert live.choice.ruled_out == states[0]["ruled_out"]
                action = PLAYBOOK.actions.index(live.choice.action)
                seen.update([live.choice.table, live.choice.action])
            compiled(ACT, action)
            body = body_commands(Act(Verb(int(acts[0])), *acts[1:].tolist()))
            assert [type(command) for command in live.commands[: len(body) + 1]] == [*map(type, body), TurnNeck]
            assert numbers_in(live.commands[: len(body)]) == pytest.approx(numbers_in(body), abs=ROUNDING)
            mind = twin.keeper.senses.belief
            for name in ("step", "body_turn", "neck_turn", "focus_shift", "is_back_pass", "catch_ban"):
                assert getattr(mind, name) == pytest.approx(belief[name], abs=ROUNDING), name
            seen.update(cycles=1, with_others=int(mind.others.count > 1))

    assert seen["with_others"] > 0.7 * seen["cycles"] > 500
    assert all(seen[name] for name in (*PLAYBOOK.tables, "lunge", "tackle"))
