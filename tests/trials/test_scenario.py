import pytest

from goalie.errors import GoalieError
from goalie.trials.scenario import BUILT_IN, open_scenario

CORNERS = (BUILT_IN / "corners.toml").read_text()


def test_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "corners.toml").write_text(f"\n{CORNERS}\n\n", encoding="utf-8-sig", newline="\r\n")
    assert open_scenario(tmp_path / "corners.toml") == open_scenario("Corners")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("distance", "Distance", "unknown key 'shots.Distance'; did you mean 'distance'"),
        ("[12, 24]", "[24, 12]", r"shots.distance: the lower end comes first"),
        ("[12, 24]", "[1, 2, 3]", r"shots.distance must be a number or \[low, high\]"),
        ("[12, 24]", "nan", "shots.distance must be a number"),
        ("[12, 24]", "[12, 240]", "distance must be from 1 to 100"),
        ("[12, 24]", "[12, 24", "line 6"),
        ("goalie_off_line = 3", "", "the key 'shots.goalie_off_line' is missing"),
        ("description", "server_options = ['server::nope=1']\ndescription", "unknown option 'server::nope'"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(CORNERS.replace(old, new))
    with pytest.raises(GoalieError, match=rf"mine\.toml: .*{message}"):
        open_scenario(tmp_path / "mine.toml")
