"""The kinds of trial. Each has one module, with its settings, server options, script and scoring."""

from goalie.trials.kinds.attack import Attacks
from goalie.trials.kinds.kind import Kind
from goalie.trials.kinds.match import Halves
from goalie.trials.kinds.penalties import Penalties
from goalie.trials.kinds.shots import Shots
from goalie.trials.kinds.striker import Striker
from goalie.trials.kinds.tricks import Tricks

KINDS: list[type[Kind]] = [Shots, Attacks, Halves, Penalties, Tricks, Striker]
