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
        ("[12, 24]", "nan", "shots.distance must be from 1 to 100"),
        ("[12, 24]", "[12, 240]", "shots.distance must be from 1 to 100, not 240"),
        ("[shots]", "[shot]", "unknown key 'shot'; did you mean 'shots'"),
        ("[shots]", "[penalties]\n[shots]", r"exactly one of the sections \[shots\], \[attack\]"),
        ("description", "kind = 1\ndescription", "unknown key 'kind'"),
        ("description", "folder = '.'\ndescription", "unknown key 'folder'"),
        ("description", "trials = 0\ndescription", "trials must be from 1 to"),
        ("angle", "settle_cycles = 41\nangle", "shots.settle_cycles must be from 1 to 40, not 41"),
        ("[12, 24]", "[12, 24", "line 6"),
        ("goalie_off_line = 3", "", "the key 'shots.goalie_off_line' is missing"),
        ("description", "server_options = ['server::nope=1']\ndescription", "unknown option 'server::nope'"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(CORNERS.replace(old, new))
    with pytest.raises(GoalieError, match=rf"mine\.toml: .*{message}"):
        open_scenario(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("numbers = 2", "numbers = 1", r"players\[1\]: the defenders' numbers must be from 2 to 11, not 1"),
        ("numbers = 9", "numbers = 12", r"players\[3\].numbers must be from 1 to 11, not 12"),
        ("x = -41", "x = -53", r"players\[1\].x must be from -52.5 to 52.5, not -53"),
    ],
)
def test_other_players_need_a_free_shirt_and_a_place_on_the_pitch(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text((BUILT_IN / "attack.toml").read_text().replace(old, new))
    with pytest.raises(GoalieError, match=message):
        open_scenario(tmp_path / "mine.toml")
