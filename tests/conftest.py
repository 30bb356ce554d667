import os
import shutil

import pytest

from tools.loopback import isolate

# Before anything that starts a thread is imported.
RCSSSERVER = shutil.which(os.environ.get("RCSSSERVER") or "rcssserver")
WHY_NO_RCSSSERVER = None if RCSSSERVER else "needs rcssserver: set $RCSSSERVER, or put it on PATH"
if RCSSSERVER:
    try:
        isolate()
    except OSError as error:
        WHY_NO_RCSSSERVER = f"rcssserver would listen on every interface: {error}"


def pytest_configure(config):
    from hypothesis import settings

    settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
    settings.load_profile("quick")
    config.addinivalue_line("markers", "rcssserver: needs the real server")
    config.addinivalue_line("markers", "helios: needs helios-base's programs, in the folder $HELIOS_BASE")


def pytest_runtest_setup(item):
    if item.get_closest_marker("rcssserver") and WHY_NO_RCSSSERVER:
        pytest.skip(WHY_NO_RCSSSERVER)
    if item.get_closest_marker("helios") and not os.environ.get("HELIOS_BASE"):
        pytest.skip("needs helios-base: set $HELIOS_BASE to the folder of its sample_player")
