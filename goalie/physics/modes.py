"""The referee's vocabulary. A call is a `Mode` and, for most, a side."""

from enum import IntEnum

from goalie.physics.pitch import NEITHER, SIDE_LETTERS, SIDES


class Mode(IntEnum):
    """Each value is the monitor protocol's number. For the right side that number is one higher."""

    BEFORE_KICK_OFF = 1
    TIME_OVER = 2
    PLAY_ON = 3
    KICK_OFF = 4
    KICK_IN = 6
    FREE_KICK = 8
    CORNER_KICK = 10
    GOAL_KICK = 12
    GOAL = 14
    DROP_BALL = 16
    OFFSIDE = 17
    PENALTY_KICK = 19
    FIRST_HALF_OVER = 21
    PAUSE = 22
    HUMAN_JUDGE = 23
    FOUL_CHARGE = 24
    FOUL_PUSH = 26
    FOUL_MULTIPLE_ATTACK = 28
    FOUL_BALLOUT = 30
    BACK_PASS = 32
    FREE_KICK_FAULT = 34
    CATCH_FAULT = 36
    INDIRECT_FREE_KICK = 38
    PENALTY_SETUP = 40
    PENALTY_READY = 42
    PENALTY_TAKEN = 44
    PENALTY_MISS = 46
    PENALTY_SCORE = 48
    ILLEGAL_DEFENSE = 50

    # Announcements, which leave the play mode as it is.
    GOALIE_CATCH_BALL = 100
    HALF_TIME = 101
    TIME_EXTENDED = 102
    TIME_UP = 103
    TIME_UP_WITHOUT_A_TEAM = 104
    PENALTY_ONFIELD = 105
    PENALTY_FOUL = 106
    PENALTY_WINNER = 107
    PENALTY_DRAW = 108


def is_play_mode(mode: int) -> bool:
    return mode < Mode.GOALIE_CATCH_BALL


def is_restart(mode: int) -> bool:
    """The named side has to put the ball back into play."""
    return Mode.KICK_OFF <= mode <= Mode.GOAL_KICK or mode == Mode.INDIRECT_FREE_KICK


def is_offence(mode: int) -> bool:
    """The named side broke a rule, and everyone waits for the other side's free kick."""
    return Mode.FOUL_CHARGE <= mode <= Mode.CATCH_FAULT or mode in (Mode.OFFSIDE, Mode.ILLEGAL_DEFENSE)


def is_shoot_out(mode: int) -> bool:
    return Mode.PENALTY_SETUP <= mode <= Mode.PENALTY_SCORE


def stops_clock(mode: int) -> bool:
    return mode < Mode.PLAY_ON or mode == Mode.GOAL or is_offence(mode)


def call_word(mode: int, side: int) -> str:
    name = Mode(mode).name.lower()
    return name if side == NEITHER else f"{name}_{SIDE_LETTERS[side]}"


_SIDELESS = {
    *(Mode.BEFORE_KICK_OFF, Mode.TIME_OVER, Mode.PLAY_ON, Mode.DROP_BALL, Mode.FIRST_HALF_OVER, Mode.PAUSE),
    *(Mode.HUMAN_JUDGE, Mode.HALF_TIME, Mode.TIME_EXTENDED, Mode.TIME_UP, Mode.TIME_UP_WITHOUT_A_TEAM),
    Mode.PENALTY_DRAW,
}
CALLS = {
    call_word(mode, side): (mode, side)
    for mode in Mode
    for side in ((NEITHER,) if mode in _SIDELESS else SIDES.values())
}


def read_call(word: str) -> tuple[Mode, int] | None:
    """The mode and side in a referee's word, if it is a call. A goal's running total is dropped."""
    return CALLS.get(word.rstrip("0123456789").removesuffix("_"))
