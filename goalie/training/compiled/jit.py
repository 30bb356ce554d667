"""Letting numba run the rules that the mock and the live goalie run as plain Python.

Two things make that possible. Every function of the shared modules is registered, so compiled code may call
it. And a dataclass is laid out as a numpy record, whose fields compiled code reads and writes by the same names.
"""

import functools
import hashlib
import importlib
import inspect
import math
import pkgutil
import sys
import typing
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload
from numpy.typing import NDArray

from goalie.learning.kernels import Function, kernel
from goalie.physics.dice import Dice, throw

SHARED_PACKAGES = (
    "goalie.physics",
    "goalie.world",
    "goalie.keeper",
    "goalie.attackers",
    "goalie.policy",
    "goalie.outcomes",
)
# Nothing here allocates or divides by zero, and most functions are tiny.
OPTIONS = {"_nrt": False, "error_model": "numpy", "forceinline": True}
LONGEST_INLINED = 400  # bytes of bytecode

_DICE = np.dtype([("state", np.uint64)], align=True)
_SCALARS = {bool: np.bool_, int: np.int64, float: np.float64, complex: np.complex128, Dice: _DICE}


def jitable(function: Function) -> Function:
    """Let compiled code call this function. It is compiled only if some comes to."""

    # Inlining long functions gains little speed, and makes compiling far slower.
    is_short = len(function.__code__.co_code) < LONGEST_INLINED

    @overload(function, jit_options=OPTIONS | {"forceinline": is_short}, strict=False)
    def compile_variant(*arguments: Any) -> FunctionType:
        return FunctionType(function.__code__, function.__globals__ | {"abs": _plain_abs}, closure=function.__closure__)

    return function


def switch(functions: Sequence[Callable[..., Any]]) -> Callable[..., Any]:
    """A compiled function of a number and two arguments, which passes those two to the function of that number.

    It is written out as a chain of `if`s, with one branch for all `partial`s of the same function.
    """
    calls = [each if isinstance(each, functools.partial) else functools.partial(each) for each in functions]
    targets = list(dict.fromkeys(call.func for call in calls))
    fixed = np.zeros((len(calls), max((len(call.keywords) for call in calls), default=0)))
    extra_names = {target: list(inspect.signature(target).parameters)[2:] for target in targets}
    for row, call in zip(fixed, calls, strict=True):
        row[: len(call.keywords)] = [call.keywords[name] for name in extra_names[call.func]]
    names: dict[str, Any] = {"fixed": fixed, "branches": np.array([targets.index(call.func) for call in calls], int)}
    lines = ["def by_number(number, first, second):"]
    for branch, target in enumerate(targets):
        names[f"target_{branch}"] = target
        extras = "".join(f", fixed[number, {at}]" for at in range(len(extra_names[target])))
        key = "number" if len(targets) == len(calls) else "branches[number]"
        condition = f"if {key} == {branch}: " if target is not targets[-1] else ""
        lines.append(f"    {condition}return target_{branch}(first, second{extras})")
    exec("\n".join(lines if targets else [*lines, "    return False"]), names)
    by_number: Callable[..., Any] = jitable(names["by_number"])
    return by_number


def name_for_cache(function: Any, variant: object) -> None:
    """numba finds a kernel by a pickle of the functions that it closes over, which repeats only if that is by name."""
    function.__qualname__ = f"_{function.__name__}_{hashlib.sha256(repr(variant).encode()).hexdigest()[:16]}"
    setattr(sys.modules[function.__module__], function.__qualname__, function)


def _plain_abs(value: Any) -> Any:
    """Stands in for `abs`, whose guard against overflow in a complex number takes an eighth of an episode."""


@overload(_plain_abs, jit_options=OPTIONS, strict=False)
def _compiled_abs(value: Any) -> Callable[[Any], Any]:
    if isinstance(value, types.Complex):
        return lambda value: math.sqrt(value.real * value.real + value.imag * value.imag)
    return lambda value: abs(value)


def to_records(value: Any) -> NDArray[np.void]:
    """A dataclass, with all that it holds, as an array of one record. Its lists keep their present lengths."""
    dtype, contents = _lay_out(value, type(value))
    return np.array([contents], dtype)


def _lay_out(value: Any, hint: Any) -> tuple[Any, Any]:
    if hint is Dice:
        return _DICE, (0,)
    if is_dataclass(value):
        hints = typing.get_type_hints(type(value))
        parts = {field.name: _lay_out(getattr(value, field.name), hints[field.name]) for field in fields(value)}
        dtype = np.dtype([(name, dtype) for name, (dtype, _) in parts.items()], align=True)
        return dtype, tuple(contents for _, contents in parts.values())
    if isinstance(value, list):
        items = [_lay_out(item, typing.get_args(hint)[0]) for item in value]
        return (items[0][0], (len(items),)), [contents for _, contents in items]
    return _SCALARS[hint], value


@jitable
def _scramble(bits: Any) -> Any:
    """The output function of SplitMix64 (Steele, Lea and Flood, 2014)."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@jitable
def seed_dice(dice: Any, seed: int, stream: int) -> None:
    dice.state = _scramble(_scramble(np.uint64(seed)) + np.uint64(stream))


@overload(throw, jit_options=OPTIONS, strict=False)
def _compiled_throw(dice: Any) -> Callable[[Any], float]:
    def throw_record(dice: Any) -> float:
        dice.state += np.uint64(0x9E3779B97F4A7C15)
        return (_scramble(dice.state) >> np.uint64(11)) * 2.0**-53

    return throw_record


def cached_kernel(function: Function) -> Function:
    """Compile an entry function, or load it from disk."""
    return kernel((*SHARED_PACKAGES, "goalie.learning"), **OPTIONS)(function)


def _shared_modules() -> Iterator[ModuleType]:
    for name in SHARED_PACKAGES:
        yield (top := importlib.import_module(name))
        for module in pkgutil.walk_packages(getattr(top, "__path__", []), f"{name}."):
            yield importlib.import_module(module.name)


for _module in _shared_modules():
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__ and _function is not throw:
            jitable(_function)
