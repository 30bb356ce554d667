"""One self-contained HTML page about one or more runs."""

import base64
import gzip
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError
from goalie.files import bears_mark, check_writable, replacing
from goalie.records.manifest import MANIFEST, read_manifest, refuse_if_biased
from goalie.records.results import TABLE, read_results, read_traces
from goalie.records.save_rates import Sampling, Scoreboard
from goalie.records.summary_text import table_of, title_of

TRACES_PER_BUNDLE = 200
_TITLE = b"<title>Goalie report</title>"
_HERE = Path(__file__).parent


def write_report(folders: Sequence[str | Path], out: str | Path | None = None, *, force: bool = False) -> Path:
    """Returns the page's path, which is by default `report.html` in the first folder.

    Without `force` it replaces nothing but the report in that place, or one about the same folders.
    """
    paths = [Path(folder) for folder in folders]
    if not paths:
        raise GoalieError("a report needs at least one folder that `goalie trial --out` wrote")
    subject = hashlib.sha256(repr([folder.resolve() for folder in paths]).encode()).hexdigest()
    mark = subject.encode() if out else _TITLE
    out = Path(out) if out else paths[0] / "report.html"
    # The script only ever sets this as text. Without a "<" it cannot end its own element either.
    runs = json.dumps([_run(folder) for folder in paths], separators=(",", ":")).replace("<", "\\u003c")
    check_writable(out, may_exist=force or bears_mark(out, mark))
    parts = {"runs": runs, "subject": subject} | {
        name: (_HERE / name).read_text("utf-8") for name in ("report.css", "draw.js", "report.js")
    }
    page = re.sub(r"/\* ([a-z.]+) \*/", lambda slot: parts[slot[1]], (_HERE / "report.html").read_text("utf-8"))
    with replacing(out) as file:
        file.write(page.encode())
    return out


def _run(folder: Path) -> dict[str, Any]:
    manifest = read_manifest(folder)
    refuse_if_biased(folder, manifest)
    try:
        scenario = manifest["scenario"]
        names = [goalie["name"] for goalie in manifest["goalies"]]
        goalies = {goalie["name"]: {**goalie, "trials": [], "bundles": {}} for goalie in manifest["goalies"]}
        sampling = Sampling.stored_in(manifest)
        pace = "real time" if manifest.get("realtime") else "synch mode"
        setting = f"{manifest['server']}, {pace}, seed {manifest['seed']}, goalie on the {manifest['side']}"
        rival = scenario.get("rival")
        sentences = scenario["description"], rival and f"In this run {rival} plays the attackers"
        heading = {
            "title": title_of(scenario["name"], rival),
            "description": ". ".join(filter(None, sentences)),
            "isMatch": sampling.is_match,
            "tricks": sampling.tricks,
        }
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise GoalieError(f"{folder / MANIFEST} is damaged: {error!r}") from None
    scores = Scoreboard(names, sampling)
    for result in scores.add_stored(read_results(folder), folder / TABLE):
        goalies[result.goalie]["trials"].append(result[1:7])
    scores.refuse_bias()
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
