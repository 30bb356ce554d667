"""The policy file. docs/formats.md describes it."""

from pathlib import Path

from goalie.policy.archive import Archive
from goalie.policy.table import Policy, Table

ARCHIVE = Archive("policy", version=1, max_bytes=256 << 20, maker="goalie train")


def save_policy(policy: Policy, path: Path | str) -> None:
    manifest = {
        "seed": policy.seed,
        "recipe": policy.recipe,
        "history": policy.history,
        "tables": {name: {"features": t.features, "actions": t.actions} for name, t in policy.tables.items()},
    }
    arrays = {f"{name}.{part}": getattr(t, part) for name, t in policy.tables.items() for part in Table.ARRAYS}
    ARCHIVE.write(path, manifest, arrays)


def load_policy(path: Path | str) -> Policy:
    with ARCHIVE.read(path) as (manifest, read_array):
        tables = {
            name: Table(
                tuple(map(str, names["features"])),
                tuple(map(str, names["actions"])),
                *(read_array(f"{name}.{part}") for part in Table.ARRAYS),
            )
            for name, names in manifest["tables"].items()
        }
        return Policy(tables, dict(manifest["recipe"]), manifest["seed"], dict(manifest.get("history", {})))
