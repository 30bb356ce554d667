"""Simple defenders, who get in the attackers' way. They accelerate in any direction without turning."""

from dataclasses import dataclass

from goalie.attackers.running import first_to_ball
from goalie.physics.dice import Dice, happens, scatter, uniform
from goalie.physics.geometry import clamp, shorten, unit
from goalie.physics.pitch import HALF_LENGTH, LEFT, OWN_GOAL
from goalie.physics.touch import Impulse, kick_reach
from goalie.training.compiled.jit import jitable
from goalie.world.commands import strike
from goalie.world.state import NOBODY, Player, World

PUSH = 0.46
TACKLE_RANGE = 1.7
CLEARING_CHANCE = 0.7  # of a touch; the others only deflect the ball
PRESSING_CHANCE = 0.3
RELIEF_CHANCE = 0.003  # for each defender in each cycle, that help arrives and ends the attack


@dataclass(slots=True)
class Defence:
    """Drawn for each attack, so that the goalie relies on no one team's habits."""

    depth_share: float = 0.0  # of the ball's distance from the goal line, at which they stand
    deepest: float = 0.0
    sideways_share: float = 0.0
    spread: float = 0.0
    is_pressing: bool = False  # the nearer one closes the ball down


@jitable
def draw_defence(defence: Defence, dice: Dice) -> None:
    defence.depth_share = uniform(dice, 0.6, 0.85)
    defence.deepest = uniform(dice, 5.5, 9.5)
    defence.sideways_share = uniform(dice, 0.2, 0.6)
    defence.spread = uniform(dice, 1.7, 4.0)
    defence.is_pressing = happens(dice, PRESSING_CHANCE)


@jitable
def defend(world: World, defence: Defence, ball: complex, attackers_cycles: int, dice: Dice) -> bool:
    """True once a defender has cleared the ball. `ball` is where the attackers will have it, and that soon."""
    chaser = NOBODY
    target = ball + 1.5 * unit(OWN_GOAL - ball)
    if attackers_cycles > 2 or defence.is_pressing:
        meeting = first_to_ball(world, LEFT)
        is_first = meeting.cycles + 1 < attackers_cycles
        chaser = meeting.player if is_first or defence.is_pressing else NOBODY
        target = meeting.place if is_first else target
    depth = clamp(defence.depth_share * (ball.real + HALF_LENGTH), defence.deepest, 16.0)
    side = -1.0
    for player in world.players:
        if player.present and player.side == LEFT and not player.is_goalie:
            if happens(dice, RELIEF_CHANCE):
                return True
            if _gets_a_touch(world, player, dice):
                if happens(dice, CLEARING_CHANCE):
                    return True
                player.kick_mark = 2
                strike(world, player, Impulse(scatter(dice, 2.0), 0.0))
            zone = OWN_GOAL + complex(depth, defence.sideways_share * ball.imag + side * defence.spread)
            player.accel = shorten((target if player.index == chaser else zone) - player.pos - player.vel, PUSH)
            side = -side
    return False


@jitable
def _gets_a_touch(world: World, player: Player, dice: Dice) -> bool:
    gap = abs(world.ball.pos - player.pos)
    return happens(dice, 0.6 if gap < kick_reach(world.params, player.kind) else 0.12 if gap < TACKLE_RANGE else 0.0)
