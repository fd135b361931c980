"""``wumpus web``: what it fetches, writes, refuses and serves."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request

import pytest
from commands import EXAMPLES, WUMPUS, wait_for, wumpus, wumpus_here
from toy import write

from wumpus.frontends.web.builder import downloads


@pytest.fixture
def cached(site, monkeypatch):
    monkeypatch.setenv("WUMPUS_HOME", str(site / "home"))
    return site / "some" / "path"


def test_the_site_is_small_whole_and_names_no_other_host(cached):
    sizes = json.loads((cached / "site.json").read_bytes())["files"]
    assert sum(sizes.values()) < 20e6
    assert {name: (cached / name).stat().st_size for name in sizes} == sizes
    own = "".join((cached / name).read_text("utf-8") for name in sizes if "/" not in name)
    assert set(re.findall(r"https?://[^/\"]+", own)) == {"http://www.w3.org"}


def test_a_pack_with_lua_is_left_out_with_the_reason_and_the_cache_is_used(cached, tmp_path):
    no_programs = os.environ | {"PATH": str(tmp_path)}
    done = wumpus("web", EXAMPLES / "packs" / "mimic", "-o", tmp_path / "out", env=no_programs)
    assert "mimic is left out: it has Lua" in done.stderr
    assert (tmp_path / "out" / "index.html").exists()


def test_without_npm_it_says_so_and_takes_a_downloaded_copy(cached, site, tmp_path, monkeypatch):
    wheels = next((site / "home" / "cache").glob("wheels-*"))
    shutil.copytree(wheels, tmp_path / "home" / "cache" / wheels.name)
    monkeypatch.setenv("WUMPUS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path))
    build = ("web", "-o", tmp_path / "out")
    assert "npm, which is not installed" in wumpus_here(*build, status=2).stderr
    assert "no pyodide.mjs here" in wumpus_here(*build, "--pyodide", tmp_path, status=2).stderr
    assert not (tmp_path / "out").exists()
    wumpus_here(*build, "--pyodide", cached / "pyodide")
    wumpus_here(*build, "--pyodide", cached / "pyodide")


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
            wasm = direct.open(f"{address}pyodide/pyodide.asm.wasm")
            assert wasm.headers["Content-Type"] == "application/wasm"
            opened = tmp_path / "opened"
            assert wait_for(lambda: opened.exists() and opened.read_text()) == address
        finally:
            process.kill()
