"""A whole run: its batches, its results folder, and its figures."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError
from goalie.mock.options.reading import name_of, read_options
from goalie.records.manifest import MANIFEST, Announcement, read_manifest, write_manifest
from goalie.records.results import TABLE, TRACES, Result, ResultsWriter, claiming, read_results
from goalie.records.save_rates import BiasError, Scoreboard
from goalie.trials.parallel_jobs import play_batches
from goalie.trials.plan import Plan
from goalie.trials.resuming import manifest_of, require_same_run, without_outputs
from goalie.trials.servers.launching import MOCK

log = logging.getLogger(__name__)


class Run:
    """`play` it once. If that is interrupted or fails, `summary` still covers every finished trial."""

    def __init__(
        self,
        plan: Plan,
        *,
        out: str | Path | None = None,
        jobs: int = 1,
        scheduler: str | None = None,
        resume: bool = False,
    ) -> None:
        plan.check_sharing(jobs > 1 or bool(scheduler))
        if resume and not out:
            raise GoalieError("--resume needs --out, the folder of the run to continue")
        self.plan = plan
        self.scores = Scoreboard([goalie.name for goalie in plan.goalies], plan.scenario.sampling)
        self.is_sound = False  # its figures belong to this plan, and void draws have not biased them
        self._out = Path(out) if out else None
        self._jobs = jobs
        self._scheduler = scheduler
        self._resume = resume
        self._manifest: dict[str, Any] = {}
        self._announced: Announcement | None = None
        self._cycles = 0
        self._seconds = 0.0

    @property
    def total(self) -> int:
        return len(self.plan.numbers) * len(self.plan.goalies)

    def play(self, on_result: Callable[[Result], None] = lambda result: None) -> None:
        """Play whatever trials `out` does not hold yet."""
        if self.plan.server == MOCK:
            read_options(self.plan.scenario.server_options).warn_of_what_is_not_modelled()
        with ExitStack() as stack:
            writer = None
            if self._out:
                stack.enter_context(claiming(self._out))
                self._take_over(self._out, on_result)
                writer = stack.enter_context(closing(ResultsWriter(self._out)))

            def keep(result: Result) -> None:
                if self.scores.add(result):
                    self._cycles += result.cycles
                    if writer:
                        writer.append(result)
                    on_result(result)
                    self.scores.refuse_bias()

            self.is_sound = True
            start = time.perf_counter()
            try:
                left = self.plan.batches(self.scores, self._jobs)
                batches = (replace(batch, trace="frames" if writer else None) for batch in left)
                play_batches(batches, keep, self._jobs, self._scheduler, self._compare)
            except BiasError as error:
                self.is_sound = False
                self._manifest["biased"] = str(error)
                raise
            finally:
                if self._out:
                    write_manifest(self._out, without_outputs(self._manifest))
                self._seconds = time.perf_counter() - start

    def _take_over(self, folder: Path, on_result: Callable[[Result], None]) -> None:
        """Count the trials that the folder holds, if they belong to this run. One with none is started afresh."""
        if not (folder / MANIFEST).exists():
            if (folder / TABLE).exists() or (folder / TRACES).exists():
                raise GoalieError(f"{folder} holds results but no {MANIFEST}; choose another --out")
        elif (stored := read_manifest(folder)) and any(read_results(folder)):
            require_same_run(folder, stored, self.plan, resume=self._resume)
            self._manifest = stored
            self._announced = Announcement.stored_in(stored)
            wanted = (result for result in read_results(folder) if result.trial in self.plan.numbers)
            for result in self.scores.add_stored(wanted, folder / TABLE):
                on_result(result)
            self.scores.refuse_bias()
            self._tell_of_resuming()
            return
        self._manifest = manifest_of(self.plan)
        write_manifest(folder, self._manifest)

    def _tell_of_resuming(self) -> None:
        done = len(self.scores)
        if done == self.total and self.plan.has_one_server:
            # Nothing shows whether that server or goalie is still the same, and it would be left waiting.
            raise GoalieError(f"{self._out} already holds this whole run; choose another --out")
        if done:
            log.info("%s already holds %d of the %d trials; they are not played again", self._out, done, self.total)

    def _compare(self, announced: Announcement) -> None:
        """Every server of a run must play by the same parameters, whatever it was asked for."""
        if self._announced is None:
            self._announced = announced
            self._warn_of_options_not_in_force(announced)
            if self._out:
                self._manifest |= {"realtime": announced.is_realtime, "announced": announced.options}
                write_manifest(self._out, self._manifest)
        elif difference := announced.difference_from(self._announced):
            self.is_sound = False
            raise GoalieError(f"the server announces {difference}; restart it as it was, or choose another --out")

    def _warn_of_options_not_in_force(self, announced: Announcement) -> None:
        if self.plan.joins_server:
            arguments = self.plan.scenario.server_options
            asked = read_options(arguments)
            for name in filter(None, map(name_of, arguments)):
                if announced.options.get(name, asked[name]) != asked[name]:
                    log.warning("the scenario sets %s, but this server plays with %s", name, announced.options[name])

    def summary(self) -> dict[str, Any]:
        """What `goalie trial --json` prints."""
        plan = self.plan
        figures = self.scores.figures()
        setting = {"scenario": plan.scenario.name, "server": plan.server, "seed": plan.seed}
        if plan.scenario.rival:
            setting["rival"] = plan.scenario.rival
        speed = {"seconds": round(self._seconds, 3), "cycles_per_s": round(self._cycles / (self._seconds or 1), 1)}
        if len(figures) == 1:
            return setting | figures[0] | speed
        return setting | {"goalies": figures, "differences": self.scores.differences()} | speed


def run_trials(
    plan: Plan, *, out: str | Path | None = None, jobs: int = 1, scheduler: str | None = None, resume: bool = False
) -> dict[str, Any]:
    """Play a plan to its end, and return its summary."""
    run = Run(plan, out=out, jobs=jobs, scheduler=scheduler, resume=resume)
    run.play()
    return run.summary()
