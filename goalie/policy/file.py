"""The policy file. docs/formats.md describes it."""

from pathlib import Path
from typing import Any

from goalie.policy.archive import Archive
from goalie.policy.table import Policy, Table

ARCHIVE = Archive("policy", version=2, max_bytes=256 << 20, maker="goalie train")


def save_policy(policy: Policy, path: Path | str) -> None:
    manifest: dict[str, Any] = {
        "seed": policy.seed,
        "recipe": policy.recipe,
        "history": policy.history,
        "tables": {
            name: {"features": table.features, "actions": table.actions, "temperature": table.temperature}
            for name, table in policy.tables.items()
        },
    }
    arrays = {f"{name}.{part}": getattr(t, part) for name, t in policy.tables.items() for part in Table.ARRAYS}
    if policy.workings:
        manifest["workings"] = list(policy.workings)
        arrays |= {f"workings.{name}": array for name, array in policy.workings.items()}
    ARCHIVE.write(path, manifest, arrays)


def load_policy(path: Path | str) -> Policy:
    with ARCHIVE.read(path) as (manifest, read_array):
        tables = {
            name: Table(
                tuple(map(str, names["features"])),
                tuple(map(str, names["actions"])),
                **{part: read_array(f"{name}.{part}") for part in Table.ARRAYS},
                temperature=float(names.get("temperature", 0.0)),
            )
            for name, names in manifest["tables"].items()
        }
        history = dict(manifest.get("history", {}))
        workings = {name: read_array(f"workings.{name}") for name in manifest.get("workings", [])}
        return Policy(tables, dict(manifest["recipe"]), manifest["seed"], history, workings=workings)
