"""A pack of endless levels, whose number is a setting."""

import pytest

from wumpus.core import Game, InputError, Log, LogWriter, load_pack

LADDER = 'name = "well"\nextends = "{base}"\nladder = "depth"\n[settings.{setting}\n'


def write(tmp_path, setting="depth]\ndefault = 1\nlow = 1", base="yob"):
    path = tmp_path / "well.toml"
    path.write_text(LADDER.format(setting=setting, base=base))
    return path


def test_the_setting_is_the_number_of_the_level_in_the_pack_and_in_its_log(tmp_path):
    assert load_pack(write(tmp_path)).first_level == 1
    game = Game(load_pack(write(tmp_path), settings={"depth": "41"}), 1)
    LogWriter.start(game, tmp_path / "a.log").close()
    [shown] = Log(tmp_path / "a.log").presentations.values()
    assert (game.start.level, shown.level, shown.ladder) == (41, 41, "depth")


@pytest.mark.parametrize(
    ("setting", "base", "cause"),
    [
        ("deep]\ndefault = 1", "yob", "no setting 'depth'"),
        ("depth]\ndefault = 1", "yob", "`default` and its `low`"),
        ("depth]\ndefault = 1\nlow = 1\nhigh = 9", "yob", "has no end"),
        ("depth]\ndefault = 1\nlow = 1", "descent", "levels = false"),
    ],
)
def test_a_ladder_that_cannot_be_climbed_is_refused_at_its_line(tmp_path, setting, base, cause):
    with pytest.raises(InputError, match=rf"well.toml:3: .*{cause}"):
        load_pack(write(tmp_path, setting, base))
