"""Finding out whether the server takes the two-leg dash, which came with version 19.

A client of an older protocol may use it too, but is not told the server's version. And `illegal_command_form` does not
say which command it means, so a damaged datagram gets the same answer. Only refusal upon refusal is evidence.
"""

from dataclasses import dataclass

NEW_IN_VERSION_19 = "dist_noise_rate"  # a server parameter
REFUSALS_TO_GIVE_UP = 2


@dataclass(slots=True)
class LegCheck:
    is_promised: bool = False  # by the server's parameters
    is_trying: bool = False  # this cycle's command is a two-leg dash
    has_heard_error: bool = False  # in this cycle
    refusals: int = 0  # since such a dash was last counted

    @property
    def is_refused(self) -> bool:
        return self.refusals >= REFUSALS_TO_GIVE_UP and not self.is_promised

    def end_cycle(self, *, has_dashed: bool | None) -> None:
        """`has_dashed` is what the counter in `sense_body` says, or None if that message was lost."""
        if self.is_trying and has_dashed:
            self.refusals = 0
        elif self.is_trying and self.has_heard_error and has_dashed is not None:
            self.refusals += 1
        self.is_trying = self.has_heard_error = False
