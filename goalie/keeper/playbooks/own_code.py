"""A user's own features and rewards: functions in a Python file. Only a file that the user names is ever run."""

import ast
import functools
import hashlib
import inspect
import math
import numbers
import sys
import traceback
from collections.abc import Callable, Collection
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from goalie.errors import GoalieError, suggestion
from goalie.files import read_text
from goalie.keeper.belief import Belief


def own_features(
    wanted: Collection[str], built_in: Collection[str], module: Path | None
) -> dict[str, Callable[[Belief], float]]:
    """The module's function for each of the wanted features that is not built in."""
    functions = _functions_in(module)
    if clashes := functions.keys() & set(wanted) & set(built_in):
        raise GoalieError(f"{module} defines {min(clashes)}, which is a built-in feature; give yours another name")
    names = sorted(set(wanted).difference(built_in))
    return {name: _pick(functions, name, "feature", ("belief",), module, built_in) for name in names}


def own_reward(name: str, module: Path | None) -> Callable[..., float]:
    return _pick(_functions_in(module), name, "reward", ("state", "action", "next_state", "outcome"), module, ())


def _functions_in(module: Path | None) -> dict[str, Any]:
    return {} if module is None else _run(module, read_text(module))


@functools.cache
def _run(module: Path, source: str) -> dict[str, Any]:
    """Once for each text of the file."""
    loaded = ModuleType(f"goalie_own_{module.stem}")
    loaded.__file__ = str(module)
    sys.modules[loaded.__name__] = loaded  # where dataclasses look for it
    try:
        exec(compile(source, module, "exec"), vars(loaded))
    except Exception as error:
        raise _blame(module, error) from None
    plain = {name: getattr(value, "py_func", value) for name, value in vars(loaded).items()}  # as under `@njit`
    return {name: value for name, value in plain.items() if inspect.isfunction(value)}


def meaning_of(function: Callable[..., float]) -> str:
    """A hash of its file, without the comments and without the functions that it never reaches."""
    statements = ast.parse(read_text(Path(function.__code__.co_filename))).body
    reached = {function.__name__}
    for _ in statements:
        kept = [each for each in statements if not isinstance(each, ast.FunctionDef) or each.name in reached]
        reached |= {node.id for each in kept for node in ast.walk(each) if isinstance(node, ast.Name)}
    return hashlib.sha256("\n".join(map(ast.unparse, kept)).encode()).hexdigest()


def _pick(
    functions: dict[str, Any],
    name: str,
    kind: str,
    parameters: tuple[str, ...],
    module: Path | None,
    known: Collection[str],
) -> Callable[..., float]:
    if name not in functions:
        advice = f"{module} does not define it" if module else "if it is your own, name its file with --module"
        raise GoalieError(f"unknown {kind} {name!r} ({advice}){suggestion(name, [*known, *functions])}")
    try:
        inspect.signature(functions[name]).bind(*parameters)
    except TypeError:
        raise GoalieError(f"a {kind} is written as {name}({', '.join(parameters)}); correct it in {module}") from None
    function: Callable[..., float] = functions[name]
    return function


def call_own(function: Callable[..., float], *arguments: object) -> float:
    """Its failure, or a result that is no finite number, is named with its file."""
    module = function.__code__.co_filename
    try:
        result = function(*arguments)
    except Exception as error:
        raise _blame(module, error) from None
    if not isinstance(result, numbers.Real | np.bool_) or not math.isfinite(result):
        raise GoalieError(f"{function.__name__} in {module} returned {result!r}; it must return a finite number")
    return float(result)


def _blame(module: Path | str, error: Exception) -> GoalieError:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(module)]
    return GoalieError(f"{module}{f', line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}")
