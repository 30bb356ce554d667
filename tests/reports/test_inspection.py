from dataclasses import replace

import pytest

from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.policy import Policy
from goalie.reports.figure_page import Sheet
from goalie.reports.inspection import describe_policy, inspect_policy


def test_it_counts_what_a_policy_chooses():
    assert set(describe_policy(open_policy("random"))["tables"]["intercept"]["action_shares"].values()) == {0.2}
    stop = describe_policy(open_policy("champion"))["tables"]["stop"]["action_shares"]
    assert max(stop, key=stop.get) == "dash_forward"
    assert sum(stop.values()) == pytest.approx(1, abs=0.01)


def test_names_in_a_policy_stay_text(tmp_path):
    table = replace(open_policy("paper").tables["intercept"], features=("<script>", r"$\no{$", r"$\b{$", r"$\c{$"))
    sheet = inspect_policy(Policy({"<b>": table}), "<i>", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert len(sheet.pictures) == 1
    assert not any(tag in page for tag in ("<script>", "<b>", "<i>"))


def test_its_own_page_is_replaced(tmp_path):
    for _ in range(2):
        inspect_policy(open_policy("chase"), "chase", tmp_path / "page.html")
    assert "The policy chase" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    "write",
    [
        pytest.param(lambda page: page.write_text("my notes"), id="notes"),
        pytest.param(Sheet("Cart centering, reproduced").write, id="a study"),
        pytest.param(lambda page: inspect_policy(open_policy("still"), "mine", page), id="a namesake"),
    ],
)
def test_any_other_file_takes_force(write, tmp_path):
    page = tmp_path / "page.html"
    write(page)
    before = page.read_text()
    with pytest.raises(GoalieError, match=r"exists.*--force"):
        inspect_policy(open_policy("chase"), "mine", page)
    assert page.read_text() == before
    inspect_policy(open_policy("chase"), "mine", page, force=True)
    assert page.read_text() != before


def test_a_damaged_history_is_named(tmp_path):
    with pytest.raises(GoalieError, match="damaged record"):
        inspect_policy(replace(open_policy("paper"), history={"curve": 3}), "paper", tmp_path / "page.html")
