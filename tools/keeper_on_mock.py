"""The keeper, on the mock's messages, one cycle at a time."""

from goalie.keeper.keeper import Keeper
from goalie.keeper.policies import open_policy
from goalie.physics.geometry import wrap
from tools.lockstep import TRAINER, Mock


class Game:
    def __init__(self, side=1, policy="chase", version=19, options=()):
        self.mock = Mock(*options)
        self.side = side
        self.keeper = Keeper(open_policy(policy), "A")
        self.mock.join(**({"other": "B (version 19)"} if side < 0 else {}))
        self.mock.send("goalie", f"(init A (version {version}) (goalie))")
        self.mock.send(TRAINER, "(change_mode play_on)")
        self.goalie = self.mock.world.players[-1]

    def place(self, goalie, body, ball, vel=0j):
        goalie, ball, vel = (point * self.side for point in (goalie, ball, vel))
        self.mock.send(TRAINER, f"(move (player A 1) {goalie.real} {goalie.imag} {wrap(body + 90 - 90 * self.side)})")
        self.mock.send(TRAINER, f"(move (ball) {ball.real} {ball.imag} 0 {vel.real} {vel.imag})")

    def cycle(self, keeps=lambda message: True, obeys=True):
        self.mock.step()
        for message in filter(keeps, self.mock.take("goalie")):
            self.keeper.receive(message)
        decision = self.keeper.decide()
        if obeys:
            self.mock.send("goalie", "".join(map(str, decision.commands)))
        return decision

    def errors(self, decision):
        own_error = abs(decision.pos - self.goalie.pos * self.side)
        ball_error = abs(decision.ball_pos - self.mock.world.ball.pos * self.side)
        return own_error, ball_error
