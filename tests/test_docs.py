import re
from pathlib import Path

import pytest

from goalie.trials.scenario import open_scenario

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [code for page in PAGES for code in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


@pytest.mark.parametrize("code", examples("python"))
def test_python_examples_run(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


def test_the_example_scenario_opens(tmp_path):
    (tmp_path / "wing.toml").write_text(examples("toml")[0])
    assert open_scenario(tmp_path / "wing.toml").trials == 500


def test_links_lead_somewhere():
    links = [page.parent / link for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert links
    assert [link for link in links if not link.exists()] == []
