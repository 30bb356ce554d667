"""Make the attackers' built-in judge, by training it against the champion in its recipe's attacks.

python -m tools.train_attackers
"""

import json

from goalie.attackers.judge import BUILT_IN
from goalie.keeper.policies import open_policy, playbook_for
from goalie.training.attackers.coach import train_attackers
from goalie.training.compiled.episode import Simulator
from goalie.training.compiled.many_episodes import CompiledEpisodes
from goalie.training.recipe import open_recipe
from goalie.training.stacked_tables import StackedTables

SEED = 1
EPISODES = 150_000


def main() -> None:
    tables = open_policy("champion").tables
    playbook = playbook_for(tables)
    source = CompiledEpisodes(Simulator(playbook, open_recipe("champion").attacks), SEED)
    judge = train_attackers(source, StackedTables(playbook, tables), EPISODES, SEED)
    BUILT_IN.write_text(json.dumps([round(parameter, 5) for parameter in judge.parameters]) + "\n")


if __name__ == "__main__":
    main()
