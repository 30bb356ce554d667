"""How much any goalie could keep out against one team, as estimated by a slow planner that knows the true state.

python -m tools.loopback python -m tools.limit 'CMD {host} {port} {team}'

The team cannot be rewound, so the planner plays its likeness, as `goalie train --rival` makes one.
"""

import sys
from collections.abc import Callable

import numpy as np
from numba import njit

from goalie.attackers.judge import Judge
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE
from goalie.keeper.policies import open_policy, playbook_for
from goalie.learning.threads import thread_pool
from goalie.outcomes import is_save
from goalie.physics.dice import throw
from goalie.physics.pitch import OWN_GOAL
from goalie.policy import Policy
from goalie.records.intervals import wilson_interval
from goalie.training.compiled.episode import EpisodeSteps, Simulator
from goalie.training.compiled.jit import OPTIONS, jitable, seed_dice
from goalie.training.preparation.imitation import imitate
from goalie.training.preparation.prepare import SET_UPS, sparring
from goalie.training.preparation.scouting import scout_trials
from goalie.training.stacked_tables import StackedTables, action_in_row, find_row
from goalie.trials.contestants import Contestant
from goalie.trials.plan import Plan
from goalie.trials.rivals import with_rival
from goalie.trials.scenario import open_scenario
from goalie.trials.servers.launching import RCSSSERVER
from tools.loopback import isolate

SEED = 5003
WATCHED = 500
PLAIN_EPISODES = 10_000
PLANNED_EPISODES = 600
PLANS = "home_nearer", "home_farther", "out_3.5m", "out_3.5m_nearest", "out_3.5m_farther", "gap_8m", "gap_5m", "gap_3m"
PLAN_CYCLES = 4  # for which a plan holds, before the tables take over again
PLANNING_RANGE = 19.0
ROLLOUTS = 48
MARGIN = 4  # more rollouts that a plan must keep out than the tables do, since some of any lead is luck


def kernel_for(steps: EpisodeSteps, guard: int) -> Callable[..., bool]:
    begin, advance, observe = steps[:3]

    @jitable
    def play_on(state, kind, table, plan, plan_end, last_cycle, tables):
        """From a look-up that is due. Returns the table of the first look-up after `last_cycle`, or `NO_TABLE`."""
        own_features, indexes, q, features, scratch = tables
        while table != NO_TABLE and state.drill.cycle <= last_cycle:
            action = plan
            if plan == NO_ACTION or table != guard or state.drill.cycle >= plan_end:
                observe(state, table, own_features, features)
                row = find_row(indexes[table], features, scratch)
                action = action_in_row(indexes[table], q, row, 0.0, throw(state.choice_dice), state.ruled_out)
            table = advance(state, kind, action)
        return table

    @jitable
    def kept_out(states, kind, plan, number, tables):
        """In rollouts with luck of their own, which is the same for every plan."""
        count = 0
        now = states[0].drill.cycle
        for rollout in range(ROLLOUTS):
            states[1] = states[0]
            copy = states[1]
            stream = 4 * (now * ROLLOUTS + rollout)
            seed_dice(copy.dice, -number, stream)
            seed_dice(copy.world.dice, -number, stream + 1)
            seed_dice(copy.world.ball_dice, -number, stream + 2)
            seed_dice(copy.choice_dice, -number, stream + 3)
            play_on(copy, kind, guard, plan, now + PLAN_CYCLES, sys.maxsize, tables)
            count += is_save(copy.outcome)
        return count

    @njit(nogil=True, **OPTIONS)
    def play(states, kinds, number, plans, tables):
        state = states[0]
        kind = kinds[0]
        begin(state, kind, SEED, number)
        table = advance(state, kind, NO_ACTION)
        while table != NO_TABLE:
            now = state.drill.cycle
            best = NO_ACTION
            if len(plans) and table == guard and abs(state.world.ball.pos - OWN_GOAL) < PLANNING_RANGE:
                most = kept_out(states, kind, best, number, tables) + MARGIN
                for plan in plans:
                    count = kept_out(states, kind, plan, number, tables) if most < ROLLOUTS else 0
                    if count > most:
                        best = plan
                        most = count
            table = play_on(state, kind, table, best, now + PLAN_CYCLES, now + PLAN_CYCLES // 2, tables)
        return is_save(state.outcome)

    return play


def report(policy: Policy, judge: Judge) -> None:
    playbook = playbook_for(policy.tables)
    simulator = Simulator(playbook, [sparring(judge, *SET_UPS[0])])
    stack = StackedTables(playbook, policy.tables)
    play = kernel_for(simulator.steps, playbook.tables.index("guard"))
    for name, is_all_seeing, plans, episodes in (
        ("the champion", False, (), PLAIN_EPISODES),
        ("the champion, told the true state", True, (), PLAIN_EPISODES),
        ("the planner", True, PLANS, PLANNED_EPISODES),
    ):
        blank = simulator.blank_states(policy.tables)
        blank["is_all_seeing"] = is_all_seeing
        actions = np.array(playbook.action_numbers(plans), np.int64)

        def is_kept_out(number: int, blank: np.ndarray = blank, actions: np.ndarray = actions) -> bool:
            tables = simulator.own_features, stack.indexes, stack.q, *np.empty((2, len(playbook.features)))
            return play(blank.repeat(2), simulator.kinds, number, actions, tables)

        saves = sum(thread_pool(None).map(is_kept_out, range(1, episodes + 1)))
        low, high = wilson_interval(saves, episodes)
        print(f"| {name} | {episodes:,} | {saves / episodes:.1%} ({100 * low:.1f}–{100 * high:.1f}) |", flush=True)


def main(rival: str) -> None:
    isolate()
    champion = open_policy("champion")
    attacks = with_rival(open_scenario("attack"), rival)
    plan = Plan(attacks, (Contestant("champion", champion),), WATCHED, SEED, RCSSSERVER)
    report(champion, imitate(scout_trials(plan, 2, lambda: None).moments, SEED)[0])


if __name__ == "__main__":
    main(*sys.argv[1:])
