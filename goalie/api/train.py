"""`goalie.train` and `goalie.collect`"""

from pathlib import Path

from goalie.api.argument_types import with_checked_types
from goalie.api.event_loop import callers_loop_set_aside
from goalie.api.options import checked_jobs, checked_seed, in_range, optional_path, real_number
from goalie.api.output import OnProgress, Summary, ignore
from goalie.api.unguarded_script import main_script_hidden
from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.training import train as training
from goalie.training.checkpoints import curve_file
from goalie.training.history import History
from goalie.training.recipe import open_recipe

MAX_EPISODES = 10**9


@with_checked_types
def train(
    *,
    out: str | Path,
    recipe: str | Path = "champion",
    module: str | Path | None = None,
    seed: int = 0,
    episodes: int | None = None,
    server: str | None = None,
    from_: str | Path | None = None,
    experience: str | Path | None = None,
    jobs: int | None = None,
    force: bool = False,
    on_progress: OnProgress = ignore,
) -> Summary:
    """Learn a policy and write it to `out`, or resume the one there. `from_` is a policy to refine."""
    out = Path(out)
    seed = checked_seed(seed)
    jobs = checked_jobs(jobs)
    if episodes is not None:
        episodes = _checked_episodes(episodes)
    if episodes and experience:
        raise GoalieError("off-line learning uses every episode of the experience; drop --episodes")
    if from_ and Path(from_).resolve() == out.resolve():
        raise GoalieError("--out must differ from --from, which is needed to resume")
    opened = open_recipe(recipe, module)
    title = f"training {opened.name}"
    on_progress(0, None, title)
    with callers_loop_set_aside(), main_script_hidden():
        trained = training.train(
            opened.lasting(episodes) if episodes else opened,
            seed,
            server=server,
            start=open_policy(from_, module) if from_ else None,
            experience=optional_path(experience),
            out=out,
            force=force,
            jobs=jobs,
            on_progress=lambda history: on_progress(history.learned, history.planned, title + _latest_rate(history)),
        )
    return {
        "cycles": trained.cycles,
        "seconds": round(trained.seconds, 3),
        "save_rate": trained.save_rate,
        "test_episodes": trained.test_episodes,
        "out": str(out),
        "curve": str(curve_file(out)),
    }


@with_checked_types
def collect(
    *,
    out: str | Path,
    episodes: int,
    recipe: str | Path = "champion",
    module: str | Path | None = None,
    seed: int = 0,
    server: str | None = None,
    policy: str | Path | None = None,
    exploration: float = 0.15,
    jobs: int | None = None,
    force: bool = False,
    on_progress: OnProgress = ignore,
) -> Summary:
    """Play a recipe's episodes and keep them in `out`, for `train(experience=...)`."""
    out = Path(out)
    episodes = _checked_episodes(episodes)
    seed = checked_seed(seed)
    jobs = checked_jobs(jobs)
    exploration = real_number("--exploration", exploration)
    if not 0 <= exploration <= 1:
        raise GoalieError(f"--exploration must be from 0 to 1, not {exploration:g}")
    on_progress(0, None, "collecting")
    with callers_loop_set_aside(), main_script_hidden():
        experience = training.collect(
            open_recipe(recipe, module),
            episodes,
            seed,
            policy=open_policy(policy, module) if policy else None,
            exploration=exploration,
            server=server,
            out=out,
            force=force,
            jobs=jobs,
            on_progress=lambda played: on_progress(played, episodes, "collecting"),
        )
    return {
        "episodes": episodes,
        "decisions": len(experience.actions),
        "save_rate": float(experience.saves().mean()),
        "out": str(out),
    }


def _checked_episodes(episodes: int) -> int:
    return in_range("--episodes", episodes, 1, MAX_EPISODES)


def _latest_rate(history: History) -> str:
    if not history.curve:
        return ""
    _, played, saved = history.curve[-1]
    return f" ({saved / played:.0%} saved)"
