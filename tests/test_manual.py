"""Every shell block of the manual, run by a shell. `make test-manual` keeps the written sizes, and takes minutes."""

import contextlib
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from goalie.trials.servers.launching import port_options, reserved_ports
from goalie.trials.servers.processes import ChildProcess
from tests.test_examples import PAGES, examples
from tools.programs import ROOT, serving

# What is added to a command to make it quick. With --help, the parser still refuses an unknown option.
QUICKLY = {
    r"goalie (train --recipe champion|reproduce)": "--help",
    r"goalie train .*--experience": "",
    r"goalie (train|collect)": "-n 200",
    r"goalie (trial|probe)": "-n 1",
    r"make": "--dry-run",
}


def blocks():
    for page in PAGES:
        for number, code in enumerate(examples("sh", [page])):
            needs = {"rcssserver": "--server rcssserver" in code, "helios": "HELIOS_BASE" in code}
            marks = [getattr(pytest.mark, name) for name, is_needed in needs.items() if is_needed]
            if "docker compose" in code:
                marks.append(pytest.mark.skip(reason="needs Docker; tests/docker runs the services' commands"))
            yield pytest.param(code, marks=marks, id=f"{page.stem}-{number + 1}")


def adapted(line, port, is_in_full):
    """On a port of its own, and without waiting for Ctrl-C."""
    command, ending = re.fullmatch(r"(.*?)( &)?", re.sub(r"\s+# .*", "", line)).groups("")
    command = command.replace(":6000", f":{port}").replace("-h 127.0.0.1", f"-h 127.0.0.1 -p {port}")
    if command.startswith(("goalie play", "goalie serve")):
        ports = " ".join(port_options(port)) if "serve" in command else f"--port {port}"
        command = f"{'' if ending else 'timeout --foreground --preserve-status 2 '}{command} {ports}"
    elif command.startswith("make"):
        command += f" -C {ROOT}" + " --dry-run" * ("test" in command)
    if not is_in_full:
        extra = next((extra for start, extra in QUICKLY.items() if re.match(start, command)), "")
        if extra.startswith("-n"):
            command = re.sub(r" -n \d+", "", command)  # two sizes would be refused
        command += f" {extra}"
    return command + ending


@pytest.fixture
def folder(tmp_path):
    """With the files that the manual says its reader has."""
    (tmp_path / ".venv").symlink_to(sys.prefix)
    for name in ("server_configs", "tools"):
        (tmp_path / name).symlink_to(ROOT / name)
    for name in ("photo.png", "other.jpg"):
        shutil.copy(ROOT / "docs/save.png", tmp_path / name)
    for code in examples("python") + examples("toml"):
        if named := re.match(r"# (mine\.\w+)", code):
            (tmp_path / named[1]).write_text(code)
    (tmp_path / "my_goalie").write_text('#!/bin/sh\nexec goalie play --host "$2" --port "$4" --team "$6"')
    (tmp_path / "my_goalie").chmod(0o755)
    return tmp_path


@pytest.mark.parametrize("code", list(blocks()))
def test_a_shell_block_runs(code, folder, request):
    needs_server = "goalie play" in code and "goalie serve" not in code
    with serving("server::synch_mode=off") if needs_server else reserved_ports() as found:
        port, is_in_full = found[1] if needs_server else found, request.config.getoption("--in-full")
        script = "\n".join(adapted(line, port, is_in_full) for line in code.replace("\\\n", "").splitlines())
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        with contextlib.closing(
            ChildProcess("the block", ["sh", "-ec", script], cwd=folder, env={"PATH": path})
        ) as shell:
            status, output = shell._process.wait(), shell.output(1 << 16)
    assert (status, "Traceback" in output) == (0, False), output
