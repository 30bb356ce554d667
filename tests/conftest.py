import os
import shutil

import pytest

from tools.loopback import isolate

# The tests that need the same compiled code share a worker, so that it is compiled once. The first match counts.
COMPILING = {
    "champion": ("probing/test_fresh_striker", "training/test_champion", "training/test_preparation"),
    "paper": ("api/test_compiled", "learning", "studies", "training", "test_examples", "test_manual"),
}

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
    for item in items:
        for group, names in COMPILING.items():
            if item.nodeid.removeprefix("tests/").startswith(names):
                item.add_marker(pytest.mark.xdist_group(group))
                break


def pytest_runtest_setup(item):
    if item.get_closest_marker("rcssserver") and WHY_NO_RCSSSERVER:
        pytest.skip(WHY_NO_RCSSSERVER)
    if item.get_closest_marker("helios") and not os.environ.get("HELIOS_BASE"):
        pytest.skip("needs helios-base: set $HELIOS_BASE to the folder of its sample_player")
