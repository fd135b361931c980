"""A small agent for `textbook`. Watch it:  wumpus run textbook --agent examples/agents/timid.py

It walks east while it senses nothing, and goes home at the first sign of gold, danger
or the wall. It never dies, and seldom wins. Can you teach it to try the next row?
"""

from wumpus.core import Command

WEST = 270


class Timid:
    def __init__(self):
        self.why_home = ""

    def act(self, frame):
        if frame.turn == 0:
            self.why_home = ""
        if "glitter" in frame.percepts:
            return Command("grab", reason="It glitters!")
        if frame.stats["gold"]:
            self.why_home = "I have the gold."
        elif frame.percepts:
            self.why_home = f"I did not like that {frame.percepts[0]}."

        if not self.why_home:
            return Command("forward", reason="No breeze and no stench, so the next square is safe.")
        if frame.at == (1, 1):
            return Command("climb", reason=self.why_home)
        return Command("forward" if frame.facing == WEST else "left", reason=self.why_home)
