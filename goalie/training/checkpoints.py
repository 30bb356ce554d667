"""Saving a policy and its learning curve while it is trained, and resuming from them."""

import json
import logging
import time
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError
from goalie.files import beside_policy, check_replaceable, check_writable, replacing
from goalie.policy import Policy, load_policy, save_policy
from goalie.training.history import History

CURVE_HEADING = "episodes,sample,save_rate\n"
SAVING_SHARE = 0.02  # of the time

log = logging.getLogger(__name__)


def curve_file(out: Path) -> Path:
    return beside_policy(out, ".curve.csv")


class Checkpoints:
    """Saves a policy as it grows, and its learning curve beside it."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._due = 0.0
        self.is_resumable = False

    def unfinished(self, fresh: Policy, *, force: bool) -> Policy | None:
        """What the file holds, if it is an unfinished part of the same training as `fresh`."""
        check_replaceable(curve_file(self._out), CURVE_HEADING.encode(), "learning curve")
        try:
            earlier = load_policy(self._out)
            history = History(**earlier.history)
        except (GoalieError, TypeError):
            pass  # there is none, or it is something else
        else:
            then, now = _settings(earlier), _settings(fresh)
            changed = sorted(name for name in then.keys() | now.keys() if then.get(name) != now.get(name))
            if history.learned < history.planned and not changed:
                log.info("resuming %s after %d of %d episodes", self._out, history.learned, history.planned)
                return earlier
            if history.learned < history.planned and not force:
                raise GoalieError(
                    f"{self._out} holds an unfinished training with other settings ({', '.join(changed)}); "
                    "repeat those to resume it, choose another name, or add --force to replace it"
                )
        self.claim(force=force)
        return None

    def claim(self, *, force: bool) -> None:
        """Raise unless a new policy may be written there."""
        check_replaceable(curve_file(self._out), CURVE_HEADING.encode(), "learning curve")
        for path in (self._out, curve_file(self._out)):
            check_writable(path, may_exist=force)

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def save(self, policy: Policy) -> None:
        start = time.monotonic()
        if policy.history["learned"] < policy.history["planned"]:
            save_policy(policy, self._out)  # first, since a curve without a policy would block a new start
            self.is_resumable = True
            self._save_curve(policy)
        else:
            self._save_curve(policy)  # first, so that a finished policy never lacks the end of its curve
            save_policy(policy, self._out)
            self.is_resumable = False
        self._due = start + (time.monotonic() - start) / SAVING_SHARE

    def _save_curve(self, policy: Policy) -> None:
        rows = (f"{learned},{played},{saved / played:.4f}\n" for learned, played, saved in policy.history["curve"])
        with replacing(curve_file(self._out)) as file:
            file.write((CURVE_HEADING + "".join(rows)).encode())


def _settings(policy: Policy) -> dict[str, Any]:
    """As they are after a round trip through the file."""
    made = {"seed": policy.seed, "server": policy.history["source"]}
    return json.loads(json.dumps(policy.recipe | made | {f"{k} used": v for k, v in policy.history["inputs"].items()}))
