"""The goalie, offline: a recording goes through the same connection and keeper that play live."""

import re
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from goalie.agent.play import DEFAULT_TEAM, Goalie
from goalie.client.link import Receive
from goalie.errors import GoalieError
from goalie.keeper.keeper import Decision
from goalie.keeper.policies import DEFAULT_POLICY, open_policy
from goalie.records.rcg import is_game_log
from goalie.records.recording import Event, Recording, open_recording

CYCLE_SECONDS = 0.1
_HANDSHAKE = ("(init ", "(reconnect ", "(bye)")
_REQUEST = re.compile(r"\((?:init|reconnect) ([^ ()]+)(?: (\d\d?))?")


class _Playback:
    """A `Link` whose datagrams and clock come from a recording."""

    where = "a recording"
    is_lost = False

    def __init__(self, has_wake_ups: bool) -> None:
        self.sent: deque[str] = deque(maxlen=2)
        self._has_wake_ups = has_wake_ups
        self._seconds = 0.0
        self._alarm: tuple[float, Callable[[], None]] | None = None

    def play(self, event: Event) -> None:
        if event.seconds is not None:
            self._seconds = event.seconds
        elif event.text.startswith("(sense_body"):
            self._seconds += CYCLE_SECONDS
        if self._alarm and (event.direction == "wake" if self._has_wake_ups else self._alarm[0] <= self._seconds):
            self._alarm[1]()
        if event.direction == "in":
            self._receive(event.text)

    def finish(self) -> None:
        """The last cycle's alarm, unless the recording says that the goalie did not live to hear it."""
        if self._alarm and not self._has_wake_ups:
            self._alarm[1]()

    def listen(self, receive: Receive) -> None:
        self._receive = receive

    def stop_listening(self) -> None:
        """A goalie never does."""

    def send(self, datagram: str) -> None:
        self.sent.append(datagram)

    def now(self) -> float:
        return self._seconds

    def set_alarm(self, seconds: float, ring: Callable[[], None]) -> "_Playback":
        self._alarm = self._seconds + seconds, ring
        return self

    def cancel(self) -> None:
        self._alarm = None

    def follow_sender(self) -> None:
        """A recording has one sender."""

    def close(self) -> None:
        """Nothing is held open."""


def replay(
    path: str | Path,
    policy: str | Path | None = None,
    *,
    module: str | Path | None = None,
    who: str = "goalie",
    check: bool = False,
    on_decision: Callable[[Decision], None] = lambda decision: None,
) -> dict[str, Any]:
    """Feed a recording to the keeper, by default with the policy that made it. Returns the counts.

    With `check`, raises `GoalieError` at the first cycle whose commands are not exactly the recorded ones.
    """
    path = Path(path)
    if is_game_log(path):
        raise GoalieError(f"{path} is a game log, which holds no goalie's messages; try `goalie replay {path}`")
    if path.is_fifo():
        raise GoalieError(f"{path} is a pipe, and a recording is read more than once; save it to a file first")
    recording = open_recording(path)
    header = recording.header
    if check and not header:
        raise GoalieError(f"{path} was not made by `goalie play --record`, so there is nothing to check against")
    opened = open_policy(policy or header.get("policy", DEFAULT_POLICY), module)
    hint = "" if opened.fingerprint() == header.get("policy_hash") else " (it was recorded with another policy)"
    commands = 0

    def count(decision: Decision) -> None:
        nonlocal commands
        commands += len(decision.commands)
        on_decision(decision)

    link = _Playback(has_wake_ups=bool(header))
    team, number = _shirt_in(recording, who)
    goalie = Goalie(link, opened, team, seed=header.get("seed", 0), on_decision=count)
    goalie.keeper.senses.number = number
    for event in recording.events(who):
        if check and (link.sent or event.direction == "out") and not event.text.startswith(_HANDSHAKE):
            sent = link.sent.popleft() if link.sent else "nothing"
            recorded = event.text if event.direction == "out" else "nothing"
            if sent != recorded:
                sent = sent.rstrip("\0")
                recorded = recorded.rstrip("\0")
                time = goalie.keeper.senses.time
                raise GoalieError(f"at time {time} the keeper now sends {sent}, but {path} has {recorded}{hint}")
        link.play(event)
        goalie.connection.raise_failure()
    link.finish()
    goalie.connection.raise_failure()
    tally = goalie.tally()
    if tally["unparsed"] == tally["messages"]:
        raise GoalieError(f"{path} holds no message of a soccer server")
    if check and not tally["cycles"]:
        raise GoalieError(f"{path} holds no cycle, so there is nothing to check")
    return {name: tally[name] for name in ("messages", "unparsed", "cycles")} | {"commands": commands}


def _shirt_in(recording: Recording, who: str) -> tuple[str, int]:
    """No message tells a player its team's name, nor its number after `reconnect`. Its own request does."""
    first = next(recording.events(who))
    request = _REQUEST.match(first.text) if first.direction == "out" else None
    return (request[1], int(request[2] or 1)) if request else (DEFAULT_TEAM, 1)
