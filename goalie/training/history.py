"""How far a training has got. It is kept in the policy file, from which the training can therefore resume."""

import json
import logging
import time
from dataclasses import dataclass, field
from pathlib import Path

from goalie.errors import GoalieError
from goalie.files import check_writable, replacing
from goalie.policy import Policy, load_policy, save_policy

CURVE_POINTS = 200
SAVING_SHARE = 0.02  # of the time

log = logging.getLogger(__name__)


@dataclass
class History:
    source: str  # of the episodes
    planned: int  # episodes to learn from
    inputs: dict[str, str] = field(default_factory=dict)  # a hash of each other thing that it depends on
    learned: int = 0
    played: int = 0  # with those that only gave states for a codebook
    cycles: int = 0
    designed_stages: int = 0
    curve: list[list[int]] = field(
        default_factory=list
    )  # episodes learned so far; since the last point, played and saved

    def note(self, learned: int, played: int, saved: int) -> None:
        if len(self.curve) < 1 or self.curve[-1][0] * CURVE_POINTS // self.planned >= len(self.curve):
            self.curve.append([0, 0, 0])
        self.learned += learned
        self.curve[-1] = [self.learned, self.curve[-1][1] + played, self.curve[-1][2] + saved]


def curve_file(out: Path) -> Path:
    return out.with_name(f"{out.stem}.curve.csv")


class Checkpoints:
    """Saves a policy as it grows, and its learning curve beside it."""

    def __init__(self, out: Path) -> None:
        self._out, self._due = out, 0.0

    def unfinished(self, fresh: Policy, *, force: bool) -> Policy | None:
        """What the file holds, if it is an unfinished part of the same training as `fresh`."""
        if self._out.is_file() and not force:
            try:
                earlier = load_policy(self._out)
                history = History(**earlier.history)
            except (GoalieError, TypeError):
                pass  # it is something else, which is refused below
            else:
                if history.learned < history.planned:
                    if _identity(earlier) != _identity(fresh):
                        raise GoalieError(
                            f"{self._out} holds an unfinished training with other settings; "
                            "repeat those to resume it, choose another name, or add --force to replace it"
                        )
                    log.info("resuming %s after %d of %d episodes", self._out, history.learned, history.planned)
                    return earlier
        check_writable(self._out, may_exist=force)
        check_writable(curve_file(self._out), may_exist=True)
        return None

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def save(self, policy: Policy) -> None:
        start = time.monotonic()
        save_policy(policy, self._out)
        rows = (f"{learned},{played},{saved / played:.4f}\n" for learned, played, saved in policy.history["curve"])
        with replacing(curve_file(self._out)) as file:
            file.write(("episodes,sample,save_rate\n" + "".join(rows)).encode())
        self._due = start + (time.monotonic() - start) / SAVING_SHARE


def _identity(policy: Policy) -> str:
    return json.dumps([policy.recipe, policy.seed, policy.history["source"], policy.history["inputs"]])
