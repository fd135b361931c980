"""The kinds of parameter that script calls take. Each names the `Bridge` reader that checks it."""

from typing import Annotated, Any, TypeAlias

import attrs

from wumpus.core import Place, Rule, Thing, World
from wumpus.plugins.scripting.bridge import Bridge, Opaque
from wumpus.plugins.scripting.limits import Allowance

Name: TypeAlias = Annotated[str, Bridge.name]
Words: TypeAlias = Annotated[str, Bridge.text]
Whole: TypeAlias = Annotated[int, Bridge.whole]
Odds: TypeAlias = Annotated[float, Bridge.odds]
Where: TypeAlias = Annotated[Place, Bridge.place]
AnyThing: TypeAlias = Annotated[Thing, Bridge.thing]
Living: TypeAlias = Annotated[Thing, Bridge.living]
Value: TypeAlias = Annotated[Any, Bridge.value]
Described: TypeAlias = Annotated[str, Bridge.description]
Items: TypeAlias = Annotated[list[Opaque], Bridge.items]


@attrs.frozen
class Calls:
    """A family of calls. A method is ``family.NAME(...)`` in Lua, and a property a field."""

    _world: World
    _rule: Rule
    _phase: str
    _bridge: Bridge
    _allowance: Allowance
