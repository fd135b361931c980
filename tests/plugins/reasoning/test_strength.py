"""The reasoner against a simple rival and against the truth, and the agents that stand on it."""

import itertools

import pytest
from commands import ROOT
from playing import agent, mod, play_out

from wumpus.core import Game, Reviewer, load_pack

WARNINGS = {"pit": "breeze", "bats": "flutter", "wumpus": "stench"}
MOVES = {"pit": {"earthquake"}, "bats": {"bats-move"}, "wumpus": {"prowl", "flees", "driven-off"}}


class Rival:
    """Keeps every placement of each kind that fits its warnings, and starts again when it moves."""

    def __init__(self, rooms, counts):
        self.every = {kind: list(itertools.combinations(rooms, counts[kind])) for kind in WARNINGS}
        self.fitting = dict(self.every)

    def learn(self, frame, here):
        told = {event.id for event in frame.events}
        if "hit" in told:
            self.fitting["wumpus"] = self.every["wumpus"] = [()]
        for kind, warning in WARNINGS.items():
            self.fitting[kind] = [
                rooms
                for rooms in (self.every if told & MOVES[kind] else self.fitting)[kind]
                if (frame.at in rooms) == (kind in here)
                and any(room in frame.exits for room in rooms) == (warning in frame.percepts)
            ]

    def proofs(self, rooms):
        for kind, fitting in self.fitting.items():
            possible, sure = set().union(*fitting), set(rooms).intersection(*fitting)
            yield from ((kind, room, 0) for room in rooms if room not in possible)
            yield from ((kind, room, 1) for room in sure)


@pytest.mark.parametrize("level", range(1, 8))
def test_it_proves_all_that_the_warnings_alone_prove(level):
    pack, proofs = load_pack("hunt", settings={"level": level}), 0
    for number in range(1, 7):
        game = Game(pack, 0, number=number, debug=True)
        rooms = [int(room) for room in game.frame.tunnels]
        rival = Rival(rooms, {kind: len(at) for kind, at in game.frame.things.items()})
        reasoner = game.level.reasoner()
        for command in play_out(agent("expert"), pack, number)[0]:
            frame = game.frame
            reasoner.learn(frame)
            rival.learn(frame, [kind for kind, at in frame.things.items() if frame.at in at])
            for kind, room, proved in rival.proofs(rooms):
                assert reasoner.chance(kind, room) == proved, (number, frame.turn, kind, room)
                proofs += 1
            game.step(command)
    assert proofs > 500


@pytest.mark.parametrize(("name", "games"), [("hunt", 60), ("bsd", 150), ("super", 80)])
def test_chances_come_true_as_often_as_they_say(name, games, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.hints import Calibration, hints

    found = Calibration()
    for hint, frame, _ in hints(load_pack(name), games):
        found.add(hint, frame)
    errors = found.errors(fewest=150)
    assert (found.false_proofs, len(errors) >= 2) == (0, True)
    for band, error in errors.items():
        chance, cases = (band + 0.5) / 10, len(found.bands[band])
        assert abs(error) < max(0.03, 3 * (chance * (1 - chance) / cases) ** 0.5), band


@pytest.mark.parametrize(
    ("name", "settings", "games", "least"),
    [
        ("hunt", {"level": 3}, 20, 13),
        ("hunt", {"level": 5}, 20, 13),
        ("yob", {}, 30, 21),
        ("bsd", {}, 30, 12),
        ("super", {}, 20, 8),
        ("ti99", {"express": True}, 6, 3),
        ("hcmus", {}, 4, 2),
    ],
)
def test_expert_wins_its_share_and_gives_reasons(name, settings, games, least):
    pack, player = load_pack(name, settings=settings), agent("expert")
    played = [play_out(player, pack, number) for number in range(1, games + 1)]
    assert all(command.reason for commands, _ in played for command in commands)
    assert all(frames[-1].status != "playing" for _, frames in played)
    assert sum(frames[-1].status == "won" for _, frames in played) >= least


@pytest.mark.parametrize("name", ["hunt", "yob", "bsd", "super", "hcmus"])
def test_logic_never_blunders(name):
    pack, verdicts = load_pack(name), set()
    for number in range(1, 3 if name == "hcmus" else 13):
        commands, frames = play_out(agent("logic"), pack, number)
        reviewer = Reviewer(pack.levels[pack.first_level], frames[0])
        judged = [reviewer.judge(*turn) for turn in zip(commands, frames[1:], strict=True)]
        verdicts.update(judgement.verdict for judgement in judged if judgement)
    assert "safe" in verdicts
    assert "blunder" not in verdicts


def test_expert_learns_a_packs_scores(tmp_path):
    def deaths(points):
        pack = load_pack("textbook", mods=[mod(tmp_path, f"score.death.points = {points}")])
        return sum(play_out(agent("expert"), pack, n)[1][-1].status == "lost" for n in range(1, 41))

    assert deaths(-1_000_000) == 0 < deaths(-10)
