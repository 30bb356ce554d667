"""The policy file: an `.npz` of plain arrays and one JSON manifest. docs/formats.md describes it."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from goalie.errors import GoalieError
from goalie.files import check_format, replacing
from goalie.policy.table import Policy, Table

FORMAT = "goalie-policy"
VERSION = 1
MAX_BYTES = 256 << 20


def save_policy(policy: Policy, path: Path | str) -> None:
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "seed": policy.seed,
        "recipe": policy.recipe,
        "tables": {name: {"features": t.features, "actions": t.actions} for name, t in policy.tables.items()},
    }
    arrays = {f"{name}.{part}": getattr(t, part) for name, t in policy.tables.items() for part in Table.ARRAYS}
    with replacing(Path(path)) as file:
        np.savez_compressed(file, manifest=json.dumps(manifest), **arrays)


def load_policy(path: Path | str) -> Policy:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise GoalieError(f"{path} unpacks to more than {MAX_BYTES >> 20} MiB, the limit for a policy")
            manifest = json.loads(_read_array(archive, "manifest").item())
            check_format(manifest, FORMAT, VERSION, path)
            tables = {name: _read_table(archive, name, names) for name, names in manifest["tables"].items()}
            return Policy(tables, dict(manifest["recipe"]), manifest["seed"])
    except OSError as error:
        raise GoalieError(f"cannot read the policy {path}: {error.strerror or error}") from None
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, MemoryError),
        *(ValueError, KeyError, TypeError, AttributeError),
    ) as error:
        reason = str(error).strip("\"'")
        raise GoalieError(f"{path} is damaged or is no policy ({reason}); make one with `goalie train`") from None


def _read_table(archive: zipfile.ZipFile, name: str, names: dict[str, Any]) -> Table:
    arrays = (_read_array(archive, f"{name}.{part}") for part in Table.ARRAYS)
    return Table(tuple(map(str, names["features"])), tuple(map(str, names["actions"])), *arrays)


def _read_array(archive: zipfile.ZipFile, name: str) -> Any:
    with archive.open(f"{name}.npy") as member:
        return np.lib.format.read_array(member, allow_pickle=False)
