import pytest

import goalie


@pytest.mark.parametrize("server", ["mock", pytest.param("rcssserver", marks=pytest.mark.rcssserver)])
@pytest.mark.parametrize("side", ["left", "right"])
def test_our_striker_dribbles_up_and_beats_a_goalie_who_stands_still(tmp_path, server, side):
    (tmp_path / "alone.toml").write_text("[striker]")
    summary = goalie.trial(scenario=tmp_path / "alone.toml", policy="still", trials=20, server=server, side=side)
    assert summary["outcomes"]["goal"] >= 15


def test_a_judge_of_the_wrong_length_is_refused(tmp_path):
    (tmp_path / "alone.toml").write_text("[striker]\njudge = [1, 2]")
    with pytest.raises(goalie.GoalieError, match=r"judge must list \d+ numbers, not 2"):
        goalie.trial(scenario=tmp_path / "alone.toml")
