"""A planner for `textbook` that tries each plan in imagined worlds, and follows the best.

    wumpus eval examples/agents/planner.py reflex --games 200 --seed 1

It holds no rule of pits or smells. `imagine` gives it games that fit all that it has seen, and the
engine shows what a plan would come to in each. Try more WORLDS, or plans of two squares.
"""

from collections import deque

from wumpus.core import Command, imagine, load_pack

PACK = load_pack("textbook")
WORLDS = 60
HOME = (1, 1)
STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}
GOLD = 1000


class Planner:
    def begin(self, verbs):
        self.frames = []
        self.plan = []

    def act(self, frame):
        self.frames.append(frame)
        if "glitter" in frame.percepts:
            self.plan = ["grab", *self.routes(frame)[HOME], "climb"]
        if not self.plan:
            self.plan = self.best_plan(frame)
        return Command(self.plan.pop(0))

    def best_plan(self, frame):
        routes = self.routes(frame)
        visited = {each.at for each in self.frames}
        plans = [route for square, route in routes.items() if square not in visited]
        if frame.stats["arrows"]:
            plans += [[*route[:-1], "shoot", route[-1]] for route in plans]
        worlds = imagine(PACK, self.frames, seed=frame.turn)
        games = [next(worlds) for _ in range(WORLDS)]

        def mean_worth(plan):
            return sum(worth(game.fork(), plan) for game in games) / WORLDS

        best = max(plans, key=mean_worth, default=None)
        if best and mean_worth(best) > frame.stats["score"]:
            return best
        return [*routes[HOME], "climb"]

    def routes(self, frame):
        """Return the fewest commands to each square that is visited, or next to one that is."""
        visited = {each.at for each in self.frames}
        routes, seen = {}, {(frame.at, frame.facing)}
        waiting = deque([(frame.at, frame.facing, [])])
        while waiting:
            (x, y), facing, route = waiting.popleft()
            routes.setdefault((x, y), route)
            ahead = (x + STEPS[facing][0], y + STEPS[facing][1])
            moves = {"left": ((x, y), (facing - 90) % 360), "right": ((x, y), (facing + 90) % 360)}
            if 1 <= ahead[0] <= frame.size[0] and 1 <= ahead[1] <= frame.size[1]:
                moves["forward"] = (ahead, facing)
            for verb, pose in moves.items():
                if (x, y) in visited and pose not in seen:
                    seen.add(pose)
                    waiting.append((*pose, [*route, verb]))
        return routes


def worth(game, plan):
    """Play a plan. To be alive in a new square is worth a share of the gold."""
    for verb in plan:
        if game.step(verb).status != "playing":
            return game.frame.stats["score"]
    return game.frame.stats["score"] + GOLD // 4
