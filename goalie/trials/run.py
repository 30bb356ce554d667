"""A whole run: its batches, its results folder, and its figures."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError
from goalie.mock.options import read_options
from goalie.records.results import Result, ResultsWriter
from goalie.records.scores import Scoreboard
from goalie.trials.plan import Plan
from goalie.trials.venue import MOCK
from goalie.trials.workers import play_batches

log = logging.getLogger(__name__)


class Run:
    """`play` it once. If that is interrupted or fails, `summary` still covers every finished trial."""

    def __init__(self, plan: Plan, *, out: Path | None = None, jobs: int = 1, scheduler: str | None = None) -> None:
        plan.check_sharing(jobs > 1 or bool(scheduler))
        self.plan, self._out, self._jobs, self._scheduler = plan, out, jobs, scheduler
        self.scores = Scoreboard([goalie.name for goalie in plan.goalies], is_match=bool(plan.scenario.match))
        self._cycles, self._seconds = 0, 0.0

    @property
    def total(self) -> int:
        return len(self.plan.numbers) * len(self.plan.goalies)

    def play(self, on_result: Callable[[Result], None] = lambda result: None) -> None:
        """Play whatever trials `out` does not hold yet."""
        self._warn()
        with ExitStack() as stack:
            writer = self._out and stack.enter_context(closing(ResultsWriter(self._out, self.plan.identity())))
            for result in writer.earlier_results() if writer else ():
                if result.trial in self.plan.numbers and self.scores.add(result):
                    on_result(result)
            self._announce_resuming()

            def keep(result: Result) -> None:
                if self.scores.add(result):
                    self._cycles += result.cycles
                    if writer:
                        writer.append(result)
                    on_result(result)

            start = time.perf_counter()
            try:
                left = self.plan.batches(self.scores, self._jobs)
                batches = (replace(batch, trace="frames" if writer else None) for batch in left)
                play_batches(batches, keep, self._jobs, self._scheduler)
            finally:
                self._seconds = time.perf_counter() - start

    def _warn(self) -> None:
        plan, logged = self.plan, len(self.plan.scenario.logged_shots)
        if plan.server == MOCK:
            read_options(plan.scenario.server_options).warn_of_what_is_not_modelled()
        if 0 < logged < len(plan.numbers):
            log.warning("the log has only %d shots; they repeat, and the interval is about those alone", logged)

    def _announce_resuming(self) -> None:
        done = len(self.scores)
        if done == self.total and self.plan.has_one_server:
            # Nothing shows whether that server or goalie is still the same, and it would be left waiting.
            raise GoalieError(f"{self._out} already holds this whole run; choose another --out")
        if done:
            log.info("%s already holds %d of the %d trials; they are not played again", self._out, done, self.total)

    def summary(self) -> dict[str, Any]:
        """What `goalie trial --json` prints."""
        plan, figures = self.plan, self.scores.figures()
        setting = {"scenario": plan.scenario.name, "server": plan.server, "seed": plan.seed}
        speed = {"seconds": round(self._seconds, 3), "cycles_per_s": round(self._cycles / (self._seconds or 1), 1)}
        if len(figures) == 1:
            return setting | figures[0] | speed
        return setting | {"goalies": figures, "differences": self.scores.differences()} | speed


def run_trials(plan: Plan, *, out: Path | None = None, jobs: int = 1, scheduler: str | None = None) -> dict[str, Any]:
    """Play a plan to its end, and return its summary."""
    run = Run(plan, out=out, jobs=jobs, scheduler=scheduler)
    run.play()
    return run.summary()
