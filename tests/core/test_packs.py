"""The overlay mechanism, and what a modder is told when a pack is wrong."""

import re
from types import SimpleNamespace

import pytest
from toy import toy_registry, write

from wumpus.core import Game, InputError, hookimpl, load_pack

PARENT = """
extends = "yob"
stats = { a = 1, b = 1, c = 1, d = 1 }
settings.d = { default = 1, sets = ["stats.d"] }
[levels.1]
stats = { b = 2, c = 2, d = 2 }
[levels.2]
"""


def faults(tmp_path, text, **options):
    with pytest.raises(InputError) as raised:
        Game(load_pack(write(tmp_path, text), **options))
    return [f"{fault.line}: {fault.message}" for fault in raised.value.faults]


def test_the_order_is_extends_level_mod_settings(tmp_path):
    write(tmp_path, PARENT, "parent.toml")
    child = write(tmp_path, 'extends = "parent.toml"\nstats = { a = 5, b = 5 }')
    mod = write(tmp_path, "stats = { c = 3, d = 3 }", "mod.toml")

    def stats(**settings):
        stats = Game(load_pack(child, [mod], settings=settings)).frame.stats
        return [stats[name] for name in "abcd"]

    assert stats(d=4) == [5, 2, 3, 4]
    assert stats(level=2) == [5, 5, 3, 3]


def test_tables_merge_lists_are_replaced_and_false_removes(tmp_path):
    text = """
        extends = "bsd"
        things.bats = false
        things.pit.hazard.text = "Ouch."
        verbs.shoot.falls_short = [1]
        controls.keys.s = false
        score.win = { rule = "fixed", points = 3 }
    """
    level = load_pack(write(tmp_path, text)).levels[1]
    assert "bats" not in level.kinds
    assert level.rules["things.pit.hazard"].chance == 10 / 12
    assert level.rules["things.pit.hazard"].text == "Ouch."
    assert level.rules["verbs.shoot"].falls_short == (1,)
    assert level.presentation.controls.keys == {}
    assert level.table["score"]["win"] == {"rule": "fixed", "points": 3}


def test_the_rules_that_a_mod_adds_run_last(tmp_path):
    mod = write(tmp_path, 'things.wumpus.hum = { rule = "percept", id = "hum" }\n[things.rock]')
    assert [*load_pack("yob", [mod]).levels[1].rules][-2:] == ["things.wumpus.hum", "things.rock"]


def test_a_pack_loads_from_the_users_folder(home):
    write(home / "packs" / "mine", 'extends = "yob"', "pack.toml")
    assert load_pack("mine").name == "mine"


def test_every_fault_is_reported_with_its_line_and_advice(tmp_path):
    text = """extends = "yob"
        titel = "Mine"
        [things.pit]
        cuont = 3
        [things.troll]
        count = "two"
        look = { colour = "green" }
        percept = { within = -1 }
        hazard = { rule = "harn" }
        [things.elf]
        hazard = "harm"
        lok = { glyph = "e" }
        [rules]
        victory.gone = [
            "trol",
        ]
        sihgt = false
        [settings.x]
        default = false
        when.ture.stats.x = 1
    """
    assert sorted(faults(tmp_path, text), key=lambda fault: int(fault.split(":")[0])) == [
        "2: unknown key 'titel'. Did you mean 'title'?",
        "4: unknown key 'cuont' in [things.pit]. Did you mean 'count'?",
        "6: things.troll.count must be a whole number or a list, not text in quotes.",
        '7: things.troll.look.colour must be a colour such as "#7fbf3f".',
        "8: things.troll.percept.within is -1, which is too low. Use 0 or more.",
        "9: there is no rule 'harn'. Did you mean 'harm'?",
        '11: a rule is given as a table. Write hazard = { rule = "harm" }.',
        "12: unknown key 'lok'. Did you mean 'look'?",
        "14: there is no thing 'trol'. Did you mean 'troll'?",
        "17: there is no [rules.sihgt] to remove. Did you mean 'sight'?",
        "20: the setting cannot be ture. Use true or false.",
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('extends = "yob"\nname = \u201cx\u201d', "2: this is not valid TOML.*curly quotes"),
        ('extends = "yob"\n\nsame = False', "3: this is not valid TOML.*lower case"),
        ('extends = "yobb"', "1: there is no pack 'yobb'. Did you mean 'yob'"),
        ('\nextends = "toy.toml"', "2: .*cycle"),
        ('requires = ["wumpus-nowhere"]', "1: .*pip install wumpus-nowhere"),
        ('requires = ["attrs>=999"]', '1: .*pip install "attrs>=999"'),
        ('extends = "yob"\nthings.pit.at = [99]', "2: pit is put at 99, which is no place"),
        ('extends = "yob"\ntopology.tunnels = [\n[2],\n[3],\n]', "4: room 2 has a tunnel to 3"),
        ('extends = "yob"\nrules.x.rule = "os:system"', "2: there is no rule 'os:system'"),
        ('extends = "yob"\nthings.pit.chance = "3/2"', "2: .*a chance from 0 to 1"),
        ('extends = "yob"\ntitle = 2020-01-01', "2: title is a date"),
        ("[things.gas]", "None: this is a mod, not a game"),
    ],
)
def test_a_fault(tmp_path, text, fault):
    [found] = faults(tmp_path, text)
    assert re.match(fault, found)


@pytest.mark.parametrize("key", ["world", "rules.x.file", "extends"])
@pytest.mark.parametrize("how", ["relative", "absolute", "link"])
def test_a_pack_may_not_name_a_file_outside_its_folder(tmp_path, key, how):
    secret, folder = write(tmp_path, "name = 1", "secret.toml"), tmp_path / "packs" / "mine"
    folder.mkdir(parents=True)
    name = {"relative": "../../secret.toml", "absolute": secret.as_posix(), "link": "link.toml"}[
        how
    ]
    if how == "link":
        try:
            (folder / name).symlink_to(secret)
        except OSError:
            pytest.skip("this system does not allow symbolic links")
    parent = "" if key == "extends" else 'extends = "yob"'
    [fault] = faults(folder, f'{parent}\n{key} = "{name}"')
    assert fault.startswith("2: ")
    assert "outside" in fault


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ({"levle": 2}, "hunt has no setting 'levle'. Did you mean 'level'"),
        ({"level": 9}, "level cannot be 9. Use 1, 2, 3, 4, 5, 6 or 7"),
        ({"level": "two"}, "Use a whole number"),
        ({"advanced": "maybe"}, "Use true or false"),
    ],
)
def test_a_wrong_setting(settings, fault):
    with pytest.raises(InputError, match=fault):
        load_pack("hunt", settings=settings)


def test_a_packs_own_world_file_keeps_its_warnings(tmp_path):
    write(tmp_path, "4 4\n0 2\n1 2\n1\n9 9\n", "stray.txt")
    [warning] = load_pack(write(tmp_path, 'extends = "textbook"\nworld = "stray.txt"')).warnings
    assert "stray.txt:5: the pit at 9 9" in str(warning)


def test_a_strangers_broken_format_does_not_hide_a_toml_fault(tmp_path, monkeypatch):
    class Broken:
        def recognises(self, text):
            raise KeyError("oops")

    registry = toy_registry()
    registry.add("toy", SimpleNamespace(wumpus_formats=hookimpl(lambda: {"broken": Broken})))
    monkeypatch.setattr("wumpus.core.packs.sources.installed", lambda: registry)
    [fault] = faults(tmp_path, "name = ")
    assert "not valid TOML" in fault
