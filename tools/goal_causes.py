"""Sort the goals in `goalie trial --out` folders by cause, and measure the belief's error against the trainer's view.

python -m tools.goal_causes DIR...
"""

import itertools
import json
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from goalie.errors import GoalieError
from goalie.keeper.belief import Belief
from goalie.keeper.skills.interception import Interception, plan_interception
from goalie.keeper.skills.stance import SIDE_ON, guard_spot
from goalie.physics.geometry import bearing, wrap
from goalie.physics.params import ServerParams
from goalie.physics.pitch import HALF_LENGTH, crossing_y
from goalie.records.manifest import read_manifest
from goalie.records.results import read_traces

PARAMS = ServerParams()
CAUSES = ("out of reach", "stance", "belief", "action")
STRETCH = 0.3  # what a tackle with an even chance adds to a catch's reach
DEPTHS = (2.0, 3.0, 4.0, 5.5)
BIG_ERROR = 0.4  # in where the ball will be a cycle later, measured from the goalie
SHOT_SPEED = 2.0


class Moment(NamedTuple):
    ball: complex
    ball_vel: complex
    goalie: complex
    goalie_vel: complex
    body: float
    is_struck: bool  # since the moment before, by someone other than the goalie
    errors: tuple[float, float, float, float] | None  # of its place, the ball's, its velocity, and its next place


def plays(frames: list[dict]) -> Iterator[list[Moment]]:
    """Each unbroken run of frames. A half's trace has one for each goal or fault."""
    play: list[Moment] = []
    for before, frame in itertools.pairwise(frames):
        if frame["time"] == before["time"] + 1:
            play.append(moment(before, frame, play[-1].ball_vel if play else 0j))
        elif play:
            yield play
            play = []
    yield play


def moment(before: dict, frame: dict, earlier_vel: complex) -> Moment:
    ball, step = complex(*frame["ball"]), complex(*frame["ball"]) - complex(*before["ball"])
    (x, y, _), (*place, body) = (next(p[1:4] for p in each["players"] if p[0] == "goalie") for each in (before, frame))
    goalie, vel, errors = complex(*place), step * PARAMS.ball_decay, None
    is_played = any(abs(complex(*p[1:3]) - ball + step) < 2 for p in before["players"] if p[0] != "goalie")
    is_struck = is_played and abs(step - earlier_vel) > PARAMS.ball_rand * abs(earlier_vel) + 0.1
    if belief := frame.get("belief"):
        own, seen, seen_vel = (complex(*belief[at : at + 2]) for at in (0, 2, 4))
        offset_error = seen - own - (ball - goalie)
        errors = abs(own - goalie), abs(offset_error), abs(seen_vel - vel), abs(offset_error + seen_vel - vel)
    return Moment(ball, vel, goalie, (goalie - complex(x, y)) * PARAMS.player_decay, body, is_struck, errors)


def is_goal(now: Moment) -> bool:
    is_over = now.ball.real < -HALF_LENGTH - PARAMS.ball_size and now.ball_vel.real < 0
    return is_over and abs(crossing_y(now.ball, now.ball_vel, -HALF_LENGTH)) < PARAMS.goal_width / 2 + 0.1


def could_reach(first: Moment, goalie: complex, vel: complex, body: float) -> bool:
    """For a goalie who knows the ball's true path from the first sighting on."""
    belief, meeting = Belief(pos=goalie, vel=vel, body=body), Interception()
    belief.ball.pos, belief.ball.vel = first.ball, first.ball_vel
    plan_interception(belief, meeting)
    return meeting.slack > -STRETCH or abs(first.ball - goalie) < PARAMS.catchable_area_l + STRETCH


def cause(shot: list[Moment]) -> str:
    """`shot` runs from the first sighting after the last kick."""
    first = shot[0]
    if could_reach(first, first.goalie, first.goalie_vel, first.body):
        approach = (now for now in shot[:-1] if now.errors and now.ball.real > now.goalie.real)
        return "belief" if any(now.errors[3] > BIG_ERROR for now in approach) else "action"
    origin = first.ball - first.ball_vel / PARAMS.ball_decay
    for spot in (guard_spot(Belief(), origin, depth) for depth in DEPTHS):
        to_ball = bearing(origin - spot)
        if could_reach(first, spot, 0j, to_ball + (SIDE_ON if wrap(first.body - to_ball) > 0 else -SIDE_ON)):
            return "stance"
    return "out of reach"


def study(folder: Path) -> None:
    causes = {goalie["name"]: Counter() for goalie in read_manifest(folder)["goalies"]}
    errors = defaultdict(list)
    for (goalie, _), line in {(goalie, trial): line for goalie, trial, line in read_traces(folder)}.items():
        for play in plays(json.loads(line)["frames"]):
            kicks = [at for at, now in enumerate(play) if now.is_struck]
            shot = play[max(kicks, default=0) :]
            if shot and is_goal(shot[-1]):
                causes[goalie][cause(shot)] += 1
            for sighting, now in enumerate(shot[:-1][:3] if kicks and abs(shot[0].ball_vel) > SHOT_SPEED else ()):
                errors[goalie, sighting + 1] += [now.errors] if now.errors else []
    for goalie, counts in causes.items():
        shares = ", ".join(f"{name} {counts[name] / (counts.total() or 1):.0%}" for name in CAUSES)
        print(f"{folder}, {goalie}, {counts.total()} goals: {shares}")
    for (goalie, sighting), found in sorted(errors.items()):
        if found:
            own, ball, vel, _ = (statistics.median(column) for column in zip(*found, strict=True))
            medians = f"own place {own:.2f} m, ball {ball:.2f} m, velocity {vel:.2f} m a cycle"
            print(f"  {goalie}, median error at sighting {sighting} of {len(found)} shots: {medians}")


if __name__ == "__main__":
    try:
        for name in sys.argv[1:] or sys.exit(__doc__):
            study(Path(name))
    except GoalieError as error:
        sys.exit(str(error))
