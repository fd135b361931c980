"""An agent for Holder's simulator that learns: ``wumpus eval examples/agents/holder --tries 10``.

It walks without fear, but one object plays every try at a world, so it dies in each square
only once. Squares and headings are complex numbers: east is 1, and north is 1j.
"""

# ruff: noqa: N802
import Action


class Agent:
    def __init__(self):
        self.deadly = set()

    def Initialize(self):
        self.at = 0j
        self.heading = 1
        self.tried = {self.at} | self.deadly
        self.trail = []
        self.has_gold = False

    def Process(self, percept):
        if percept.bump:
            self.at = self.trail.pop()
        if percept.glitter:
            self.has_gold = True
            return Action.GRAB
        if not self.has_gold:
            for turn in (1, 1j, -1j, -1):
                square = self.at + self.heading * turn
                if square not in self.tried and min(square.real, square.imag) >= 0:
                    return self.go_to(square)
        return self.go_to(self.trail[-1]) if self.trail else Action.CLIMB

    def GameOver(self, score):
        if score < -1000:
            self.deadly.add(self.at)

    def go_to(self, square):
        if square == self.at + self.heading * -1j:
            self.heading *= -1j
            return Action.TURNRIGHT
        if square != self.at + self.heading:
            self.heading *= 1j
            return Action.TURNLEFT
        if square in self.tried:
            self.trail.pop()
        else:
            self.trail.append(self.at)
        self.tried.add(square)
        self.at = square
        return Action.GOFORWARD
