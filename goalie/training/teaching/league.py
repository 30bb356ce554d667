"""The teacher and the attackers learning against each other, and against each other's earlier selves."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from goalie.attackers.judge import Judge
from goalie.errors import GoalieError
from goalie.learning.threads import chunks
from goalie.policy.table import Ints
from goalie.training.attackers.coach import Coach
from goalie.training.compiled.many_episodes import CompiledEpisodes, Round
from goalie.training.compiled.network_choice import Chooser
from goalie.training.history import History
from goalie.training.recipe import Recipe, Teaching
from goalie.training.stacked_tables import StackedTables
from goalie.training.teaching.teacher import Teacher

ROUND = 3072  # episodes
VETERANS_ROUND = 256  # further ones, in which the attackers meet an earlier goalie
SEASONS = 10  # at the start of each, both sides leave a copy of themselves in the league
VETERANS_SHARE = 0.3  # of the attacks that the teacher meets
COACHING_RATE = 1e-3
LAST_VIGOUR = 0.03
HEIRS_VIGOUR = 0.4  # of a teacher that goes on from a finished policy's
LEGACY = "layout", "teacher", "standards", "judge"  # the workings that a finished policy keeps


def layout_of(recipe: Recipe, teaching: Teaching) -> Any:
    """A hash of all that gives a teacher's parameters their meaning."""
    playbook = recipe.playbook()
    names = playbook.tables, playbook.features, playbook.actions, teaching.hidden
    return np.array(bytearray(hashlib.sha256(repr(names).encode()).digest()))


class League:
    def __init__(
        self, recipe: Recipe, teaching: Teaching, source: CompiledEpisodes, blank: StackedTables, history: History
    ) -> None:
        """`blank` names each table's features and actions."""
        dice = np.random.default_rng(source.seed)
        self.teacher = Teacher(recipe, teaching, dice, source.pool)
        self._coach = Coach(dice)
        self._episodes = teaching.episodes
        self._layout = layout_of(recipe, teaching)
        self._is_heir = False
        self._source = source
        self._blank = blank
        self._history = history
        self._goalies = np.tile(self.teacher.network.parameters, (SEASONS, 1))
        self._judges = np.tile(self._coach.network.parameters, (SEASONS, 1))

    def workings(self) -> dict[str, Any]:
        """All that it has learned, in arrays that it goes on changing."""
        return {
            "layout": self._layout,
            "teacher": self.teacher.network.parameters,
            "teacher_memory": self.teacher.optimizer.memory,
            "standards": self.teacher.standards,
            "judge": self._coach.network.parameters,
            "judge_memory": self._coach.optimizer.memory,
            "earlier_goalies": self._goalies,
            "earlier_judges": self._judges,
        }

    def inherit(self, legacy: dict[str, Any]) -> None:
        """Go on from the teacher of a finished policy."""
        self._copy(legacy, LEGACY)
        self._goalies[:] = self.teacher.network.parameters
        self._judges[:] = self._coach.network.parameters
        self._is_heir = True

    def take_up(self, workings: dict[str, Any]) -> None:
        """Those of an unfinished training, if this is one."""
        if self._history.learned:
            self._copy(workings, self.workings())

    def _copy(self, workings: dict[str, Any], names: Iterable[str]) -> None:
        ours = self.workings()
        for name in names:
            array = np.asarray(workings.get(name, ()))
            if (array.shape, array.dtype) != (ours[name].shape, ours[name].dtype) or not np.isfinite(array).all():
                raise GoalieError(f"the stored teacher's {name} does not fit this one; train a new policy")
            ours[name][:] = array

    def rounds(self) -> Iterator[None]:
        """From where the history stands. It pauses wherever it can be saved."""
        history = self._history
        for part in chunks(range(history.learned, self._episodes), ROUND):
            dice = np.random.default_rng([self._source.seed, part.start])
            season = part.start * SEASONS // self._episodes
            is_current = self._seat_attackers(season, dice)
            coached = self._next_episodes_of(is_current, len(part))
            played = self.play(len(part), self.teacher.chooser())
            if part.start == 0 and not self._is_heir:
                self.teacher.standardize(played.experience)
            else:
                vigour = 1.0 + LAST_VIGOUR - part.start / self._episodes
                self.teacher.learn(played.experience, vigour * (HEIRS_VIGOUR if self._is_heir else 1.0), dice)
            self._coach.learn(played, coached, COACHING_RATE, dice)
            self._meet_earlier_goalie(season, dice)
            self._goalies[season] = self.teacher.network.parameters
            self._judges[season] = self._coach.network.parameters
            history.note(len(part), len(part), int(played.experience.saves().sum()))
            yield

    def play(self, episodes: int, chooser: Chooser) -> Round:
        """Against the attackers who were last seated."""
        numbers = self._history.take_numbers(episodes)
        played = self._source.play_round(self._blank, numbers, chooser=chooser, keeps_diaries=True)
        self._history.cycles += int(played.experience.cycles.sum())
        return played

    def seat_present_attackers(self) -> None:
        self._source.simulator.seat(self._coach.judge())

    def _seat_attackers(self, season: int, dice: np.random.Generator) -> Any:
        """Returns which kinds of episode have the present attackers."""
        simulator = self._source.simulator
        self.seat_present_attackers()
        is_current = np.zeros(len(simulator.kinds), bool)
        for kind in simulator.learners.tolist():
            if season and dice.random() < VETERANS_SHARE:
                simulator.seat(Judge(self._judges[dice.integers(season)].tolist()), kind)
            else:
                is_current[kind] = True
        return is_current

    def _next_episodes_of(self, is_wanted: Any, episodes: int) -> Ints:
        """Which of this many will be of the wanted kinds."""
        return np.flatnonzero(is_wanted[(self._history.played + np.arange(episodes)) % len(is_wanted)])

    def _meet_earlier_goalie(self, season: int, dice: np.random.Generator) -> None:
        self.seat_present_attackers()
        simulator = self._source.simulator
        if season and simulator.has_attacks:
            coached = self._next_episodes_of(np.isin(range(len(simulator.kinds)), simulator.learners), VETERANS_ROUND)
            played = self.play(VETERANS_ROUND, self.teacher.chooser(self._goalies[dice.integers(season)]))
            self._coach.learn(played, coached, COACHING_RATE, dice)
