"""The Windows half of the key reader, against a stand-in for the console."""

import runpy
import sys
from types import SimpleNamespace

import pytest

from wumpus.frontends.text import keys


@pytest.fixture
def console(monkeypatch):
    pressed = []
    msvcrt = SimpleNamespace(kbhit=lambda: bool(pressed), getwch=lambda: pressed.pop(0))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setitem(sys.modules, "msvcrt", msvcrt)
        return runpy.run_path(keys.__file__)["Keys"](), pressed


def test_waiting_leaves_the_key_for_the_prompt(console):
    reader, pressed = console
    assert not reader.wait(0.01)
    pressed.append("m")
    assert reader.wait(600)
    assert pressed == ["m"]


def test_arrows_and_ctrl_c(console):
    reader, pressed = console
    pressed.extend("\xe0Mq\x03")
    assert [reader.take(), reader.take()] == ["right", "q"]
    with pytest.raises(KeyboardInterrupt):
        reader.take()
