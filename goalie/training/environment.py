"""The goalie's task for Gymnasium. Importing this registers it as `goalie/Save-v0`; docs/library.md describes it."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from goalie.keeper.playbooks.playbook import NO_TABLE
from goalie.policy.table import Floats, Ints
from goalie.training.compiled.episode import VOID, Simulator
from goalie.training.compiled.stepper import Stepper
from goalie.training.experience import GOES_ON
from goalie.training.recipe import open_recipe
from goalie.training.rewards import RewardFunction

Flags = NDArray[np.bool_]
Observations = NDArray[np.float32]
_LARGEST = np.finfo(np.float32).max / 2


class SaveVectorEnv(VectorEnv[Observations, Ints, Any]):
    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        num_envs: int = 1,
        recipe: str | Path = "paper",
        module: str | Path | None = None,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError("this environment draws nothing; `goalie report` plays trials back")
        opened = open_recipe(recipe, module)
        playbook, tables = opened.playbook(), opened.tables.values()
        self.feature_names = tuple(dict.fromkeys(name for table in tables for name in table.features))
        self.action_names = tuple(dict.fromkeys(name for table in tables for name in table.actions))
        self._features = playbook.feature_numbers(self.feature_names)
        self._actions = np.array(playbook.action_numbers(self.action_names))
        self._stepper, self._rewards = (
            Stepper(Simulator(playbook, opened.kinds()), num_envs),
            RewardFunction(opened, playbook),
        )
        self._is_reset = False
        self.num_envs, self.single_action_space = num_envs, Discrete(len(self.action_names))
        self.single_observation_space = Box(-_LARGEST, _LARGEST, (len(self.feature_names),))
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        if options:
            raise ValueError(f"reset takes no options, and was given {list(options)}")
        super().reset(seed=seed)
        self._stepper.reset(int(self.np_random.integers(1 << 63)))
        self._is_reset = True
        return self._observe(np.full(self.num_envs, GOES_ON))

    def step(self, actions: Ints) -> tuple[Observations, Floats, Flags, Flags, dict[str, Any]]:
        slots, choices = self._stepper.slots, np.asarray(actions)
        if not self._is_reset:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        is_whole = choices.shape == (self.num_envs,) and choices.dtype.kind in "iu"
        if not is_whole or not 0 <= choices.min() <= choices.max() < len(self._actions):
            raise ValueError(f"each of the {self.num_envs} actions must be 0 to {len(self._actions) - 1}: {actions}")
        asked, features, taken = slots.tables.copy(), slots.features.copy(), self._actions[choices]
        self._stepper.step(taken)
        outcomes, is_over = self._stepper.outcomes(), slots.tables == NO_TABLE
        is_judged = is_over & (outcomes != VOID)
        endings = np.where(is_judged, outcomes, GOES_ON)
        rewards = np.where(
            asked == NO_TABLE, 0.0, self._rewards.rewards(asked, features, taken, slots.features, endings)
        )
        observations, info = self._observe(endings)
        return observations, rewards, is_judged, is_over & ~is_judged, info

    def _observe(self, endings: Ints) -> tuple[Observations, dict[str, Any]]:
        _, _, tables, features = self._stepper.slots
        info = {
            "table": tables.copy(),
            "_table": tables != NO_TABLE,
            "outcome": endings,
            "_outcome": endings != GOES_ON,
        }
        return features.take(self._features, axis=1).astype(np.float32), info


class SaveEnv(gymnasium.Env[Observations, int]):
    def __init__(
        self, recipe: str | Path = "paper", module: str | Path | None = None, render_mode: None = None
    ) -> None:
        self._vector = vector = SaveVectorEnv(1, recipe, module, render_mode)
        self.feature_names, self.action_names = vector.feature_names, vector.action_names
        self.observation_space, self.action_space = vector.single_observation_space, vector.single_action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        self._vector.np_random = self.np_random
        observations, info = self._vector.reset(options=options)
        return observations[0], _first(info)

    def step(self, action: int) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        observations, rewards, terminated, truncated, info = self._vector.step(np.array([action]))
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), _first(info)


def _first(info: dict[str, Any]) -> dict[str, Any]:
    return {name: int(info[name][0]) for name in ("table", "outcome") if info[f"_{name}"][0]}


gymnasium.register("goalie/Save-v0", f"{__name__}:SaveEnv", vector_entry_point=f"{__name__}:SaveVectorEnv")
