"""Recordings of rcssserver, made by tools/record_replays.py."""

import json
from pathlib import Path

import pytest

from goalie.agent.replay import replay
from goalie.errors import GoalieError

DATA = Path(__file__).parents[1] / "data"
SYNCH = DATA / "paper_synch.jsonl"
REALTIME = DATA / "random_realtime_v14_right.jsonl"


def entries(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write(path, lines, **options):
    path.write_text("".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines), **options)
    return path


def decisions(path, *arguments, **options):
    made = []
    replay(path, *arguments, on_decision=made.append, **options)
    return [decision.commands for decision in made]


@pytest.mark.parametrize("path", [SYNCH, REALTIME, DATA / "champion_synch.jsonl"])
def test_a_recording_replays_to_exactly_the_commands_that_were_sent(path):
    tally = replay(path, check=True)
    assert tally["cycles"] == sum("turn_neck" in e["text"] for e in entries(path)[1:] if e["dir"] == "out") > 30
    assert tally["unparsed"] == 0


def test_the_check_names_the_first_difference():
    with pytest.raises(GoalieError, match=r"at time \d+ the keeper now sends .* another policy"):
        replay(SYNCH, "still", check=True)


@pytest.mark.parametrize("direction", ["in", "out"])
def test_the_check_notices_a_missing_line(tmp_path, direction):
    lines = entries(SYNCH)
    lines.remove(
        next(e for e in lines[100:] if e["dir"] == direction and e["text"].endswith(("(think)\0", "(done)\0")))
    )
    with pytest.raises(GoalieError, match="nothing"):
        replay(write(tmp_path / "r.jsonl", lines), check=True)


def test_a_timer_wake_up_is_replayed(tmp_path):
    lines = entries(REALTIME)
    lines.remove([e for e in lines[1:] if e["dir"] == "wake"][-9])
    assert len(decisions(write(tmp_path / "r.jsonl", lines))) == len(decisions(REALTIME)) - 1


@pytest.mark.parametrize("path", [SYNCH, REALTIME])
def test_a_plain_log_as_windows_saves_it_gives_the_same_play(tmp_path, path):
    lines = entries(path)[1:]
    last_answer = max(at for at, entry in enumerate(lines) if "turn_neck" in entry["text"] and entry["dir"] == "out")
    texts = [entry["text"].rstrip("\0") + "\n" for entry in lines[:last_answer] if entry["dir"] == "in"]
    log = write(tmp_path / "log.txt", texts, encoding="utf-8-sig", newline="\r\n")
    assert decisions(log, "chase")[-25:] == decisions(path, "chase")[-25:]


def test_a_capture_of_several_clients(tmp_path):
    lines = [copy for entry in entries(SYNCH)[1:] for copy in (entry | {"who": "one"}, entry | {"who": "two"})]
    capture = write(tmp_path / "capture.jsonl", lines)
    assert decisions(capture, "paper", who="two") == decisions(SYNCH)
    with pytest.raises(GoalieError, match="choose --who from one, two"):
        replay(capture)


def test_a_recording_cut_short_gives_what_it_has(tmp_path, caplog):
    (tmp_path / "r.jsonl").write_bytes(SYNCH.read_bytes()[:50_001])
    assert 10 < replay(tmp_path / "r.jsonl", check=True)["cycles"] < replay(SYNCH)["cycles"]
    assert "cut short at line" in caplog.text


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["a shopping list"], "no message of a soccer server"),
        ([], "no messages"),
        (["{oops"], "line 1"),
        ([{"format": "goalie-recording", "version": 2}], "upgrade"),
    ],
)
def test_other_files_are_refused(tmp_path, lines, message):
    with pytest.raises(GoalieError, match=message):
        replay(write(tmp_path / "r.jsonl", lines))
