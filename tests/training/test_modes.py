"""On-line and off-line, compiled and live, stopped and resumed."""

from dataclasses import replace

import numpy as np
import pytest

from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.policy import load_policy, save_policy
from goalie.training import checkpoints
from goalie.training.experience import ARCHIVE, load_experience
from goalie.training.recipe import Stage, open_recipe
from goalie.training.server_episodes import LiveEpisodes
from goalie.training.train import collect, evaluate, train

PAPER, LIVE = open_recipe("paper"), open_recipe("live")
TWO_STAGES = replace(LIVE, stages=(Stage(9000, 0.3, 3000), Stage(9000, 0.1, 3000)))


def stop_at(episodes):
    def on_progress(history):
        if history.learned >= episodes:
            raise KeyboardInterrupt

    return on_progress


@pytest.fixture
def saving_always(monkeypatch):
    monkeypatch.setattr(checkpoints, "SAVING_SHARE", np.inf)


@pytest.mark.parametrize("episodes", [4000, 9000, 13_000])
def test_a_stopped_training_resumes_to_the_very_same_file(tmp_path, saving_always, episodes):
    whole, resumed = tmp_path / "whole.npz", tmp_path / "resumed.npz"
    cycles = train(TWO_STAGES, 2, out=whole).cycles
    with pytest.raises(KeyboardInterrupt):
        train(TWO_STAGES, 2, out=resumed, on_progress=stop_at(episodes))
    with pytest.raises(GoalieError, match=r"unfinished training with other settings \(seed\)"):
        train(TWO_STAGES, 3, out=resumed)
    assert train(TWO_STAGES, 2, out=resumed, force=episodes == 9000).cycles < cycles
    assert resumed.read_bytes() == whole.read_bytes()
    with pytest.raises(GoalieError, match="exists"):
        train(TWO_STAGES, 2, out=resumed)


def test_no_training_replaces_the_curve_of_another(tmp_path):
    brief = PAPER.lasting(2000)
    train(brief, 1, out=tmp_path / "b.npz")
    curve = (tmp_path / "b.curve.csv").read_text()
    train(brief, 2, out=tmp_path / "b.v2")
    with pytest.raises(GoalieError, match=r"b\.curve\.csv exists.*--force"):
        train(brief, 2, out=tmp_path / "b")
    assert (tmp_path / "b.curve.csv").read_text() == curve
    train(brief, 2, out=tmp_path / "b", force=True)
    assert (tmp_path / "b.curve.csv").read_text() == (tmp_path / "b.v2.curve.csv").read_text() != curve


def test_a_training_stopped_in_its_first_save_leaves_nothing_in_its_own_way(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "save_policy", interrupt)
    with pytest.raises(KeyboardInterrupt):
        train(TWO_STAGES, 2, out=tmp_path / "p.npz")
    assert not list(tmp_path.iterdir())


def test_the_learning_curve_rises(tmp_path):
    train(LIVE.lasting(30_000), out=tmp_path / "p.npz")
    curve = np.genfromtxt(tmp_path / "p.curve.csv", delimiter=",", names=True)
    assert curve["episodes"][-1] == curve["sample"].sum() == 30_000
    assert curve["save_rate"][-1] > curve["save_rate"][0] + 0.1


def test_experience_is_collected_once_and_learned_from_often(tmp_path):
    path = tmp_path / "shots.npz"
    collected = collect(PAPER, 40_000, out=path)
    assert all(map(np.array_equal, collected, load_experience(path, PAPER)))
    few_cells = replace(PAPER, tables={"intercept": replace(PAPER.tables["intercept"], cells=1)})
    assert train(PAPER, experience=path).save_rate > 0.52 > 0.45 > train(few_cells, experience=path).save_rate


def test_experience_that_does_not_fit_is_refused(tmp_path):
    path, table = tmp_path / "shots.npz", PAPER.tables["intercept"]
    experience = collect(PAPER, 50, out=path)
    with pytest.raises(GoalieError, match="not the recipe's"):
        load_experience(path, open_recipe("champion"))
    with pytest.raises(GoalieError, match="has the action 'turn_dash"):
        train(replace(PAPER, tables={"intercept": replace(table, actions=table.actions[:1])}), experience=path)
    with pytest.raises(GoalieError, match="server options has changed"):
        load_experience(path, replace(PAPER, server_options=("server::ball_decay=0.98",)))
    with ARCHIVE.read(path) as (manifest, _):
        pass
    for damage in ({"lengths": experience.lengths + 1}, {"features": experience.features * np.nan}):
        ARCHIVE.write(path, manifest, experience._asdict() | damage)
        with pytest.raises(GoalieError, match="damaged"):
            load_experience(path, PAPER)
    save_policy(open_policy("paper"), path)
    with pytest.raises(GoalieError, match="not a goalie-experience file"):
        load_experience(path, PAPER)


def test_live_episodes_are_like_compiled_ones_and_none_spans_a_reset():
    live, compiled = collect(LIVE, 120, server="mock"), collect(LIVE, 4000)
    firsts = np.cumsum(live.lengths) - live.lengths
    distances = live.features[:, 0]
    assert live.lengths.min() > 0
    assert (distances[firsts] > 11).all()
    assert (
        np.delete(distances, firsts) < np.roll(distances, 1)[np.delete(np.arange(len(distances)), firsts)] + 5
    ).all()
    assert live.lengths.mean() == pytest.approx(compiled.lengths.mean(), rel=0.15)


def test_a_live_run_refines_a_policy_saves_as_it_goes_and_resumes(tmp_path, saving_always, monkeypatch):
    monkeypatch.setattr(LiveEpisodes, "round", 20)
    monkeypatch.setattr(LiveEpisodes, "test_episodes", 20)
    start, out = open_policy("paper"), tmp_path / "refined.npz"
    settings = {"server": "mock", "start": start, "out": out}
    with pytest.raises(KeyboardInterrupt):
        train(PAPER.lasting(60), **settings, on_progress=stop_at(20))
    assert load_policy(out).history["learned"] == 20
    refined = train(PAPER.lasting(60), **settings).policy
    before, after = start.tables["intercept"], refined.tables["intercept"]
    assert refined.history["played"] == 60
    assert (after.codebook == before.codebook).all()
    assert (after.q != before.q).any()
    assert evaluate(refined, PAPER.kinds(), 4000) > 0.58


def test_a_policy_is_refined_only_by_a_recipe_that_fits_it():
    with pytest.raises(GoalieError, match="use the policy's recipe, which is champion"):
        train(PAPER, start=open_policy("champion"))


def test_a_recipe_sets_the_servers_parameters():
    long_arms = replace(LIVE, server_options=("server::catchable_area_l=3",))
    assert collect(long_arms, 2000).saves().mean() > collect(LIVE, 2000).saves().mean() + 0.05
