"""A pack's own files, and letters that the window's font lacks, drawn for real."""

import sys
from pathlib import Path

import pytest
from commands import run
from xvfb import display_env


@pytest.mark.window
def test_a_packs_picture_font_and_letters_are_shown(xvfb, tmp_path):
    checks = Path(__file__).with_name("asset_checks.py")
    assert run(sys.executable, checks, env=display_env(xvfb), cwd=tmp_path).stderr == ""
