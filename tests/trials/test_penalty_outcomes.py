"""The referee calls every save of a penalty a miss. The trainer tells them apart by what the server shows it."""

from types import SimpleNamespace

import pytest

from goalie.client.trainer import Cycle
from goalie.physics.params import ServerParams
from goalie.protocol.messages import Hear, SeeGlobal
from goalie.trials.kinds.penalties import _Penalty
from goalie.trials.scoring.attempt import Attempt
from goalie.trials.trainer import Shirt, Trainer
from tests.mock.both_servers import move, on_both_servers
from tests.mock.test_shoot_out import shoot_out
from tools.lockstep import TRAINER


def next_cycle(server):
    server.step()
    messages = server.take(TRAINER)
    views = [message for message in messages if isinstance(message, SeeGlobal)]
    return Cycle(views[-1], [message for message in messages if isinstance(message, Hear)])


@on_both_servers
@pytest.mark.parametrize(
    ("command", "outcome"), [("(tackle 0)", "cleared"), ("(kick 100 0)", "cleared"), ("(catch 0)", "caught")]
)
def test_a_save_is_named_after_what_the_goalie_did(start, command, outcome):
    with shoot_out(start, "server::tackle_exponent=30") as game:
        server = game.server
        game.wait_for("penalty_ready_r")
        game.play("B 2", "(kick 10 0)", ball=-20)
        move(server, "A 1", -48 * game.end + 0j, 90 - 90 * game.end)
        move(server, "ball", -46.3 * game.end + 0j, vel=-1.2 * game.end + 0j)
        view = next_cycle(server).view
        roster = {Shirt(*player[:2]) for player in view.players}
        connection = SimpleNamespace(stalls=0, is_synchronous=True)
        play = _Penalty(Trainer(connection, ServerParams(), Shirt("A", 1), game.end, roster), view)
        script = play.advance()
        next(script)
        server.send("A 1", command)
        with pytest.raises(StopIteration) as end:
            script.send(next_cycle(server))
    call = end.value.value
    assert call, "the penalty goes on"
    attempt = play.score(Attempt(None), call)
    assert (attempt.outcome, attempt.stops) == (outcome, 1)
