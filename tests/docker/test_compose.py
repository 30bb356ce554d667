"""The compose file's own commands, as plain processes."""

import contextlib
import re
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

from goalie.records.results import read_results
from goalie.trials.servers.launching import port_options, require_rcssserver, reserved_ports
from tools.programs import run, started

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker/compose.yaml").read_text())["services"]


def command(service, port, folder):
    """With its defaults filled in, and the private network's names replaced by loopback."""
    text = re.sub(r"\$\{\w+:-(\w+)\}", r"\1", SERVICES[service]["command"])
    text = re.sub(r"(?<= )server\b(?!::)|0\.0\.0\.0", "127.0.0.1", text).replace("6000", str(port))
    return shlex.split(text.replace("/results", str(folder)))


@contextlib.contextmanager
def real_server(*options, folder):
    environment = {"RCSS_CONF_DIR": str(folder)}
    with subprocess.Popen([require_rcssserver(), *options], env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("profile", ["mock", pytest.param("rcssserver", marks=pytest.mark.rcssserver)])
def test_all_services_finish_by_themselves_and_leave_a_report(profile, tmp_path):
    with reserved_ports() as port:
        options = [*command(profile, port, tmp_path), *port_options(port)]
        serving = started(*options) if profile == "mock" else real_server(*options, folder=tmp_path)
        with serving as server, started(*command("goalie", port, tmp_path)) as goalie:
            assert run(*command("trials", port, tmp_path)).returncode == 0
            assert (goalie.wait(10), server.wait(10)) == (0, 0)
    assert run(*command("report", port, tmp_path)).returncode == 0
    assert len(list(read_results(tmp_path / "run"))) == 200
    assert "awaited" in (tmp_path / "run/report.html").read_text()


def test_no_two_services_build_one_image_name():
    names = [service.get("image", f"goalie-{name}") for name, service in SERVICES.items() if "build" in service]
    assert len(names) == len(set(names)) == 4
