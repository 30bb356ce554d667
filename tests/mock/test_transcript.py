import json
from pathlib import Path

import pytest

from goalie.protocol.messages import Hear, SeeGlobal
from goalie.protocol.parse import parse
from tools.lockstep import NOISE_FREE, TRAINER, Mock

TRANSCRIPT = Path(__file__).parents[1] / "data/noise_free.jsonl"


def numbers(view):
    things = [view.ball_pos, view.ball_vel, *(value for player in view.players for value in player[3:7])]
    return [view.time, *(part for thing in things for part in (complex(thing).real, complex(thing).imag))]


def replay_on_mock(lines):
    """Send the mock what rcssserver was sent, and check each cycle's view. Returns the calls that both made."""
    mock = Mock(*NOISE_FREE).join(goalie="Keepers (version 19) (goalie)", shooter="Strikers (version 19)")
    expected_calls = []
    calls = []
    for line in lines:
        if line["dir"] == "out":
            mock.send(line["who"], line["text"].rstrip("\0"))
        elif line["who"] == TRAINER and isinstance(message := parse(line["text"]), Hear):
            expected_calls.append(message)
        elif line["who"] == TRAINER and isinstance(message, SeeGlobal):
            mock.step()
            messages = mock.take(TRAINER)
            calls += [heard for heard in messages if isinstance(heard, Hear)]
            (view,) = [seen for seen in messages if isinstance(seen, SeeGlobal)]
            assert numbers(view) == pytest.approx(numbers(message), rel=1e-9, abs=1e-9), line
            assert [player.mark for player in view.players] == [player.mark for player in message.players], line
    assert calls == expected_calls
    return [call.text for call in calls]


def test_mock_repeats_what_rcssserver_did_to_every_printed_digit():
    calls = replay_on_mock(json.loads(line) for line in TRANSCRIPT.read_text().splitlines())
    assert {"goal_r_1", "goal_kick_l", "corner_kick_r", "kick_in_l", "catch_fault_l", "back_pass_l"} <= set(calls)
