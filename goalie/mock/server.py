"""Who may join the mock, and what happens in each cycle."""

import itertools
import re
from collections.abc import Iterator

from goalie.mock.game import TEAM_SIZE, Game
from goalie.mock.match import Match
from goalie.mock.options import Options
from goalie.mock.player_seat import PlayerSeat
from goalie.mock.seat import BAD_FORM, Caller, Seat
from goalie.mock.watcher_seats import TrainerSeat
from goalie.physics.modes import Mode, call_word
from goalie.physics.pitch import NEITHER, SIDE_LETTERS
from goalie.protocol.commands import TEAM_NAME
from goalie.protocol.sexpr import Expression, MalformedError, read, whole
from goalie.world.state import add_player
from goalie.world.step import step

VERSIONS = range(14, 20)
DEFAULT_VERSION = 3
IDLE_SECONDS = 0.05  # a synch-mode cycle's length while the clock has not started, or nobody is there

# Asynchronous vision ticks every 37.5 ms, on a 10 ms timer. These are its ticks in three cycles of 100 ms.
_VISION_TICKS = ((0, 40, 80), (20, 50, 90), (30, 70))
_THINK_AT = 60
_INIT = re.compile(rf"\(init (?P<team>{TEAM_NAME.pattern})?(?P<rest>.*)", re.DOTALL)


class Server:
    def __init__(self, options: Options, seed: int = 0) -> None:
        self.game = Game(options, seed)
        self.match = Match(self.game)
        self._players: list[PlayerSeat] = []
        self._trainer: TrainerSeat | None = None

    def run(self) -> Iterator[float | None]:
        """Play cycle after cycle, yielding whenever clients should be listened to.

        A number says for how many seconds. None says until `is_awaiting_clients` turns false.
        """
        settings = self.game.settings
        seconds_per_tick = settings["simulator_step"] * settings["slow_down_factor"] / 100_000
        for ticks in itertools.cycle(_VISION_TICKS):
            self.advance()
            if settings["synch_mode"]:
                yield from self._think(ticks)
            else:
                for earlier, tick in itertools.pairwise((0, *ticks)):
                    yield (tick - earlier) * seconds_per_tick
                    self._tick_vision()
                yield (100 - ticks[-1]) * seconds_per_tick
            if self.match.is_over:
                return

    def advance(self) -> None:
        """Step the world, and send everyone the new cycle's messages."""
        for player in self._players:
            player.carry_out_commands()
        step(self.game.world)
        self.match.after_step()
        self.game.tell_calls()
        for seat in self.game.seats:
            if seat.is_taken:
                seat.report()

    def is_awaiting_clients(self) -> bool:
        return any(seat.is_awaited for seat in self.game.seats)

    def _think(self, ticks: tuple[int, ...]) -> Iterator[float | None]:
        has_old_eyes = any(not player.eyes.synchronous for player in self.game.world.players)
        early_ticks = sum(tick <= _THINK_AT for tick in ticks)
        for _ in range(early_ticks * has_old_eyes):
            self._tick_vision()
        thinkers = [seat for seat in self.game.seats if seat.thinks()]
        if self.game.world.time == 0 or not thinkers:
            yield IDLE_SECONDS
        for seat in thinkers:
            seat.is_awaited = seat.is_taken
            seat.send("(think)")
        yield None
        for _ in range((len(ticks) - early_ticks) * has_old_eyes):
            self._tick_vision()

    def _tick_vision(self) -> None:
        for player in self._players:
            if player.is_taken:
                player.tick_asynchronous_vision()

    def admit_player(self, caller: Caller, datagram: str) -> None:
        """A datagram from a stranger at the players' port."""
        text = datagram.rstrip("\0\n")
        try:
            if found := _INIT.match(text):
                self._join(caller, found["team"], found["rest"])
            elif text.startswith("(reconnect "):
                self._reconnect(caller, read(text))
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
        elif self._trainer and self._trainer.is_taken:
            caller.refuse("(error already_have_offline_coach)")
        elif version not in VERSIONS:
            caller.refuse("(error illegal_client_version)")
        else:
            self._trainer = TrainerSeat(self.game, version, self.match.kick_off, self._reseed)
            self._seat(self._trainer, caller)
            self._trainer.send("(init ok)")
            self.game.greet(self._trainer, NEITHER)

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
        seat = PlayerSeat(game, player, team, version)
        self._players = sorted([*self._players, seat], key=lambda seat: -seat.member.player.side)
        game.members[:] = [seat.member for seat in self._players]
        self._seat(seat, caller)
        seat.send(f"(init {SIDE_LETTERS[side]} {player.number} {self._play_mode()})")
        game.greet(seat, side)
        if version >= 18:
            seat.use_synchronous_vision()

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
            self._seat(member.seat, caller)
            member.seat.send(f"(reconnect {SIDE_LETTERS[member.player.side]} {self._play_mode()})")
            self.game.greet(member.seat, member.player.side)

    def _seat(self, seat: Seat, caller: Caller) -> None:
        """Players stay ahead of the others, so that each has its `think` before the trainer can act."""
        seat.take(caller)
        others = [other for other in (*self.game.seats, seat) if other.is_taken and other not in self._players]
        self.game.seats = [*self._players, *others]

    def _reseed(self, seed: int) -> None:
        self.game.reseed(seed)
        for player in self._players:
            player.ticks_since_see = 0

    def _play_mode(self) -> str:
        return call_word(self.game.world.mode, self.game.world.mode_side)


def _read_init(command: list[Expression]) -> tuple[int, bool]:
    """The version, and whether a goalie is asking."""
    version, is_goalie = DEFAULT_VERSION, False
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
