"""A player's connection. Its job is to ask for commands exactly once a cycle, as early as makes sense."""

import asyncio
from collections.abc import Callable, Sequence

from goalie.client.connection import NEWEST_VERSION, OLDEST_VERSION, RESEND_SECONDS, Connection, RefusedError
from goalie.client.link import Alarm, Link
from goalie.client.timing import read_timing
from goalie.errors import GoalieError
from goalie.protocol.commands import BYE, DONE, TEAM_NAME, ChangeFocus, Command, Join, Reconnect, Word
from goalie.protocol.messages import Init, Message, Params, See, SenseBody, Think, is_outdated
from goalie.records.recording import Recorder


def check_player(team: str, version: int) -> None:
    if not TEAM_NAME.fullmatch(team):
        raise GoalieError(f"{team!r} cannot be a team name; use 1 to 15 letters, digits, '-' or '_'")
    if not OLDEST_VERSION <= version <= NEWEST_VERSION:
        raise GoalieError(f"the protocol version must be from {OLDEST_VERSION} to {NEWEST_VERSION}, not {version}")


class Membership(Connection):
    """Joining a team and leaving it."""

    PROBE = Word("score")

    async def join(self, team: str, *, is_goalie: bool = False, version: int = NEWEST_VERSION) -> Init:
        check_player(team, version)
        who = f"{'the goalie' if is_goalie else 'a player'} of {team}"
        return await self._join(who, Join(version, team, is_goalie))

    async def reconnect(self, team: str, number: int) -> Init:
        """Take over a player who has left. The server allows that only while play is stopped, so it may wait."""
        check_player(team, self.version)
        while True:
            try:
                return await self._ask(f"player {number} of {team}", Reconnect(team, number))
            except RefusedError as refusal:
                if refusal.reason != "cannot_reconnect_while_playon":
                    raise
            await asyncio.sleep(RESEND_SECONDS)

    def close(self) -> None:
        if self._has_joined:
            self._has_joined = False
            self.send(BYE)
        super().close()


class PlayerConnection(Membership):
    """In synch mode it acts on `think`. In real time it acts on `see`, or without it once it can wait no longer."""

    def __init__(
        self,
        link: Link,
        perceive: Callable[[Message], None],
        decide: Callable[[], Sequence[Command]],
        recorder: Recorder | None = None,
    ) -> None:
        super().__init__(link, recorder)
        self._perceive = perceive
        self._decide = decide
        self.cycles = 0
        self.sends_twice = False  # against loss; the server obeys the first copy that arrives
        self._timing = read_timing({})
        self._time = -1
        self._cycle_start = -1.0
        self._has_seen = False  # in this cycle
        self._alarm: Alarm | None = None  # set while a real-time cycle still awaits its commands

    def handle(self, message: Message) -> None:
        if isinstance(message, Params) and message.kind == "server_param":
            self._timing = read_timing(message.values)
        if isinstance(message, Think):
            self.is_synchronous = True
            self._act(DONE)
        elif self.is_synchronous or not isinstance(message, SenseBody | See):
            self._perceive(message)
        else:
            self._pace(message)

    def close(self) -> None:
        self._cancel_alarm()
        super().close()

    def _pace(self, message: SenseBody | See) -> None:
        if is_outdated(message.time, self._time):
            return
        # The server's clock can stand still while cycles go on, so a repeated time proves nothing.
        elapsed = self._last_heard - self._cycle_start
        is_stoppage = isinstance(message, SenseBody) and elapsed >= self._timing.shortest_cycle
        if message.time != self._time or is_stoppage:
            self._start_cycle(message.time)
        if isinstance(message, See):
            self._take_see(message)
        elif self._alarm:
            self._perceive(message)

    def _start_cycle(self, time: int) -> None:
        self._time = time
        self._cycle_start = self._last_heard
        self._has_seen = False
        self._act_after(self._timing.wait_for_see)

    def _take_see(self, see: See) -> None:
        if self._alarm:
            self._perceive(see)
            self._act_after(0.0)  # first read all that has piled up, so that after a pause only the present counts
        elif not self._has_seen:
            self._perceive(see)  # too late for this cycle's commands, but the best that the next one's may get
        self._has_seen = True

    def _act_after(self, seconds: float) -> None:
        self._cancel_alarm()
        self._alarm = self.link.set_alarm(seconds, lambda: self.guarded(self._wake))

    def _wake(self) -> None:
        if self.recorder:
            self.recorder.write(self.link.now(), "wake", "")
        self._act()

    def _act(self, *closing: Command) -> None:
        self._cancel_alarm()
        self.cycles += 1
        commands = self._decide()
        if self.sends_twice:
            self.send(*(command for command in commands if not isinstance(command, ChangeFocus)))  # which adds up
        self.send(*commands, *closing)

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
