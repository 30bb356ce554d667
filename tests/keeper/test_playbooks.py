"""Tables, features and actions go by their names, and only what is possible is chosen."""

from dataclasses import replace

import numpy as np
import pytest

from goalie.errors import GoalieError
from goalie.keeper.playbooks.champion import CHAMPION
from goalie.keeper.policies import open_policy, playbook_for
from goalie.policy import Policy, Table, save_policy
from goalie.policy.table import choose_action
from goalie.protocol.commands import Catch, Tackle
from tools.keeper_on_mock import Game

POLICY = open_policy("champion")


def decisions(policy, exploration=0.0, shots=12):
    made = []
    for shot in range(shots):
        game = Game(policy="champion")
        game.keeper = type(game.keeper)(policy, "A", seed=shot, exploration=exploration)
        game.place(-49 + 0j, 0, -35 + 0j)
        made += [game.cycle() for _ in range(4)]
        game.place(-49 + 0j, 0, -35 + 0j, complex(-2.2, 0.015 * shot - 0.2))
        made += [game.cycle() for _ in range(9)]
    return made


def test_a_catch_or_tackle_that_is_chosen_is_made_even_while_exploring():
    chosen = [decision for decision in decisions(POLICY, exploration=1.0, shots=60) if decision.choice]
    for action, command in (("catch", Catch), ("tackle", Tackle)):
        assert all(isinstance(each.commands[0], command) for each in chosen if each.choice.action == action)
    assert any(each.choice.action == "tackle" for each in chosen)
    far = next(each.choice for each in chosen if each.choice.table == "stop")
    names = POLICY.tables["stop"].actions
    assert {name for name, value in zip(names, far.values, strict=True) if value is None} == {
        "lunge",
        "catch",
        "tackle",
    }


def test_an_action_that_is_ruled_out_is_neither_best_nor_explored():
    draws = np.linspace(0, 0.999, 50)
    assert {choose_action([9.0, 1.0, 2.0], 0.0, draw, 0b001) for draw in draws} == {2}
    assert {choose_action([9.0, 1.0, 2.0], 1.0, draw, 0b010) for draw in draws} == {0, 2}


def test_a_mixed_table_takes_a_nearly_best_action_less_often_and_still_explores():
    def shares(exploration):
        draws = (np.arange(1000) + 0.5) / 1000
        chosen = [choose_action([0.5, 0.48, 0.1, 0.9], exploration, draw, 0b1000, 0.02) for draw in draws]
        return np.bincount(chosen, minlength=4) / 1000

    assert shares(0.0) == pytest.approx(np.array([np.e, 1, 0, 0]) / (np.e + 1), abs=0.002)
    assert shares(1.0) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0], abs=0.002)


def test_a_tables_temperature_is_stored_and_tells_policies_apart(tmp_path):
    table = Table.untrained(("ready", "hold"))
    mixed = Policy({"stand": replace(table, q=np.array([[0.5, 0.49]]), temperature=0.02)})
    save_policy(mixed, tmp_path / "mixed.npz")
    stored = open_policy(tmp_path / "mixed.npz")
    assert stored.fingerprint() == mixed.fingerprint()
    assert mixed.fingerprint() != Policy({"stand": replace(mixed.tables["stand"], temperature=0.0)}).fingerprint()
    assert {each.choice.action for each in decisions(stored) if each.choice} == {"ready", "hold"}
    with pytest.raises(ValueError, match="temperature"):
        replace(table, temperature=-1.0)


def test_a_table_that_is_missing_or_has_nothing_possible_is_passed_over():
    def asked(tables):
        return {decision.choice.table for decision in decisions(Policy(tables)) if decision.choice}

    assert "stop" in asked(POLICY.tables)
    assert asked({name: POLICY.tables[name] for name in ("contest", "guard")}) == {"contest", "guard"}
    only_catches = decisions(Policy({"stop": Table.untrained(("catch",))}), shots=60)
    assert {type(each.commands[0]) for each in only_catches if each.choice} == {Catch}


@pytest.mark.parametrize(
    ("change", "message"),
    [({"features": ("gap",)}, "stand does not support the feature 'gap'"), ({"actions": ("steer",)}, "action 'steer'")],
)
def test_a_table_declares_what_it_supports(change, message):
    table = Table.untrained(**{"actions": ("ready",), "features": ("lead",)} | change)
    tables = {"stop": POLICY.tables["stop"], "stand": table}
    with pytest.raises(GoalieError, match=message):
        playbook_for(tables).check_tables(tables)


def test_a_new_feature_is_one_function(monkeypatch):
    def ball_x(belief, now):
        return belief.ball.pos.real

    specs = tuple(replace(spec, features=(*spec.features, ball_x)) for spec in CHAMPION.specs)
    monkeypatch.setattr("goalie.keeper.policies.PLAYBOOKS", (replace(CHAMPION, specs=specs),))
    policy = Policy({"stand": Table.untrained(("ready",), ("ball_x",))})
    first = next(decision for decision in decisions(policy, shots=1) if decision.choice)
    assert first.choice.features[-1] == first.ball_pos.real
