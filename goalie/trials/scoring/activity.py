"""Who is still playing. In real time the server waits for nobody, so only a player's own moves show that."""

from collections import defaultdict
from dataclasses import dataclass

from goalie.physics.geometry import wrap
from goalie.protocol.messages import SeeGlobal, TruePlayer

LIVELY_BALL = 0.5  # its speed; while it is slower, anyone may keep still
BUSY_SHARE = 0.8  # of the cycles, in which a player that is always looking round has stirred
BUSY_PLAYERS_PAUSE = 30
GOALIES_PAUSE = 150


def has_stirred(before: TruePlayer, now: TruePlayer) -> bool:
    return wrap(now.body - before.body) != 0.0 or now.neck != before.neck or abs(now.vel) > abs(before.vel)


@dataclass
class _Record:
    """Of the cycles with a lively ball."""

    last: TruePlayer | None = None
    cycles: int = 0
    stirs: int = 0
    pause: int = 0


class Activity:
    def __init__(self) -> None:
        self._records: dict[tuple[str, int], _Record] = defaultdict(_Record)

    def note(self, view: SeeGlobal) -> None:
        for player in view.players:
            record = self._records[player[:2]]
            if record.last and abs(view.ball_vel) > LIVELY_BALL:
                stirs = has_stirred(record.last, player)
                record.cycles += 1
                record.stirs += stirs
                record.pause = 0 if stirs else record.pause + 1
            record.last = player

    def has_seized_up(self, shirt: tuple[str, int]) -> bool:
        """A player who was busy has stopped dead. One who was always lazy may go on being so."""
        record = self._records[shirt]
        return record.pause >= BUSY_PLAYERS_PAUSE and record.stirs > BUSY_SHARE * (record.cycles - record.pause) > 0

    def is_goalie_asleep(self, shirt: tuple[str, int]) -> bool:
        record = self._records[shirt]
        return record.pause >= (GOALIES_PAUSE if record.stirs else BUSY_PLAYERS_PAUSE)
