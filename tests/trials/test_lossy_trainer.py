"""Whatever the network does to the trainer's datagrams, no outcome differs from the game's true one."""

import contextlib

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from goalie.errors import GoalieError
from goalie.physics.modes import Mode, is_offence
from goalie.physics.pitch import LEFT
from goalie.records.save_rates import BiasError, Scoreboard
from goalie.trials.contestants import from_policy
from goalie.trials.kinds import Attacks, Halves, Penalties
from goalie.trials.other_players import OtherPlayers
from goalie.trials.plan import Plan
from goalie.trials.run import Run, run_trials
from goalie.trials.scenario import Scenario, open_scenario
from goalie.world.span import Span
from tests.trials.lossy_bench import Weather, install

STRIKER = OtherPlayers("attackers", Span(2, 2), "bot {port}", Span(-36, -30), Span(-10, 10))
BACK = OtherPlayers("defenders", Span(2, 2), "bot {port}", Span(-44, -44), Span(-12, 12))
OTHER_GOALIE = OtherPlayers("attackers", Span(1, 1), "goalie {port}")
QUICK_PENALTIES = "server::pen_setup_wait=35", "server::pen_dist_x=25"
SCENARIOS = {
    "close": open_scenario("close"),
    "broad": open_scenario("broad"),
    "attack": Scenario(Attacks(3.0, settle_cycles=3), players=(STRIKER, BACK)),
    "penalties": Scenario(Penalties(), players=(OTHER_GOALIE, STRIKER), server_options=QUICK_PENALTIES),
    "match": Scenario(Halves(40), players=(OTHER_GOALIE, STRIKER)),
}
GOALIES = {name: from_policy(name) for name in ("champion", "paper", "still")}
CHANCES = st.sampled_from([0.0, 0.03, 0.1, 0.25])
DROPS = st.sampled_from([(), (), (".hear",), (".hear.* goal_",), (".hear.* (free_kick|penalty_taken)",)])
WEATHERS = st.builds(Weather, CHANCES, CHANCES, CHANCES, st.sampled_from([0.0, 0.05]), DROPS, st.integers(0, 999))


def true_outcomes(kind, truth):
    """For a goalie on the left. The mock does not note how a penalty was missed."""
    if kind == "penalties":
        verdicts = [call for call in truth.calls if call[0] in (Mode.PENALTY_SCORE, Mode.PENALTY_MISS)]
        mode = next(mode for mode, side in reversed(verdicts) if side != LEFT)
        return {"goal", "fault"} if mode == Mode.PENALTY_SCORE else {"caught", "cleared", "out"}
    if not truth.calls:
        return {"cleared" if truth.touchers[-1].side == LEFT else "out"}
    mode, side = truth.calls[0]
    if mode in (Mode.BACK_PASS, Mode.CATCH_FAULT):
        return {"fault"}
    if mode == Mode.GOAL or is_offence(mode):
        return {"cleared" if side == LEFT else "goal" if mode == Mode.GOAL else "out"}
    return {"caught" if mode == Mode.FREE_KICK else "out" if side == LEFT else "cleared"}


@contextlib.contextmanager
def refusal_allowed():
    try:
        yield
    except GoalieError as error:
        assert isinstance(error, BiasError) or "check the network" in str(error)


@pytest.mark.parametrize("kind", SCENARIOS)
def test_no_outcome_differs_from_the_true_one(kind):
    checked = []

    @settings(max_examples=8 if kind == "match" else 20, phases=[Phase.generate])
    @given(WEATHERS, st.sampled_from(list(GOALIES)))
    def play(weather, goalie):
        def check(result):
            if kind == "match":
                assert result.goals == truth.calls.count((Mode.GOAL, -LEFT))
            else:
                assert result.outcome in true_outcomes(kind, truth)
            if kind in ("close", "broad") and not result.goals:
                has_touched = result.outcome != "out" or any(player.is_goalie for player in truth.touchers)
                assert result.stops == has_touched
            checked.append(result.goals)

        with pytest.MonkeyPatch.context() as monkeypatch, refusal_allowed():
            truth = install(monkeypatch, weather)
            monkeypatch.setattr(Scoreboard, "refuse_bias", lambda scores: None)
            trials = {"match": 1, "penalties": 3}.get(kind, 6)
            Run(Plan(SCENARIOS[kind], (GOALIES[goalie],), trials, weather.seed)).play(check)

    play()
    assert len(checked) >= {"match": 5, "penalties": 15}.get(kind, 40)
    assert len(set(checked)) > 1


@pytest.mark.parametrize("goalie", ["still", "champion"])
def test_without_a_word_from_the_referee_the_figures_are_the_same(monkeypatch, goalie):
    plan = Plan(open_scenario("corners"), (GOALIES[goalie],), 40)
    heard = run_trials(plan)
    install(monkeypatch, Weather(drops=(".hear",)))
    unheard = run_trials(plan)
    assert [unheard[key] for key in ("outcomes", "stops", "void")] == [heard["outcomes"], heard["stops"], 0]


@pytest.mark.parametrize(
    ("lost", "message"),
    [
        ("change_mode", "not confirmed a set-up"),
        ("team_names", "not confirmed the teams' names"),
        ("server_param", "part of the greeting"),
    ],
)
def test_what_never_arrives_is_an_error_and_no_endless_wait(monkeypatch, lost, message):
    install(monkeypatch, Weather(drops=(f".{lost}",)))
    with pytest.raises(GoalieError, match=message):
        run_trials(Plan(open_scenario("corners"), (GOALIES["still"],), 2))


def test_a_network_that_voids_many_draws_gives_no_rate(monkeypatch):
    install(monkeypatch, Weather(loss=0.2))
    with pytest.raises(GoalieError, match="datagrams to or from the trainer were lost"):
        run_trials(Plan(open_scenario("close"), (GOALIES["champion"],), 200))
