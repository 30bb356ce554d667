"""The server's end of one client's connection."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol, TypeVar

from goalie.protocol.messages import Message

M = TypeVar("M", bound=Message)

BAD_FORM = "(error illegal_command_form)"


class Channel(Protocol):
    """The port that is private to one client."""

    def send(self, text: str) -> None: ...

    def sense(self, message: M, write: Callable[[M], str]) -> None:
        """Send a message of every cycle. In memory it passes as it is, and `write` is not called."""

    def close(self) -> None: ...


class Caller(Protocol):
    """The sender of a datagram to a well-known port, who is not yet a client."""

    def refuse(self, text: str) -> None: ...

    def accept(self, client: "Client") -> Channel:
        """Open a channel, and from now on pass what arrives on it to the client."""


class Client(ABC):
    def __init__(self, version: int) -> None:
        self.version = version
        self.is_awaited = False  # synch mode: it was sent `think`, and its `done` is outstanding
        self.is_listening = True  # in memory, a client can say that it reads nothing
        self._channel: Channel | None = None

    @property
    def is_connected(self) -> bool:
        return self._channel is not None

    def connect(self, caller: Caller) -> None:
        self._close_channel()
        self._channel = caller.accept(self)
        self.is_listening = True

    def leave(self) -> None:
        """The client said goodbye, or its port has closed."""
        self._close_channel()

    def _close_channel(self) -> None:
        if self._channel is not None:
            self._channel.close()
        self._channel = None
        self.is_awaited = False

    def send(self, text: str) -> None:
        if self._channel:
            self._channel.send(text)

    def sense(self, message: M, write: Callable[[M], str]) -> None:
        if self._channel:
            self._channel.sense(message, write)

    def receive(self, datagram: str) -> None:
        text, terminator, _ = datagram.partition("\0")
        if not terminator:
            self.send("(warning message_not_null_terminated)")
        if text == "(done)":
            self.is_awaited = False
        else:
            self.obey(text)

    @abstractmethod
    def obey(self, text: str) -> None: ...

    @abstractmethod
    def report(self) -> None:
        """Send what is due at the start of a cycle."""

    @abstractmethod
    def hear_referee(self, time: int, word: str) -> None: ...

    def tick_asynchronous_vision(self, ticks: int) -> None:  # noqa: B027 (only old players have it)
        """There are four ticks to each `send_step`."""

    def overhear(self, speaker: str, text: str) -> None:  # noqa: B027 (players hear a cycle later instead)
        """Someone has just spoken."""

    @abstractmethod
    def thinks(self) -> bool:
        """Whether synch mode waits for this client."""
