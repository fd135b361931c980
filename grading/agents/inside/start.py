"""The script that an agent's process runs."""

import os
import sys

if __name__ == "__main__":
    # Entered by hand, the package is found without importing its parents, and so the engine.
    package = type(sys)("wumpus.grading.agents.inside")
    package.__path__ = [os.path.dirname(__file__)]  # noqa: PTH120
    sys.modules[package.__name__] = package

    from wumpus.grading.agents.inside.serve import serve

    serve(*sys.argv[1:])
