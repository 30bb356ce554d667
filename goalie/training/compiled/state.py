"""All that one compiled episode remembers: a world, and a goalie's mind, with no text or sockets between them."""

import random
from dataclasses import dataclass, field
from typing import Any

from goalie.keeper.belief import Belief
from goalie.keeper.belief.pose import Survey
from goalie.keeper.belief.view import View
from goalie.keeper.playbooks.playbook import Playbook
from goalie.physics.dice import Dice
from goalie.physics.params import ServerParams, default_type
from goalie.physics.pitch import LEFT, RIGHT
from goalie.physics.vision import Width
from goalie.training.attackers.tactics import FIRST_ATTACKER, FIRST_DEFENDER, PLAYERS, Tactics
from goalie.world.senses import Gaze
from goalie.world.shots import Drill
from goalie.world.state import World, add_player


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
    posts: list[complex] = field(default_factory=lambda: [0j] * PLAYERS)  # where each attacker is running to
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
        seen=View(players=View().players[: len(world.players)]),  # every episode starts by copying this
    )
