import re

import pytest

from goalie.training.recipe import open_recipe
from goalie.training.train import train
from goalie.trials.scenario import open_scenario
from tools.programs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language, pages=PAGES):
    return [code for page in pages for code in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


@pytest.mark.parametrize("code", examples("python"))
def test_python_examples_run(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out or code.startswith("# mine.py")


def test_the_walk_through_trains_a_better_goalie(tmp_path):
    for language, name in (("python", "mine.py"), ("toml", "mine.toml")):
        (tmp_path / name).write_text(next(code for code in examples(language) if code.startswith(f"# {name}")))
    assert train(open_recipe(tmp_path / "mine.toml", tmp_path / "mine.py")).save_rate > 0.63


def test_the_mountain_car_is_solved():
    exec(next(code for code in examples("python") if "MountainCar" in code), names := {})
    assert sum(map(names["drive"], range(100))) / 100 > names["env"].spec.reward_threshold


def test_the_example_scenario_opens(tmp_path):
    (tmp_path / "wing.toml").write_text(next(code for code in examples("toml") if "[shots]" in code))
    assert open_scenario(tmp_path / "wing.toml").trials == 500


def test_links_lead_somewhere():
    links = [page.parent / link for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert links
    assert [link for link in links if not link.exists()] == []
