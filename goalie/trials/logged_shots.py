"""The shots in a game log."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError
from goalie.physics.modes import Mode, read_call
from goalie.physics.params import ServerParams, updated
from goalie.physics.pitch import OWN_GOAL, SIDE_LETTERS
from goalie.records.rcg import Frame, GameLog, read_game_log
from goalie.world.shots import is_on_target

SLOWEST_SHOT = 1.5
LONGEST_SHOT = 35.0
PENALTY_UNDER_WAY = Mode.PENALTY_READY, Mode.PENALTY_TAKEN


@dataclass(frozen=True)
class LoggedShot:
    """As the defending goalie sees it, at the left goal. The velocity is that of the ball's first step."""

    time: int
    goal: str  # "l" or "r"
    x: float
    y: float
    vx: float
    vy: float
    is_goal: bool


def find_shots(log: GameLog) -> Iterator[LoggedShot]:
    """Each attacker's kick, from within 35 m, that sent the ball toward the goal at 1.5 m a cycle or more."""
    params = updated(ServerParams(), log.server_params)
    frames = log.frames
    for at, (before, after) in enumerate(itertools.pairwise(frames), start=1):
        if not _is_struck(params, before, after) or _mode(before) == Mode.GOAL:
            continue
        for side, letter in SIDE_LETTERS.items():
            # The referee stops a ball that scores at once, so the step is taken from the places.
            pos = before.ball_pos * side
            vel = (after.ball_pos - before.ball_pos) * side
            is_shot = abs(pos - OWN_GOAL) <= LONGEST_SHOT and SLOWEST_SHOT <= abs(vel) <= 1.1 * params.ball_speed_max
            attackers = before.play_mode[-1] if _mode(before) in PENALTY_UNDER_WAY else SIDE_LETTERS[-side]
            if attackers in after.kickers and is_shot and is_on_target(params, pos, vel):
                x, y, vx, vy = (round(value, 4) for value in (pos.real, pos.imag, vel.real, vel.imag))
                yield LoggedShot(before.time, letter, x, y, vx, vy, _scores(params, frames, at))


def shots_in(log: GameLog, path: Path) -> list[LoggedShot]:
    try:
        return list(find_shots(log))
    except (ValueError, TypeError) as error:
        raise GoalieError(f"{path} has impossible server parameters: {error}") from None


def find_goals(log: GameLog) -> list[tuple[int, str]]:
    """The time and the scoring side of each goal. A shoot-out's do not count, as in the score."""
    modes = itertools.groupby(log.frames, key=lambda frame: frame.play_mode)
    goals = [(next(frames).time, mode[-1]) for mode, frames in modes if mode in ("goal_l", "goal_r")]
    for before, after in itertools.pairwise(log.frames):
        if after.play_mode == "time_over":  # a golden goal has no play mode of its own
            goals += [(after.time, side) for side in _sides_that_scored(before.score, after.score)]
    return goals


def describe_game(path: Path) -> dict[str, Any]:
    """What `goalie replay --json` prints for a game log."""
    log = read_game_log(path)
    return {
        "teams": log.teams,
        "score": log.score,
        "cycles": len(log.frames),
        "last_time": log.frames[-1].time if log.frames else None,
        "last_play_mode": log.play_mode,
        "cut_short": log.cut_short,
        "goals": [{"time": time, "side": side} for time, side in find_goals(log)],
        "shots": [vars(shot) for shot in shots_in(log, path)],
    }


def _mode(frame: Frame) -> Mode | None:
    call = read_call(frame.play_mode)
    return call[0] if call else None


def _is_struck(params: ServerParams, before: Frame, after: Frame) -> bool:
    """A tackler's mark stays on for ten cycles, so the ball must also have changed by more than noise can."""
    change = abs(after.ball_pos - before.ball_pos - before.ball_vel)
    return bool(after.kickers) and change > params.ball_rand * abs(before.ball_vel) + 0.01


def _scores(params: ServerParams, frames: list[Frame], start: int) -> bool:
    """Whether the ball went in before play stopped or anyone kicked it again."""
    for at in range(start, len(frames)):
        before, after = frames[at - 1], frames[at]
        if _mode(after) == Mode.TIME_OVER:  # a goal that decides the game may end it at once
            is_golden = _sides_that_scored(before.score, after.score)
            return bool(is_golden or _sides_that_scored(before.shoot_out_score, after.shoot_out_score))
        if _mode(after) not in (Mode.PLAY_ON, Mode.PENALTY_TAKEN):
            return _mode(after) in (Mode.GOAL, Mode.PENALTY_SCORE)
        if at > start and _is_struck(params, before, after):
            break
    return False


def _sides_that_scored(before: dict[str, int], after: dict[str, int]) -> list[str]:
    return [side for side, goals in after.items() if goals > before.get(side, 0)]
