"""The built-in parts, offered through the same hooks as any other plugin's.

Each is named by its path, so that a game imports only what its pack uses.
"""

from collections.abc import Mapping
from pathlib import Path

from wumpus.core import Catalogue, hookimpl

_PACKS = (
    "hunt", "textbook", "world3d", "yob", "bsd", "super", "ti99",
    "textbook-uci", "textbook-holder", "textbook-prolog", "bth",
    "hcmus", "descent", "abyss", "daily",
)  # fmt: skip


def _within(package: str, paths: Mapping[str, str]) -> dict[str, str]:
    return {name: f"wumpus.plugins.{package}.{path}" for name, path in paths.items()}


@hookimpl
def wumpus_topologies() -> Catalogue:
    paths = {
        "cave": "cave:Cave",
        "ring-cave": "ring_cave:RingCave",
        "flat-cave": "flat_cave:FlatCave",
        "grid": "grid:Squares",
        "warren": "warren:Warren",
        "maze": "maze:Maze",
    }
    return _within("topologies", paths)


@hookimpl
def wumpus_verbs() -> Catalogue:
    paths = {
        "move": "steps:MoveTo",
        "forward": "steps:Forward",
        "go": "steps:Go",
        "take-link": "steps:TakeLink",
        "turn": "steps:Turn",
        "leave": "steps:Leave",
        "signal": "steps:Signal",
        "shoot-ahead": "arrows:ShootAhead",
        "shoot-toward": "arrows:ShootToward",
        "shoot-path": "arrows:ShootPath",
        "fire": "arrows:Fire",
        "steer": "arrows:Steer",
        "walk": "real_time:RealTimeWalk",
        "face": "real_time:Face",
        "wait": "real_time:Wait",
        "shoot-level": "real_time:ShootLevel",
        "use": "use:Use",
        "reveal": "reveal:Reveal",
    }
    return _within("verbs", paths) | _within("scripting", {"script": "rules:ScriptVerb"})


@hookimpl
def wumpus_hazards() -> Catalogue:
    paths = {
        "harm": "contact:Hurts",
        "carry": "contact:CarriesOff",
        "eat": "contact:Eats",
        "trap": "trap:Trap",
        "target": "target:Target",
        "wander": "wander:Wanders",
        "impatient": "wander:Impatient",
        "pursue": "chase:Pursues",
        "flee": "chase:Flees",
        "stalk": "stalk:Stalks",
        "item": "items:Item",
        "lock": "lock:Lock",
        "refill": "items:Refill",
        "clue": "finds:Clue",
        "find": "finds:Find",
        "scrap": "finds:Scrap",
    }
    return _within("hazards", paths) | _within("courses", {"bth-target": "bth.rules:CornerTarget"})


@hookimpl
def wumpus_percepts() -> Catalogue:
    paths = {
        "percept": "nearby:Nearby",
        "otherwise": "nearby:Otherwise",
        "sight": "sight:Sight",
        "forget": "forget:Forgets",
        "visited": "gauges:Visited",
        "distance": "gauges:Distance",
    }
    of_courses = _within("courses", {"bth-percept": "bth.rules:CornerPercept"})
    return _within("percepts", paths) | of_courses


@hookimpl
def wumpus_scoring() -> Catalogue:
    paths = {
        "actions": "terms:Actions",
        "per": "terms:Per",
        "steps": "terms:Steps",
        "leaving": "terms:Leaving",
        "prize": "terms:Prize",
        "things": "terms:Things",
        "outcome": "terms:OutcomeTerm",
        "fixed": "terms:Fixed",
        "ends": "conditions:EndsGame",
        "notice": "conditions:Notifies",
    }
    return _within("scoring", paths)


@hookimpl
def wumpus_rules() -> Catalogue:
    paths = {
        "place": "place:Placement",
        "crowd": "crowd:Crowd",
        "goal": "routes:MustBeReached",
        "winnable": "routes:Winnable",
    }
    return (
        _within("placement", paths)
        | _within("scripting", {"script": "rules:Script"})
        | _within("fair", {"fair": "rule:Fair"})
        | _within("puzzles", {"puzzle": "rule:DealsPuzzles"})
    )


@hookimpl
def wumpus_formats() -> Catalogue:
    paths = {
        "json-level": "level:JsonLevel",
        "holder": "courses:HolderWorld",
        "uci": "courses:UciWorld",
        "bth": "bth:BthMaps",
        "prolog": "prolog:PrologWorlds",
        "lay": "lay:LayWorld",
        "hcmus": "hcmus:HcmusMap",
        "tile-map": "tile_map:TileMap",
    }
    return _within("formats", paths)


@hookimpl
def wumpus_agents() -> Catalogue:
    paths = {
        "random": "random_agent:RandomAgent",
        "reflex": "reflex:ReflexAgent",
        "logic": "logic:LogicAgent",
        "expert": "expert:ExpertAgent",
    }
    return _within("agents", paths)


@hookimpl
def wumpus_reasoners() -> Catalogue:
    return _within("reasoning", {"reasoner": "reasoner:GameReasoner"})


@hookimpl
def wumpus_courses() -> Catalogue:
    paths = {
        "uci": "uci:Uci",
        "holder": "holder:Holder",
        "bth": "bth:Bth",
        "prolog": "prolog:PrologCourse",
    }
    return _within("courses", paths)


@hookimpl
def wumpus_advisors() -> Catalogue:
    return _within("advisor", {"advisor": "advisor:GameAdvisor"})


@hookimpl
def wumpus_imaginers() -> Catalogue:
    return _within("imagination", {"imaginer": "imaginer:ReasoningImaginer"})


@hookimpl
def wumpus_coaches() -> Catalogue:
    return _within("advisor", {"reasoner": "coach:AdvisingCoach"})


@hookimpl
def wumpus_steppers() -> Catalogue:
    return _within("steppers", {"bitboard": "bitboard:BitboardStepper"})


@hookimpl
def wumpus_packs() -> Mapping[str, Path]:
    content = Path(__file__).parent.parent / "content"
    return {name: content / name for name in _PACKS}
