"""What a researcher asked to be played: a suite, perhaps changed, or a pack of their own."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs
import msgspec

from wumpus.core import load_pack, suggest
from wumpus.frontends.inspect.filters import needs_sorting
from wumpus.frontends.inspect.suites import FAIR, SUITES, Suite

_OWN_SEED = 1
_OWN_REPLIES = 100


class SuiteChoice(msgspec.Struct, frozen=True, omit_defaults=True):
    """A suite's ``name``, or else a ``pack``. A sample carries it, so a log can be scored again."""

    name: str = ""
    pack: str = ""
    mods: list[str] = []
    seed: int | None = None
    settings: dict[str, Any] = {}
    replies: int | None = None

    @property
    def label(self) -> str:
        """The name in results. A suite that was changed never passes for the released one."""
        label = "+".join([self.name or _stem(self.pack), *map(_stem, self.mods)])
        if self.seed is not None:
            label += f"@{self.seed}"
        if self.name and self.replies is not None:
            label += f"+{self.replies}-replies"
        return label

    def suite(self) -> Suite:
        """Return the suite, which is made only once."""
        return _suite(msgspec.json.encode(self))


def suite_of(metadata: Mapping[str, Any]) -> Suite:
    """Return the suite of a sample."""
    return msgspec.convert(
        metadata.get("choice") or {"name": metadata["suite"]}, SuiteChoice
    ).suite()


@functools.lru_cache(maxsize=32)
def _suite(encoded: bytes) -> Suite:
    choice = msgspec.json.decode(encoded, type=SuiteChoice)
    if not choice.pack and choice.name not in SUITES:
        raise ValueError(f"there is no suite {choice.name!r}. {suggest(choice.name, SUITES)}")
    suite = _own_suite(choice) if choice.pack else SUITES[choice.name]
    changes: dict[str, Any] = {}
    if choice.mods:
        changes["mods"] = (*suite.mods, *choice.mods)
    if choice.mods and suite.keeps is needs_sorting:  # Which vouches for the plain rules only.
        changes["settings"] = FAIR
    if choice.seed is not None:
        changes["seed"] = choice.seed
    if choice.replies is not None:
        changes["replies"] = choice.replies
    return attrs.evolve(suite, **changes) if changes else suite


def _own_suite(choice: SuiteChoice) -> Suite:
    """A pack that has the setting ``fair`` is dealt so, unless the settings say otherwise."""
    pack = load_pack(choice.pack, mods=choice.mods, settings=choice.settings)
    level = pack.levels[pack.first_level]
    if level.claims.real_time:
        raise ValueError(f"{level.presentation.title} runs in real time. Choose a turn-based pack.")
    settings = FAIR | choice.settings if "fair" in pack.settings else choice.settings
    return Suite(choice.pack, _OWN_SEED, _OWN_REPLIES, settings)


def _stem(pack: str) -> str:
    path = Path(pack)
    return path.resolve().parent.name if path.name == "pack.toml" else path.resolve().stem
