"""The functions that compile. Their commands run in this process, so that nothing is compiled or loaded twice."""

import json

import pytest
from PIL import Image
from typer.testing import CliRunner

import goalie
from goalie.cli import app
from goalie.reports.figure_page import Sheet
from goalie.studies.cart import study as cart
from goalie.studies.findings import Findings
from goalie.studies.fractal import comparison
from goalie.studies.vqql import study as vqql


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output(command):
    return CliRunner().invoke(app, [*command.split(), "--force"], catch_exceptions=False).stdout


def printed(command):
    return json.loads(output(f"{command} --json"))


def test_collect_and_train_return_what_json_prints():
    collected = goalie.collect(recipe="paper", episodes=300, out="e.npz")
    assert collected == printed("collect --recipe paper -n 300 --out e.npz")
    assert collected["decisions"] > collected["episodes"] == 300
    trained = goalie.train(recipe="paper", experience="e.npz", out="p.npz")
    assert trained | {"seconds": 0} == printed("train --recipe paper --experience e.npz --out p.npz") | {"seconds": 0}
    assert 0 < trained["save_rate"] < 1


def test_the_fractal_functions_return_what_json_prints():
    Image.radial_gradient("L").resize((64, 48)).save("in.png")
    assert goalie.fractal_encode("in.png", "f.gqf", rms=4) == printed("fractal encode in.png f.gqf --rms 4")
    decoded = goalie.fractal_decode("f.gqf", "out.png")
    assert decoded == printed("fractal decode f.gqf out.png")
    assert decoded == {"width": 64, "height": 48, "is_colour": False, "out": "out.png"}


@pytest.mark.parametrize(
    ("home", "study", "keywords", "options", "inputs"),
    [
        (vqql, "vqql", {"seed": 4}, "--seed 4", [4, 5, 6]),
        (cart, "cart", {}, "", [0, 1, 2, 3, 4]),
        (cart, "cart", {"seeds": 2}, "--seeds 2", [0, 1]),
        (comparison, "fractal", {"images": "a.png"}, "a.png", ["a.png"]),
    ],
)
def test_reproduce_returns_what_json_prints(home, study, keywords, options, inputs, monkeypatch):
    def quick_study(given, on_progress):
        sheet = Sheet(study)
        sheet.add_table("Rates", [("Cells", "Saved"), ("2", "50%")])
        return Findings({"inputs": tuple(map(str, given)), "rates": {2: 0.5}}, sheet)

    monkeypatch.setattr(home, f"reproduce_{study}", quick_study)
    expected = {"inputs": list(map(str, inputs)), "rates": {"2": 0.5}, "out": f"runs/{study}"}
    assert goalie.reproduce(study, **keywords) == printed(f"reproduce {study} {options}") == expected
    text = output(f"reproduce {study} {options}")
    assert text == f"Rates\n\nCells  Saved\n2        50%\n\nWrote runs/{study}/report.html\n"
