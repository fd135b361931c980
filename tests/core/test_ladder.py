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


STEPS = """depth]
default = 1
low = 1
when."10+".stats.arrows = 10
when."2+".stats = { arrows = 2, coins = 7 }
when.3.stats.arrows = 3
[settings.rich]
default = false
when.true.stats.coins = 99
"""


@pytest.mark.parametrize(
    ("depth", "arrows", "coins"), [(1, 5, None), (2, 2, 7), (3, 3, 7), (9, 2, 7), (1000, 10, 7)]
)
def test_a_step_holds_from_its_number_up_over_the_lower_ones(tmp_path, depth, arrows, coins):
    stats = Game(load_pack(write(tmp_path, STEPS), settings={"depth": depth}), 1).frame.stats
    assert (stats["arrows"], stats.get("coins")) == (arrows, coins)


def test_mods_and_other_settings_outrank_the_depth_as_they_do_a_level(tmp_path):
    mod = tmp_path / "quiver.toml"
    mod.write_text("stats.arrows = 30")
    pack = load_pack(write(tmp_path, STEPS), [mod], settings={"rich": True, "depth": 4})
    stats = Game(pack, 1).frame.stats
    assert (stats["arrows"], stats["coins"]) == (30, 99)


def test_a_step_that_is_no_number_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"well.toml:7: .*cannot be deep"):
        load_pack(write(tmp_path, 'depth]\ndefault = 1\nlow = 1\nwhen."deep+".stats.arrows = 1'))
