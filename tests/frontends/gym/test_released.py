"""The -v0 ids answer as they did in release 1.0.0."""

import json

import gym_v0
import pytest
from commands import ROOT

FROZEN = json.loads((ROOT / "tests" / "frozen" / "gym-v0.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", FROZEN)
def test_spaces_rewards_deals_dice_and_info_are_those_released(case):
    assert gym_v0.answers(case) == FROZEN[case]
