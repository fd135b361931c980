"""Turn keys, clicks and typing into commands, from nothing but the verbs' declarations."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from wumpus.core import Command, Knowledge, Param, Place, Presentation, Refused, place_name
from wumpus.play.words.wording import places_in, plural

_MOST_NUMBERS_OFFERED = 12
_LONGEST_TYPED = 12


def written(value: Place | str) -> str:
    """Write an argument as the player reads it."""
    return value if isinstance(value, str) else place_name(value)


class CommandBuilder:
    """Gathers one command's arguments, and hands it to ``send`` when they are complete.

    Until a verb is begun, a place goes to the first of the pack's ``choose`` verbs on
    offer. Methods raise `Refused` with something to tell the player.
    """

    def __init__(
        self, shown: Presentation, knowledge: Knowledge, send: Callable[[Command], object]
    ) -> None:
        self._shown = shown
        self._knowledge = knowledge
        self.send = send
        self.cancel()

    def cancel(self) -> None:
        self.begun: str | None = None
        self.args: list[Any] = []
        self.text = ""
        self.cursor: Any = None
        self._refused_args: tuple[Any, ...] = ()  # The one that was refused, and those after it.

    @property
    def verb(self) -> str | None:
        offered = self._knowledge.frame.verbs
        chosen = next((verb for verb in self._shown.controls.choose if verb in offered), None)
        return self.begun or chosen or self._only_verb

    @property
    def _only_verb(self) -> str | None:
        offered = self._knowledge.frame.verbs
        info = self._shown.verbs.get(offered[0]) if len(offered) == 1 else None
        return offered[0] if info and info.params else None

    @property
    def is_asking(self) -> bool:
        """True if a verb has been begun, or is all that can be done."""
        return bool(self.begun or self._only_verb)

    @property
    def is_mending(self) -> bool:
        """True if one of several arguments was refused, and is being asked for again."""
        return bool(self._refused_args) and len(self.args) + len(self._refused_args) > 1

    @property
    def _params(self) -> tuple[Param, ...]:
        info = self._shown.verbs.get(self.verb or "")
        return info.params if info else ()

    @property
    def param(self) -> Param | None:
        """The parameter that the next value is for."""
        params = self._params
        return params[min(len(self.args), len(params) - 1)] if params else None

    @property
    def may_finish(self) -> bool:
        """True if the command could be sent as it is, though it could take more."""
        return bool(self.args) and len(self.args) >= len(self._params)

    @property
    def aim(self) -> tuple[Place, ...]:
        """The places picked so far."""
        params = self._params
        kinds = (params[min(index, len(params) - 1)].kind for index in range(len(self.args)))
        return tuple(arg for arg, kind in zip(self.args, kinds, strict=True) if kind == "place")

    @property
    def warning(self) -> str:
        """Words on a gap in the path picked so far, if the map shows one."""
        param = self.param
        is_path = param and param.most > 1 and param.choices == "exits"
        return self._knowledge.gap_in(self.aim) if is_path else ""

    @property
    def prompt(self) -> str:
        param = self.param
        verb = self.verb
        if param is None or verb is None:
            return ""
        if self.is_mending:
            refused = written(self._refused_args[0])[:20]
            return f"In place of {refused} (entry {len(self.args) + 1}), which {param.name}?"
        if asked := self._shown.verbs[verb].prompts.get(param.name):
            return asked
        if param.kind == "number":
            return f"{verb.capitalize()}: which {param.name} ({param.low} to {param.high})?"
        if param.most > 1:
            return f"{verb.capitalize()}: which {plural(param.name)} (up to {param.most})?"
        return f"{verb.capitalize()}: which {param.name}?"

    def choices(self) -> list[Any]:
        """Return the sensible next values, as far as the player knows."""
        param = self.param
        knowledge = self._knowledge
        if param is None:
            return []
        if param.kind == "word":
            return list(param.sensible_words(knowledge.frame))
        if param.kind == "place" and self.may_finish:
            return sorted(set(knowledge.exits(self.args[-1])))
        if param.choices and (listed := knowledge.frame.get(param.choices)) is not None:
            return places_in(listed)
        if param.kind == "place":
            return sorted(set(knowledge.exits(knowledge.frame.at)))
        few = param.high - param.low < _MOST_NUMBERS_OFFERED
        return list(range(param.low, param.high + 1)) if few else []

    def word_in(self, command: Command) -> str:
        """Return another command's one argument, if it is a word that answers the question."""
        words = self.param.words if self.param else ()
        return next((word for word in words if command.args == (word,)), "")

    def begin(self, command: Command) -> None:
        """Send a key's command, or start asking for the arguments that it lacks."""
        self.cancel()
        info = self._shown.verbs.get(command.verb)
        offered = command.verb in self._knowledge.frame.verbs
        if info and offered and len(command.args) < len(info.params):
            self.begun = command.verb
            self.args = list(command.args)
        else:
            self._send_whole(command)

    def answer(self, values: Sequence[Any]) -> None:
        """Take the values of a typed line. One mends a refused entry; several replace the rest."""
        kept = self._refused_args[1:] if len(values) == 1 else ()
        self.begin(Command(self.verb or "", (*self.args, *values, *kept)))

    def give(self, value: Any) -> None:
        """Take the next value."""
        params = self._params
        self.text = ""
        self.cursor = None
        self._refused_args = ()
        if params:
            self.begun = self.verb
            self.args.append(value)
            if len(self.args) >= len(params) - 1 + params[-1].most:
                self.finish()

    def click(self, place: Place) -> None:
        """Take a place from the view. A slip of the mouse must not cost a turn."""
        if self.param is None or self.param.kind != "place":
            return
        if self.may_finish and place == self.args[-1]:
            self.finish()
        elif self.may_finish or not self.param.choices or place in self.choices():
            self.give(place)
        elif place != self._knowledge.frame.at:
            raise Refused(f"{self._shown.display.place} {place_name(place)} is out of reach")

    def type(self, character: str) -> None:
        param = self.param
        if param is None:
            return
        if param.kind == "word":
            if word := dict(zip("123456789", self.choices(), strict=False)).get(character):
                self.give(word)
            return
        on_grid = param.kind == "place" and self._knowledge.frame.size is not None
        signs = "-" if param.low < 0 else ""
        if on_grid:
            signs = ","
        if character in " ," and character not in signs and self.text:
            self.confirm()
        elif character in "0123456789" + signs and len(self.text) < _LONGEST_TYPED:
            self.text += character
            typed = self._typed_value()
            self.cursor = typed if typed in self.choices() else None
            if (
                param.kind == "number"
                and self.cursor is not None
                and 0 <= param.low <= param.high < 10
            ):
                self.confirm()

    def _typed_value(self) -> Place | None:
        if not re.fullmatch(r"-?\d+(,\d+)*", self.text):
            return None
        numbers = tuple(map(int, self.text.split(",")))
        return numbers if len(numbers) > 1 else numbers[0]

    def confirm(self) -> None:
        """Take what is typed or under the cursor; with neither, send the command."""
        value = self._typed_value() if self.text else self.cursor
        if value is not None:
            self.give(value)
        elif self.text:
            text = self.text
            self.text = ""
            raise Refused(f"{text} is no number")
        elif self.may_finish:
            self.finish()

    def undo(self) -> None:
        """Take back the last character, or else the last value, or else the verb."""
        self.cursor = None
        self._refused_args = ()
        if self.text:
            self.text = self.text[:-1]
        elif self.args:
            self.args.pop()
        else:
            self.cancel()

    def finish(self) -> None:
        """Send the command as it stands."""
        command = Command(self.begun or "", tuple(self.args))
        self.cancel()
        self._send_whole(command)

    def _send_whole(self, command: Command) -> None:
        """Send a command. If one argument is refused, keep those before it and ask again."""
        try:
            self.send(command)
        except Refused as refusal:
            info = self._shown.verbs.get(command.verb)
            index = refusal.argument
            # The verb of a bare place is asked for anyway.
            is_worth_asking = info and info.params and command.verb != self.verb
            if is_worth_asking and index is not None and index < len(command.args):
                self.begun = command.verb
                self.args = list(command.args[:index])
                self._refused_args = command.args[index:]
            raise
