"""The schema and the reference are current, complete and right."""

import json
import re
import sys
import tomllib

import jsonschema
import pytest
from commands import ROOT, run

import wumpus.core
from wumpus.core import ENGINE, InputError, installed, load_pack

SCHEMA = json.loads((ROOT / "content" / "pack.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
REFERENCE = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/reference/*.md"))
PACKS = [
    file.relative_to(ROOT).as_posix()
    for folder in ("content", "examples", "cli/templates")
    for file in sorted((ROOT / folder).rglob("pack.toml*"))
]


def test_the_generated_files_are_current():
    run(sys.executable, ROOT / "scripts" / "reference.py", "--check")


def test_the_schema_is_one_and_there_are_packs_to_try_it_on():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    assert len(PACKS) >= 13


@pytest.mark.parametrize("file", PACKS)
def test_every_pack_validates(file):
    VALIDATOR.validate(tomllib.loads((ROOT / file).read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ('titel = "x"', False),
        ("things.pit.cuont = 1", False),
        ("things.pit.count = -1", False),
        ("things.pit = true", False),
        ('things.pit.hazard.txet = "x"', False),
        ('things.rat.bite = { rule = "harm", within = 1 }', False),
        ('things.rat.bite = { rule = "harm", chance = "half" }', False),
        ("things.rat.percept.points = 1", False),
        ('things.rat.look.colour = "red"', False),
        ("verbs.move.sty = true", False),
        ("levels.2.topology.tunels = []", False),
        ('settings.x = { default = true, when = { true = { titel = "x" } } }', False),
        ('cues.shot.effect = "boom"', False),
        ("title = false", False),
        ("health = false", True),
        ("things.bats = false", True),
        ("things.bats.count = false", True),
        ("controls.keys.s = false", True),
        ("things.wumpus.woken = false", True),
        ("things.pit.count = [1, 3]", True),
        ('things.wumpus.woken.chance = "1/3"', True),
        ("rules.no-arrows.below = false\nrules.no-arrows.turns = 9", True),
        ('things.rat.percept = { rule = "carry", tag = "x" }', True),
        ("levels.2.things.pit.count = 1", True),
        ("levels = false", True),
    ],
)
def test_the_schema_and_the_loader_agree(tmp_path, text, valid):
    pack = tmp_path / "mine.toml"
    pack.write_text(f'extends = "yob"\n{text}\n', encoding="utf-8")
    try:
        loads = bool(load_pack(pack))
    except InputError:
        loads = False
    assert (VALIDATOR.is_valid(tomllib.loads(text)), loads) == (valid, valid)


def test_a_plugins_rule_may_have_any_keys():
    VALIDATOR.validate({"things": {"mire": {"hazard": {"rule": "wumpus-bog:sink", "depth": 3}}}})


def test_the_reference_names_every_part_and_every_public_name():
    parts = [offer.name for offer in installed().offers if offer.distribution == ENGINE]
    for name in (*parts, *wumpus.core.__all__, "check_conformance", "wumpus_hazards"):
        assert re.search(rf"`{name}[`(: ]", REFERENCE), name
