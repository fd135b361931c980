"""All that frontends share: runs, the presenter, words and maps."""

from wumpus.core import Catalogue, hookimpl


@hookimpl
def wumpus_observers() -> Catalogue:
    return {"records": "wumpus.play.runs.record_keeper:RecordKeeper"}
