"""Whether a folder's trials and a plan's belong to one run."""

import functools
import hashlib
import json
from pathlib import Path
from typing import Any

import goalie
from goalie.errors import GoalieError
from goalie.records.manifest import VERSION, refuse_if_biased
from goalie.trials.contestants import files_digest, named_files
from goalie.trials.plan import Plan


def manifest_of(plan: Plan) -> dict[str, Any]:
    """As it is after a round trip through the file."""
    files = {path: files_digest([path]) for command in plan.commands for path in named_files(command)}
    manifest: dict[str, Any] = json.loads(json.dumps(plan.identity() | {"files": files, "release": _release()}))
    return manifest


def without_outputs(manifest: dict[str, Any]) -> dict[str, Any]:
    """A file that has changed while the programs ran is one that they write, such as a log."""
    files = {path: digest for path, digest in manifest["files"].items() if files_digest([path]) == digest}
    return manifest | {"files": files}


def require_same_run(folder: Path, stored: dict[str, Any], plan: Plan, *, resume: bool) -> None:
    """`resume` is the user's word that what cannot be checked is unchanged."""
    if stored["version"] < VERSION:
        raise GoalieError(
            f"{folder} holds a run that an earlier release scored by other rules; "
            f"see it with `goalie report {folder}`, and choose another --out"
        )
    asked = manifest_of(plan)
    if isinstance(scenario := stored.get("scenario"), dict) and scenario.get("rival") != plan.scenario.rival:
        rival = scenario.get("rival") or "the scenario's own attackers"
        raise GoalieError(f"{folder} holds a run against {rival}; choose another --out")
    different = [key for key in plan.identity() if stored.get(key) != asked[key]]
    # A file that was not there at first, such as a log, is no part of the goalie.
    if isinstance(files := stored.get("files"), dict):
        different += [path for path in files if asked["files"].get(path) != files[path]]
    else:
        different.append("files")
    if different:
        raise GoalieError(f"{folder} holds a run that differs in {', '.join(different)}; choose another --out")
    refuse_if_biased(folder, stored)
    if not resume and (doubt := _doubt(plan, stored)):
        raise GoalieError(
            f"{folder} already holds trials, and {doubt}; add --resume if it plays just as before, "
            "or choose another --out"
        )


def _doubt(plan: Plan, stored: dict[str, Any]) -> str | None:
    for contestant in plan.goalies:
        if contestant.policy is None:
            return f"nothing shows whether the goalie {contestant.name} has changed"
        if contestant.policy.module:
            return f"nothing shows whether what {contestant.policy.module.name} loads has changed"
    if plan.scenario.players:
        return "nothing shows whether the scenario's other players have changed"
    return "goalie's own code has changed since" if stored.get("release") != _release() else None


@functools.cache
def _release() -> str:
    """A policy plays only as well as the code around its tables."""
    sources = sorted(Path(goalie.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
