import multiprocessing
from dataclasses import replace

import pytest

from goalie.errors import GoalieError
from goalie.trials.contestants import from_command, from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import Run, run_trials
from goalie.trials.scenario import open_scenario

PLAN = Plan(open_scenario("corners"), (from_policy("paper"), from_policy("random")), trials=130, seed=8)


def results(after=lambda count: None, **options):
    found = []

    def keep(result):
        found.append(result)
        after(len(found))

    Run(PLAN, **options).play(keep)
    return found


@pytest.fixture(scope="module")
def reference():
    found = results()
    assert len(found) == 260
    return found


def test_two_jobs_give_the_same_trials_even_if_a_worker_is_killed(reference):
    def kill_one(count):
        if count == 70:
            multiprocessing.active_children()[0].kill()

    assert results(kill_one, jobs=2) == reference
    assert multiprocessing.active_children() == []


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_trials(reference):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        victim = next(iter(cluster.workers.values())).process.process

        def kill_one(count):
            if count == 1:
                cluster.sync(victim.kill)

        assert results(kill_one, scheduler=cluster.scheduler_address) == reference
        assert victim.exitcode is not None


def test_a_workers_fault_reaches_the_user():
    with pytest.raises(GoalieError, match="the goalie false exited with status 1"):
        run_trials(replace(PLAN, goalies=(from_command("false {port}"),)), jobs=2)
