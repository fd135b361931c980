"""Where a player may write on their map, and what they usually write."""

from wumpus.core import Knowledge, Place, Presentation

LONGEST = 24
_MOST_KINDS = 6


def usual_texts(shown: Presentation) -> list[str]:
    """Return the marks that have a button."""
    return ["safe", *(f"{shown.look(kind).name}?" for kind in shown.listed[:_MOST_KINDS])]


def next_text(shown: Presentation, text: str) -> str:
    """Return the usual mark that follows one. After the last comes none."""
    texts = ["", *usual_texts(shown)]
    return texts[(texts.index(text) + 1) % len(texts)] if text in texts else ""


def markable(knowledge: Knowledge) -> list[Place]:
    """Return the places that are no walls: the unvisited first, from those next to the player."""
    places = [*knowledge.exits(knowledge.frame.at), *knowledge.frontier(), *knowledge.places]
    visited = {place for place, known in knowledge.places.items() if known.visited}
    open_places = (place for place in dict.fromkeys(places) if not is_wall(knowledge, place))
    return sorted(open_places, key=lambda place: place in visited)


def is_wall(knowledge: Knowledge, place: Place) -> bool:
    return place in knowledge.places and knowledge.places[place].solid


def is_on_the_map(knowledge: Knowledge, place: Place) -> bool:
    size = knowledge.frame.size
    if size and isinstance(place, tuple):
        return all(1 <= part <= side for part, side in zip(place, size, strict=False))
    return place in knowledge.places
