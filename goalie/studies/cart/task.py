"""Cart centering (Claussen, Gutta and Wechsler, section 5): the cart, its grids, and the paper's measure of failure.

A state is the cart's position and velocity, each as a share of the grid's half-range.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from goalie.policy.table import Floats, Ints

STEP = 0.02  # seconds
ACCELERATION = 1.0 / 2.0  # 1 N on 2 kg
REST_CELLS = 3
SPARE_STEPS = 2
LEFT, RIGHT = range(2)

Flags = NDArray[np.bool_]
Controller = Callable[[Floats], Ints]


@dataclass(frozen=True)
class Grid:
    positions: int
    velocities: int
    top_speed: float

    @property
    def size(self) -> int:
        return self.positions * self.velocities

    @property
    def reach(self) -> float:
        """The stopping distance from the top speed."""
        return self.top_speed**2 / (2.0 * ACCELERATION)

    @cached_property
    def points(self) -> Floats:
        axes = (np.linspace(-1.0, 1.0, count) for count in (self.positions, self.velocities))
        return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 2)

    def cells(self, states: Floats) -> Ints:
        """Of the nearest points."""
        x, v = (states.clip(-1.0, 1.0).T + 1.0) / 2.0
        column = (x * (self.positions - 1) + 0.5).astype(np.int64)
        row = (v * (self.velocities - 1) + 0.5).astype(np.int64)
        return column * self.velocities + row

    def push(self, states: Floats, actions: Ints) -> Floats:
        after = states.copy()
        after[:, 0] += STEP * self.top_speed / self.reach * states[:, 1]
        after[:, 1] += STEP * ACCELERATION / self.top_speed * (2 * actions - 1)
        return after

    def is_at_rest(self, states: Floats) -> Flags:
        x, v = np.abs(states).T
        cell = 2.0 * (REST_CELLS + 1e-6)
        return (x <= cell / (self.positions - 1)) & (v <= cell / (self.velocities - 1))

    def holds(self, states: Floats) -> Flags:
        x, v = np.abs(states).T
        return np.maximum(x, v) <= 1.0 + 1e-9

    def steps_to_rest(self, controller: Controller, limits: Ints) -> tuple[Floats, Flags]:
        """From each point: the steps, or infinity if they are over its limit; and whether the cart kept to the grid."""
        steps = np.full(self.size, np.inf)
        stays = np.ones(self.size, bool)
        starts = np.arange(self.size)
        states = self.points
        for step in range(limits.max() + 1):
            is_done = self.is_at_rest(states)
            steps[starts[is_done]] = step
            stays[starts[~self.holds(states)]] = False
            goes_on = np.flatnonzero(~is_done & (step < limits[starts]))
            if not len(goes_on):
                break
            starts = starts[goes_on]
            states = states.take(goes_on, axis=0)
            states = self.push(states, controller(states))
        return steps, stays

    @cached_property
    def optimum(self) -> tuple[Floats, Flags]:
        return self.steps_to_rest(time_optimal, np.full(self.size, 10 * self.velocities))

    def failures(self, controller: Controller) -> tuple[float, float]:
        """The share of starts that take too long: of all, and of those whose time-optimal path keeps to the grid."""
        best, stays = self.optimum
        fails = np.isinf(self.steps_to_rest(controller, (best + SPARE_STEPS).astype(np.int64))[0])
        return float(fails.mean()), float(fails[stays].mean())


def time_optimal(states: Floats) -> Ints:
    """The analytic controller. In these units its switching curve is x = −v·|v| on every grid."""
    x, v = states.T
    return np.where(-x > v * np.abs(v), RIGHT, LEFT)


GRIDS = Grid(501, 101, 0.5), Grid(1002, 202, 1.0)
