"""The ways of reasoning that a hint can name, each with a lesson that gives no place away."""

from collections.abc import Collection

from wumpus.core import Idea

# In a lesson, {place} is the pack's word for one.
_IDEAS = (
    Idea("none", "None left", "What is not in the world cannot be in any {place}.", 0),
    Idea("seen", "What you saw", "You have seen for yourself what is there.", 0),
    Idea(
        "odds",
        "Weighing the odds",
        "Nothing is proved, so list the layouts that fit the warnings, and see how many put the "
        "danger there.",
        0,
    ),
    Idea(
        "quiet",
        "No warning, no danger",
        "Where a warning is missing, its danger is in none of the {place}s around.",
        1,
    ),
    Idea(
        "one-way",
        "One-way tunnels",
        "A warning comes only from where tunnels lead. So a tunnel out of a quiet {place} is safe "
        "to take, even with no way back.",
        2,
    ),
    Idea("miss", "A miss tells too", "Nothing that a shot would have hit lies along its path.", 2),
    Idea("apart", "One to a {place}", "Some things never share a {place}: find one of them.", 2),
    Idea(
        "sorting",
        "Sorting the warnings",
        "A {place} with one warning still rules out the dangers that it does not warn of. Two such "
        "{place}s can even clear a third between them.",
        2,
    ),
    Idea(
        "moved",
        "How far it can have gone",
        "When a thing moves, go on from where it could have been before.",
        3,
    ),
    Idea(
        "elimination",
        "The last suspect",
        "A warning must come from somewhere. Rule out all of its suspects but one.",
        3,
    ),
    Idea(
        "only-one",
        "There is only one",
        "If there is only one of a danger, it is where its warning points, and nowhere else.",
        3,
    ),
    Idea(
        "distance",
        "A warning that carries",
        "This warning carries further than the next {place}, so its absence clears further too.",
        4,
    ),
    Idea(
        "overlap",
        "Where two warnings meet",
        "If there is only one of a danger, it is in a {place} that all its warnings point to.",
        4,
    ),
    Idea(
        "reading",
        "Reading the number",
        "A warning with a number says more than one without. Set it against what is known already.",
        4,
    ),
    Idea(
        "crooked",
        "One shot for both",
        "If suspects cannot be told apart, do not choose: send one shot through all of them.",
        5,
    ),
    Idea(
        "counting",
        "Counting what is left",
        "Once all of a danger are accounted for, every other {place} is free of it.",
        5,
    ),
    Idea(
        "clue",
        "What you were told",
        "A danger that you were told of explains its warnings, and may leave none for elsewhere.",
        5,
    ),
    Idea(
        "afresh",
        "Sensing afresh",
        "One thing's warning can hide another's. When one is gone, go back and sense again.",
        5,
    ),
    Idea("guard", "What you carry", "What you carry can take you through one danger.", 6),
    Idea(
        "contradiction",
        "Suppose it were so",
        "Suppose the opposite, and follow it until a warning or a number cannot be met.",
        6,
    ),
    Idea("cases", "Trying every way", "Try each way to meet the warnings. All of them agree.", 7),
)


def ideas_of(ids: Collection[str], place: str) -> tuple[Idea, ...]:
    """Return some ideas, the hardest last, in a pack's word for a place."""
    return tuple(
        Idea(idea.id, idea.name.format(place=place), idea.lesson.format(place=place), idea.rank)
        for idea in _IDEAS
        if idea.id in ids
    )
