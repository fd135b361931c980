"""``wumpus web``: what it fetches, writes, refuses and serves."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request

import pytest
import site_packs
from commands import EXAMPLES, WUMPUS, wait_for, wumpus, wumpus_here
from hosts import files_of
from toy import write

from wumpus.cli import site_folder
from wumpus.core import InputError
from wumpus.frontends.web.builder import downloads
from wumpus.frontends.web.builder.packs import gather


@pytest.fixture
def cached(site, builder_home, monkeypatch):
    monkeypatch.setenv("WUMPUS_HOME", str(builder_home))
    return builder_home / "cache"


def test_the_site_is_small_whole_and_hashed_and_names_no_other_host(site):
    files = files_of(site)
    sizes = json.loads(files.pop("site.json"))["files"]
    assert sum(sizes.values()) < 20e6
    assert {name: len(data) for name, data in files.items()} == sizes
    unhashed = {name for name in files if not re.search(r"-[0-9a-f]{12}[./]", name)}
    assert unhashed == {"index.html", "offline.js", "app.json"}
    own = b"".join(data for name, data in files.items() if name in unhashed or "page-" in name)
    assert set(re.findall(rb"https?://[^/\"]+", own)) == {b"http://www.w3.org"}


def test_a_pack_brings_its_scripts_and_assets_and_nothing_else(tmp_path):
    pack = site_packs.write_painted(tmp_path)
    (pack / "gong.wav").unlink()
    packs = gather([str(pack), str(site_packs.write_trick(tmp_path, "loop"))])
    assert packs.files.keys() == {
        "painted/pack.toml", "painted/art/My Hero.png", "painted/runes.ttf",
        "loop/pack.toml", "loop/mine.lua", "loop/parts/trick.lua",
    }  # fmt: skip
    assert packs.warnings == ["painted names the file 'gong.wav', which is missing."]


def test_a_plugin_must_be_named_and_be_pure_python(tmp_path):
    environment = os.environ | {"PYTHONPATH": site_packs.install_honeycomb(tmp_path)}

    def refusal(*arguments):
        return wumpus("web", *arguments, "-o", tmp_path / "out", env=environment, status=2).stderr

    assert "Add --plugin wumpus-honeycomb" in refusal(write(tmp_path, 'extends = "honeycomb"'))
    assert "Did you mean 'wumpus-honeycomb'" in refusal("--plugin", "wumpus-honeycom")
    write(tmp_path, "", "source/wumpus_honeycomb/fast.so")
    assert "has compiled code" in refusal("--plugin", "Wumpus_Honeycomb")
    assert not (tmp_path / "out").exists()


def test_without_npm_it_says_so_and_takes_downloaded_copies(cached, tmp_path, monkeypatch):
    wheels = next(cached.glob("wheels-*"))
    shutil.copytree(wheels, tmp_path / "home" / "cache" / wheels.name)
    monkeypatch.setenv("WUMPUS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path))
    build = ("web", "-o", tmp_path / "out")
    assert "npm, which is not installed" in wumpus_here(*build, status=2).stderr
    assert "no pyodide.mjs here" in wumpus_here(*build, "--pyodide", tmp_path, status=2).stderr
    build += ("--pyodide", next(cached.glob("pyodide-*")))
    museum = EXAMPLES / "packs" / "museum"
    assert "museum has Lua" in wumpus_here(*build, museum, status=2).stderr
    assert not (tmp_path / "out").exists()
    assert "super is left out" in wumpus_here(*build).stderr
    said = wumpus_here(*build, museum, "--wasmoon", next(cached.glob("wasmoon-*"))).stderr
    assert "left out" not in said
    assert "takes longer to start" in said


def test_a_rebuild_removes_its_own_old_files_and_no_edit_is_lost(site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "out")
    edited = next(folder.glob("page-*/main.js"))
    edited.write_text("my own script")
    write(folder, "example.org", "CNAME")
    write(folder, "my own page", "index.html")
    new = {"index.html": b"new", "site.json": b"{}"}
    with pytest.raises(InputError, match="it would be lost"):
        site_folder.write_site(folder, new, force=False)
    assert (folder / "index.html").read_text() == "my own page"
    site_folder.write_site(folder, new, force=True)
    kept = {"CNAME": b"example.org", edited.relative_to(folder).as_posix(): b"my own script"}
    assert files_of(folder) == new | kept
    assert len(list(folder.iterdir())) == 4


def test_a_site_of_the_first_release_is_replaced_but_for_what_was_edited(tmp_path):
    sizes = {"index.html": 3, "old.js": 3, "edited.js": 3}
    write(tmp_path, json.dumps({"wumpus_site": 1, "files": sizes}), "site.json")
    for name, text in zip(sizes, ("old", "old", "my own"), strict=True):
        write(tmp_path, text, name)
    new = {"index.html": b"new", "site.json": b"{}"}
    site_folder.write_site(tmp_path, new, force=False)
    assert files_of(tmp_path) == new | {"edited.js": b"my own"}


def test_a_wheel_is_fetched_where_the_environment_has_no_pip(monkeypatch):
    find_spec = downloads.importlib.util.find_spec
    monkeypatch.setattr("importlib.util.find_spec", lambda n: None if n == "pip" else find_spec(n))
    assert downloads._pip() != [sys.executable, "-m", "pip"]
    assert downloads.wheel("pluggy==1.7.0").name == "pluggy-1.7.0-py3-none-any.whl"


def test_a_folder_of_other_files_and_a_faulty_pack_are_refused_at_once(tmp_path):
    page = write(tmp_path, "my own page", "out/index.html")
    assert "holds other files" in wumpus_here("web", "-o", page.parent, status=2).stderr
    assert page.read_text() == "my own page"
    pack = write(tmp_path, 'extends = "yob"\nthings.pit.count = "many"')
    assert "toy.toml:2:" in wumpus_here("web", pack, "-o", tmp_path / "new", status=2).stderr


def test_it_serves_on_this_machine_and_opens_the_browser(cached, tmp_path):
    note = write(
        tmp_path, f"import sys; open({str(tmp_path / 'opened')!r}, 'w').write(sys.argv[1])"
    )
    environment = os.environ | {"BROWSER": f'"{sys.executable}" "{note}" %s'}
    command = [*WUMPUS, "web", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"Download log" in direct.open(f"{address}?pack=yob").read()
            assert direct.open(f"{address}offline.js").headers["Content-Type"] == "text/javascript"
            opened = tmp_path / "opened"
            assert wait_for(lambda: opened.exists() and opened.read_text()) == address
        finally:
            process.kill()
