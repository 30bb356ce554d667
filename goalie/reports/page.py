"""One self-contained HTML page about one or more runs."""

import base64
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError
from goalie.files import check_replaceable, replacing
from goalie.records.results import MANIFEST, read_manifest, read_results, read_traces
from goalie.records.scores import Scoreboard, table_of

TRACES_PER_BUNDLE = 200
_TITLE = b"<title>Goalie report</title>"
_HERE = Path(__file__).parent


def write_report(folders: Sequence[Path], out: Path | None = None) -> Path:
    """Returns the page's path, which is by default `report.html` in the first folder."""
    out = out or folders[0] / "report.html"
    check_replaceable(out, _TITLE, "report")
    # The script only ever sets this as text. Without a "<" it cannot end its own element either.
    runs = json.dumps([_run(folder) for folder in folders], separators=(",", ":")).replace("<", "\\u003c")
    parts = {"runs": runs} | {
        name: (_HERE / name).read_text("utf-8") for name in ("report.css", "draw.js", "report.js")
    }
    page = re.sub(r"/\* ([a-z.]+) \*/", lambda slot: parts[slot[1]], (_HERE / "report.html").read_text("utf-8"))
    with replacing(out) as file:
        file.write(page.encode())
    return out


def _run(folder: Path) -> dict[str, Any]:
    manifest = read_manifest(folder)
    try:
        scenario, names = manifest["scenario"], [goalie["name"] for goalie in manifest["goalies"]]
        goalies = {goalie["name"]: {**goalie, "trials": [], "bundles": {}} for goalie in manifest["goalies"]}
        pace = "real time" if manifest["realtime"] else "synch mode"
        setting = f"{manifest['server']}, {pace}, seed {manifest['seed']}, goalie on the {manifest['side']}"
        heading = {
            "title": scenario["name"],
            "description": scenario["description"],
            "isMatch": bool(scenario["match"]),
        }
    except (KeyError, TypeError) as error:
        raise GoalieError(f"{folder / MANIFEST} is damaged: {error!r}") from None
    scores = Scoreboard(names, is_match=heading["isMatch"])
    for result in read_results(folder):
        if result.goalie not in goalies:
            raise GoalieError(f"{folder} has results for {result.goalie!r}, who is not in its {MANIFEST}")
        if scores.add(result):
            goalies[result.goalie]["trials"].append(result[1:7])
    if not len(scores):
        raise GoalieError(f"{folder} holds no finished trial yet")
    for (name, number), bundle in _bundles(folder).items():
        if name in goalies:
            goalies[name]["bundles"][number] = base64.b64encode(bundle).decode()
    table, differences = table_of({"goalies": scores.figures(), "differences": scores.differences()})
    shown = [{key: value for key, value in goalie.items() if key != "identity"} for goalie in goalies.values()]
    return heading | {
        "setting": f"{setting} ({folder.resolve().name})",
        "table": table,
        "differences": differences,
        "bundleSize": TRACES_PER_BUNDLE,
        "goalies": [goalie for goalie in shown if goalie["trials"]],
    }


def _bundles(folder: Path) -> dict[tuple[str, int], bytes]:
    """Traces, gzipped a few hundred at a time, so that a browser unpacks only those that it shows."""
    lines: dict[tuple[str, int], list[bytes]] = defaultdict(list)
    for goalie, trial, line in read_traces(folder):
        lines[goalie, trial // TRACES_PER_BUNDLE].append(line)
    return {key: gzip.compress(b"".join(bundle), compresslevel=4, mtime=0) for key, bundle in lines.items()}
