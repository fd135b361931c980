"""The map view, drawn for real. The checks are in ``view_checks``, run in one child process."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from xvfb import display_env, xvfb  # noqa: F401

CHECKS = Path(__file__).with_name("view_checks.py")
NAMES = re.findall(r"^def check_(\w+)", CHECKS.read_text(encoding="utf-8"), re.MULTILINE)


@pytest.fixture(scope="module")
def failures(xvfb, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp("view")
    env = display_env(xvfb) | {"WUMPUS_HOME": str(folder)}
    done = subprocess.run(
        [sys.executable, CHECKS], env=env, cwd=folder, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.window
@pytest.mark.parametrize("name", NAMES)
def test_view(name, failures):
    assert failures[f"check_{name}"] == ""
