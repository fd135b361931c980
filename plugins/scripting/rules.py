"""`Script` and `ScriptVerb`: adapters that make a Lua file a rule like any other."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeVar

import attrs
import msgspec

from wumpus.core import (
    PLAYER,
    BadOption,
    Claim,
    Intent,
    Level,
    Meaning,
    Param,
    Percept,
    Rule,
    Source,
    Text,
    Thing,
    Verb,
    World,
    colour,
    configurable,
    nearest,
    option,
)
from wumpus.plugins.scripting import limits
from wumpus.plugins.scripting.bridge import Bridge, Mismatch
from wumpus.plugins.scripting.claiming import read_claims
from wumpus.plugins.scripting.limits import ScriptFault
from wumpus.plugins.scripting.program import Declarations, Program
from wumpus.plugins.stat_warnings import warn_of_unknown_stats
from wumpus.plugins.verbs.words import check_words

T = TypeVar("T")

_PHASES = (
    "lay", "setup", "intent", "hear", "struck", "beat",
    "meet", "arrive", "judge", "sense", "score", "review",
)  # fmt: skip
_IMPLIED = {"won": "wins", "reshape": "alters"}
_READ = re.compile(r"""world\.count\(["']([\w-]+)["']\)""")
_WRITTEN = re.compile(r"""world\.(?:add|set_count)\(["']([\w-]+)["']""")


@configurable
class _Scripted(Rule):
    _functions: ClassVar[tuple[str, ...]] = _PHASES

    file: Source = option(help="The Lua file, in the pack's folder.")
    values: dict[str, Any] = option(
        attrs.Factory(dict), help="Anything that the script should be given, as `values`."
    )
    shows: dict[str, Meaning] = option(
        attrs.Factory(dict), help="What each key that it gives `world.show` means to a frontend."
    )

    claims: tuple[dict[str, Any], ...] | None = option(
        None, help="All that the script does, as a list of claims, so that hints can allow for it."
    )

    def __attrs_post_init__(self) -> None:
        self._claimed  # noqa: B018 - so that a faulty claim is refused as the pack loads
        try:
            self._declared  # noqa: B018 - so that a faulty script is refused as the pack loads
        except ScriptFault as fault:
            raise BadOption("file", self._program.describe(fault)) from None

    @cached_property
    def _program(self) -> Program:
        return Program(self.file, self, self.values)

    @cached_property
    def _declared(self) -> Declarations:
        return self._program.declarations(self._functions)

    @cached_property
    def _claimed(self) -> list[Claim] | None:
        return (
            None if self.claims is None else read_claims(self.claims, verb=isinstance(self, Verb))
        )

    def claim(self, level: Level) -> Iterable[Claim] | None:
        return self._claimed

    def _ask(self, world: World, phase: str, read: Callable[[Bridge, Any], T], *args: Any) -> T:
        return self._program.call(world, phase, self._declared.functions[phase], read, *args)

    def _call(self, world: World, phase: str, *args: Any) -> bool:
        return self._ask(world, phase, Bridge.flag, *args)

    @property
    def phases(self) -> Iterable[str]:
        own = [name for name in self._declared.functions if name in _PHASES]
        names_stats = _READ.search(self._text) or _WRITTEN.search(self._text)
        return [*own, "review"] if names_stats and "review" not in own else own

    @property
    def _text(self) -> str:
        return "\n".join((self.file.text, *self.file.included.values()))

    @property
    def order(self) -> int:
        return self._declared.order

    @property
    def frame_keys(self) -> Mapping[str, Meaning]:
        return self.shows

    @property
    def meets(self) -> tuple[str, ...]:
        return self._declared.lists.get("meets", (PLAYER,))

    @property
    def traits(self) -> tuple[str, ...]:
        # A script that never says such a word cannot do the thing.
        text = self._text
        implied = (trait for word, trait in _IMPLIED.items() if word in text)
        return (*self._declared.lists.get("traits", ()), *implied)

    @property
    def stats(self) -> tuple[str, ...]:
        return self._declared.lists.get("stats", ())

    def lay(self, world: World) -> None:
        self._call(world, "lay")

    def setup(self, world: World) -> None:
        self._call(world, "setup")

    def intent(self, world: World, intent: Intent) -> Intent | None:
        def read(bridge: Bridge, answer: Any) -> Intent | None:
            if answer is None or answer is True:
                return intent
            return None if answer is False else bridge.intent(answer)

        return self._ask(world, "intent", read, intent)

    def hear(self, world: World, signal: str) -> None:
        self._call(world, "hear", signal)

    def struck(self, world: World, thing: Thing) -> bool:
        return self._call(world, "struck", thing)

    def beat(self, world: World) -> None:
        self._call(world, "beat")

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        self._call(world, "meet", thing, other)

    def arrive(self, world: World, thing: Thing) -> None:
        self._call(world, "arrive", thing)

    def judge(self, world: World) -> None:
        self._call(world, "judge")

    def sense(self, world: World) -> None:
        self._call(world, "sense")

    def score(self, world: World) -> int:
        return self._ask(world, "score", _points)

    def review(self, world: World) -> None:
        if "review" in self._declared.functions:
            self._call(world, "review")
        scripts = [rule for rule in world.level.rules.values() if isinstance(rule, _Scripted)]
        all_text = "\n".join(script._text for script in scripts)
        # A hidden counter is both read and written. One that is like no stat may be so under a
        # computed name.
        counters = set(_READ.findall(all_text)) & set(_WRITTEN.findall(all_text))
        named = {*_READ.findall(self._text), *_WRITTEN.findall(self._text)}
        doubtful = [name for name in sorted(named - counters) if nearest(name, world.level.stats)]
        warn_of_unknown_stats(world, f"{self.key}.file", doubtful)


@configurable
class Script(_Scripted):
    """A rule written in Lua. It takes part in the phases that the script has functions for."""

    text: Text = option("", help="What the player reads for the percept named after this table.")
    glyph: str = option("", help="One ASCII character for that percept on maps.")
    colour: str = colour(help="That percept's colour.")

    @property
    def percepts(self) -> Mapping[str, Percept]:
        shown = Percept(text=self.text, glyph=self.glyph, colour=self.colour)
        return {self.key.rpartition(".")[2]: shown}


@configurable
class ParamKeys:
    """An argument of a scripted verb."""

    name: str = option(help="Its name, for prompts and help.")
    kind: Literal["number", "place", "word"] = option("number", help="What it is.")
    low: int = option(0, help="The least that a number may be.")
    high: int = option(0, help="The greatest that a number may be.")
    most: int = option(1, low=1, high=100, help="How many values the last argument may take.")
    lenient: bool = option(False, help="Drop values beyond the most, and wrap a number into range.")
    choices: str = option("", help="The frame's key that lists sensible values, such as `exits`.")
    words: tuple[str, ...] = option((), help="The words that it may be. They make it a `word`.")

    def __attrs_post_init__(self) -> None:
        if self.low > self.high:
            raise BadOption("high", "high is below low. Raise it.")
        if self.words or self.kind == "word":
            check_words("words", self.words)


def _as_params(declared: Iterable[ParamKeys | Param]) -> tuple[Param, ...]:
    params = (p if isinstance(p, Param) else Param(**vars(p)) for p in declared)
    return tuple(msgspec.structs.replace(p, kind="word") if p.words else p for p in params)


# With slots, so that the field `params` takes the place of the property that it inherits.
@attrs.frozen(kw_only=True, slots=True)
class ScriptVerb(_Scripted, Verb):
    """A verb written in Lua. Its `act(args)` returns how many ticks pass; by default, 1."""

    _functions: ClassVar[tuple[str, ...]] = ("act", "tick", *_PHASES)

    params: tuple[Param, ...] = attrs.field(
        default=(),
        converter=_as_params,
        metadata={
            "help": "Its arguments, as a list of tables.",
            "type": tuple[ParamKeys, ...],
        },
    )

    def __attrs_post_init__(self) -> None:
        _Scripted.__attrs_post_init__(self)
        if "act" not in self._declared.functions:
            raise BadOption("file", f"{self.file.name}:1: a verb needs `function act(args)`.")
        if any(param.most > 1 for param in self.params[:-1]):
            raise BadOption("params", "only the last argument can take several values.")

    def claim(self, level: Level) -> Iterable[Claim] | None:
        # Said again, since a class that overrides a method does not inherit claims.
        return self._claimed

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        return self._ask(world, "act", _ticks, list(args))

    def tick(self, world: World, args: tuple[Any, ...]) -> None:
        if "tick" in self._declared.functions:
            self._call(world, "tick", list(args))


def _points(bridge: Bridge, answer: Any) -> int:
    return 0 if answer is None else bridge.whole(answer)


def _ticks(bridge: Bridge, answer: Any) -> int:
    ticks = 1 if answer is None else bridge.whole(answer)
    if not 0 <= ticks <= limits.MOST_TICKS:
        raise Mismatch(f"0 to {limits.MOST_TICKS} ticks", answer)
    return ticks
