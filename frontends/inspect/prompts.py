"""What a model is told: all that a review holds it to know, and under which names."""

import itertools
import re
from collections.abc import Iterator

from wumpus.core import PLAYER, Claims, Graph, claims, either
from wumpus.frontends.inspect.suites import Suite

# Each begins with a vowel just if the plain name does, so that "a" and "an" still fit.
_MADE_UP = {
    "wumpus": "tessik", "pit": "dorlune", "bat": "quib", "arrow": "olk",
    "stench": "vrell", "breeze": "zeth", "flutter": "marn",
}  # fmt: skip
_PLAIN_NAME = re.compile(rf"\b({'|'.join(_MADE_UP)})(?=s?\b)", re.IGNORECASE)


def with_suite_names(suite: Suite, text: str) -> str:
    """Return a message as the suite tells it. A twin differs in these names and nothing else."""
    if not suite.twin_of:
        return text

    def made_up(plain: re.Match[str]) -> str:
        name = _MADE_UP[plain[0].lower()]
        return name.capitalize() if plain[0][0].isupper() else name

    return _PLAIN_NAME.sub(made_up, text)


def preamble(suite: Suite, rules: Claims) -> str:
    """Return the paragraph that comes before the pack's own help."""
    sentences = ["Play this game, and try to win."]
    if suite.keeps or any(claim.fair for claim in rules.of(claims.Redeals)):
        sentences.append("It can be won by reasoning alone, with no guess.")
    sentences += (*_map(rules), *_deal(rules), *_shots(rules))
    return " ".join([*sentences, f"You have {suite.replies} replies."])


def _map(rules: Claims) -> Iterator[str]:
    for shape in rules.of(claims.Shaped):
        cave = shape.geometry
        place = rules.place
        if shape.passages or not (cave is None or isinstance(cave, Graph)):
            continue
        if shape.places:
            is_regular = shape.exits and shape.exits == shape.fewest_exits
            tunnels = f", each with {shape.exits} tunnels" if is_regular else ""
            yield f"There are {shape.places} {place}s{tunnels}."
        if shape.two_way == 1:
            yield "Every tunnel runs both ways."
        if cave:  # A review takes the map of a cave that is not shuffled for known.
            rooms = (f"{at} to {either(map(str, cave.distinct_exits(at)))}" for at in cave.places)
            yield f"Tunnels lead from {'; from '.join(rooms)}."


def _deal(rules: Claims) -> Iterator[str]:
    placed = [claim for claim in rules.of(claims.Placed) if claim.kind in rules.dangers]
    placed = [claim for claim in placed if claim.chance or claim.count[1]]
    if not placed:
        return
    pairs = list(itertools.combinations(placed, 2))
    sharing = [(one.kind, other.kind) for one, other in pairs if other.kind not in one.apart]
    if not sharing:
        yield f"No two dangers begin in one {rules.place}."
    elif len(sharing) < len(pairs):
        named = [f"{rules.names[one]} and {rules.names[other]}" for one, other in sharing]
        yield f"The only dangers that may begin in one {rules.place} are {either(named)}."
    else:
        yield f"Dangers of two kinds may begin in one {rules.place}."
    if all(PLAYER in claim.apart for claim in placed):
        yield "None begins where you do."


def _shots(rules: Claims) -> Iterator[str]:
    if any(verb.no_turning_back for verb in rules.of(claims.Shoots)):
        yield f"A shot cannot turn straight back: its path may not name {rules.place}s A, B, A."
