"""Find the command in a free reply, such as a language model writes.

A reply must never play what it did not mean. So thoughts are set aside first, and the command is
what the reply marks as its answer, or its last line. Where that leaves doubt, or the words round it
do (`reply_context`), nothing is played.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from wumpus.core import Command, Frame, Presentation, Refused
from wumpus.play.words.grammar import Grammar, is_values
from wumpus.play.words.reply_context import (
    announces_a_choice,
    has_second_thoughts,
    is_disowned,
    runs_on,
)

LONGEST_COMMAND = 400
CUT_OFF = "cut-off"
"""The code of the refusal of a reply that ends in the middle of a thought or an answer."""
# Only the end of a long answer is searched, which bounds the cost of the patterns below.
_SEARCHED = 4000

_THOUGHT = "think|thinking|thought|reasoning|scratchpad|analysis|reflection|plan|seed:think"
_ANSWER = "answer|final_answer|command|action"
# Besides tags, the tokens of some open models, which a server may pass on as they are.
_THOUGHT_OPENS = re.compile(
    rf"<(?:{_THOUGHT})>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis", re.I
)
_THOUGHT_CLOSES = re.compile(
    rf"</(?:{_THOUGHT})>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final", re.I
)
_ANSWER_OPENS = re.compile(rf"<(?:{_ANSWER})>", re.I)
_ANSWER_CLOSES = re.compile(rf"</(?:{_ANSWER})>", re.I)
_JSON_OPENS = re.compile(r'\{\s*"')
_JSON_COMMAND_KEYS = ("command", "action", "answer", "verb")
_JSON_ARGUMENT_KEYS = ("args", "room", "rooms", "path", "target", "to")

# Any other tag may say that its text is no answer, as <del> and <example> do.
_PLAIN_TAG = (
    f"{_ANSWER}|b|i|u|em|strong|code|pre|kbd|p|br|div|span|move|reply|response|output|final"
)
_MARKUP = re.compile(
    rf"<(?i:{_PLAIN_TAG})>|</\w+>|<\|\w+\|>|\\(?:boxed|text\w*)|\\[\[\]()]|[*`\"{{}}$“”]"
)
_FENCE = re.compile(r"```\w*$", re.M)
_NEGATIVE_NUMBER = re.compile(r"[^\W\d]\s+-\d")
_BULLET = re.compile(r"\s*(?:\d+[.)]\s+(?=[^\W\d]|[*`])|[-+•*]\s+)")
_LABEL_WORD = "command|action|answer|move|reply|choice|decision"
_LABEL = rf"(?:(?:the|my|final|next)\s+){{0,3}}(?:{_LABEL_WORD})(?:\s+is\s*:?|\s*:)"
_INTENT = r"I['\u2019]ll|I will|I choose to|I choose:|let['\u2019]s"
_DECISION = rf"(?:(?:so|therefore),?\s+)?(?:{_INTENT})\s"
_LEAD = re.compile(rf"[>#\s]*(?:(?:{_LABEL}|{_DECISION})\s*)?", re.I)
_MARKED_SENTENCE = re.compile(rf"(?:^[>#\s]*|(?<=[.!])\s+)((?:{_LABEL}|{_DECISION})[^.!]*)", re.I)
_BOXED = re.compile(r"\\boxed\{(?:\\text\w*\{)?([^{}]*)\}")
_FENCED = re.compile(r"```\w*\n([^\n`]+)\n```")
_EMPHASISED_LINE = re.compile(r"^(?:\*\*|`)([^*`\n]+)(?:\*\*|`)\.?$", re.M)
_FILLERS = ("to", "into", "through", "at", "and", "then", "→")


class Reply(NamedTuple):
    """The ``commands`` that a reply gives, which are several only for a macro, and its thoughts."""

    commands: tuple[Command, ...]
    thoughts: str


def read_reply(reply: str, presentation: Presentation, frame: Frame) -> Reply:
    """Return what a reply means to play. Raises `Refused` if that is nothing, or not clear."""
    thoughts, answer = _set_thoughts_aside(reply)
    thoughts = thoughts + answer[:-_SEARCHED]
    answer = answer[-_SEARCHED:]
    commands, before = _Reader(presentation, frame).read("\n".join(answer.splitlines()))
    return Reply(commands, f"{thoughts} {before}".strip())


def _set_thoughts_aside(reply: str) -> tuple[str, str]:
    """Return a reply's thoughts and the rest. Some chat templates write the opening tag for it."""
    *thoughts, answer = _THOUGHT_CLOSES.split(reply)
    if _THOUGHT_OPENS.search(answer):
        raise Refused("the reply ends in the middle of a thought", CUT_OFF)
    if thoughts and not answer.strip():
        answer, *_ = _THOUGHT_OPENS.split(thoughts[0])
        if answer == thoughts[0]:
            answer = ""
    return _THOUGHT_OPENS.sub("", " ".join(thoughts)), answer


class _Reader:
    """Reads answers in one frame. Each way of reading gives commands, and the text before them."""

    def __init__(self, presentation: Presentation, frame: Frame) -> None:
        self._grammar = Grammar(presentation, frame)
        self._verbs = presentation.verbs
        self._place_word = presentation.display.place.lower()

    def read(self, answer: str) -> tuple[tuple[Command, ...], str]:
        if found := _tagged(answer) or _in_json(answer):
            return self._explicit(*found)
        before, line = _last_line(answer)
        if commands := self._well_formed(line, before):
            if self._ends_a_list(line, before) or self._plays_ahead(line, before):
                raise Refused("the reply lists several commands, and chooses none")
        elif marked := self._marked(answer):
            return marked
        else:
            commands = self._commands(line, before)
            if self._is_prose(commands[0]):
                raise Refused("the last line holds more than a command")
        _check_lead(f"{before}\n", is_labelled=_is_labelled(line))
        return commands, before

    def _explicit(self, before: str, text: str, after: str) -> tuple[tuple[Command, ...], str]:
        """Read the last answer that is given in tags or in JSON."""
        commands = self._commands(text, before)
        if self._is_taken_back(after, commands):
            raise Refused("the reply gives an answer, and then seems to take it back")
        _check_lead(before, is_labelled=True)
        if earlier := _earlier_answer(before):
            other = self._well_formed(earlier[1], "")
            between = earlier[2]
            if other and other != commands and not _is_correction(between):
                raise Refused("the reply marks several commands as its answer")
        return commands, before

    def _ends_a_list(self, line: str, before: str) -> bool:
        """Say whether a command is the last of several options, or the last step of a plan."""
        earlier = before.rstrip().rpartition("\n")[2]
        earlier_commands = self._well_formed(earlier, "")
        if not earlier_commands:
            return False
        if _BULLET.match(line) and _BULLET.match(earlier):
            return True
        if _is_labelled(line) or is_values(_without_markup(earlier)):
            return False
        return earlier_commands != self._commands(line, before)

    def _plays_ahead(self, line: str, before: str) -> bool:
        """Say whether a reply begins with one command, and goes on to make up later turns."""
        first, _, between = _FENCE.sub("", before).strip().partition("\n")
        if _is_labelled(line) or _BULLET.match(first) or _is_correction(between):
            return False
        return self._well_formed(first, "") not in ((), self._commands(line, before))

    def _is_prose(self, command: Command) -> bool:
        """Say whether words stand among the places of a command, as in "shoot 5 is rash"."""
        if any(param.kind != "place" for param in self._grammar.params(command.verb)):
            return False
        return len(command.args) > 1 and any(isinstance(arg, str) for arg in command.args)

    def _marked(self, answer: str) -> tuple[tuple[Command, ...], str] | None:
        """Return what labels, boxes and emphasis mark as the answer, if they all agree."""
        marks = [
            (start, end, commands)
            for start, end, text in _marks(answer)
            if (commands := self._well_formed(text, answer[:start]))
        ]
        if not marks:
            return None
        start, end, commands = max(marks, key=lambda mark: mark[1])
        is_final = "final" in answer[start:end].lower()
        if not is_final and any(other != commands for *_, other in marks):
            raise Refused("the reply marks several commands as its answer")
        if self._is_taken_back(answer[end:], commands):
            raise Refused("the reply gives an answer, and then seems to take it back")
        _check_lead(answer[:start], is_labelled=_is_labelled(answer[start:end]))
        return commands, answer[:start]

    def _is_taken_back(self, after: str, commands: tuple[Command, ...]) -> bool:
        if after.startswith("?") or has_second_thoughts(after):
            return True
        if re.match(r"\s*(?:is|was|if|unless|or)\b", _MARKUP.sub("", after)):  # It goes on.
            return True
        later = (self._well_formed(line, "") for line in after.splitlines())
        return any(other and other != commands for other in later)

    def _well_formed(self, text: str, before: str) -> tuple[Command, ...]:
        """Return the commands of a text, unless it is a sentence that merely begins with a verb."""
        try:
            commands = self._commands(text, before)
        except Refused:
            return ()
        params = self._grammar.params(commands[0].verb)
        words = {word for param in params for word in param.words}
        strays = [arg for arg in commands[0].args if isinstance(arg, str) and arg not in words]
        return () if strays or bool(params) != bool(commands[0].args) else commands

    def _commands(self, text: str, before: str) -> tuple[Command, ...]:
        """Read one line as the terminal does, once its markup and label are gone."""
        if len(text) > LONGEST_COMMAND:
            raise Refused(f"the last line is over {LONGEST_COMMAND} characters long")
        line = _without_markup(text)
        if line.endswith("?") and line != "?":
            raise Refused("the last line is a question")
        if is_values(line) and not self._place_is_enough(before):
            raise Refused("the reply gives a number, and no verb with it")
        verb, *words = line.lower().split() or [""]
        verb = verb.removesuffix(":")
        meaning = self._grammar.meaning_in_pack(verb).partition(" ")[0]
        if any(param.kind == "place" for param in self._grammar.params(meaning)):
            if _NEGATIVE_NUMBER.search(line):  # The terminal would take the sign for a dash.
                raise Refused(f"no {self._place_word} has a negative number")
            fillers = (*_FILLERS, self._place_word, f"{self._place_word}s")
            words = [word for word in words if word not in fillers]
        if commands := self._grammar.read(" ".join([verb, *words])):
            return commands
        raise Refused("the last line names no command")

    def _place_is_enough(self, before: str) -> bool:
        """A place alone means a step there, unless it ends a sentence or another verb is named."""
        before = _MARKUP.sub(" ", before).strip().lower()
        others = [verb.lower() for verb in self._verbs if verb != self._grammar.chosen_verb]
        return not before or (before[-1] in ".!" and not any(verb in before for verb in others))


def _check_lead(before: str, *, is_labelled: bool) -> None:
    """Refuse a command that is part of a sentence, unless that sentence chooses it."""
    lines = _MARKUP.sub(" ", _FENCE.sub("", before)).rstrip().split("\n")
    lead = lines.pop()
    stands_apart = _BULLET.match(lead) or (is_labelled and before.rstrip(" *`").endswith("\n"))
    if stands_apart and not runs_on(lead):  # An item of a list or a form needs no full stop.
        return
    while lines and lines[-1].strip() and runs_on(lines[-1]) and not lines[-1].endswith(":"):
        lead = f"{lines.pop()} {lead}"
    if is_disowned(lead) or (runs_on(lead) and not is_labelled and not announces_a_choice(lead)):
        raise Refused("the command reads as the end of the sentence before it")


def _is_correction(between: str) -> bool:
    """Say whether the words between two commands put the second in the place of the first."""
    return has_second_thoughts(between) or "final" in between.lower()


def _earlier_answer(before: str) -> tuple[str, str, str] | None:
    try:
        return _tagged(before) or _in_json(before)
    except Refused:  # It only speaks of the tag, or shows the form.
        return None


def _tagged(answer: str) -> tuple[str, str, str] | None:
    """Split an answer round the text of its last ``<answer>`` tag, if it has one."""
    openings = list(_ANSWER_OPENS.finditer(answer))
    if not openings:
        return None
    before = answer[: openings[-1].start()]
    inside, *after = _ANSWER_CLOSES.split(answer[openings[-1].end() :])
    if not after:
        raise Refused("the reply ends in the middle of its answer", CUT_OFF)
    if found := _in_json(inside):
        return before, found[1], " ".join(after)
    earlier, line = _last_line(inside)
    if earlier.strip():
        line = " ".join(inside.split())
    return before, line, " ".join(after)


def _in_json(answer: str) -> tuple[str, str, str] | None:
    """Split an answer round the command of its last JSON object, if it has one."""
    found = None
    end = 0
    while opening := _JSON_OPENS.search(answer, end):
        try:
            value, end = json.JSONDecoder().raw_decode(answer, opening.start())
        except (ValueError, RecursionError):
            if re.match(r'\{\s*"\w+"\s*:', answer[opening.start() :]):
                raise Refused("the reply holds JSON that is broken or unfinished") from None
            end = opening.end()
            continue
        if text := _json_command(value):
            found = answer[: opening.start()], text, answer[end:]
    return found


def _json_command(value: dict[str, object]) -> str:
    """Return a command's words: those under its key, and then its arguments."""
    key = next((key for key in _JSON_COMMAND_KEYS if key in value), None)
    if key is None:
        return ""
    command = value[key]
    if isinstance(command, dict):
        return _json_command(command)
    given = [value[name] for name in _JSON_ARGUMENT_KEYS if name in value]
    return " ".join(re.sub(r"[\[\]',]", " ", str(part)) for part in (command, *given))


def _marks(answer: str) -> Iterator[tuple[int, int, str]]:
    """Yield the start, the end and the text of all that may be marked as the answer."""
    for pattern in (_BOXED, _FENCED, _EMPHASISED_LINE):
        for found in pattern.finditer(answer):
            yield found.start(), found.end(), found[1]
    plain = re.sub(r"[*`]", " ", answer)
    for line in re.finditer(r".+", plain):
        for found in _MARKED_SENTENCE.finditer(line[0]):
            yield line.start() + found.start(1), line.start() + found.end(1), found[1]


def _last_line(answer: str) -> tuple[str, str]:
    """Return what comes before the last line that is more than markup, and that line."""
    lines = answer.split("\n")
    while lines:
        line = lines.pop()
        if any(map(str.isalnum, _MARKUP.sub("", line))):
            return "\n".join(lines), line.strip()
    raise Refused("the reply gives no command")


def _is_labelled(line: str) -> bool:
    return bool(_BOXED.search(line) or _MARKED_SENTENCE.search(_MARKUP.sub(" ", line)))


def _without_markup(line: str) -> str:
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    line = _MARKUP.sub(" ", line).strip(" _'\t")
    return _LEAD.sub("", line, count=1).strip(" _'.!")
