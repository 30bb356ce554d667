"""A player's connection. Its job is to ask for commands exactly once a cycle, as early as makes sense."""

import asyncio
from collections.abc import Callable, Sequence

from goalie.client.connection import NEWEST_VERSION, OLDEST_VERSION, RESEND_SECONDS, Connection, RefusedError
from goalie.client.link import Alarm, Link
from goalie.errors import GoalieError
from goalie.protocol.commands import BYE, DONE, TEAM_NAME, ChangeFocus, Command, Join, Reconnect, Word
from goalie.protocol.messages import Init, Message, See, SenseBody, Think, is_outdated
from goalie.records.recording import Recorder

WAIT_FOR_SEE = 0.03  # seconds; a cycle may bring none
SHORTEST_CYCLE = 0.02  # a `sense_body` that repeats the time sooner than this is a duplicate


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
    """In synch mode it acts on `think`. In real time it acts on `see`, or shortly after `sense_body`."""

    def __init__(
        self,
        link: Link,
        perceive: Callable[[Message], None],
        decide: Callable[[], Sequence[Command]],
        recorder: Recorder | None = None,
    ) -> None:
        super().__init__(link, recorder)
        self._perceive, self._decide = perceive, decide
        self.cycles = 0
        self.sends_twice = False  # against loss; the server obeys the first copy that arrives
        self._time, self._cycle_start = -1, -1.0
        self._alarm: Alarm | None = None  # set while a real-time cycle still awaits its commands

    def handle(self, message: Message) -> None:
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
        is_stoppage = isinstance(message, SenseBody) and self._last_heard - self._cycle_start >= SHORTEST_CYCLE
        starts_cycle = message.time != self._time or is_stoppage
        if starts_cycle:
            self._time, self._cycle_start = message.time, self._last_heard
        elif self._alarm is None:
            return  # too late to be of use
        self._perceive(message)
        if isinstance(message, See):
            self._act_after(0.0)  # first read all that has piled up, so that after a pause only the present counts
        elif starts_cycle:
            self._act_after(WAIT_FOR_SEE)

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
