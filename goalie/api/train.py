"""`goalie.train` and `goalie.collect`"""

from collections.abc import Iterable
from pathlib import Path

from goalie.api.argument_types import with_checked_types
from goalie.api.event_loop import callers_loop_set_aside
from goalie.api.options import MAX_EPISODES, checked_jobs, checked_seed, in_range, listed, optional_path, real_number
from goalie.api.output import OnProgress, Summary, ignore
from goalie.api.unguarded_script import main_script_hidden
from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.training import train as training
from goalie.training.changes import changes_between
from goalie.training.checkpoints import curve_file
from goalie.training.history import History
from goalie.training.preparation.prepare import Preparation
from goalie.training.recipe import open_recipe
from goalie.trials.servers.launching import RCSSSERVER

RIVAL_TRIALS = 500
MOST_RIVAL_TRIALS = 100_000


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
    rival: str | None = None,
    games: str | Path | Iterable[str | Path] | None = None,
    team: str | None = None,
    trials: int | None = None,
    jobs: int | None = None,
    force: bool = False,
    on_progress: OnProgress = ignore,
) -> Summary:
    """Learn a policy and write it to `out`, or resume the one there. `from_` is a policy to refine.

    With `rival` or `games`, it is refined against one team, and `server` only plays the trials before and after.
    """
    out = Path(out)
    seed = checked_seed(seed)
    jobs = checked_jobs(jobs)
    if episodes is not None:
        episodes = _checked_episodes(episodes)
    if episodes and experience:
        raise GoalieError("off-line learning uses every episode of the experience; drop --episodes")
    if from_ and Path(from_).resolve() == out.resolve():
        raise GoalieError("--out must differ from --from, which is needed to resume")
    logs = [Path(place) for place in listed(games)]
    is_preparation = rival is not None or bool(logs)
    _check_preparation(is_preparation, from_, experience, team, logs, trials)
    trials = RIVAL_TRIALS if trials is None else in_range("--trials", trials, 1, MOST_RIVAL_TRIALS)
    opened = open_recipe(recipe, module)
    opened = opened.lasting(episodes) if episodes else opened
    start = open_policy(from_, module) if from_ else None
    title = f"training {opened.name}"
    on_progress(0, None, title)

    def on_training(history: History) -> None:
        on_progress(history.learned, history.planned, title + _latest_rate(history))

    with callers_loop_set_aside(), main_script_hidden():
        if start and is_preparation:
            preparation = Preparation(start, rival, logs, team, server or RCSSSERVER, trials, seed, jobs, on_progress)
            trained, findings = preparation.run(opened, out, force, on_training)
        else:
            trained = training.train(
                opened,
                seed,
                server=server,
                start=start,
                experience=optional_path(experience),
                out=out,
                force=force,
                jobs=jobs,
                on_progress=on_training,
            )
            where = {"of": "the recipe's episodes", "server": server}
            findings = {"test": where | trained.comparison} if trained.comparison else {}
    return {
        "cycles": trained.cycles,
        "seconds": round(trained.seconds, 3),
        "save_rate": trained.save_rate,
        "test_episodes": trained.test_episodes,
        "out": str(out),
        "curve": str(curve_file(out)),
        **({"changes": changes_between(start, trained.policy)} if start else {}),
        **findings,
    }


def _check_preparation(
    is_preparation: bool, from_: object, experience: object, team: str | None, logs: list[Path], trials: int | None
) -> None:
    if is_preparation and not from_:
        raise GoalieError("--rival and --games prepare a trained policy; add --from champion")
    if is_preparation and experience:
        raise GoalieError("--rival and --games do not go with --experience")
    if team is not None and not logs:
        raise GoalieError("--team names the rival in the logs of --games; add those")
    if trials is not None and not is_preparation:
        raise GoalieError("--trials needs --rival or --games; for the length of a training, use --episodes")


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
