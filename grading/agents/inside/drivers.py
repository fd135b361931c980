"""The ways to drive a Python agent: what they share, and that of a course's adapter."""

from __future__ import annotations

from wumpus.grading.agents.inside.beliefs import stated_chances

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

NO_ACTION = "which is not an action."


class Driver:
    """Calls an agent of one style. Arguments and answers are the text that the pipes carry."""

    name: str
    studies = False

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        self.agent: Any = None

    def answer(self, word: str, rest: str) -> str:
        """Do what a line asks of the agent. `players.source` describes the lines."""
        if word == "act":
            return f"do {self.act(rest)}"
        if word == "study":
            return f"done {self.study(rest)}"
        if word == "beliefs":
            return f"done {stated_chances(self.own_object(), rest)}"
        if word == "world":
            self.forget()
        elif word == "begin":
            self.begin(rest)
        elif self.agent is not None:
            self.end(rest)
            if word == "last":
                self.leave()
        return "done"

    def own_object(self) -> Any:
        """Return the object or module that the agent's author wrote."""
        return self.agent

    def forget(self) -> None:
        """Drop the agent of the last world."""
        self.agent = None

    def study(self, claims: str) -> str:
        """Take in a level's claims, if it `studies`. Return why it cannot play, or nothing."""
        return ""

    def begin(self, verbs: str) -> None:
        """Start a game, with a new agent unless this is another try at the same world."""
        if self.agent is None:
            self.agent = self._make()

    def act(self, frame: str) -> str:
        """Return the agent's command."""
        raise NotImplementedError

    def end(self, frame: str) -> None:
        """End a game."""

    def leave(self) -> None:
        """End the last try at a world."""
        self.forget()


class CourseDriver(Driver):
    """Drives a student's ``module`` through the ``Adapter`` class of the course ``name``.

    Here ``agent`` is the adapter. Ours keep the student's own object in their ``agent``.
    """

    def __init__(self, name: str, adapter_class: Any, module: ModuleType) -> None:
        super().__init__(lambda: adapter_class(module))
        self.name = name
        self._module = module
        self._action_types: tuple[type, ...] = ()

    def own_object(self) -> Any:
        return getattr(self.agent, "agent", self._module)

    def begin(self, verbs: str) -> None:
        super().begin(verbs)
        self._action_types = tuple(set(map(type, self.agent.verbs)))
        self._call_if_there("begin")

    def act(self, frame: str) -> str:
        answer = self.agent.act(frame)
        # The type is asked first, since 1.0 equals 1, and a list cannot be looked up.
        if isinstance(answer, self._action_types) and (verb := self.agent.verbs.get(answer)):
            return str(verb)
        return _no_action(answer)

    def end(self, frame: str) -> None:
        self._call_if_there("end", frame)

    def leave(self) -> None:
        self._call_if_there("close")
        self.forget()

    def _call_if_there(self, name: str, *args: str) -> None:
        if method := getattr(self.agent, name, None):
            method(*args)


def _no_action(answer: object) -> str:
    """Return the verb for an answer that is no action, and after it the reason."""
    # Another object's repr may hold its address, which would differ from run to run.
    plain = answer is None or type(answer) in (bool, int, float, str)
    shown = f"{answer!r:.40}" if plain else f"an object of type {type(answer).__name__}"
    return f"wait it answered {shown}, {NO_ACTION}"
