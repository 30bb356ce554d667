"""What became of one set-up."""

from dataclasses import dataclass, field

from goalie.outcomes import OUTCOME_NAMES, Outcome, is_save
from goalie.protocol.messages import SeeGlobal
from goalie.records.results import Void


class VoidDrawError(Exception):
    """This set-up proves nothing, so the trial draws another."""

    def __init__(self, cause: Void) -> None:
        self.cause = cause


@dataclass
class Attempt:
    """A shot that was going wide has no outcome."""

    origin: complex | None
    outcome: str | None = None
    goals: int = 0
    faults: int = 0
    stops: int = 0
    target_y: float | None = None  # where a shot was heading, on the goal line
    views: list[SeeGlobal] = field(default_factory=list)  # from the start of the action

    def ends(self, outcome: Outcome, *, has_goalie_touched: bool) -> "Attempt":
        self.outcome = OUTCOME_NAMES[outcome]
        self.goals = int(not is_save(outcome))
        self.faults = int(outcome == Outcome.FAULT)
        self.stops = int(outcome == Outcome.CAUGHT or (is_save(outcome) and has_goalie_touched))
        return self
