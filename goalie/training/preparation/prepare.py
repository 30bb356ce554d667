"""A whole preparation: scout the rival, practise against its likeness, and test the result on other trials."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from goalie.attackers.judge import Judge
from goalie.policy import Policy
from goalie.training.checkpoints import Checkpoints
from goalie.training.history import History
from goalie.training.preparation.imitation import STYLE, imitate
from goalie.training.preparation.scouting import Scouting, scout_logs, scout_trials
from goalie.training.recipe import MAX_DEFENDERS, Recipe, Sparring
from goalie.training.train import Training, check_refinable, train
from goalie.trials.contestants import Contestant
from goalie.trials.kinds.shots import firing
from goalie.trials.plan import Plan
from goalie.trials.rivals import with_rival
from goalie.trials.run import Run
from goalie.trials.scenario import Scenario, open_scenario
from goalie.world.span import Span, exactly

# The number of attackers, and the ranges of x and y in which they start.
SET_UPS = (
    (3, Span(-36, -27), Span(-16, 16)),
    (3, Span(-42, -30), Span(-20, 20)),
    (2, Span(-40, -32), Span(-14, 14)),
    (3, Span(-50, -36), Span(4, 26)),
)


@dataclass
class Preparation:
    """It learns from the `games` if there are any, and is tested against the `rival` program if there is one."""

    start: Policy
    rival: str | None
    games: Sequence[Path]
    team: str | None
    server: str
    trials: int
    seed: int
    jobs: int | None
    on_progress: Callable[[int, int | None, str], None]

    def run(
        self, recipe: Recipe, out: Path, force: bool, on_training: Callable[[History], None]
    ) -> tuple[Training, dict[str, Any]]:
        """Also returns the facts about the rival, and the test's figures."""
        checkpoints = Checkpoints(out)
        checkpoints.claim(force=force)
        check_refinable(self.start, recipe)
        attacks = with_rival(open_scenario("attack"), self.rival) if self.rival else None
        before = Contestant("before", self.start)
        watched = Plan(attacks or open_scenario("paper"), (before,), self.trials, self.seed, self.server)
        watched.identity()  # which names a missing server before the long work
        scouting = self._scout(watched)
        test = attacks or Scenario(firing(scouting.test_shots, "the last quarter of the game logs"), "logged shots")
        self.on_progress(0, None, f"learning the habits of {scouting.team}")
        judge, kicks = imitate(scouting.moments, self.seed)
        training = train(
            with_sparring(recipe, judge), self.seed, start=self.start, jobs=self.jobs, on_progress=on_training
        )
        checkpoints.save(training.policy)
        goalies = before, Contestant("after", training.policy)
        # Trials of another seed than those that were watched.
        figures = self._test(replace(watched, scenario=test, goalies=goalies, seed=self.seed ^ 1))
        return training, {"rival": scouting.team, "kicks": kicks, "test": figures}

    def _scout(self, plan: Plan) -> Scouting:
        if self.games:
            self.on_progress(0, None, "reading the game logs")
            return scout_logs(self.games, self.team, keeps_test=not self.rival)
        counter = itertools.count(1)
        return scout_trials(plan, self.jobs or 1, lambda: self.on_progress(next(counter), self.trials, "watching"))

    def _test(self, plan: Plan) -> dict[str, Any]:
        run = Run(plan, jobs=self.jobs or 1)
        run.play(lambda result: self.on_progress(len(run.scores), run.total, "testing"))
        before, after = run.scores.figures()
        (difference,) = run.scores.differences()
        return {
            "of": f"attacks by {plan.scenario.rival}" if self.rival else f"{after['independent']} later logged shots",
            "server": self.server,
            "trials": after["trials"],
            "before": before["save_rate"],
            "after": after["save_rate"],
            "ci95": difference["ci95"],
        }


def with_sparring(recipe: Recipe, judge: Judge) -> Recipe:
    """The rival's likeness plays half of the episodes. The others keep the goalie from forgetting anyone else."""
    bouts = [sparring(judge, *set_up) for set_up in SET_UPS]
    added = itertools.islice(itertools.cycle(bouts), len(recipe.scenarios) + len(recipe.attacks))
    return replace(recipe, attacks=(*recipe.attacks, *added))


def sparring(judge: Judge, attackers: int, x: Span, y: Span) -> Sparring:
    return Sparring(
        attackers,
        MAX_DEFENDERS,
        x,
        y,
        goalie_delay=exactly(STYLE.goalie_delay),
        whim=exactly(STYLE.whim),
        wariness=exactly(STYLE.wariness),
        lag=exactly(STYLE.lag),
        judge=tuple(round(parameter, 4) for parameter in judge.parameters),
    )
