import errno
import os
from pathlib import Path

import pytest

from goalie.errors import GoalieError
from goalie.records.recording import Recorder, open_recording


def new_recorder(path):
    return Recorder(path, seed=0, policy="still", policy_hash="")


def no_room(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_disk_without_room_for_a_new_file_is_said_once(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(Path, "open", no_room)
    recorder = new_recorder(tmp_path / "r.jsonl")
    recorder.write(0.0, "in", "(think)")
    recorder.close()
    assert caplog.text.count("No space left on device; playing on") == 1


def test_a_failure_at_close_is_said_and_leaves_the_recording(tmp_path, caplog):
    recorder = new_recorder(tmp_path / "r.jsonl")
    recorder.write(0.0, "in", "(think)")
    os.close(recorder._file.fileno())  # so that closing fails, as it can on a network's disk
    recorder.close()
    assert caplog.text.count("cannot record") == 1
    assert [event.text for event in open_recording(tmp_path / "r.jsonl").events("goalie")] == ["(think)"]


def test_a_name_that_is_taken_is_still_refused(tmp_path):
    (tmp_path / "r.jsonl").write_text("mine")
    with pytest.raises(GoalieError, match="File exists"):
        new_recorder(tmp_path / "r.jsonl")
    assert (tmp_path / "r.jsonl").read_text() == "mine"
