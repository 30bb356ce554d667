"""What all the clients of one mock share: the world, the teams, and each other."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from goalie.mock.clients.client import Client
from goalie.mock.options.greeting import parameter_messages
from goalie.mock.options.player_types import draw_player_types
from goalie.mock.options.reading import Options
from goalie.physics.geometry import polar
from goalie.physics.modes import Mode, call_word
from goalie.physics.pitch import LEFT, RIGHT
from goalie.world.commands import Contact
from goalie.world.state import CALL_MEMORY, Player, World, recover

TEAM_SIZE = 11


@dataclass(eq=False)
class Member:
    """A player, with what only the protocol cares about."""

    player: Player
    team: str
    client: Client
    type_id: int = 0
    was_substituted: bool = False
    high_quality: bool = True
    counts: Counter[str] = field(default_factory=Counter)  # of the commands that the world knows nothing of
    attention: "Member | None" = None
    arm_target: complex = 0j
    arm_age: int = 1 << 30
    heard: list[tuple["Member | None", str]] = field(default_factory=list)  # None is the trainer

    def __post_init__(self) -> None:
        self.name = f'(p "{self.team}" {self.player.number}{" goalie" if self.player.is_goalie else ""})'

    def point(self, distance: float, direction: float) -> None:
        self.arm_target = self.player.pos + polar(distance, self.player.body + self.player.neck + direction)
        self.arm_age = 0


class Game:
    def __init__(self, options: Options, seed: int) -> None:
        self.options = options
        self.settings = options.server
        self.dice = random.Random()
        self._ball_dice = random.Random()
        self.reseed(seed)
        self.world = World(options.physics, self.dice, self._ball_dice)
        self.world.left_goals = self.settings["start_goal_l"]
        self.world.right_goals = self.settings["start_goal_r"]
        self.world.referee.on_duty = self.settings["coach_w_referee"] or not self.settings["coach"]
        self.player_types = draw_player_types(options, seed)
        self.greeting = parameter_messages(options, self.player_types)
        self.team_names: dict[int, str] = {}
        self.members: list[Member] = []  # the left team first, each team by number
        self.clients: list[Client] = []
        self.coaches: dict[int, Client] = {}
        self.coach_names: dict[int, str] = {}
        self.halves = _cycles_of_halves(options)
        self.penalties: dict[int, list[bool]] = {LEFT: [], RIGHT: []}  # whether each of a shoot-out's went in
        self.judge_contact: Callable[[Player, Contact], None] | None = None  # set by a shoot-out
        self._calls_told = 0

    def reseed(self, seed: int) -> None:
        self.dice.seed(f"players {seed}")
        self._ball_dice.seed(f"ball {seed}")

    def side_of(self, team: str) -> int | None:
        return next((side for side, name in self.team_names.items() if name == team), None)

    def claim_side(self, team: str) -> int | None:
        """The team's side. The first two names to ask get one."""
        for side in (LEFT, RIGHT):
            if self.team_names.setdefault(side, team) == team:
                return side
        return None

    def team(self, side: int) -> list[Member]:
        return [member for member in self.members if member.player.side == side]

    def member(self, side: int | None, number: int) -> Member | None:
        return next((m for m in self.members if (m.player.side, m.player.number) == (side, number)), None)

    def goals(self, side: int) -> int:
        return self.world.left_goals if side == LEFT else self.world.right_goals

    def is_level(self) -> bool:
        return self.goals(LEFT) == self.goals(RIGHT)

    def are_halves_over(self) -> bool:
        return self.settings["half_time"] > 0 and self.world.time >= sum(self.halves)

    def is_pointing(self, member: Member) -> bool:
        return member.arm_age < int(self.settings["point_to_duration"])

    def tell_calls(self) -> None:
        """Pass on whatever the referee has called since the last time."""
        referee = self.world.referee
        while self._calls_told < referee.call_count:
            call = referee.calls[self._calls_told % CALL_MEMORY]
            word = call_word(call.mode, call.side) + (f"_{self.goals(call.side)}" if call.mode == Mode.GOAL else "")
            self._calls_told += 1
            for client in self.clients:
                client.hear_referee(call.time, word)

    def recover_players(self) -> None:
        for player in self.world.players:
            recover(self.world, player)

    def substitute(self, member: Member, type_id: int) -> None:
        member.type_id = type_id
        member.was_substituted = True
        member.player.kind = self.player_types[type_id]
        recover(self.world, member.player)
        for side in self.team_names:
            coach = [self.coaches[side]] if side in self.coaches else []
            for client in [other.client for other in self.team(side)] + coach:
                client.send(substitution_news(member, side))

    def greet(self, client: Client, side: int) -> None:
        for message in self.greeting:
            client.send(message)
        for member in self.members:
            if member.type_id != 0:
                client.send(substitution_news(member, side))


def _cycles_of_halves(options: Options) -> list[int]:
    def cycles(name: str) -> int:
        return int(options.server[name] * 1000 / options.server["simulator_step"] + 0.5)

    normal = [cycles("half_time")] * int(options.server["nr_normal_halfs"])
    extra = [cycles("extra_half_time")] * int(options.server["nr_extra_halfs"])
    return normal + extra


def substitution_news(member: Member, listener_side: int) -> str:
    """Only its own team learns a player's new type."""
    type_id = f" {member.type_id}" if member.player.side == listener_side else ""
    return f"(change_player_type {member.player.number}{type_id})"
