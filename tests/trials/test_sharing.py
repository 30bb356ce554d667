"""Faults that users of other RoboCup tools report."""

import asyncio
import json
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from goalie.agent.play import Goalie, play
from goalie.client.link import UdpLink
from goalie.client.player import PlayerConnection
from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.records.rcg import read_game_log
from goalie.trials.contestants import from_command, from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from goalie.trials.servers import joining
from goalie.trials.servers.launching import open_server
from tools.programs import PLAY, SERVERS, serving, started, wait_until

PLAN = Plan(open_scenario("paper"), (from_policy("still"),), trials=3)


def logging_to(folder, **changes):
    options = "server::game_logging=true", f"server::game_log_dir={folder}"
    return replace(PLAN, scenario=replace(PLAN.scenario, server_options=options), **changes)


def test_two_runs_share_a_machine():
    options = "trial", "--goalie-cmd", PLAY, "-n", 20, "--json"
    with started(*options) as one, started(*options) as other:
        assert [json.loads(run.stdout.read())["trials"] for run in (one, other)] == [20, 20]


@pytest.mark.parametrize("server", SERVERS)
def test_two_servers_share_a_log_folder(tmp_path, server):
    run_trials(logging_to(tmp_path, server=server, trials=100), jobs=2)
    logs = [read_game_log(path) for path in tmp_path.iterdir()]
    assert [(log.cut_short, len(log.frames) > 1000) for log in logs] == [(None, True)] * 2


@pytest.mark.parametrize("server", SERVERS)
def test_an_unwritable_log_folder_is_named(server):
    with pytest.raises(GoalieError, match="/dev/null/logs"):
        run_trials(logging_to("/dev/null/logs", server=server))


def test_a_goalie_that_never_joins_is_waited_for_aloud_and_then_an_error(monkeypatch, caplog):
    monkeypatch.setattr(joining, "QUIET_SECONDS", 0.1)
    monkeypatch.setattr(joining, "JOIN_SECONDS", 0.4)
    with pytest.raises(GoalieError, match="the goalie sleep has not joined"):
        run_trials(replace(PLAN, goalies=(from_command("sleep {port}"),)))
    assert "waiting for the goalie sleep to join" in caplog.text


def test_a_run_says_who_holds_the_server_up(tmp_path):
    with started("trial", "--goalie-cmd", f"slow: {PLAY}", "-n", 9999, "--out", tmp_path) as run:
        wait_until(lambda: (tmp_path / "traces.jsonl").exists() and (tmp_path / "traces.jsonl").stat().st_size)
        next(child for child in psutil.Process(run.pid).children() if "play" in child.cmdline()).suspend()
        assert any("waiting for the goalie slow to answer `think`" in line for line in run.stderr)


async def test_one_process_connects_twice_at_once_and_again_afterwards():
    async def briefly(team, **options):
        goalies = []
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(play(port=port, team=team, on_join=goalies.append, **options), 0.4)
        return goalies[0].keeper.senses.side, goalies[0].connection.cycles > 0

    with serving() as (_, port):
        assert await asyncio.gather(briefly("A"), briefly("B")) == [(1, True), (-1, True)]
        assert await briefly("B", reconnect=1) == (-1, True)


@pytest.mark.parametrize("server", SERVERS)
async def test_among_21_talkative_players_it_skips_no_message(server):
    chatter = '(say "(see 1)")(pointto 9 9)', '(say ") (think)")', "(say referee)", '(say "play_on")(turn 9)'
    options = "synch_mode=true", "auto_mode=true", "kick_off_wait=2", "game_logging=false", "text_logging=false"
    async with open_server(server, [f"server::{option}" for option in options]) as running:
        goalie = Goalie(UdpLink(running.host, running.port), open_policy("champion"), "A")
        talkers = [
            PlayerConnection(running.player_link(), lambda message: None, lambda n=n: [chatter[n % 4]])
            for n in range(21)
        ]
        for talker in talkers[2::4]:  # unquoted speech swallows whatever follows it
            talker.send = lambda *commands, send=talker.send: [send(command) for command in commands]
        with closing(goalie.connection):
            await goalie.connection.join("A", is_goalie=True)
            for number, talker in enumerate(talkers):
                await talker.join("A" if number < 10 else "B")
            while goalie.keeper.senses.time < 60:
                goalie.connection.check()
                await asyncio.sleep(0.02)
        for talker in talkers:
            talker.close()
    tally = goalie.tally()
    assert (tally["unparsed"], tally["missed_cycles"]) == (0, 0)
    assert tally["messages"] > 3.5 * tally["cycles"]  # sense_body, see and think, and speech in most cycles
