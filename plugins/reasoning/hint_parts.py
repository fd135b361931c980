"""The parts of a hint besides its chances: which places get a row, its notes, a sure shot."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from wumpus.core import (
    Frame,
    Place,
    claims,
    either,
    place_name,
)
from wumpus.plugins.proofs.reasons import Reasons
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.index import ClaimIndex
from wumpus.plugins.reasoning.odds import Odds


def places_with_rows(beliefs: Beliefs, odds: Iterable[Odds], here: Place) -> list[Place]:
    """List the places beside visited ones, and the visited ones that may hold a danger."""
    known_map = beliefs.known_map
    places = set(known_map.frontier)
    if any(sensed.diagonals for sensed in beliefs.index.claims.of(claims.Sensed)):
        places.update(known_map.corners())
    for found in odds:
        held = known_map.visited if found.rest else (p for p, c in found.chances.items() if c)
        places.update(p for p in held if p in known_map.visited and found.at(p))
    places.discard(here)
    return sorted(places)


def sure_shots(
    beliefs: Beliefs,
    frame: Frame,
    risks: Mapping[Place, Mapping[str, float]],
    reasons: Reasons,
    is_safe: Callable[[Place], bool],
) -> Iterator[str]:
    """Point out each quarry that is found, and a place beside it from which to shoot."""
    said = beliefs.index.claims
    here = frame.at
    known_map = beliefs.known_map
    if not any(frame.stats.get(bow.ammo, 1) > 0 for bow in said.of(claims.Shoots)):
        return
    for place, kind in itertools.product(risks, said.quarry):
        if risks[place].get(kind) == 1:
            found = f"You have found {reasons.some(kind)}, in {place_name(place)}."
            stands = (at for at in (here, *known_map.visited) if place in known_map.exits(at))
            stand = next((at for at in stands if at == here or is_safe(at)), None)
            if stand is not None:
                found += f" Shoot it from {'here' if stand == here else place_name(stand)}."
            yield found


def note_on_unclaimed_rules(index: ClaimIndex, *, any_has_run: bool) -> str:
    """Say which rules make no claims, if any, and what that leaves unknown."""
    silent = index.unclaimed_rules
    if not silent:
        return ""
    makes = "makes" if len(silent) == 1 else "make"
    withheld = "what that leaves in doubt is left out"
    if not (any_has_run or index.unclaimed_local_rules):
        withheld = "a warning proves nothing, though its absence does"
    return f"{rule_names(silent, 'and')} {makes} no claims, so {withheld}."


def notes_on_odds(index: ClaimIndex, kinds: Sequence[str], *, counted: bool) -> Iterator[str]:
    """Yield each reason why the chances of some kinds may be off."""
    if not counted:
        yield "There are too many layouts to count, so the chances are estimates."
    if any(claim.fair for claim in index.redeals):
        yield "This deal was chosen to be fair, so its odds are only rough. Proofs are sure."
    if any(index.placed[kind].fixed for kind in kinds):
        yield "This world is fixed. The odds assume a random deal."


def rule_names(rules: Sequence[claims.Silent], word: str = "or") -> str:
    """Name the tables of some rules."""
    return either(dict.fromkeys(f"[{silent.rule}]" for silent in rules), word)
