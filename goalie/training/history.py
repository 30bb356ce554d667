"""How far a training has got. It is kept in the policy file, from which the training can therefore resume."""

from dataclasses import dataclass, field

CURVE_POINTS = 200


@dataclass
class History:
    source: str  # of the episodes
    planned: int  # episodes to learn from
    inputs: dict[str, str] = field(default_factory=dict)  # a hash of each other thing that it depends on
    learned: int = 0
    played: int = 0  # with those that only gave states for a codebook
    cycles: int = 0
    designed_stages: int = 0
    # Each point has the episodes learned so far, and those played and saved since the point before.
    curve: list[list[int]] = field(default_factory=list)

    def take_numbers(self, episodes: int) -> range:
        """For the next episodes to be played."""
        self.played += episodes
        return range(self.played - episodes, self.played)

    def note(self, learned: int, played: int, saved: int) -> None:
        if not self.curve or self.curve[-1][0] * CURVE_POINTS // self.planned >= len(self.curve):
            self.curve.append([0, 0, 0])
        self.learned += learned
        self.curve[-1] = [self.learned, self.curve[-1][1] + played, self.curve[-1][2] + saved]
