import os
import shutil

import pytest

from tools.loopback import isolate

COMPILING = "learning", "probing/test_fresh_striker", "studies", "training", "test_examples", "test_manual"

# Before anything that starts a thread is imported.
RCSSSERVER = shutil.which(os.environ.get("RCSSSERVER") or "rcssserver")
WHY_NO_RCSSSERVER = None if RCSSSERVER else "needs rcssserver: set $RCSSSERVER, or put it on PATH"
if RCSSSERVER:
    try:
        isolate()
    except OSError as error:
        WHY_NO_RCSSSERVER = f"rcssserver would listen on every interface: {error}"


def pytest_addoption(parser):
    parser.addoption("--in-full", action="store_true", help="run the manual's commands at their written sizes")


def pytest_configure(config):
    from hypothesis import settings

    settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
    settings.load_profile("quick")
    config.addinivalue_line("markers", "rcssserver: needs the real server")
    config.addinivalue_line("markers", "helios: needs helios-base's programs, in the folder $HELIOS_BASE")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests that compile share a worker, so that nothing is compiled twice."""
    for item in items:
        if item.nodeid.startswith(tuple(f"tests/{name}" for name in COMPILING)):
            item.add_marker(pytest.mark.xdist_group("compiling"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("rcssserver") and WHY_NO_RCSSSERVER:
        pytest.skip(WHY_NO_RCSSSERVER)
    if item.get_closest_marker("helios") and not os.environ.get("HELIOS_BASE"):
        pytest.skip("needs helios-base: set $HELIOS_BASE to the folder of its sample_player")
