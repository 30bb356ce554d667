"""`goalie.probe`"""

from pathlib import Path

from goalie.api.argument_types import with_checked_types
from goalie.api.event_loop import callers_loop_set_aside
from goalie.api.options import MAX_EPISODES, checked_jobs, checked_seed, in_range
from goalie.api.output import OnProgress, Summary, as_printed, ignore
from goalie.api.unguarded_script import main_script_hidden
from goalie.errors import GoalieError
from goalie.keeper.policies import DEFAULT_POLICY
from goalie.probing.probe import Probe
from goalie.trials.contestants import from_command, from_policy
from goalie.trials.servers.launching import MOCK, RCSSSERVER

MOST_TRIALS = 100_000


@with_checked_types
def probe(
    *,
    out: str | Path,
    policy: str | Path | None = None,
    module: str | Path | None = None,
    goalie_cmd: str | None = None,
    server: str = RCSSSERVER,
    trials: int = 400,
    episodes: int = 200_000,
    seed: int = 0,
    jobs: int | None = None,
    on_progress: OnProgress = ignore,
) -> Summary:
    """Find the attacks that beat one goalie most often, by default the champion, and write them to the folder `out`."""
    if policy is not None and goalie_cmd is not None:
        raise GoalieError("a probe takes one goalie; give --policy or --goalie-cmd")
    if server not in (MOCK, RCSSSERVER):
        raise GoalieError(f"a probe starts servers of its own, so --server must be mock or rcssserver, not {server!r}")
    probing = Probe(
        from_policy(policy or DEFAULT_POLICY, module) if goalie_cmd is None else from_command(goalie_cmd),
        Path(out),
        server,
        in_range("--trials", trials, 1, MOST_TRIALS),
        in_range("--episodes", episodes, 1, MAX_EPISODES),
        checked_seed(seed),
        checked_jobs(jobs),
        on_progress,
    )
    on_progress(0, None, "probing")
    with callers_loop_set_aside(), main_script_hidden():
        return as_printed(probing.run())
