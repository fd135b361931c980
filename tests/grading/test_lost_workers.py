"""A cluster blames all that a dead worker held. Only the batch that kills alone is forfeited."""

from concurrent.futures import Future

import msgspec
import pytest

from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.failures import Limits
from wumpus.grading.tournament.batch import BatchResult, LoadResult, Row, try_loading
from wumpus.grading.tournament.pool import WorkerLost
from wumpus.grading.tournament.tournament import Tournament
from wumpus.grading.tournament.worlds import Recipe, Remarks, Worlds


class OneWorker:
    """Runs all the calls that it holds at once, and loses them all if one is deadly."""

    def __init__(self, is_deadly):
        self.is_deadly, self.held, self.deaths = is_deadly, [], 0

    room = 4
    portable_agent = portable_worlds = staticmethod(lambda same: same)

    def submit(self, function, *args):
        self.held.append((Future(), function, args[0]))
        return self.held[-1][0]

    def work(self, _done):
        held, self.held = self.held, []
        dies = any(self.is_deadly(function, given) for _, function, given in held)
        self.deaths += dies
        for future, function, given in held:
            if dies:
                future.set_exception(WorkerLost("the worker died."))
            else:
                future.set_result(
                    LoadResult("textbook") if function is try_loading else played(given)
                )


def played(batch):
    row = Row(batch.worlds.numbers[0], 0, "over", batch.forfeiture and batch.forfeiture.cause, 0)
    return BatchResult(msgspec.msgpack.encode([row]), [], batch.forfeiture, Remarks(), {})


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("wumpus.grading.tournament.tournament._SECONDS_TO_WAIT", 0)


def causes(pool, shares):
    names = ("ann", "bob")
    tournament = Tournament([AgentSpec(name, "registered", name) for name in names], pool, Limits())
    tournament.load(pool.work)
    tournament.play(Worlds(Recipe("textbook"), 1, 100 * shares), 1, pool.work)
    return [each.problem or [row.cause for row in each.rows()] for each in tournament.results]


def kills_in(shares):
    def is_deadly(function, batch):
        is_bobs = function is not try_loading and batch.agent.name == "bob"
        return is_bobs and not batch.forfeiture and batch.worlds.numbers[0] // 100 in shares

    return is_deadly


def test_only_the_guilty_batch_is_lost():
    assert causes(OneWorker(kills_in({2})), 4) == [[None] * 4, [None, None, "crash", None]]


def test_an_agent_that_keeps_killing_is_given_up_on_and_keeps_what_it_finished():
    pool = OneWorker(kills_in(range(1, 40)))
    assert causes(pool, 40) == [[None] * 40, [None] + ["crash"] * 39]
    assert pool.deaths < 8


def test_an_agent_that_kills_while_it_loads_takes_no_other_with_it():
    pool = OneWorker(lambda function, agent: function is try_loading and agent.name == "bob")
    assert causes(pool, 1) == [[None], "cannot be loaded: the worker died."]
