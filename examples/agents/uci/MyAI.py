"""An agent for UCI's simulator, which runs here as it is: ``wumpus eval examples/agents/uci``.

It goes on only from squares with no breeze and no stench, and comes back the way it went.
Squares and headings are complex numbers: east is 1, and north is 1j.
"""

# ruff: noqa: N802
from Agent import Agent


class MyAI(Agent):
    def __init__(self):
        self.at = 0j
        self.heading = 1
        self.tried = {self.at}
        self.trail = []
        self.has_gold = False

    def getAction(self, stench, breeze, glitter, bump, scream):
        if bump:
            self.at = self.trail.pop()
        if glitter:
            self.has_gold = True
            return Agent.Action.GRAB
        if not (stench or breeze or self.has_gold):
            for turn in (1, 1j, -1j, -1):
                square = self.at + self.heading * turn
                if square not in self.tried and min(square.real, square.imag) >= 0:
                    return self.go_to(square)
        return self.go_to(self.trail[-1]) if self.trail else Agent.Action.CLIMB

    def go_to(self, square):
        if square == self.at + self.heading * -1j:
            self.heading *= -1j
            return Agent.Action.TURN_RIGHT
        if square != self.at + self.heading:
            self.heading *= 1j
            return Agent.Action.TURN_LEFT
        if square in self.tried:
            self.trail.pop()
        else:
            self.trail.append(self.at)
        self.tried.add(square)
        self.at = square
        return Agent.Action.FORWARD
