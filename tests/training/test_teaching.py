"""Learning from a teacher, with the paper's playbook, which is quick to compile."""

from dataclasses import replace

import numpy as np
import pytest

from goalie.errors import GoalieError
from goalie.policy import load_policy
from goalie.training import checkpoints
from goalie.training.recipe import BUILT_IN, Teaching, open_recipe
from goalie.training.teaching.league import LEGACY
from goalie.training.train import train

PAPER = open_recipe("paper")
SMALL = {"intercept": replace(PAPER.tables["intercept"], cells=128)}
TAUGHT = replace(PAPER, tables=SMALL, trace=0.8, teacher=Teaching(episodes=90_000, examples=15_000, rate=0.01))
BRIEF = TAUGHT.lasting(12_000)


@pytest.fixture(scope="module")
def taught():
    return train(TAUGHT, 1)


def test_the_tables_play_as_well_as_their_teacher(taught):
    curve = taught.policy.history["curve"]
    first, last = (saved / played for _, played, saved in (curve[0], curve[-2]))
    assert last > first + 0.15
    assert taught.save_rate > last - 0.03
    assert set(taught.policy.workings) == set(LEGACY)


def test_a_stopped_teaching_resumes_to_the_very_same_file_on_any_number_of_threads(tmp_path, monkeypatch):
    def stop(history):
        if history.learned > 6000:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "SAVING_SHARE", np.inf)
    train(BRIEF, 2, out=tmp_path / "whole.npz", jobs=2)
    with pytest.raises(KeyboardInterrupt):
        train(BRIEF, 2, out=tmp_path / "resumed.npz", on_progress=stop)
    assert "teacher_memory" in load_policy(tmp_path / "resumed.npz").workings
    train(BRIEF, 2, out=tmp_path / "resumed.npz", jobs=1)
    assert (tmp_path / "resumed.npz").read_bytes() == (tmp_path / "whole.npz").read_bytes()


def test_a_kept_teacher_goes_on_where_it_left_off_and_the_codebook_stays(taught):
    start = taught.policy
    refined = train(BRIEF, 3, start=start)
    assert np.array_equal(refined.policy.tables["intercept"].codebook, start.tables["intercept"].codebook)
    (_, played, saved), (_, played_at_first, saved_at_first) = (
        refined.policy.history["curve"][0],
        start.history["curve"][0],
    )
    assert saved / played > saved_at_first / played_at_first + 0.08
    assert refined.comparison["ci95"][1] > 0


def test_a_policy_without_a_fitting_teacher_is_refined_by_the_stages(taught):
    start = taught.policy
    wider = replace(BRIEF, teacher=replace(BRIEF.teacher, hidden=(8,)))
    for recipe, policy in ((BRIEF, replace(start, workings={})), (wider, start)):
        refined = train(recipe, 3, start=policy).policy
        assert (refined.recipe["teacher"], refined.workings) == (None, {})


def test_a_damaged_teacher_is_refused(taught):
    workings = taught.policy.workings
    start = replace(taught.policy, workings=workings | {"teacher": workings["teacher"] * np.nan})
    with pytest.raises(GoalieError, match="stored teacher"):
        train(BRIEF, 3, start=start)


@pytest.mark.parametrize(
    ("line", "message"),
    [("hidden = [0]", "teacher.hidden"), ("curiosty = 0.1", "curiosity"), (f"hidden = {[4] * 9}", "up to 8 layers")],
)
def test_a_wrong_key_of_the_teacher_is_named(tmp_path, line, message):
    (tmp_path / "mine.toml").write_text((BUILT_IN / "paper.toml").read_text() + f"\n[teacher]\nepisodes = 9\n{line}\n")
    with pytest.raises(GoalieError, match=message):
        open_recipe(tmp_path / "mine.toml")
