"""The bits of a player's state in a `show`, which monitors are sent and game logs hold."""

PRESENT = 0x1
KICK = 0x2
KICK_FAULT = 0x4  # set along with KICK, when the kick missed the ball
GOALIE = 0x8
CATCH = 0x10
HIT_BALL = 0x400
HIT_PLAYER = 0x800
TACKLE = 0x1000
TACKLE_FAULT = 0x2000  # set along with TACKLE, when the tackle missed the ball
HIT_POST = 0x10000
