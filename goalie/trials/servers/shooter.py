"""The player who takes the shots."""

from goalie.client.player import Membership
from goalie.protocol.commands import DONE, Command, Kick
from goalie.protocol.messages import Message


class Shooter(Membership):
    """It is placed at the ball, and kicks when and how the trainer's script says so.

    It needs no senses, and the trainer ends its cycles for it, so that no kick can slip into the next cycle.
    """

    _pending: tuple[Command, ...] = ()

    def handle(self, message: Message) -> None:
        if self._has_joined:
            self.link.stop_listening()

    def check(self) -> None:
        """It hears nothing. The trainer notices if it, or the server, has gone."""

    def kick(self, command: Kick, *, at_once: bool) -> None:
        if at_once:
            self.send(command)
        else:
            self._pending = (command,)

    def end_cycle(self) -> None:
        if self._has_joined:
            self.send(*self._pending, DONE)
            self._pending = ()
