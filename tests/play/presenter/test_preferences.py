"""The file of comfort settings."""

import pytest

from wumpus.play.presenter.preferences import Preferences


def test_settings_come_back_as_saved():
    preferences, faults = Preferences.load()
    assert (preferences, faults) == (Preferences(), [])
    for _ in range(20):
        preferences.step("volume", 1)
    preferences.step("full_screen", 1)
    preferences.save()
    assert Preferences.load() == (Preferences(volume=100, full_screen=True), [])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("volume = 500", "from 0 to 100"),
        ("volume = true", "whole number"),
        ("full_screen = 1", "true or false"),
        ("reduced_motion = True", "in lower case"),
        ("volume = 50%", "whole number"),
        ("volume: loud", "such as volume = 50"),
        ("volme = 5", "Did you mean 'volume'?"),
    ],
)
def test_a_wrong_line_is_named_and_the_others_count(line, advice):
    Preferences.path().parent.mkdir(parents=True)
    Preferences.path().write_text(f"text_size = 120\r\n{line}\r\n", encoding="utf-16", newline="")
    preferences, (fault,) = Preferences.load()
    assert preferences == Preferences(text_size=120)
    assert "window.toml:2" in str(fault) and advice in str(fault)


def test_a_save_keeps_the_users_lines_and_what_another_window_saved():
    Preferences.path().parent.mkdir(parents=True)
    Preferences.path().write_text("# Mine.\nvolume = 20  # Quiet.\nvolme = 5")
    (first, _), (second, _) = Preferences.load(), Preferences.load()
    first.step("volume", 1)
    first.save()
    second.step("full_screen", 1)
    second.save()
    kept = "# Mine.\nvolume = 30  # Quiet.\nvolme = 5\nfull_screen = true\n"
    assert Preferences.path().read_text() == kept
