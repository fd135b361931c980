"""Games whose scores the courses' rules fix."""

from submissions import EASY

PIT_AHEAD = "size 4\nwumpus 4 4\ngold 3 3\npit 2 1\n"
LIMIT = ("over", "step-limit")

# A world, a plan whose last action repeats, and the game's end under UCI and under Holder.
CASES = {
    "climb": (EASY, "c", (-1, "over", "", 1), None),
    "gold": (EASY, "fgllfc", (994, "won", "", 6), None),
    "idle actions cost": (EASY, "gfcllfc", (-7, "over", "", 7), None),
    "unknown action": (EASY, "??c", (-3, "over", "", 3), None),
    "pit": (PIT_AHEAD, "f", (-1001, "lost", "pit", 1), None),
    "wumpus": (EASY, "ff", (-1002, "lost", "wumpus", 2), None),
    "first shot": (EASY, "sc", (-12, "over", "", 2), (-11, "over", "", 2)),
    "later shots": (EASY, "sssc", (-14, "over", "", 4), (-13, "over", "", 4)),
    "dead wumpus": (EASY, "sffllffc", (-18, "over", "", 8), (-17, "over", "", 8)),
    "limit": (EASY, "l", (-1001, *LIMIT, 1001), (-1000, *LIMIT, 1000)),
    "limit with gold": (EASY, "fgl", (-1001, *LIMIT, 1001), (-1000, *LIMIT, 1000)),
    "limit, arrow spent": (EASY, "sl", (-1001, *LIMIT, 991), (-1009, *LIMIT, 1000)),
    "shot last": (EASY, "l" * 1000 + "s", (-1011, *LIMIT, 1001), (-1000, *LIMIT, 1000)),
    "out at 1000": (EASY, "fgllf" + "?" * 994 + "c", (0, "won", "", 1000), None),
    "out at 1001": (EASY, "fgllf" + "?" * 995 + "c", (-1, "won", "", 1001), (-1000, *LIMIT, 1000)),
    "dead at 1000": (PIT_AHEAD, "?" * 999 + "f", (-2000, "lost", "pit", 1000), None),
}


def expected(course):
    """Return each case's end under "uci" or "holder"."""
    return {
        name: uci if course == "uci" else holder or uci
        for name, (_, _, uci, holder) in CASES.items()
    }
