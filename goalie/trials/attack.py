"""The trainer's script for one attack by other people's programs."""

import random
import re
from dataclasses import dataclass, field

from goalie.client.trainer import Cycle, Script
from goalie.physics.geometry import bearing, unit
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, crossing_y
from goalie.protocol.commands import Command, MoveBall, MovePlayer, Substitute
from goalie.trials.scenario import AttackRules, OtherPlayers
from goalie.trials.stage import Attempt, Shirt, Stage
from goalie.world.shots import STRAY_LIMIT, Outcome, draw, outcome_of

AT_THE_FEET = 0.6

_YELLOW_CARD = re.compile(r"yellow_card_([lr])_(\d+)")


@dataclass
class AttackScript:
    stage: Stage
    rules: AttackRules
    cast: dict[Shirt, OtherPlayers]
    _pardons: list[Command] = field(default_factory=list)

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        stage = self.stage
        ball, places = self._draw(dice)
        attempt, pardons, self._pardons = Attempt(ball), self._pardons, []
        if pardons:
            yield pardons
        cycle = yield from stage.reset(places, ball, dice.getrandbits(32))
        for _ in range(self.rules.settle_cycles):
            if self._ending(cycle) is not None:
                return attempt
            view = cycle.view
            strays = [p for p in places if abs(stage.find(view, Shirt(p.team, p.number)).pos - p.pos) > STRAY_LIMIT]
            cycle = yield [*strays, MoveBall(ball * stage.side)]
        for _ in range(self.rules.max_cycles):
            for place in places:
                stage.find(cycle.view, Shirt(place.team, place.number))
            attempt.views.append(cycle.view)
            if (outcome := self._ending(cycle)) is not None:
                if outcome == Outcome.GOAL and len(attempt.views) > 1:
                    before, after = (view.ball_pos * stage.side for view in attempt.views[-2:])
                    attempt.target_y = crossing_y(before, after - before, -HALF_LENGTH)
                return attempt.ends(outcome)
            cycle = yield []
        return attempt.ends(Outcome.CLEARED)

    def _draw(self, dice: random.Random) -> tuple[complex, list[MovePlayer]]:
        stage = self.stage
        spots = {shirt: complex(draw(dice, p.x), draw(dice, p.y)) for shirt, p in self.cast.items() if p.x and p.y}
        carrier = dice.choice([spot for shirt, spot in spots.items() if shirt.team != stage.goalie.team])
        places = [stage.place(stage.goalie, OWN_GOAL + self.rules.goalie_off_line, 0.0)]
        for shirt, spot in spots.items():
            places.append(
                stage.place(shirt, spot, 0.0 if shirt.team == stage.goalie.team else bearing(OWN_GOAL - spot))
            )
        return carrier + AT_THE_FEET * unit(OWN_GOAL - carrier), places

    def _ending(self, cycle: Cycle) -> Outcome | None:
        stage = self.stage
        for card in filter(None, map(_YELLOW_CARD.fullmatch, cycle.calls)):
            # A second card would send the player off for the rest of the run. A substitute has none.
            self._pardons.append(Substitute(stage.trainer.team_names[card[1]], int(card[2]), 0))
        if stoppages := stage.stoppages(cycle):
            return outcome_of(*stoppages[0])
        return Outcome.CLEARED if (cycle.view.ball_pos * stage.side).real > self.rules.clear_x else None
