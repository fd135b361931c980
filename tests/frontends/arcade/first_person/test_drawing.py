"""Run the checks that draw. A process can use only one display, so they get one of their own."""

import subprocess
import sys
from pathlib import Path

import pytest
from commands import ROOT
from xvfb import display_env, xvfb  # noqa: F401


@pytest.mark.window
def test_the_view_draws_as_it_should(xvfb):  # noqa: F811
    checks = Path(__file__).with_name("drawing.py")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", checks],
        cwd=ROOT,
        env=display_env(xvfb),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
