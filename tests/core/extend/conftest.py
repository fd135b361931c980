from xvfb import xvfb  # noqa: F401 - a fixture
