"""A user's features, compiled apart from the episodes, which therefore need no compiling again."""

import functools
import inspect
import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import cfunc, from_dtype, types
from numba.extending import register_jitable

from goalie.errors import GoalieError
from goalie.keeper.playbooks.playbook import Playbook
from goalie.learning.kernels import can_cache
from goalie.policy.table import Floats

Feature = Callable[[Any], float]
# Dividing by zero then gives a value that is not finite, which `check_finite` names.
_compilable = register_jitable(error_model="numpy")


@functools.cache
def compile_features(named: tuple[tuple[str, Feature], ...], belief: np.dtype[np.void]) -> Any:
    """One function of a belief and a feature's number, which compiled code can be given as an argument."""
    features = [feature for _, feature in named]
    signature = types.float64(from_dtype(belief), types.int64)
    pick = _no_feature
    for feature in features:
        names = feature.__globals__
        helpers = (each for each in names.values() if inspect.isfunction(each) and each.__globals__ is names)
        for function in {feature, *helpers}:
            _compilable(function)
    compiled = cfunc(signature, cache=can_cache())(pick)
    for number, feature in enumerate(features):
        pick = _with_feature(pick, number, feature)
        try:
            compiled = cfunc(signature)(pick)
        except Exception as error:  # numba raises many kinds
            raise GoalieError(
                f"numba cannot compile {feature.__name__} in {feature.__code__.co_filename} ({_reason(error)}); "
                "simplify it, or train with --server mock, which runs it as plain Python"
            ) from None
    return compiled


def check_finite(playbook: Playbook, features: Floats) -> None:
    if playbook.own_features and not np.isfinite(features).all():
        name = playbook.features[np.isfinite(features).all(axis=0).argmin()]
        raise GoalieError(f"the feature {name} failed, or was no finite number; does it divide by zero?")


@_compilable
def _no_feature(belief: Any, wanted: int) -> float:
    return math.nan


def _with_feature(others: Any, number: int, feature: Feature) -> Any:
    @_compilable
    def pick(belief: Any, wanted: int) -> float:
        try:
            return float(feature(belief)) if wanted == number else others(belief, wanted)
        except Exception:
            return math.nan

    return pick


def _reason(error: Exception) -> str:
    """numba's message nests each call that led to the trouble, and the innermost comes last."""
    if isinstance(error, KeyError):
        return f"the belief has no {error}"
    if "Function(<class 'float'>)" in str(error):
        return "it must return one real number"
    text = re.sub(r"\x1b\[\d+m", "", str(error)).rpartition("Failed in nopython mode pipeline")[2]
    return re.sub(r"Record\(.*", "the belief", next(filter(None, map(str.strip, text.splitlines()[1:])), text))[:200]
