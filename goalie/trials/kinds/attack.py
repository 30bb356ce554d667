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
from goalie.trials.scoring.open_play import OpenPlay, play_mode_calls
from goalie.trials.trainer import LATE_CYCLES, Attempt, Shirt, Trainer, VoidDrawError
from goalie.world.shots import STRAY_LIMIT, draw

AT_THE_FEET = 0.6


@dataclass
class AttackScript:
    trainer: Trainer
    rules: AttackRules
    cast: dict[Shirt, OtherPlayers]

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        trainer = self.trainer
        ball, places = self._draw(dice)
        view = yield from trainer.reset(places, ball, dice.getrandbits(32))
        play = OpenPlay(trainer, (yield from self._hold(view, places, ball)))
        attempt = Attempt(ball, views=[play.view])
        last_time = play.view.time + self.rules.max_cycles - 1
        while play.view.time < last_time and (play.view.ball_pos * trainer.side).real <= self.rules.clear_x:
            call = yield from play.advance()
            attempt.views.append(play.latest)
            if call and call.time <= last_time:
                if call.mode == Mode.GOAL and call.side != trainer.side:
                    before, after = play.view.ball_pos * trainer.side, play.latest.ball_pos * trainer.side
                    attempt.target_y = crossing_y(before, after - before, -HALF_LENGTH) if after != before else None
                return play.score(attempt, call)
            if call:
                break
        return play.score(attempt, None)

    def _draw(self, dice: random.Random) -> tuple[complex, list[MovePlayer]]:
        trainer = self.trainer
        spots = {shirt: complex(draw(dice, p.x), draw(dice, p.y)) for shirt, p in self.cast.items() if p.x and p.y}
        carrier = dice.choice([spot for shirt, spot in spots.items() if shirt.team != trainer.goalie.team])
        places = [trainer.place(trainer.goalie, OWN_GOAL + self.rules.goalie_off_line, 0.0)]
        for shirt, spot in spots.items():
            places.append(
                trainer.place(shirt, spot, 0.0 if shirt.team == trainer.goalie.team else bearing(OWN_GOAL - spot))
            )
        return carrier + AT_THE_FEET * unit(OWN_GOAL - carrier), places

    def _hold(self, view: SeeGlobal, places: list[MovePlayer], ball: complex) -> Script[SeeGlobal]:
        """Keep everyone and the ball in place, while the players take in the new set-up."""
        trainer = self.trainer
        release_time = view.time + self.rules.settle_cycles
        for _ in range(LATE_CYCLES * self.rules.settle_cycles):
            strays = []
            for place in places:
                player = trainer.find(view, Shirt(place.team, place.number))
                if abs(player.pos - place.pos) > STRAY_LIMIT:
                    # The way that the goalie faces is its own choice, which it has no free cycles to make again.
                    strays.append(replace(place, body=player.body) if player[:2] == trainer.goalie else place)
            cycle = yield [*strays, MoveBall(ball * trainer.side)]
            trainer.call_roll(cycle)
            for call in play_mode_calls(cycle):
                if call.time >= trainer.reset_time:
                    raise VoidDrawError(Void.DROP_BALL if call.mode == Mode.DROP_BALL else Void.EARLY)
            if (view := cycle.view).time >= release_time:
                return view
        raise VoidDrawError(Void.LOST)
