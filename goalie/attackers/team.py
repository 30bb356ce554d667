"""What each attacker does in a cycle: play the ball, run for it, or find space for a pass."""

import math
from dataclasses import dataclass, field

from goalie.attackers.judge import Judge
from goalie.attackers.kicks import Kick, choose_kick
from goalie.attackers.prospects import Glimpse, glimpse_at, scene_of
from goalie.attackers.running import Meeting, first_to_ball, go_to
from goalie.attackers.style import LONGEST_LAG, Style
from goalie.physics.acts import Act
from goalie.physics.dice import Dice, happens, uniform
from goalie.physics.geometry import rotate, unit
from goalie.physics.kicking import aim_kick
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, RIGHT
from goalie.physics.touch import kick_reach
from goalie.world.offside import offside_line
from goalie.world.state import NOBODY, Player, World

MAX_PLAYERS = 6  # on both sides, with the goalie
RESTLESSNESS = 0.1  # the chance in each cycle of looking for a new post
COMING_SHORT = 0.04  # the chance that it is just infield of the ball, for each metre that the ball is out wide
CUT_BACK_X = -44.0


@dataclass(slots=True)
class Tactics:
    """All that the attackers remember."""

    style: Style = field(default_factory=Style)
    glimpses: list[Glimpse] = field(default_factory=lambda: [Glimpse() for _ in range(LONGEST_LAG + 2)])  # latest first
    posts: list[complex] = field(default_factory=lambda: [0j] * MAX_PLAYERS)  # where each is running to
    kick: Kick = field(default_factory=Kick)
    is_judged: bool = False  # this cycle's kick, so there is something to learn from it


def find_chaser(world: World, tactics: Tactics) -> Meeting:
    """Each cycle starts with this. The meeting is in 0 cycles if someone has the ball."""
    tactics.is_judged = False
    holder = NOBODY
    least = math.inf
    for player in world.players:
        if player.is_goalie:
            _watch(player, tactics)
        gap = abs(world.ball.pos - player.pos)
        may_kick = player.present and player.side == RIGHT and not player.is_offside
        if may_kick and gap < min(least, kick_reach(world.params, player.kind) - 0.02):
            holder = player.index
            least = gap
    return first_to_ball(world, RIGHT) if holder == NOBODY else Meeting(holder, 0, world.ball.pos)


def _watch(goalie: Player, tactics: Tactics) -> None:
    glimpses = tactics.glimpses
    is_first_look = glimpses[0].ahead == 0.0
    for age in range(LONGEST_LAG + 1, -1, -1):
        if age == 0 or is_first_look:
            glimpse_at(goalie, glimpses[age])
        else:
            glimpses[age].rest = glimpses[age - 1].rest
            glimpses[age].ahead = glimpses[age - 1].ahead


def attackers_act(
    world: World, player: Player, goalie: Player, chaser: Meeting, judge: Judge, tactics: Tactics, dice: Dice
) -> Act:
    ball = world.ball
    if player.index != chaser.player:
        return _support(world, player, chaser.place, tactics, dice)
    aim = tactics.kick.aim
    tactics.kick.aim = 0.0j
    if chaser.cycles == 0:
        if aim != 0.0:
            tactics.kick.vel = world.params.ball_speed_max * unit(aim - ball.pos)
        else:
            lag = tactics.style.lag
            scene = scene_of(world, player, goalie, tactics.glimpses[lag], tactics.glimpses[lag + 1])
            tactics.is_judged = choose_kick(world, scene, tactics.style, judge, dice, tactics.kick)
        if tactics.kick.vel != ball.vel:
            at_feet = rotate(ball.pos - player.pos, -player.body)
            return aim_kick(world.params, player.kind, player.body, at_feet, ball.vel, tactics.kick.vel)
        chaser = first_to_ball(world, RIGHT)
    tactics.posts[player.index] = 0.0j
    return go_to(world, player, chaser.place, 0.7, OWN_GOAL)


def _support(world: World, player: Player, ball: complex, tactics: Tactics, dice: Dice) -> Act:
    if tactics.posts[player.index] == 0.0 or happens(dice, RESTLESSNESS):
        y = 0.85 * player.pos.imag + uniform(dice, -4.0, 4.0)
        elbow_room = uniform(dice, 4.0, 9.0)
        if happens(dice, COMING_SHORT * abs(ball.imag)):
            y = ball.imag - math.copysign(elbow_room, ball.imag)
        elif abs(y - ball.imag) < elbow_room:
            y = ball.imag + math.copysign(elbow_room, y - ball.imag)
        drop = max(0.0, CUT_BACK_X - ball.real)  # for a pass back from near the goal line
        tactics.posts[player.index] = complex(max(5.0 - HALF_LENGTH, ball.real + uniform(dice, -7.0, 2.0 + drop)), y)
    post = tactics.posts[player.index]
    onside = RIGHT * offside_line(world, RIGHT) + 1.0
    return go_to(world, player, complex(max(post.real, onside), post.imag), 0.8, OWN_GOAL)
