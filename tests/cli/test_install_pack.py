"""``wumpus install`` and ``uninstall``."""

import shutil
import zipfile
from pathlib import Path

import pytest
from commands import wumpus_here

from wumpus.core import find_asset, load_pack

LAIR = 'extends = "yob"\ntitle = "Lair"\nthings.pit.look.image = "art/pit.png"\n'
FILES = {"pack.toml": LAIR, "art/pit.png": "", ".git/HEAD": ""}


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")


def folder(name, files):
    for path, text in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_text(text, encoding="utf-8")
    return name


def archive(name, files, within=""):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as packed:
        for path, text in files.items():
            packed.writestr(within + path, text)
    return name


def held(home):
    files = (path for path in (home / "packs").rglob("*") if path.is_file())
    return {path.relative_to(home / "packs").as_posix(): path.read_text() for path in files}


@pytest.mark.parametrize(
    "source",
    [
        lambda: folder("lair", FILES),
        lambda: folder("lair", FILES) + "/pack.toml",
        lambda: archive("lair (1).zip", FILES),
        lambda: archive("download.zip", FILES | {".DS_Store": ""}, "lair/"),
        lambda: archive("a.zip", FILES | {"pack.toml": f'name = "lair"\n{LAIR}'}, "lair-main/"),
        lambda: archive("a.zip", FILES, "mods/2026/lair/"),
        lambda: archive("a.zip", {f"lair/{p}": t for p, t in FILES.items()} | {"shots/a.png": ""}),
    ],
)
def test_an_installed_pack_plays_by_name_until_it_is_uninstalled(home, source):
    assert "wumpus run lair" in wumpus_here("install", source()).stdout
    shutil.rmtree("lair", ignore_errors=True)
    assert held(home).keys() == {"lair/pack.toml", "lair/art/pit.png"}
    image = load_pack("lair").levels[1].presentation.looks["pit"].image
    assert find_asset(image) == (home / "packs/lair/art/pit.png").resolve()

    wumpus_here("uninstall", "lair")
    assert list((home / "packs").iterdir()) == []
    assert [path.name for path in home.glob("removed-packs/*/lair/art/*")] == ["pit.png"]


def test_a_mod_of_one_file_is_installed(home):
    Path("loud.toml").write_text('verbs.shoot-path.help = "Twang!"')
    assert "wumpus run --mod loud" in wumpus_here("install", "loud.toml").stdout


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (lambda: archive("a.zip", FILES | {"../evil": ""}), "outside itself"),
        (lambda: archive("a.zip", FILES | {"big": " " * (129 << 20)}), "limit of 128 MB"),
        (lambda: archive("a.zip", {"a/pack.toml": LAIR, "b/pack.toml": LAIR}), "packs: a and b"),
        (lambda: archive("a.zip", {"a/pack.toml.txt": LAIR}), "holds a/pack.toml.txt"),
        (lambda: archive("a.zip", {"pack.toml": f"{LAIR}titel = 1"}), "pack.toml:4: "),
        (lambda: folder("a", FILES) and folder("b", {"pack.toml": 'extends = "../a"'}), "once"),
        (lambda: "nothing.zip", "cannot read it"),
    ],
)
def test_what_is_refused_leaves_nothing(home, source, cause):
    complaint = wumpus_here("install", source(), status=2).stderr
    assert cause in complaint
    assert "wumpus-" not in complaint.replace("wumpus-engine", ""), "it names a scratch folder"
    assert list(home.glob("packs/*")) == []


def test_only_force_replaces_a_pack_and_only_with_one_that_loads(home):
    wumpus_here("install", folder("lair", FILES))
    before = held(home)
    assert "--force" in wumpus_here("install", "lair", status=2).stderr
    circular = archive("lair.zip", {"pack.toml": 'extends = "lair"'})
    wumpus_here("install", circular, "--force", status=2)
    assert held(home) == before
    wumpus_here("install", home / "packs" / "lair", "--force")
    assert held(home) == before
    wumpus_here("install", archive("lair.zip", {"pack.toml": 'extends = "bsd"'}), "--force")
    assert held(home) == {"lair/pack.toml": 'extends = "bsd"'}
    assert [file.read_text() for file in home.glob("removed-packs/*/lair/pack.toml")] == [LAIR] * 2


def test_a_bare_name_means_the_users_own_pack_but_never_to_an_installed_one():
    own = {"pack.toml": 'extends = "textbook"\ntitle = "Mine"\nstats.mine = 1\ngives_way = true'}
    folder("textbook", own)
    assert "write wumpus-engine:textbook" in str(load_pack("textbook").warnings[0])
    assert "write wumpus-engine:textbook" in wumpus_here("install", "textbook").stderr
    shutil.rmtree("textbook")
    assert "mine" in load_pack("textbook").levels[1].stats
    for name in ("wumpus-engine:textbook", "textbook-uci"):
        assert "mine" not in load_pack(name).levels[1].stats


def test_uninstall_touches_only_the_users_own_packs(home):
    wumpus_here("install", folder("lair", FILES))
    for name, said in [("..", "no pack"), ("", "no pack"), ("liar", "'lair'"), ("yob", "part of")]:
        assert said in wumpus_here("uninstall", name, status=2).stderr
    wumpus_here("install", folder("den", {"pack.toml": 'extends = "lair"'}))
    assert "den stood on lair" in wumpus_here("uninstall", "lair").stderr


def test_a_zip_is_checked_without_being_installed(home):
    said = wumpus_here(
        "check", archive("a.zip", {"pack.toml": 'extends = "yob"\ntitel = 1'}), status=1
    )
    assert "pack.toml:2: unknown key 'titel'" in said.stderr.partition("a.zip")[2]
    assert "a.zip: ok" in wumpus_here("check", archive("a.zip", FILES, "lair/")).stdout
    assert not (home / "packs").exists()


@pytest.mark.parametrize("command", ["run", "show"])
def test_an_installed_copy_does_not_silently_hide_the_folder_being_edited(command):
    wumpus_here("install", folder("lair", FILES))
    assert "./lair" not in wumpus_here(command, "lair").stderr
    folder("lair", {"pack.toml": LAIR.replace("Lair", "Den")})
    assert "For this one, write ./lair" in wumpus_here(command, "lair").stderr
    assert "warning" not in wumpus_here(command, "./lair").stderr


def test_watch_plays_the_folder_and_not_its_installed_copy():
    wumpus_here("install", folder("lair", FILES))
    folder("lair", {"pack.toml": LAIR.replace("Lair", "Den")})
    assert " Den " in wumpus_here("run", "lair", "--watch").stdout
