"""All that one compiled episode remembers: a world, and a goalie's mind, with no text or sockets between them."""

import random
from dataclasses import dataclass, field
from typing import Any

from goalie.attackers.judge import INPUTS
from goalie.attackers.team import Tactics
from goalie.keeper.belief import Belief
from goalie.keeper.belief.pose import Survey
from goalie.keeper.belief.view import View
from goalie.keeper.playbooks.playbook import Playbook
from goalie.physics.dice import Dice
from goalie.physics.params import ServerParams, default_type
from goalie.physics.pitch import LEFT, RIGHT
from goalie.physics.vision import Width
from goalie.training.attackers.defenders import Defence
from goalie.training.recipe import MAX_ATTACKERS, MAX_DEFENDERS
from goalie.world.senses import Gaze
from goalie.world.shots import Drill
from goalie.world.state import World, add_player

GOALIE = 0
FIRST_ATTACKER = 1
FIRST_DEFENDER = 1 + MAX_ATTACKERS
PLAYERS = FIRST_DEFENDER + MAX_DEFENDERS
KICKS_KEPT = 24


@dataclass
class JudgedKick:
    cycle: int = 0
    log_odds: float = 0.0
    prospect: list[float] = field(default_factory=lambda: [0.0] * INPUTS)


@dataclass
class KickDiary:
    """The attackers' latest kicks, in a ring."""

    count: int = 0
    kicks: list[JudgedKick] = field(default_factory=lambda: [JudgedKick() for _ in range(KICKS_KEPT)])


@dataclass
class EpisodeState:
    world: World
    belief: Belief
    memory: Any  # the playbook's
    offers: list[int]  # the policy's, from `Playbook.offers`
    dice: Dice  # for set-ups, and the other players
    choice_dice: Dice  # for exploration
    drill: Drill = field(default_factory=Drill)
    power: float = 0.0  # of the shot
    free_cycles: int = 0  # before it
    trick: int = 0
    corner: complex = 0j  # that the trick is aimed at
    ruled_out: int = 0  # the actions that are impossible at the present look-up
    outcome: int = 0
    tactics: Tactics = field(default_factory=Tactics)
    defence: Defence = field(default_factory=Defence)
    diary: KickDiary = field(default_factory=KickDiary)
    is_all_seeing: bool = False
    survey: Survey = field(default_factory=Survey)
    seen: View = field(default_factory=View)  # numba takes a field named `view` for the method
    gaze: Gaze = field(default_factory=Gaze)


def blank_state(params: ServerParams, playbook: Playbook, has_attacks: bool) -> EpisodeState:
    world = World(params, random.Random(), random.Random())
    eyes = add_player(world, LEFT, is_goalie=True).eyes
    eyes.width = Width.NARROW
    eyes.synchronous = True
    for index in range(FIRST_ATTACKER, PLAYERS if has_attacks else FIRST_ATTACKER + 1):
        add_player(world, RIGHT if index < FIRST_DEFENDER else LEFT).present = index == FIRST_ATTACKER
    return EpisodeState(
        world,
        Belief(params, default_type(params)),
        playbook.new_memory(),
        offers=[0] * len(playbook.tables),
        dice=random.Random(),
        choice_dice=random.Random(),
        # Every episode starts by copying all this, so it is kept small.
        seen=View(players=View().players[: len(world.players)]),
        diary=KickDiary() if has_attacks else KickDiary(kicks=[JudgedKick()]),
    )
