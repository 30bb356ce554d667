import sys
import time
from contextlib import closing

import psutil
import pytest

from goalie.errors import GoalieError
from goalie.trials.servers import processes
from tools.programs import is_running, wait_until


def ended(status):
    child = processes.ChildProcess("the player", [sys.executable, "-c", f"raise SystemExit({status})"])
    child._process.wait()
    return closing(child)


def test_a_player_may_finish_just_before_the_trainer_hears_time_called(monkeypatch):
    with ended(0) as child:
        child.check(may_finish=True)
        monkeypatch.setattr(processes, "GRACE_SECONDS", 0.01)
        time.sleep(0.02)
        with pytest.raises(GoalieError, match="exited with status 0"):
            child.check(may_finish=True)


def test_a_crash_is_named_at_once():
    with ended(3) as child, pytest.raises(GoalieError, match="status 3"):
        child.check(may_finish=True)


def test_a_wrapper_that_makes_its_own_group_takes_its_children_along(monkeypatch):
    monkeypatch.setattr(processes, "GRACE_SECONDS", 0.05)
    with closing(
        processes.ChildProcess("it", ["timeout", "60", "sh", "-c", "trap '' TERM; sleep 60 & echo $!; wait"])
    ) as child:
        wait_until(child.last_output)
        sleeper = psutil.Process(int(child.last_output()))
    wait_until(lambda: not is_running(sleeper), 3)
