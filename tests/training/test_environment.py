import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from goalie.keeper.policies import open_policy
from goalie.learning import Codebook
from goalie.training.recipe import BUILT_IN

NAME = "goalie.training.environment:goalie/Save-v0"


@pytest.mark.filterwarnings("error::UserWarning")
def test_it_passes_gymnasiums_checker():
    check_env(gymnasium.make(NAME).unwrapped)


def test_the_papers_policy_earns_its_save_rate_in_the_vector_form():
    envs, table = gymnasium.make_vec(NAME, 1500), open_policy("paper").tables["intercept"]
    codebook, (states, _) = Codebook(table.codebook, table.weights), envs.reset(seed=1)
    earned, is_open = np.zeros(1500), np.ones(1500, bool)
    while is_open.any():
        states, rewards, terminated, truncated, info = envs.step(table.q[codebook.cells(states)].argmax(axis=1))
        assert states in envs.observation_space
        assert (rewards[~terminated] == 0).all()
        assert (info["_outcome"] >= terminated).all()
        earned, is_open = earned + rewards * is_open, is_open & ~(terminated | truncated)
    assert 0.57 < earned.mean() < 0.67


def test_the_single_form_is_the_vector_forms_first():
    env, envs = gymnasium.make(NAME), gymnasium.make_vec(NAME, 3)
    assert (env.reset(seed=4)[0] == envs.reset(seed=4)[0][0]).all()
    assert (env.step(1)[0] == envs.step(np.ones(3, int))[0][0]).all()
    assert len(np.unique(envs.reset()[0], axis=0)) == 3


@pytest.mark.parametrize("actions", [[0, 5], [-1, 0], [0], [0.5, 1]])
def test_a_wrong_action_is_refused(actions):
    envs = gymnasium.make_vec(NAME, 2)
    envs.reset()
    with pytest.raises(ValueError, match="must be 0 to 4"):
        envs.step(actions)


def test_no_step_is_taken_while_the_trainer_holds_the_goalie(tmp_path):
    (tmp_path / "close.toml").write_text((BUILT_IN / "paper.toml").read_text().replace('["paper"]', '["close"]'))
    envs = gymnasium.make_vec(NAME, 50, recipe=tmp_path / "close.toml", render_mode=None)
    envs.reset(seed=0)
    assert envs._stepper.slots.states["drill"]["cycle"].min() > 12


def test_the_mask_has_what_the_asked_table_offers_and_is_possible(tmp_path):
    text = (BUILT_IN / "champion.toml").read_text()
    (tmp_path / "shots.toml").write_text(text[: text.index("attacks = [")] + text[text.index("rate_power") :])
    envs, dice = gymnasium.make_vec(NAME, 200, recipe=tmp_path / "shots.toml"), np.random.default_rng(0)
    (states, info), tackles = envs.reset(seed=0), set()
    for _ in range(12):
        masks = {name: info["action_mask"][:, at] for at, name in enumerate(envs.action_names)}
        is_stop, is_guard = info["table"] == 0, info["table"] == 2
        assert (masks["steer"][is_stop].all(), masks["steer"][is_guard].any()) == (True, False)
        assert (masks["home"][is_guard].all(), masks["home"][is_stop].any()) == (True, False)
        assert masks["tackle"][is_stop & (states[:, envs.feature_names.index("tackle_now")] > 0)].all()
        assert (envs.action_masks() == info["action_mask"]).all()
        tackles |= set(masks["tackle"][is_stop])
        states, *_, info = envs.step((dice.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1))
    assert tackles == {False, True}
