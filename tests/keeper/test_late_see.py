"""A `see` that comes after the cycle's commands have gone still serves the next cycle."""

from dataclasses import replace

import pytest

from goalie.protocol.messages import See
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from tools.keeper_on_mock import Game


def test_it_knows_where_things_are_although_every_see_is_late():
    game = Game(policy="champion")
    game.place(-50, 0, -30 + 5j)
    held = []

    def is_on_time(message):
        if isinstance(message, See):
            held.append(message)
        return not isinstance(message, See)

    for _ in range(20):
        decision = game.cycle(is_on_time)
        while held:
            game.keeper.receive(held.pop(0))
    assert max(game.errors(decision)) < 1


@pytest.mark.rcssserver
def test_it_saves_although_see_comes_after_think():
    scenario = open_scenario("corners")
    late = replace(scenario, server_options=(*scenario.server_options, "server::synch_see_offset=90"))
    assert run_trials(Plan(late, (from_policy("champion"),), trials=40, server="rcssserver"))["save_rate"] > 0.3
