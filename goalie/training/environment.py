"""The goalie's task for Gymnasium. Importing this registers it as `goalie/Save-v0`; docs/library.md describes it."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE, Playbook
from goalie.policy.table import Floats, Ints
from goalie.training.compiled.episode import VOID, Simulator
from goalie.training.compiled.stepper import Stepper
from goalie.training.experience import GOES_ON
from goalie.training.recipe import Recipe, open_recipe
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
        playbook = opened.playbook()
        tables = opened.tables.values()
        self.feature_names = tuple(dict.fromkeys(name for table in tables for name in table.features))
        self.action_names = tuple(dict.fromkeys(name for table in tables for name in table.actions))
        self._features = np.array(playbook.feature_numbers(self.feature_names))
        self._actions = np.array(playbook.action_numbers(self.action_names))
        self._masks = _masks(opened, playbook, self.action_names)
        self._taken = np.where(self._masks, self._actions, NO_ACTION)
        self._stepper = Stepper(Simulator(playbook, opened.kinds()), opened.tables, num_envs)
        self._rewards = RewardFunction(opened, playbook)
        self._is_reset = False
        self.num_envs = num_envs
        self.single_action_space = Discrete(len(self.action_names))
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
        slots = self._stepper.slots
        choices = np.asarray(actions)
        if not self._is_reset:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        is_whole = choices.shape == (self.num_envs,) and choices.dtype.kind in "iu"
        if not is_whole or not 0 <= choices.min() <= choices.max() < len(self._actions):
            raise ValueError(f"each of the {self.num_envs} actions must be 0 to {len(self._actions) - 1}: {actions}")
        asked = slots.tables.copy()
        features = slots.features.copy()
        self._stepper.step(self._taken[asked, slots.ruled_out, choices])
        is_over = slots.tables == NO_TABLE
        is_judged = is_over & (slots.outcomes != VOID)
        endings = np.where(is_judged, slots.outcomes, GOES_ON)
        rewards = self._rewards(asked, features, self._actions[choices], slots.features, endings)
        rewards[asked == NO_TABLE] = 0.0
        observations, info = self._observe(endings)
        return observations, rewards, is_judged, is_over & ~is_judged, info

    def action_masks(self) -> Flags:
        """For each environment, the actions that the asked table has and that are possible now."""
        slots = self._stepper.slots
        masks: Flags = self._masks[slots.tables, slots.ruled_out]
        return masks

    def _observe(self, endings: Ints) -> tuple[Observations, dict[str, Any]]:
        slots = self._stepper.slots
        is_asked = slots.tables != NO_TABLE
        info = {
            "table": slots.tables.copy(),
            "_table": is_asked,
            "action_mask": self.action_masks(),
            "_action_mask": is_asked.copy(),
            "outcome": endings,
            "_outcome": endings != GOES_ON,
        }
        return slots.features.take(self._features, axis=1).astype(np.float32), info


def _masks(recipe: Recipe, playbook: Playbook, names: tuple[str, ...]) -> Flags:
    """By table, set of impossible actions, and action. The last table is `NO_TABLE`, for which any action will do."""
    sets = np.arange(1 << len(playbook.conditions))
    is_possible = sets[:, None] >> np.array(playbook.action_numbers(names)) & 1 == 0
    masks = [is_possible & np.isin(names, recipe.tables[table].actions) for table in playbook.tables]
    return np.array([*masks, np.ones_like(is_possible)])


class SaveEnv(gymnasium.Env[Observations, int]):
    def __init__(
        self, recipe: str | Path = "paper", module: str | Path | None = None, render_mode: None = None
    ) -> None:
        self._vector = vector = SaveVectorEnv(1, recipe, module, render_mode)
        self.feature_names = vector.feature_names
        self.action_names = vector.action_names
        self.observation_space = vector.single_observation_space
        self.action_space = vector.single_action_space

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

    def action_masks(self) -> Flags:
        mask: Flags = self._vector.action_masks()[0]
        return mask


def _first(info: dict[str, Any]) -> dict[str, Any]:
    if info["_table"][0]:
        return {"table": int(info["table"][0]), "action_mask": info["action_mask"][0]}
    return {"outcome": int(info["outcome"][0])} if info["_outcome"][0] else {}


gymnasium.register("goalie/Save-v0", f"{__name__}:SaveEnv", vector_entry_point=f"{__name__}:SaveVectorEnv")
