import signal
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["skips"]

# A background job ignores Ctrl-C, and so would every process that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Seeded and quick by default. For a long search: --hypothesis-profile=deep
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.register_profile("deep", derandomize=False, deadline=None, max_examples=5000)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests in tests/long.txt")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("quick"):
        return
    lines = Path(__file__).with_name("long.txt").read_text(encoding="utf-8").splitlines()
    starts = tuple(line for line in lines if line.startswith("tests/"))
    config.hook.pytest_deselected(items=[item for item in items if item.nodeid.startswith(starts)])
    items[:] = [item for item in items if not item.nodeid.startswith(starts)]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test, and every process that it starts, out of the user's own folders."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WUMPUS_HOME", str(folder))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return folder
