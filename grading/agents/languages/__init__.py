"""The languages in which an agent's source may be written.

To add one, write a `language.Language` and list it here. `kits` holds what is compiled
along with a student's code.
"""

from wumpus.grading.agents.languages.cpp import Cpp
from wumpus.grading.agents.languages.java import Java
from wumpus.grading.agents.languages.language import Language
from wumpus.grading.agents.languages.python import Python

LANGUAGES: dict[str, Language] = {"python": Python(), "cpp": Cpp(), "java": Java()}
