from functools import partial

import pytest
from probe import Played
from xvfb import xvfb  # noqa: F401


@pytest.fixture
def played(xvfb):  # noqa: F811
    """Start ``wumpus`` with some arguments in a real window."""
    return partial(Played, xvfb)
