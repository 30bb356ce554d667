"""The champion's playbook. Its tables stop a shot, contest a near ball, guess a shot's side, and say where to stand."""

from goalie.keeper.playbooks.champion.tables import CHAMPION

__all__ = ["CHAMPION"]
