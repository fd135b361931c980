import pytest

pytest_plugins = ["skips"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test, and every process that it starts, out of the user's own folders."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WUMPUS_HOME", str(folder))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return folder
