import tomllib
from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest

from goalie.errors import GoalieError
from goalie.settings import convert, within
from goalie.training.recipe import BUILT_IN, open_recipe
from goalie.world.span import Span


@dataclass(frozen=True)
class Lap:
    metres: Annotated[int, within(1, 5000)]
    pace: Literal["walk", "run"] = "walk"

    def __post_init__(self):
        if self.pace == "run" and self.metres > 400:
            raise ValueError("that is too far to run")


@dataclass(frozen=True)
class WarmUp:
    name: str = ""
    minutes: float = 1.0
    is_outdoors: bool = False
    rest: Annotated[Span | None, within(0, 60)] = None
    laps: tuple[Lap, ...] = ()
    efforts: dict[str, Annotated[float, within(0, 1)]] = field(default_factory=dict)
    coach: str = field(default="", metadata={"is_key": False})


def read(text):
    return convert(tomllib.loads(text), WarmUp)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", WarmUp()),
        ("minutes = 3", WarmUp(minutes=3.0)),
        ("rest = [0, 60]", WarmUp(rest=Span(0.0, 60.0))),
        ("rest = 5", WarmUp(rest=Span(5.0, 5.0))),
        ("efforts = { legs = 1 }", WarmUp(efforts={"legs": 1.0})),
        ("[[laps]]\nmetres = 400\npace = 'Run'", WarmUp(laps=(Lap(400, "run"),))),
    ],
)
def test_values_take_the_types_of_their_fields(text, expected):
    assert repr(read(text)) == repr(expected)  # which tells 3 from 3.0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("minute = 1", "unknown key 'minute'; did you mean 'minutes'?"),
        ("laps = [{ meters = 1 }]", "unknown key 'laps[1].meters'; did you mean 'metres'?"),
        ("laps = [{ metres = 1 }, {}]", "the key 'laps[2].metres' is missing"),
        ("laps = [{ metres = 0 }]", "laps[1].metres must be from 1 to 5,000, not 0"),
        ("laps = [{ metres = 1.5 }]", "laps[1].metres must be a whole number, not 1.5"),
        ("laps = [{ metres = 1, pace = 2 }]", "laps[1].pace must be one of walk, run, not 2"),
        ("laps = [{ metres = 500, pace = 'run' }]", "laps[1]: that is too far to run"),
        ("laps = [7]", "laps[1] must be a [section], not 7"),
        ("laps = 7", "laps must be a list in square brackets, not 7"),
        ("efforts = { legs = 1.5 }", "efforts.legs must be from 0 to 1, not 1.5"),
        ("rest = [-1, 5]", "rest must be from 0 to 60, not -1"),
        ("rest = [5, 1]", "rest: the lower end comes first: write [1, 5]"),
        ("rest = []", "rest must be a number or [low, high], not []"),
        ("minutes = true", "minutes must be a number, not True"),
        ("minutes = '3'", "minutes must be a number, not '3'"),
        ("minutes = nan", "minutes must be a number below 1e+30, not nan"),
        ("minutes = -inf", "minutes must be a number below 1e+30, not -inf"),
        ("is_outdoors = 1", "is_outdoors must be true or false, not 1"),
        ("name = 1", "name must be text in quotes, not 1"),
    ],
)
def test_a_mistake_names_its_key(text, message):
    with pytest.raises(ValueError) as refusal:
        read(text)
    assert str(refusal.value) == message


def test_a_field_that_is_no_key_can_only_be_given():
    assert convert({}, WarmUp, coach="Ann").coach == "Ann"
    with pytest.raises(ValueError, match="unknown key 'coach'"):
        read("coach = 'Ann'")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("scenarios", "module = 'mine.py'\nscenarios", "unknown key 'module'"),
        ("caught = 1", "cought = 1", "unknown key 'rewards.cought'; did you mean 'caught'"),
        ("caught = 1", "caught = 2e9", "rewards.caught must be from -1,000,000,000 to 1,000,000,000"),
    ],
)
def test_a_recipe_has_only_its_own_keys_and_ranges(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text((BUILT_IN / "paper.toml").read_text().replace(old, new))
    with pytest.raises(GoalieError, match=rf"mine\.toml: {message}"):
        open_recipe(tmp_path / "mine.toml")
