import pytest
from commands import BOOK_WORLD

from wumpus.core import load_pack
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.typed import obey
from wumpus.play.runs import GameHost


@pytest.fixture
def start():
    """Begin a run whose games count, type some lines, and return its controller."""
    hosts = []

    def start(pack, seed=1, *lines, world=None, asks_first=True, logging=True, **settings):
        hosts.append(host := GameHost(seed=seed, say=print, frontend_name="text", logging=logging))
        if pack == "daily":
            session = host.daily()
        else:
            session = host.begin(load_pack(pack, world=world, settings=settings))
        play = PlayController(host, session, Preferences(), asks_first=asks_first)
        for line in lines:
            obey(play, line)
        return play

    yield start
    for host in hosts:
        host.close()


@pytest.fixture
def book(start):
    return lambda *lines: start("textbook", 1, *lines, world=str(BOOK_WORLD))
