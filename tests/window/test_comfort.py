"""The file of comfort settings."""

import pytest

from wumpus.frontends.arcade.model.comfort import Comfort


def test_settings_come_back_as_saved():
    comfort, faults = Comfort.load()
    assert (comfort, faults) == (Comfort(), [])
    for _ in range(20):
        comfort.step("volume", 1)
    comfort.step("full_screen", 1)
    comfort.save()
    assert Comfort.load() == (Comfort(volume=100, full_screen=True), [])


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("volume = 500", "from 0 to 100"),
        ("volume = true", "whole number"),
        ("full_screen = 1", "true or false"),
        ("volme = 5", "Did you mean 'volume'?"),
    ],
)
def test_a_wrong_line_is_named_and_the_others_count(line, mend):
    Comfort.path().parent.mkdir(parents=True)
    Comfort.path().write_text(f"text_size = 120\r\n{line}\r\n", encoding="utf-16", newline="")
    comfort, (fault,) = Comfort.load()
    assert comfort == Comfort(text_size=120)
    assert "window.toml:2" in str(fault) and mend in str(fault)


def test_a_file_that_is_no_toml_gives_the_defaults():
    Comfort.path().parent.mkdir(parents=True)
    Comfort.path().write_text("volume: loud")
    comfort, (fault,) = Comfort.load()
    assert comfort == Comfort() and "line 1" in str(fault)
