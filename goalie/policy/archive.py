"""An `.npz` of plain arrays and one JSON manifest. Nothing in it is ever unpickled."""

import json
import os
import tokenize
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from goalie.errors import GoalieError
from goalie.files import check_format, naming_failures, read_json, replacing


@dataclass(frozen=True)
class Archive:
    """One kind of such files."""

    what: str
    version: int
    max_bytes: int
    maker: str  # the command that writes one
    is_compressed: bool = True

    @property
    def _format(self) -> str:
        return f"goalie-{self.what}"

    def write(self, path: Path | str, manifest: dict[str, Any], arrays: dict[str, Any]) -> None:
        header = {"format": self._format, "version": self.version}
        save = np.savez_compressed if self.is_compressed else np.savez
        with replacing(Path(path)) as file:
            save(file, manifest=json.dumps(header | manifest), **arrays)

    @contextmanager
    def read(self, path: Path | str) -> Iterator[tuple[dict[str, Any], Callable[[str], Any]]]:
        """Gives the manifest, and a function that reads an array. What the caller then trips over counts as damage."""
        if os.path.exists(path) and not os.path.isfile(path):  # zipfile would read a device for ever
            raise GoalieError(f"{path} is no ordinary file; name one that `{self.maker}` wrote")
        try:
            with naming_failures(f"read the {self.what}", Path(path)), zipfile.ZipFile(path) as archive:

                def read_array(name: str) -> Any:
                    with archive.open(f"{name}.npy") as member:
                        return np.lib.format.read_array(member, allow_pickle=False)

                if sum(member.file_size for member in archive.infolist()) > self.max_bytes:
                    raise GoalieError(
                        f"{path} unpacks to more than {self.max_bytes >> 20:,} MiB, the limit for its kind"
                    )
                if {member.compress_type for member in archive.infolist()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                    raise ValueError("numpy does not compress in that way")
                manifest = read_json(read_array("manifest").item())
                check_format(manifest, self._format, self.version, path)
                yield manifest, read_array
        except (
            *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, MemoryError),
            *(ValueError, LookupError, TypeError, AttributeError, OverflowError, SyntaxError, tokenize.TokenError),
        ) as error:
            reason = str(error).strip("\"'")
            raise GoalieError(
                f"{path} is damaged or is no {self.what} ({reason}); make one with `{self.maker}`"
            ) from None
