"""Get the next command out of the player: prompt, ask for what is missing, and ask again."""

from collections.abc import Callable

from wumpus.core import Command, Frame, Param, Presentation, Refused, either, place_name
from wumpus.frontends.text.keyboard import Keyboard
from wumpus.play.narration.output import TextOutput
from wumpus.play.words.grammar import Grammar, first_word, is_values, word_meant
from wumpus.play.words.spans import NOTICE, Span
from wumpus.play.words.wording import sentence


class Dialogue:
    """The questions of one turn. ``aside`` answers words such as ``help`` at any of them.

    ``errand`` hears each line first, and returns True if it has dealt with it.
    """

    def __init__(
        self,
        out: TextOutput,
        keyboard: Keyboard,
        shown: Presentation,
        frame: Frame,
        aside: Callable[[str], None],
        errand: Callable[[str], bool],
    ) -> None:
        self._out, self._keyboard, self._aside = out, keyboard, aside
        self._shown, self._frame = shown, frame
        self._errand = errand
        self._grammar = Grammar(shown, frame)
        self._pending: Command | None = None
        self._bad: int | None = None
        keyboard.completions = self._grammar.words

    def next_commands(self) -> tuple[Command, ...]:
        """Ask until there is a whole command, a macro's, or an errand done.

        Raises `EOFError` to leave.
        """
        while True:
            self._pending = self._pending or self._only_command()
            try:
                line = self._keyboard.ask(self._prompt())
                if self._errand(line):
                    return ()
                commands = self._hear(line)
            except Refused as refusal:
                self._complain(refusal)
                continue
            if len(commands) == 1 and self._lacks_arguments(commands[0]):
                self._pending, self._bad = commands[0], None
            elif commands:
                self._pending, self._bad = None, None
                return commands

    def refused(self, commands: tuple[Command, ...], refusal: Refused) -> None:
        """Say why the game refused. If one argument was at fault, ask for just that one next."""
        self._complain(refusal)
        command, is_macro = commands[0], len(commands) > 1
        names_entry = refusal.argument in range(len(command.args))
        if names_entry and not is_macro and self._grammar.params(command.verb):
            self._pending, self._bad = command, refusal.argument

    def _complain(self, refusal: Refused) -> None:
        self._out.show(Span(sentence(str(refusal)), NOTICE))

    def _only_command(self) -> Command | None:
        """Where one verb is all that can be done, go straight to its question."""
        verbs = self._frame.verbs
        return Command(verbs[0]) if len(verbs) == 1 and self._grammar.params(verbs[0]) else None

    def _lacks_arguments(self, command: Command) -> bool:
        wanted = len(self._grammar.params(command.verb))
        return command.verb in self._frame.verbs and len(command.args) < wanted

    def _hear(self, line: str) -> tuple[Command, ...]:
        if self._pending and (is_values(line) or self._is_a_word(self._pending, line)):
            return (self._filled(self._pending, line),)
        commands = self._grammar.read(line)
        if len(commands) != 1 or not self._grammar.is_aside(commands[0]):
            return commands
        if commands[0].verb == "exit":
            raise EOFError
        if commands[0].verb == "back":
            self._pending, self._bad = None, None
        else:
            self._aside(commands[0].verb)
        return ()

    def _asked(self, command: Command) -> Param:
        params = self._grammar.params(command.verb)
        return params[min(len(command.args) if self._bad is None else self._bad, len(params) - 1)]

    def _is_a_word(self, command: Command, line: str) -> bool:
        """Say whether a line answers with one of the words asked for, which outrank shortcuts."""
        return bool(word_meant(self._asked(command), first_word(line)))

    def _filled(self, command: Command, line: str) -> Command:
        index = len(command.args) if self._bad is None else self._bad
        given = self._grammar.values(command.verb, line, index)
        # One value mends one entry; several replace the rest.
        rest = command.args[index + 1 :] if len(given) == 1 else ()
        return Command(command.verb, (*command.args[:index], *given, *rest))

    def _prompt(self) -> str:
        if self._pending:
            return self._question(self._pending)
        if self._frame.status == "playing":
            return f"{', '.join(self._grammar.menu())} >"
        return self._offer()

    def _question(self, command: Command) -> str:
        verb = self._shown.verbs[command.verb]
        index = len(command.args) if self._bad is None else self._bad
        param = self._asked(command)
        if param.kind == "word":
            asked = (
                verb.prompts.get(param.name) or f"{command.verb.capitalize()}: which {param.name}?"
            )
            return f"{asked} ({', '.join(param.sensible_words(self._frame))})"
        if self._bad is not None and len(command.args) > 1:
            entry = command.args[index]
            wrong = place_name(entry) if isinstance(entry, tuple) else str(entry)
            return f"In place of {wrong[:20]} (entry {index + 1}), which {param.name}?"
        return verb.prompts.get(param.name) or _plain_question(command.verb, param)

    def _offer(self) -> str:
        shown, frame = self._shown, self._frame
        advances = frame.status == "won" and shown.level_count > 1
        onward = "next level" if shown.level < shown.level_count else "from the start"
        choices = [f"again ({onward if advances else 'new game'})"]
        choices += ["same (this world again)"] if "same" in frame.verbs else []
        return f"Play on? Type {either([*choices, 'exit'])} >"


def _plain_question(verb: str, param: Param) -> str:
    if param.kind == "place":
        noun = f"{param.name}s (up to {param.most})" if param.most > 1 else param.name
        return f"{verb.capitalize()}: which {noun}?"
    return f"{verb.capitalize()}: {param.name} ({param.low} to {param.high})?"
