"""A whole probe: find the attacks, write them as scenarios, and test them on fresh trials."""

import json
import os
import random
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError
from goalie.files import check_writable, replacing
from goalie.probing.trick_search import TrickSearch
from goalie.trials.contestants import Contestant
from goalie.trials.kinds.kind import Kind
from goalie.trials.plan import Plan
from goalie.trials.run import Run
from goalie.trials.scenario import Scenario, open_scenario
from goalie.world.span import Span

ATTACKS = "tricks", "striker"
FIGURES = "trials", "save_rate", "ci95"

Figure = dict[str, Any]


@dataclass
class Probe:
    goalie: Contestant
    out: Path
    server: str
    trials: int  # of each final test
    episodes: int  # from which the striker learns
    seed: int
    jobs: int | None
    on_progress: Callable[[int, int | None, str], None]
    _label: str = ""
    _done: int = 0
    _total: int | None = None
    _seeds: random.Random = field(init=False)

    def __post_init__(self) -> None:
        self._seeds = random.Random(f"{self.seed} probe")

    def run(self) -> dict[str, Any]:
        """Returns what `goalie probe --json` prints."""
        self._claim_folder()
        attacks = {"tricks": self._worst_trick()}
        if self.goalie.policy:
            attacks["striker"] = self._fresh_striker()
        worst = min(attacks, key=lambda name: attacks[name]["save_rate"])
        setting = {"goalie": self.goalie.name, "server": self.server, "seed": self.seed, "worst": worst}
        return setting | {key: attacks[worst][key] for key in (*FIGURES, "scenario", "run")} | attacks

    def _claim_folder(self) -> None:
        for name in ATTACKS:
            for path in (self.out / name, self.out / f"{name}.toml"):
                if os.path.lexists(path):
                    raise GoalieError(f"{path} exists; choose another --out")
        check_writable(self.out / f"{ATTACKS[0]}.toml", may_exist=False)

    def _worst_trick(self) -> Figure:
        search = TrickSearch(lambda tricks, trials: self._play(Scenario(tricks, "search"), trials), self.trials)
        self._begin("searching the tricks", search.total)
        survey = search.survey()
        worst = search.worst()
        set_up = {"trick": worst.names[0], "distance": _ends(worst.distance), "angle": _ends(worst.angle)}
        return set_up | self._test(worst, ("names", "distance", "angle")) | {"survey": survey}

    def _fresh_striker(self) -> Figure:
        from goalie.probing.fresh_striker import study  # which needs numba, as a program's probe does not

        assert self.goalie.policy
        self._begin("training a striker", self.episodes)
        striker, habits = study(self.goalie.policy, self.episodes, self._seeds.getrandbits(62), self.jobs, self._step)
        return self._test(striker, ("x", "y", "judge")) | {"episodes": self.episodes, "habits": habits}

    def _test(self, kind: Kind, keys: tuple[str, ...]) -> Figure:
        """What is played is the file, so the same trials can be played again from it."""
        path = self.out / f"{kind.section}.toml"
        lines = [f"trials = {self.trials}", "", f"[{kind.section}]", *(_toml_line(kind, key) for key in keys), ""]
        with replacing(path) as file:
            file.write("\n".join(lines).encode())
        self._begin(f"testing the {kind.section}", self.trials)
        summary = self._play(open_scenario(path), self.trials, path.with_suffix(""))
        return {key: summary[key] for key in FIGURES} | {"scenario": str(path), "run": str(path.with_suffix(""))}

    def _play(self, scenario: Scenario, trials: int, out: Path | None = None) -> dict[str, Any]:
        """Only a final test has the probe's own seed."""
        plan = Plan(scenario, (self.goalie,), trials, self.seed, self.server)
        run = Run(plan if out else replace(plan, seed=self._seeds.getrandbits(62)), out=out, jobs=self.jobs or 1)
        run.play(lambda result: self._step(1))
        return run.summary()

    def _begin(self, label: str, total: int) -> None:
        self._label = label
        self._total = total
        self._done = 0
        self._step(0)

    def _step(self, count: int) -> None:
        self._done += count
        self.on_progress(self._done, self._total, self._label)


def _ends(span: Span) -> list[float]:
    return [span.low, span.high]


def _toml_line(kind: Kind, key: str) -> str:
    """TOML writes a list of numbers or words as JSON does."""
    return textwrap.fill(f"{key} = {json.dumps(getattr(kind, key), default=_ends)}", 120, break_on_hyphens=False)
