"""The report, clicked through in a real browser."""

import shutil
from contextlib import contextmanager
from dataclasses import replace

import pandas
import pytest
from playwright.sync_api import expect, sync_playwright

from goalie.errors import GoalieError
from goalie.reports.page import write_report
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario

NAME = "<b>=1"
TITLE = "</script><img src=x> /* runs */"
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    goalies = (from_policy("paper"), replace(from_policy("still"), name=NAME))
    run_trials(Plan(replace(open_scenario("paper"), name=TITLE), goalies, trials=40), out=folder)
    return folder


@pytest.fixture(scope="module")
def table(folder):
    return pandas.read_csv(folder / "trials.csv")


@pytest.fixture
def page(folder):
    with opened(folder) as page:
        yield page


@contextmanager
def opened(folder):
    if not BROWSER:
        pytest.skip("needs Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER).new_page()
        troubles = []
        url = write_report([folder]).as_uri()
        page.on("pageerror", troubles.append)
        page.on("request", lambda request: request.url == url or troubles.append(request.url))
        page.goto(url)
        yield page
        assert troubles == []


def test_pandas_opens_the_table(table):
    assert table.groupby("goalie").size().to_dict() == {"paper": 40, NAME: 40}
    assert table.dtypes["target_y"].kind == "f"


def test_names_stay_text_and_the_figures_are_the_tables(page, table):
    expect(page.locator("h2")).to_have_text(TITLE)
    saved = (table[table.goalie == NAME].goals == 0).mean()
    expect(page.locator("tr").nth(2).locator("td")).to_contain_text([NAME, "40", f"{saved:.1%}"])
    expect(page.locator(".differences")).to_contain_text(f"{NAME} against paper")
    expect(page.locator("table b, .tabs b, img")).to_have_count(0)


def test_any_trial_can_be_found_and_played(page, table):
    own = table[table.goalie == "paper"]
    goals = own[own.goals > 0].trial.tolist()
    page.get_by_label("Show").select_option("goals")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".number")).to_have_value(str(goals[1]))
    expect(page.locator(".verdict")).to_have_text("goal")

    page.get_by_role("button", name="Play").click()
    expect(page.locator(".choice")).to_contain_text("cell")
    page.get_by_role("button", name="Pause").click()
    page.get_by_label("Cycle", exact=True).fill("0")
    expect(page.locator(".replay .belief")).to_have_count(3)
    assert float(page.locator(".replay .ball").get_attribute("cx")) == own.x.iloc[goals[1]]

    page.get_by_role("tab", name=NAME).click()
    expect(page.locator(".number")).to_have_value(str(goals[1]))
    page.get_by_label("Show").select_option("all trials")
    page.locator(".mouth rect.save").first.click()
    expect(page.locator(".verdict")).to_have_text("caught")
    page.locator(".origins .pick").first.click()
    expect(page.locator(".region")).to_contain_text("kept out from near")


def test_tricks_have_rows_of_their_own_and_can_be_watched_one_by_one(tmp_path):
    summary = run_trials(Plan(open_scenario("tricks"), (from_policy("paper"),), trials=12), out=tmp_path)
    with opened(tmp_path) as page:
        expect(page.locator("tr")).to_have_count(6)
        expect(page.locator("tr.worst")).to_contain_text(summary["worst_trick"])
        page.locator(".trick").select_option("behind")
        page.get_by_role("button", name="Next").click()
        expect(page.locator(".number")).to_have_value("6")
        expect(page.locator(".verdict")).to_contain_text("behind: ")


def test_a_folder_without_a_run_is_named(tmp_path):
    with pytest.raises(GoalieError, match="holds no run"):
        write_report([tmp_path])


def test_it_replaces_its_own_report_but_no_other_file(folder, tmp_path):
    other = shutil.copytree(folder, tmp_path / "other")
    page = tmp_path / "page.html"
    assert write_report([folder]) == write_report([folder])
    assert write_report([folder], page) == write_report([folder], page)
    (tmp_path / "precious.html").write_text("mine")
    for out in (page, tmp_path / "precious.html"):
        with pytest.raises(GoalieError, match="--force"):
            write_report([other], out)
        assert write_report([other], out, force=True) == out
