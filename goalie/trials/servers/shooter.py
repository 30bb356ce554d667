"""The player who takes the shots."""

from goalie.client.player import Membership
from goalie.keeper.keeper import body_commands
from goalie.physics.acts import Act
from goalie.protocol.commands import DONE, Command
from goalie.protocol.messages import Message


class Shooter(Membership):
    """It does what the trainer's script tells it.

    It needs no senses, and the trainer ends its cycles for it, so that no kick can slip into the next cycle.
    """

    _pending: tuple[Command, ...] = ()

    def handle(self, message: Message) -> None:
        if self._has_joined:
            self.link.stop_listening()

    def check(self) -> None:
        """It hears nothing. The trainer notices if it, or the server, has gone."""

    def act(self, act: Act, *, at_once: bool) -> None:
        commands = tuple(body_commands(act))
        if not at_once:
            self._pending = commands
        elif commands:
            self.send(*commands)

    def end_cycle(self) -> None:
        if self._has_joined:
            self.send(*self._pending, DONE)
            self._pending = ()
