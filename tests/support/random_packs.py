"""Seeded random packs, made from every built-in rule and option.

for seed, pack in random_packs(tmp_path, range(50)):
    ...

`RandomPack(seed).text` is a pack's file, to read when a test fails.
"""

import json
import random

import attrs
from toy import write

from wumpus.core import ENGINE, Game, InputError, installed, load_pack

CLASSIC_CAVES = ["dodecahedron", "mobius", "beads", "hex-torus", "dendrite", "one-way-lattice"]
SIGNALS = ["clap", "miss", "bump"]
STATS = ["arrows", "life", "coins", "key"]
SCRIPTS = {
    "bite.lua": """
        function meet(thing, player)
          if world.get(thing, "asleep") then return end
          if world.attempt({ type = "harm", tag = "bite", amount = values.amount }) then
            world.tell("bite")
          end
        end""",
    "chime.lua": """
        function sense()
          if world.count("coins") > 1 then world.show("purse", world.count("coins")) end
        end""",
    "pay.lua": """
        function act(args)
          world.add("coins", values.coins * args[1])
          world.tell("paid")
        end""",
}


def toml(value):
    """Write a value as TOML, on one line."""
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {toml(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value)


def rule_tables(value):
    """Yield each table that names a rule, at any depth."""
    if isinstance(value, dict):
        if "rule" in value:
            yield value
        for inner in value.values():
            yield from rule_tables(inner)


def random_packs(folder, seeds):
    """Yield each seed whose pack makes a game, with that pack. Its file is `pack.choice.pack`."""
    for seed in seeds:
        try:
            pack = RandomPack(seed).load(folder)
            Game(pack, seed)
        except InputError:
            continue
        yield seed, pack


def built_in_options():
    """Return each built-in rule with each of its options, and alone, as `RandomPack.options`."""
    options = set()
    for category in ("topology", "verb", "rule"):
        for offer in installed().of(category):
            if offer.distribution == ENGINE:
                keys = {field.alias for field in attrs.fields(offer.load()) if field.init}
                keys = keys - {"key", "kind"} | {"rule"}
                options.update((category, offer.name, key) for key in keys)
    return options


def packs_with(folder, options, seeds=range(5000)):
    """Yield the first seeds and packs that, between them, use as many of some options as any do."""
    unused = set(options)
    wanted = (seed for seed in seeds if RandomPack(seed).options & unused)
    for seed, pack in random_packs(folder, wanted):
        yield seed, pack
        unused -= RandomPack(seed).options
        if not unused:
            return


class RandomPack:
    """``table`` is a whole pack. Every table of a rule in it names that rule."""

    def __init__(self, seed):
        self.seed = seed
        self.dice = random.Random(seed)
        if (roll := self.dice.random()) < 0.03:
            self.table = self.plain_fair_cave() if roll < 0.02 else self.puzzle()
            return
        self.kinds = [f"kind{number}" for number in range(self.dice.randint(1, 5))]
        self.places = []
        self.symbols = []
        self.measured = set()
        topology = self.pick(self.cave, self.cave, self.ring, self.grid, self.grid, self.oddity)()
        self.is_grid = topology["rule"] in ("grid", "maze")
        self.has_north = self.is_grid or topology["rule"] == "warren" or "plan" in topology
        self.has_compass = self.is_grid or topology["rule"] == "warren"
        self.table = {
            "topology": topology,
            "stats": {"arrows": self.pick(1, 2, 30), "life": self.pick(2, 20), "coins": 1},
            **self.maybe(0.6, health="life"),
            "things": {"player": self.player()} | {kind: self.thing(kind) for kind in self.kinds},
            "verbs": self.walks(topology) | self.shots() | self.other_verbs(),
            "rules": self.rules(),
            "percepts": self.percepts(),
            "score": self.score(),
        }
        self.table["stats"]["key"] = self.pick(0, 0, 1)

    @property
    def options(self):
        """Each key of each rule's table, with the rule's category and name."""
        found = set()
        for section, tables in self.table.items():
            category = {"topology": "topology", "verbs": "verb"}.get(section, "rule")
            for table in rule_tables(tables):
                found.update((category, table["rule"], key) for key in table)
        return found

    @property
    def text(self):
        """The pack's file."""
        lines = [f"{k} = {toml(v)}" for k, v in self.table.items() if not isinstance(v, dict)]
        for section, table in self.table.items():
            if isinstance(table, dict):
                lines += [f"[{section}]", *(f"{k} = {toml(v)}" for k, v in table.items())]
        return "\n".join(lines) + "\n"

    def load(self, folder, **more):
        """Write the pack's file, and load it. Raises `InputError` if the dice made nonsense."""
        for name, script in SCRIPTS.items():
            if name in self.text:
                write(folder, script, name)
        return load_pack(write(folder, self.text, f"random-{self.seed}.toml"), **more)

    # Dice

    def pick(self, *choices):
        return self.dice.choice(choices)

    def maybe(self, odds=0.3, /, **options):
        return options if self.dice.random() < odds else {}

    def each(self, odds=0.3, /, **options):
        return {key: value for key, value in options.items() if self.dice.random() < odds}

    def some(self, items, odds=0.4):
        return [item for item in items if self.dice.random() < odds]

    def kind(self):
        return self.pick(*self.kinds)

    # Worlds

    def plain_fair_cave(self):
        """Only a cave with nothing unusual in it takes all the options of `fair`."""
        ideas = ["quiet", "elimination", "overlap", "sorting", "crooked"]
        fair = {"rule": "fair"} | self.each(0.5, solver=1, commands=[2, 60], par=True)
        fair |= self.each(0.5, ideas=ideas, needs=["elimination"], forgiving=True)
        return {"extends": "yob", "rules": {"fair": fair}}

    def puzzle(self):
        """The rule `puzzle` refuses most rules, so it too gets a pack of its own."""
        cave = {"rule": "flat-cave", "rooms": 25, "exits": self.pick(5, 6), "chambers": 1}
        puzzle = {"rule": "puzzle", "deductions": 2, "hardest": self.pick("supposition", "cases")}
        puzzle |= self.each(0.5, pairs=1, suppositions=0, cases=0)
        bats = {"percept": {"reading": self.pick("", "count", "distance"), "within": 2}}
        return {
            "extends": "abyss",
            "topology": cave,
            "things": {"bats": bats},
            "rules": {"puzzle": puzzle},
        }

    def cave(self):
        cave = {"rule": "cave"} | self.each(0.5, shuffle=True)
        cave |= self.each(0.1, names=[["Red", "Low"], ["Hall", "Pit"]], counted_from=0)
        if "counted_from" in cave:
            cave["secret"] = True
        if self.maybe(0.5, classic=True):
            self.places = list(range(1, 21))
            return cave | {"classic": self.pick(*CLASSIC_CAVES)}
        self.places = list(range(1, self.dice.randint(12, 18)))
        tunnels = [self.dice.choices(self.places, k=self.pick(1, 2, 3, 3, 4)) for _ in self.places]
        if self.maybe(0.5, two_way=True):
            for room, to in [(r, to) for r in self.places for to in tunnels[r - 1][:2]]:
                tunnels[to - 1].append(room)
        plan = [[room % 4, room // 4] for room in self.places]
        return cave | {"tunnels": tunnels} | self.maybe(plan=plan)

    def ring(self):
        self.places = list(range(1, self.dice.randint(12, 24)))
        return {"rule": "ring-cave", "rooms": len(self.places), "exits": self.pick(2, 3, 4)}

    def grid(self):
        width, height = self.dice.randint(3, 6), self.dice.randint(3, 5)
        self.places = [[x, y] for x in range(1, width + 1) for y in range(1, height + 1)]
        grid = {"rule": "grid", "width": width, "height": height} | self.maybe(0.2, wrap=True)
        if self.maybe(0.4, walls=True):
            wall = self.pick("X", "#")
            rows = [self.dice.choices(f"-{wall}a", [12, 3, 1], k=width) for _ in range(height - 1)]
            rows = [*map("".join, rows), "-" * width]
            self.places = [[x, y] for x, y in self.places if rows[-y][x - 1] != wall]
            self.symbols = ["a"]
            grid = {"rule": "grid", "rows": rows, "wall": wall} | self.maybe(0.2, wrap=True)
        return grid | self.maybe(0.2, links=[self.dice.sample(self.places, 2)])

    def oddity(self):
        if self.maybe(0.5, maze=True):
            self.symbols = ["a", "Z"]
            maze = {"rule": "maze", "size": self.pick(5, 7), "start": "@", "goal": "Z"}
            return maze | {"loops": 0.4, "scatter": {"a": 0.15}} | self.maybe(wrap=True)
        warren = {"rule": "warren", "width": 5, "height": 4, "caverns": self.pick(14, 17, 20)}
        if warren["caverns"] == 17:
            warren["rows"] = ["OOLOO", "OOOOJ", "JOOOO", "OOOOO"]
        return warren

    # Things

    def player(self):
        player = {"rule": "place"}
        if self.places:
            player |= self.maybe(0.4, at=[self.pick(*self.places)])
        if self.is_grid:
            player["facing"] = self.pick(0, 90, "open")
        drift = {"rule": "wander", "chance": 0.2, "to": self.pick("exit", "anywhere")}
        player |= self.maybe(0.06, drift=drift)
        return player | self.maybe(0.4, target={"rule": "target"})

    def thing(self, kind):
        ways = [{"count": 1}, {"count": 1}, {"count": 2}, {"count": [0, 3]}, {"chance": 0.15}]
        if self.places:
            ways.append({"at": self.dice.choices(self.places, k=self.pick(1, 2))})
        if self.symbols:
            ways.append({"symbol": self.pick(*self.symbols)})
        thing = {"rule": "place"} | self.pick(*ways)
        thing |= self.maybe(shares=self.pick(True, self.some([*self.kinds, "player"])))
        thing |= self.maybe(0.1, away_from=["player"], away_by=self.pick(1, 2))
        thing |= self.each(0.15, marks=["asleep"], visible=False) | self.maybe(0.03, absent=True)
        makers = [self.harm, self.harm, self.harm, self.wander, self.wander, self.chase]
        makers += [self.carry, self.eat, self.item, self.item, self.lock, self.target, self.target]
        makers += [self.clue, self.goal, self.rarity]
        rules = [self.pick(*makers)() for _ in range(self.dice.randint(0, 3))]
        rules += [self.percept(kind) for _ in range(self.pick(0, 1, 1, 1, 1, 2))]
        return thing | {f"{kind}-rule{number}": rule for number, rule in enumerate(rules)}

    def percept(self, name):
        rule = self.pick("bth-percept", *["percept"] * 19) if self.is_grid else "percept"
        percept = {"rule": rule, "within": self.pick(0, 1, 1, 1, 1, 2, 3)}
        percept |= self.maybe(here=True) | self.maybe(0.15, id=self.pick("breeze", "stench"))
        percept |= self.maybe(0.15, of=self.some(self.kinds) or self.kinds[:1])
        percept |= self.maybe(0.1, misses=0.2) | self.wording()
        if self.is_grid:
            percept |= self.pick({}, {}, {}, {"diagonals": True}, {"ahead": True})
        readings = ["count", "distance"]
        if self.has_north and percept["within"] and "here" not in percept:
            readings.append("bearing")
        name = percept.get("id", name)
        if name not in self.measured and self.maybe(0.4, measured=True):
            self.measured.add(name)
            return percept | {"reading": self.pick(*readings)}
        return percept | self.maybe(0.1, false_alarms=0.1)

    def wording(self):
        return self.each(0.5, text="You sense it.", glyph="!", colour="#aa5500")

    def contact(self, rule):
        later = self.maybe(0.2, visit=2, **self.maybe(stirs="It stirs."))
        return {"rule": rule} | later | self.maybe(text="Ouch.")

    def harm(self):
        harm = self.contact("harm") | {"chance": self.pick(1, 1, 0.5)} | self.maybe(0.5, amount=1)
        harm |= self.each(0.2, spared="Spared.", tag=self.kind(), event="ouch")
        return harm | self.maybe(0.25, dies=True, **self.maybe(0.4, leaves=self.kind()))

    def carry(self):
        return self.contact("carry") | self.each(moves=True, tag=self.kind())

    def eat(self):
        eat = self.contact("eat") | {"stat": self.pick(*STATS)}
        return eat | self.each(amount=2, hungry="It finds nothing.")

    def target(self):
        rule = self.pick("bth-target", *["target"] * 9) if self.is_grid else "target"
        target = {"rule": rule, "dies": self.pick(True, True, False)}
        return target | self.each(leaves=self.kind(), event="thud", text="Thud.")

    def wander(self):
        wander = {
            "rule": "wander",
            "on": self.pick("beat", "beat", "meet", "visit", *SIGNALS),
            "chance": self.pick(1, 0.5, 0.1),
            "to": self.pick("exit", "exit", "anywhere"),
            "asleep": self.pick("stays", "wakes", "goes"),
            "avoid": self.some([*self.kinds, "player"], self.pick(0, 0.6)),
        }
        wander |= self.maybe(0.5, text="It moves.")
        wander |= self.each(together=True, alarm="It stirs.", wakes="It wakes.")
        wander |= self.each(0.1, needs={"arrows": 2}, tramples="It lands on you.")
        impatient = {"rule": "impatient", "start": 1, "gain": 3, "out_of": 8, "calms_to": 1}
        return wander | self.maybe(0.25, **impatient)

    def rarity(self):
        trap = {"rule": "trap", "on": "clap"} | self.each(stat="stuck", counts="slips")
        trap |= self.each(text="Caught.", held="Held.", freed="Free.")
        harms = {"claim": "harms", "tag": "bite", "amount": 1, "told": "bite"}
        bite = {"rule": "script", "file": "bite.lua", "values": {"amount": 1}}
        return self.pick(trap, trap, bite | self.maybe(0.7, claims=[harms]))

    def chase(self):
        chase = {"rule": self.pick("pursue", "flee"), "speed": self.pick(0.5, 1)}
        chase |= self.each(text="It runs.", avoid=[self.kind()], within=3)
        if self.is_grid and self.maybe(0.15, stalks=True):
            sounds = {"stirs": "It stirs.", "sides": ["ahead", "right", "behind", "left"]}
            chase |= {"rule": "stalk", "hearing": 3, "always": True} | sounds
        return chase

    def item(self):
        item = {"rule": "item", "on": self.pick("meet", "meet", "clap")}
        item |= self.maybe(0.5, guards=self.pick(*self.kinds, "arrow", "step"))
        item |= self.maybe(0.5, stat=self.pick(*STATS, "key"))
        return item | self.each(0.2, amount=self.pick(2, -1), found="Found.", text="Saved.")

    def lock(self):
        lock = {"rule": "lock", "needs": self.pick("key", "key", "coins")}
        return lock | self.each(0.5, uses_up=True, text="Locked.", opens="Opened.")

    def clue(self):
        clue = {"rule": "clue", "tells": dict.fromkeys(self.some(self.kinds, 0.7), "In {at}.")}
        return clue | self.each(blank="Blank.", news=True)

    def goal(self):
        return {"rule": "goal"} | self.each(0.6, wins=True, text="Won.")

    # Verbs

    def verb(self, rule, **options):
        verb = {"rule": rule} | options | self.maybe(0.12, ticks=self.pick(0, 2, 3))
        return verb | self.verb_options(0.1)

    def verb_options(self, odds):
        return self.each(odds, help="Do it.", prompts={}, modes=[""], aid=False)

    def step(self, rule, **options):
        return self.verb(rule, **self.each(**options)) | self.maybe(0.1, slips=0.3)

    def walks(self, topology):
        move = {"move": self.step("move", stay=True, bumps=True)}
        if not self.has_compass:
            return move
        go = {"go": self.step("go", bumps=True, express=True)}
        if not self.is_grid:
            return go
        forward = {
            "forward": self.step("forward", bump_arrives=True),
            "left": self.verb("turn", degrees=-90),
            "right": self.verb("turn", degrees=90),
        }
        walks = self.pick(go, go, forward, forward, move)
        if "links" in topology:
            walks["climb"] = self.verb("take-link") | self.maybe(text="You climb.")
        return walks

    def shots(self):
        ammo = self.maybe(0.2, ammo=self.pick("", "coins"))
        path = self.verb("shoot-path", most=self.pick(1, 3, 5), **ammo)
        path |= self.each(drops_extra=True, no_turning_back=True, falls_short=[0.0, 0.3])
        path |= self.each(0.25, astray="stops", strikes="last")
        steered = {"fire": self.verb("fire", most=3, **ammo), "steer": self.verb("steer")}
        steered["steer"]["modes"] = ["flight"]
        bows = [{}, {"shoot": path}, {"shoot": path}, steered]
        if self.has_compass:
            straight = ammo | self.each(own_place=True, range=self.pick(1, 2))
            bows = [
                *bows[: 2 if self.is_grid else 1],
                {"shoot": self.verb("shoot-toward", **straight)},
            ]
            if self.is_grid:
                bows += [{"shoot": self.verb("shoot-ahead", **straight)}] * 2
        return self.pick(*bows)

    def other_verbs(self):
        clap = self.verb("signal", signal=self.pick("clap", "clap", *SIGNALS, ""))
        clap |= self.maybe(text="Clap.") | self.maybe(0.05, ticks=12)
        leave = self.verb("leave") | self.each(0.5, prize="key", won="Won.", over="Out.")
        use = self.verb("use") | self.effect()
        use |= self.maybe(choices={"one": self.effect(), "two": self.effect()}, argument="what")
        reveal = {"rule": "reveal"} | self.each(0.5, aid=False, help="See.", prompts={}, modes=[""])
        verbs = self.maybe(0.5, clap=clap) | self.each(0.15, leave=leave, use=use)
        verbs |= self.maybe(0.05, reveal=reveal) | self.maybe(0.04, pay=self.scripted_verb())
        return verbs | self.tick_verbs()

    def scripted_verb(self):
        pay = {"rule": "script", "file": "pay.lua", "values": {"coins": 1}}
        pay |= {"params": [{"name": "times", "low": 1, "high": 2}]} | self.verb_options(0.4)
        claims = [{"claim": "acts", "told": "paid"}, {"claim": "changes", "stat": "coins"}]
        return pay | self.maybe(0.8, claims=claims) | self.maybe(shows={"purse": "ammunition"})

    def tick_verbs(self):
        """Return some of the verbs that real-time packs use."""
        verbs = self.maybe(0.03, wait={"rule": "wait"})
        if self.is_grid:
            walk = {"rule": "walk"} | self.each(0.5, stat="coins", per_tile=1)
            loose = {"rule": "shoot-level"} | self.each(0.5, ammo="arrows", speed=8, range=2)
            verbs |= self.each(0.03, walk=walk, face={"rule": "face"})
            verbs |= self.maybe(0.03, loose=loose, wait={"rule": "wait"})
        return {word: verb | self.verb_options(0.4) for word, verb in verbs.items()}

    def effect(self):
        effect = self.each(0.5, spends={self.pick(*STATS): 1}, gives={self.pick(*STATS): 1})
        return effect | self.each(0.2, up_to={"life": 5}, at=self.kind(), signal="clap", text="Ah.")

    # Rules of no one thing

    def condition(self, rule):
        conditions = [
            {"gone": [self.kind()]},
            {"left": [self.kind()], "turns": 25},
            {"at": self.kind()},
            {"at": self.kind()},
            {"at": self.kind(), "has": {self.pick(*STATS): self.pick(1, 2)}},
            {"at": self.kind(), "below": {self.pick(*STATS): 1}},
            {"at": self.kind(), self.pick("gone", "left"): [self.kind()]},
            {"has": {"key": 2}},
            {"below": {self.pick("arrows", "coins"): 1}},
            {"turns": 40},
        ]
        return {"rule": rule} | self.pick(*conditions) | self.maybe(text="So it is.")

    def ending(self, status):
        ending = self.condition("ends") | {"status": status}
        return ending | self.each(cause="fate", not_during=["flight"])

    def rules(self):
        sight = {"rule": "sight"} | self.maybe(0.4, within=self.pick(1, 2))
        sight |= self.maybe(0.15, field=90)
        find = {"rule": "find", "stat": self.pick(*STATS), "chance": 0.3}
        find |= self.each(amount=self.pick(2, -1), text="A find.", first_visit=True)
        rules = self.maybe(0.6, sight=sight) | self.maybe(0.7, win=self.ending("won"))
        rules |= self.maybe(0.35, loss=self.ending(self.pick("lost", "lost", "lost", "over")))
        rules |= self.maybe(0.01, fair={"rule": "fair"})
        return rules | self.each(
            0.08,
            drift=self.wander() | {"thing": self.kind()},
            find=find,
            scrap={"rule": "scrap", "chance": 0.5, "most": 2, "joins": "-", "text": "{list}"},
            refill={"rule": "refill", "stat": self.pick(*STATS), "least": 1},
            notice=self.condition("notice"),
            forget={"rule": "forget", "after": 2},
            visited={"rule": "visited", "stat": "rooms"},
            distance={"rule": "distance", "stat": "far", "to": self.kind()},
            crowd={
                "rule": "crowd",
                "kinds": [self.kind()],
                "share": 0.3,
                "extra": True,
                "spare": 4,
            },
            winnable={
                "rule": "winnable",
                "stops": {self.kind(): 0},
                "avoid": self.some(self.kinds),
            },
        )

    def percepts(self):
        hum = self.percept("hum") | {"of": self.some(self.kinds) or self.kinds[:1]}
        calm = {"rule": "otherwise"} | self.wording() | self.maybe(id=self.pick("calm", "breeze"))
        chime = {"rule": "script", "file": "chime.lua", "shows": {"purse": "ammunition"}}
        chime |= self.wording() | self.maybe(0.5, claims=[])
        return self.each(0.15, hum=hum, calm=calm, bump={"text": "Bump."}) | self.maybe(
            0.03, chime=chime
        )

    def score(self):
        return self.each(
            0.25,
            fixed={"rule": "fixed", "points": 10},
            actions={"rule": "actions", "points": -1} | self.maybe(free="steers"),
            shots={"rule": "per", "points": -10, "stat": "shots"},
            steps={"rule": "steps", "points": -1},
            prize={"rule": "prize", "points": 100, "stat": self.pick(*STATS)},
            things={"rule": "things", "points": 3, "of": self.kind()},
            leaving={"rule": "leaving", "points": 5},
            outcome={"rule": "outcome", "points": -1000, "status": "lost"},
        )
