"""The trainer's script for one attack by other people's programs."""

import random
from dataclasses import dataclass, replace

from goalie.client.trainer import Script
from goalie.physics.geometry import bearing, unit
from goalie.physics.modes import Mode
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, crossing_y
from goalie.protocol.commands import MoveBall, MovePlayer
from goalie.protocol.messages import SeeGlobal
from goalie.records.results import Void
from goalie.trials.scenario import AttackRules, OtherPlayers
from goalie.trials.spell import Spell, play_mode_calls
from goalie.trials.stage import LATE_CYCLES, Attempt, Shirt, Stage, VoidDrawError
from goalie.world.shots import STRAY_LIMIT, draw

AT_THE_FEET = 0.6


@dataclass
class AttackScript:
    stage: Stage
    rules: AttackRules
    cast: dict[Shirt, OtherPlayers]

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        stage = self.stage
        ball, places = self._draw(dice)
        view = yield from stage.reset(places, ball, dice.getrandbits(32))
        spell = Spell(stage, (yield from self._hold(view, places, ball)))
        attempt = Attempt(ball, views=[spell.view])
        last_time = spell.view.time + self.rules.max_cycles - 1
        while spell.view.time < last_time and (spell.view.ball_pos * stage.side).real <= self.rules.clear_x:
            call = yield from spell.advance()
            attempt.views.append(spell.latest)
            if call and call.time <= last_time:
                if call.mode == Mode.GOAL and call.side != stage.side:
                    before, after = spell.view.ball_pos * stage.side, spell.latest.ball_pos * stage.side
                    attempt.target_y = crossing_y(before, after - before, -HALF_LENGTH) if after != before else None
                return spell.score(attempt, call)
            if call:
                break
        return spell.score(attempt, None)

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

    def _hold(self, view: SeeGlobal, places: list[MovePlayer], ball: complex) -> Script[SeeGlobal]:
        """Keep everyone and the ball in place, while the players take in the new set-up."""
        stage = self.stage
        release_time = view.time + self.rules.settle_cycles
        for _ in range(LATE_CYCLES * self.rules.settle_cycles):
            strays = []
            for place in places:
                player = stage.find(view, Shirt(place.team, place.number))
                if abs(player.pos - place.pos) > STRAY_LIMIT:
                    # The way that the goalie faces is its own choice, which it has no free cycles to make again.
                    strays.append(replace(place, body=player.body) if player[:2] == stage.goalie else place)
            cycle = yield [*strays, MoveBall(ball * stage.side)]
            stage.call_roll(cycle)
            for call in play_mode_calls(cycle):
                if call.time >= stage.reset_time:
                    raise VoidDrawError(Void.DROP_BALL if call.mode == Mode.DROP_BALL else Void.EARLY)
            if (view := cycle.view).time >= release_time:
                return view
        raise VoidDrawError(Void.LOST)
