"""A new kind of trial needs its own module, which here is this one, and a place in one list."""

from dataclasses import dataclass

from goalie.physics.pitch import OWN_GOAL
from goalie.protocol.commands import MoveBall
from goalie.reports.page import write_report
from goalie.trials.contestants import from_policy
from goalie.trials.kinds import KINDS, Kind
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from goalie.trials.scoring.attempt import Attempt
from goalie.trials.scoring.outcome_of_play import OpenPlay


@dataclass(frozen=True)
class Rollers(Kind):
    section = "rollers"
    speed: float = 1.5

    def check_players(self, players):
        """It needs none."""

    def script(self, trainer, line_up):
        return RollerScript(trainer, self.speed)


@dataclass
class RollerScript:
    trainer: object
    speed: float

    def attempt(self, number, dice):
        trainer, ball = self.trainer, OWN_GOAL + complex(15, dice.uniform(-5, 5))
        view = yield from trainer.reset([trainer.place(trainer.goalie, OWN_GOAL + 2, 0)], ball, dice.getrandbits(32))
        play = OpenPlay(trainer, view)
        call = yield from play.advance([MoveBall(ball * trainer.side, -self.speed * trainer.side)])
        while call is None:
            call = yield from play.advance()
        return play.score(Attempt(ball), call)


def test_a_throwaway_kind_is_read_played_stored_and_reported(tmp_path, monkeypatch):
    monkeypatch.setattr("goalie.trials.scenario.KINDS", [*KINDS, Rollers])
    (tmp_path / "rollers.toml").write_text("trials = 10\n[rollers]\nspeed = 1.2")
    plan = Plan(open_scenario(tmp_path / "rollers.toml"), (from_policy("champion"), from_policy("still")))
    champion, still = run_trials(plan, out=tmp_path / "run")["goalies"]
    assert champion["stops"] == 10 > still["stops"]
    assert '"title":"rollers"' in write_report([tmp_path / "run"]).read_text()
