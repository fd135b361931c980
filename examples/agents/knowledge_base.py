"""An agent for `textbook` that keeps a knowledge base, and steps only where it proves it safe.

    wumpus eval examples/agents/knowledge_base.py --games 50 --beliefs --feedback pages

It is sound, but it misses some proofs: it has not been told that there is only one wumpus.
"""

from wumpus.core import Agent

WARNINGS = {"pit": "breeze", "wumpus": "stench"}
STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}
START = (1, 1)


class KnowledgeBase:
    """Facts, and clauses that say that at least one of some symbols is true."""

    def __init__(self):
        self.facts = {}
        self.clauses = []

    def tell_false(self, symbols):
        self.facts.update(dict.fromkeys(symbols, False))
        self.propagate()

    def tell_any(self, symbols):
        self.clauses.append(symbols)
        self.propagate()

    def propagate(self):
        """If all of a clause's symbols but one are false, that one is true."""
        for clause in self.clauses:
            left = [symbol for symbol in clause if self.ask(symbol) is not False]
            if len(left) == 1:
                self.facts[left[0]] = True

    def ask(self, symbol):
        """Return True or False if that is proved, and else None."""
        return self.facts.get(symbol)


class KnowledgeBasedAgent(Agent):
    def begin(self, verbs):
        self.kb = KnowledgeBase()
        self.visited = set()
        self.has_gold = False

    def act(self, frame):
        self.size = frame.size
        if frame.at not in self.visited:
            self.visited.add(frame.at)
            self.tell(frame.at, frame.percepts)
        if "glitter" in frame.percepts:
            self.has_gold = True
            return "grab"
        routes = self.safe_routes(frame.at)
        unexplored = [square for square in routes if square not in self.visited]
        goal = unexplored[0] if unexplored and not self.has_gold else START
        if goal == frame.at:
            return "climb"
        turn = (routes[goal][0] - frame.facing) % 360
        return {0: "forward", 90: "right"}.get(turn, "left")

    def beliefs(self):
        """Return the chance of each kind by square, for `wumpus eval --beliefs`."""
        chances = {kind: {} for kind in WARNINGS}
        for (kind, square), is_there in self.kb.facts.items():
            chances[kind][square] = 1.0 if is_there else 0.0
        return chances

    def tell(self, square, percepts):
        for kind, warning in WARNINGS.items():
            self.kb.tell_false([(kind, square)])
            around = [(kind, other) for other in self.neighbours(square).values()]
            if warning in percepts:
                self.kb.tell_any(around)
            else:
                self.kb.tell_false(around)

    def neighbours(self, square):
        """Return the squares beside one, by the heading that leads there."""
        (x, y), (width, height) = square, self.size
        beside = {heading: (x + dx, y + dy) for heading, (dx, dy) in STEPS.items()}
        return {way: (a, b) for way, (a, b) in beside.items() if 0 < a <= width and 0 < b <= height}

    def safe_routes(self, start):
        """Return the headings that lead to each square that is proved safe, the nearest first."""
        routes, queue = {start: []}, [start]
        for square in queue:
            for heading, other in self.neighbours(square).items():
                is_safe = all(self.kb.ask((kind, other)) is False for kind in WARNINGS)
                if is_safe and other not in routes:
                    routes[other] = [*routes[square], heading]
                    queue.append(other)
        return routes
