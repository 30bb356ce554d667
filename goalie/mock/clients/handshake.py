"""The well-known ports: who may join the mock, and what they are told."""

import re

from goalie.mock.clients.client import BAD_FORM, Caller, Client
from goalie.mock.clients.coach import CoachClient
from goalie.mock.clients.monitor import MONITOR_VERSIONS, MonitorClient
from goalie.mock.clients.player import PlayerClient
from goalie.mock.clients.trainer import TrainerClient
from goalie.mock.game import TEAM_SIZE, Game
from goalie.mock.match.timekeeping import Timekeeper
from goalie.mock.sensors.show import ShowWriter
from goalie.physics.modes import Mode, call_word
from goalie.physics.pitch import NEITHER, SIDE_LETTERS
from goalie.protocol.commands import TEAM_NAME
from goalie.protocol.sexpr import Expression, MalformedError, read, whole
from goalie.world.state import add_player

VERSIONS = range(14, 20)
DEFAULT_VERSION = 3
MAX_MONITORS = 16

_INIT = re.compile(rf"\(init (?P<team>{TEAM_NAME.pattern})?(?P<rest>.*)", re.DOTALL)


class Handshake:
    """Answers each `init`, `reconnect` and `dispinit` with a refusal, or with a connected client."""

    def __init__(self, game: Game, timekeeper: Timekeeper, show: ShowWriter) -> None:
        self.game = game
        self._timekeeper = timekeeper
        self._show = show
        self.players: list[PlayerClient] = []
        self._trainer: TrainerClient | None = None

    def admit_player(self, caller: Caller, datagram: str) -> None:
        """A datagram from a stranger at the players' port."""
        text = datagram.rstrip("\0\n")
        try:
            if found := _INIT.match(text):
                self._join(caller, found["team"], found["rest"])
            elif text.startswith("(reconnect "):
                self._reconnect(caller, read(text))
            elif text.startswith("(dispinit"):
                self._admit_monitor(caller, read(text))
            else:
                caller.refuse("(error unknown_command)")
        except MalformedError:
            caller.refuse(BAD_FORM)

    def admit_trainer(self, caller: Caller, datagram: str) -> None:
        """A datagram from a stranger at the trainer's port."""
        settings = self.game.settings
        try:
            version, _ = _read_init(read(datagram.rstrip("\0\n")))
        except MalformedError:
            caller.refuse(BAD_FORM)
            return
        if not (settings["coach"] or settings["coach_w_referee"]):
            caller.refuse("(error connected_offline_coach_without_coach_mode)")
        elif self._trainer and self._trainer.is_connected:
            caller.refuse("(error already_have_offline_coach)")
        elif version not in VERSIONS:
            caller.refuse("(error illegal_client_version)")
        else:
            self._trainer = TrainerClient(self.game, version, self._timekeeper.kick_off, self._reseed)
            self._connect(self._trainer, caller)
            self._trainer.send("(init ok)")
            self.game.greet(self._trainer, NEITHER)

    def admit_coach(self, caller: Caller, datagram: str) -> None:
        """A datagram from a stranger at the online coaches' port."""
        try:
            match read(datagram.rstrip("\0\n")):
                case ["init", str(team), *names, ["version", asked]]:
                    side = self.game.side_of(team)
                    version = whole(asked)
                case _:
                    raise MalformedError("not a coach's init")
        except MalformedError:
            caller.refuse(BAD_FORM)
            return
        if side is None:
            caller.refuse("(error no_such_team)")
        elif side in self.game.coaches and self.game.coaches[side].is_connected:
            caller.refuse("(error already_have_coach)")
        elif version not in VERSIONS:
            caller.refuse("(error illegal_client_version)")
        else:
            client = self.game.coaches[side] = CoachClient(self.game, version, side)
            self.game.coach_names[side] = str(names[0]) if names else ""
            self._connect(client, caller)
            client.send(f"(init {SIDE_LETTERS[side]} ok)")
            self.game.greet(client, side)

    def _admit_monitor(self, caller: Caller, command: list[Expression]) -> None:
        version = whole(command[2]) if len(command) == 3 else 1
        monitors = sum(isinstance(client, MonitorClient) and client.is_connected for client in self.game.clients)
        if version not in MONITOR_VERSIONS:
            caller.refuse("(error illegal_client_version)")
        elif monitors >= MAX_MONITORS:
            caller.refuse("(error no_more_monitor)")
        else:
            client = MonitorClient(version, self._show, self._timekeeper.kick_off)
            self._connect(client, caller)
            for message in self.game.greeting:
                client.send(message)

    def _join(self, caller: Caller, team: str | None, rest: str) -> None:
        game = self.game
        if team is None or not rest.startswith((" ", "(", ")")):
            caller.refuse(f"(error illegal_teamname{'_or_too_long_teamname' if team else ''})")
            return
        version, is_goalie = _read_init(read(f"(init {rest}"))
        if (side := game.claim_side(team)) is None:
            caller.refuse("(error no_more_team)")
            return
        mates = [member.player for member in game.team(side)]
        if version not in VERSIONS or len(mates) == TEAM_SIZE or (is_goalie and any(p.is_goalie for p in mates)):
            caller.refuse("(error no_more_player_or_goalie_or_illegal_client_version)")
            return
        player = add_player(game.world, side, is_goalie=is_goalie)
        client = PlayerClient(game, player, team, version)
        self.players = sorted([*self.players, client], key=lambda client: -client.member.player.side)
        game.members[:] = [client.member for client in self.players]
        self._connect(client, caller)
        client.send(f"(init {SIDE_LETTERS[side]} {player.number} {self._play_mode()})")
        game.greet(client, side)
        if version >= 18:
            client.use_synchronous_vision()

    def _reconnect(self, caller: Caller, command: list[Expression]) -> None:
        if len(command) != 3:
            raise MalformedError("reconnect takes a team and a number")
        member = self.game.member(self.game.side_of(str(command[1])), whole(command[2]))
        if self.game.world.mode == Mode.PLAY_ON:
            caller.refuse("(error cannot_reconnect_while_playon)")
        elif member is None:
            caller.refuse("(error no_such_team_or_player)")
        else:
            member.player.present = True
            self._connect(member.client, caller)
            member.client.send(f"(reconnect {SIDE_LETTERS[member.player.side]} {self._play_mode()})")
            self.game.greet(member.client, member.player.side)

    def _connect(self, client: Client, caller: Caller) -> None:
        """Players stay ahead of the others, so that each has its `think` before the trainer can act."""
        client.connect(caller)
        others = [other for other in (*self.game.clients, client) if other.is_connected and other not in self.players]
        self.game.clients = [*self.players, *others]

    def _reseed(self, seed: int) -> None:
        """What follows depends on the seed and the commands alone, and not on the play so far."""
        self.game.reseed(seed)
        self.game.world.referee.stuck_for = 0
        for player in self.players:
            player.start_afresh()

    def _play_mode(self) -> str:
        return call_word(self.game.world.mode, self.game.world.mode_side)


def _read_init(command: list[Expression]) -> tuple[int, bool]:
    """The version, and whether a goalie is asking."""
    version = DEFAULT_VERSION
    is_goalie = False
    if command[:1] != ["init"]:
        raise MalformedError("not an init")
    for option in command[1:]:
        match option:
            case ["version", number]:
                version = whole(number)
            case ["goalie"]:
                is_goalie = True
            case _:
                raise MalformedError("unknown option in init")
    return version, is_goalie
