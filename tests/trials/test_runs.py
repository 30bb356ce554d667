import csv
from dataclasses import replace

import pytest

from goalie.errors import GoalieError
from goalie.records.results import claiming, read_results
from goalie.trials.contestants import from_command, from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import Run, run_trials
from goalie.trials.scenario import open_scenario
from tools.programs import PLAY

PLAN = Plan(open_scenario("paper"), (from_policy("paper"),), trials=60, seed=1)


def results(plan, **options):
    found = []
    Run(plan, **options).play(found.append)
    return sorted(result._replace(trace=None) for result in found)


@pytest.fixture(scope="module")
def reference():
    return results(PLAN)


def test_exactly_the_trials_asked_for_and_the_same_ones_again(reference):
    assert [result.trial for result in reference] == list(range(60))
    assert results(PLAN) == reference != results(replace(PLAN, seed=2))


@pytest.mark.parametrize(("policy", "scenario"), [("champion", "close"), ("random", "broad")])
def test_one_trial_is_played_alone_and_is_that_trial(policy, scenario):
    plan = Plan(open_scenario(scenario), (from_policy(policy),), trials=50, side="right")
    assert [batch.numbers for batch in replace(plan, only=49).batches((), 1)] == [(49,)]
    assert [results(replace(plan, only=number))[0] for number in range(50)] == results(plan)


def test_a_plan_takes_its_scenarios_number_of_trials():
    assert run_trials(Plan(replace(PLAN.scenario, trials=3), PLAN.goalies))["trials"] == 3


def test_no_two_goalies_share_a_name():
    goalies = tuple(replace(PLAN.goalies[0], name=name) for name in ("still", "still", "still (2)", "still (2)"))
    names = [goalie.name for goalie in replace(PLAN, goalies=goalies).goalies]
    assert names == ["still", "still (3)", "still (2)", "still (2) (2)"]


def test_an_interrupted_run_keeps_its_trials_and_resumes(reference, tmp_path):
    def interrupt(result):
        if result.trial == 20:
            raise GoalieError("stop")

    with pytest.raises(GoalieError, match="stop"):
        Run(PLAN, out=tmp_path).play(interrupt)
    assert list(read_results(tmp_path)) == reference[:21]
    with (tmp_path / "trials.csv").open("a") as table:
        table.write("paper,21,cau")
    assert run_trials(PLAN, out=tmp_path)["trials"] == 60
    assert list(read_results(tmp_path)) == reference


def test_another_run_is_never_overwritten_or_mixed_in(tmp_path):
    run_trials(replace(PLAN, trials=1), out=tmp_path)
    with pytest.raises(GoalieError, match="differs in seed"):
        run_trials(replace(PLAN, seed=9), out=tmp_path)
    with claiming(tmp_path), pytest.raises(GoalieError, match="another run is writing"):
        run_trials(PLAN, out=tmp_path)
    assert len(list(read_results(tmp_path))) == 1


@pytest.mark.parametrize("change", [{"side": "right"}, {"version": 14}])
def test_the_other_side_and_the_oldest_protocol_play_as_well(change):
    assert run_trials(replace(PLAN, trials=150, **change))["save_rate"] > 0.5


def test_goalies_face_the_same_shots():
    found = results(
        replace(PLAN, goalies=(from_policy("still"), from_policy("still"), from_policy("chase")), trials=20)
    )
    shots = {
        name: [result[4:7] for result in found if result.goalie == name] for name in ("still", "still (2)", "chase")
    }
    assert shots["still"] == shots["still (2)"] == shots["chase"]


@pytest.mark.parametrize("side", ["left", "right"])
def test_shots_go_where_the_scenario_aims_them(tmp_path, side):
    """Beyond ±180° the server would clamp the shooter's direction, and so bend the shot toward the centre."""
    text = "server_options = ['server::kick_rand=0', 'server::ball_rand=0']\n[shots]\ngoalie_off_line = 3\n"
    (tmp_path / "s.toml").write_text(text + "distance = 20\nangle = 0\naim_angle = 10")
    (result,) = results(replace(PLAN, scenario=open_scenario(tmp_path / "s.toml"), trials=1, side=side))
    assert (result.x, result.y, result.target_y) == (-32.5, 0, -3.53)


def test_a_name_is_never_a_formula(tmp_path):
    run_trials(replace(PLAN, goalies=(replace(from_policy("still"), name="=1+1"),), trials=1), out=tmp_path)
    assert next(csv.DictReader((tmp_path / "trials.csv").read_text().splitlines()))["goalie"] == "'=1+1"


@pytest.mark.parametrize("server", ["mock", pytest.param("rcssserver", marks=pytest.mark.rcssserver)])
def test_a_goalie_program_over_udp_saves_like_the_built_in_one(server):
    goalies = from_policy("chase"), from_command(f"{PLAY} --policy paper")
    summary = run_trials(replace(PLAN, goalies=goalies, server=server, trials=150, side="right"))
    assert summary["differences"][0]["ci95"][0] > 0.1


@pytest.mark.rcssserver
def test_the_paper_goalie_on_rcssserver():
    assert run_trials(replace(PLAN, server="rcssserver", trials=500))["save_rate"] > 0.54


@pytest.mark.parametrize("server", ["mock", pytest.param("rcssserver", marks=pytest.mark.rcssserver)])
def test_real_time(server):
    (result,) = results(replace(PLAN, scenario=open_scenario("close"), server=server, trials=1, realtime=True))
    assert result.outcome in ("caught", "goal", "out", "cleared")
    assert result.cycles > 13


def test_a_goalie_program_that_dies_is_named_with_its_last_words():
    plan = replace(PLAN, goalies=(from_command("sh -c 'echo no formations; exit 3' {port}"),))
    with pytest.raises(GoalieError, match="the goalie sh exited with status 3; its last output: no formations"):
        run_trials(plan)


def test_a_server_whose_half_would_end_is_refused():
    """Or the referee's whistle would count as a save."""
    with pytest.raises(GoalieError, match="half_time=-1"):
        run_trials(replace(PLAN, scenario=replace(PLAN.scenario, server_options=("server::half_time=5",))))


@pytest.mark.parametrize("server", ["mock", pytest.param("rcssserver", marks=pytest.mark.rcssserver)])
def test_the_champion_on_corners(server):
    plan = Plan(open_scenario("corners"), (from_policy("champion"),), trials=300, server=server)
    assert run_trials(plan)["save_rate"] > 0.84
