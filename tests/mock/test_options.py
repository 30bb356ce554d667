import os
import subprocess
from pathlib import Path

import pytest

from goalie.errors import GoalieError
from goalie.mock.options.reading import read_options
from goalie.trials.servers.launching import require_rcssserver, trial_options
from tools.lockstep import TRAINER, real_server

CONFIGS = Path(__file__).parents[2] / "server_configs"


@pytest.mark.parametrize(("name", "realtime"), [("synch_trials", False), ("realtime_trials", True)])
def test_shipped_files_say_what_trials_use(name, realtime):
    assert read_options([f"include={CONFIGS / name}.conf"]) == read_options(trial_options(realtime=realtime))


def test_later_options_win():
    physics = read_options([f"include={CONFIGS}/noise_free.conf", "server::kick_rand=0.5"]).physics
    assert (physics.ball_rand, physics.kick_rand) == (0, 0.5)


def test_a_file_as_people_save_it(tmp_path):
    text = "/* two\r\nlines */\r\n\r\n  server::synch_mode = ON # why\r\nserver::game_log_dir='a#b'\r\n"
    (tmp_path / "a.conf").write_text(text, encoding="utf-8-sig", newline="")
    server = read_options([f"include={tmp_path}/a.conf"]).server
    assert (server["synch_mode"], server["game_log_dir"]) == (True, "a#b")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("server::sync_mode=true", "did you mean 'server::synch_mode'"),
        ("synch_mode", "not of the form"),
        ("server::port=many", "must be a whole number"),
        ("server::port=70000", "from 1 to 65535"),
        ("server::coach=maybe", "true or false"),
        ("server::ball_decay=1", "between 0 and 1"),
        ("include=absent.conf", "cannot read absent.conf"),
    ],
)
def test_mistakes_are_named(option, message):
    with pytest.raises(GoalieError, match=message):
        read_options([option])


@pytest.fixture
def nested_files(tmp_path):
    """Each file names the next from its own folder, and the last names itself."""
    (tmp_path / "inner").mkdir()
    (tmp_path / "a.conf").write_text("include=inner/b.conf\n")
    (tmp_path / "inner/b.conf").write_text("include='c.conf'\n")
    (tmp_path / "inner/c.conf").write_text("INCLUDE=c.conf\nserver::ball_decay=0.9\n")
    return f"include={tmp_path}/a.conf"


def test_an_include_is_looked_for_beside_its_file(nested_files):
    assert read_options([nested_files]).physics.ball_decay == 0.9


@pytest.mark.rcssserver
def test_rcssserver_looks_for_an_include_in_the_same_place(nested_files):
    with real_server(nested_files) as server:
        server.send(TRAINER, "(init (version 19))")
        assert "(ball_decay 0.9)" in "".join(server.inbox[TRAINER])


@pytest.mark.rcssserver
def test_the_files_that_rcssserver_writes_hold_the_defaults(tmp_path):
    environment = os.environ | {"RCSS_CONF_DIR": str(tmp_path)}
    subprocess.run([require_rcssserver(), "server::help"], env=environment, capture_output=True, timeout=10)
    includes = [f"include={tmp_path}/{module}.conf" for module in ("server", "player", "CSVSaver")]
    assert read_options(includes) == read_options()


def test_a_file_that_includes_itself_under_ever_new_names(tmp_path):
    (tmp_path / "a.conf").write_text(f"\ninclude=../{tmp_path.name}/a.conf")
    with pytest.raises(GoalieError, match="line 2: more than 32 files"):
        read_options([f"include={tmp_path}/a.conf"])


def test_what_is_not_modelled_is_named(caplog):
    read_options(["server::wind_force=3", "server::verbose=on"]).warn_of_what_is_not_modelled()
    assert caplog.messages == ["the mock does not model server::wind_force, and plays as if it were not set"]
