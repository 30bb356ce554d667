"""Putting another team's players in place of a scenario's attackers."""

from collections.abc import Iterator
from dataclasses import replace

from goalie.errors import GoalieError
from goalie.trials.contestants import name_and_command
from goalie.trials.other_players import OtherPlayers, of_team
from goalie.trials.scenario import Scenario
from goalie.world.span import Span

GOALIE_SHIRT = 1


def with_rival(scenario: Scenario, command: str | None, goalie_command: str | None = None) -> Scenario:
    """The attackers keep their shirts and places. Without a `goalie_command`, number 1 is started like the others."""
    if command is None:
        if goalie_command is not None:
            raise GoalieError("--rival-goalie needs --rival, the command for the rest of that team")
        return scenario
    if not of_team(scenario.players, "attackers"):
        raise GoalieError(
            f"the scenario {scenario.name} has no attacking team for --rival to replace; "
            "choose --scenario attack, penalties or match"
        )
    name, command = name_and_command(command)
    goalie_command = command if goalie_command is None else name_and_command(goalie_command)[1]
    players = (part for entry in scenario.players for part in _replaced(entry, command, goalie_command))
    return replace(scenario, players=tuple(players), rival=name)


def _replaced(entry: OtherPlayers, command: str, goalie_command: str) -> Iterator[OtherPlayers]:
    if entry.team != "attackers":
        yield entry
        return
    if GOALIE_SHIRT in entry.shirts:
        yield replace(entry, numbers=Span(GOALIE_SHIRT, GOALIE_SHIRT), command=goalie_command)
    if field_shirts := [shirt for shirt in entry.shirts if shirt != GOALIE_SHIRT]:
        yield replace(entry, numbers=Span(field_shirts[0], field_shirts[-1]), command=command)
