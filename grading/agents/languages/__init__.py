"""The languages in which an agent's source may be written.

To add one, write a `language.Language` and list it here. `servers` holds the program of each
that speaks with the referee. What is particular to a course comes from its plugin.
"""

from wumpus.grading.agents.languages.cpp import Cpp
from wumpus.grading.agents.languages.java import Java
from wumpus.grading.agents.languages.language import Language
from wumpus.grading.agents.languages.prolog import Prolog
from wumpus.grading.agents.languages.python import Python

LANGUAGES: dict[str, Language] = {each.name: each for each in (Python(), Cpp(), Java(), Prolog())}
