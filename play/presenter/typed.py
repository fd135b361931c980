"""Do what a typed line says: answer a question, run an action, or play the pack's commands."""

import re

from wumpus.core import Command, claims
from wumpus.play.presenter import actions
from wumpus.play.presenter.actions import Action
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.responses import Response
from wumpus.play.words.grammar import Grammar, first_word, is_values, split_place, word_meant

_WORD_AND_REST = re.compile(r"(?is)(go\s+to|[a-z]+)(?![^\s\d(\[~¬])\s*(.*)")


def grammar_of(play: PlayController) -> Grammar:
    """Return the grammar of this turn, which suggests the actions' words too."""
    words = [action.word for action in actions.ACTIONS if action.applies(play.shown)]
    return Grammar(play.shown, play.frame, words)


def obey(play: PlayController, line: str) -> Response:
    """Do what a line says. Raises `Refused`."""
    line = line.strip()
    builder = play.builder
    grammar = grammar_of(play)
    if play.question:
        for choice in play.question.choices:
            if line.lower() in choice.words:
                return play.answer(choice)
    if not line:
        if builder.may_finish and not builder.is_mending:
            builder.finish()
        return None
    if builder.is_asking and _answers_builder(play, line):
        play.question = None
        builder.answer(grammar.values(builder.verb or "", line, len(builder.args)))
        return None
    if named := action_in(play, line):
        return named[0].run(play, named[1])
    commands = grammar.read(line)
    if len(commands) != 1:
        play.cancel()
        play.send(commands)
    elif commands[0].verb not in play.shown.verbs and (action := actions.find(commands[0].verb)):
        return action.run(play, " ".join(map(str, commands[0].args)))
    else:
        play.begin(commands[0])
    return None


def action_in(play: PlayController, line: str) -> tuple[Action, str] | None:
    """Return the action that a line begins with, and the rest of the line."""
    if found := _WORD_AND_REST.fullmatch(line.strip()):
        action = actions.find(" ".join(found[1].lower().split()))
        if action and _is_meant(play, grammar_of(play), action, found[1], found[2]):
            return action, found[2]
    return None


def _answers_builder(play: PlayController, line: str) -> bool:
    """A word that was asked for outranks a shortcut that is spelt the same."""
    param = play.builder.param
    return is_values(line) or bool(param and word_meant(param, first_word(line)))


def _is_meant(play: PlayController, grammar: Grammar, action: Action, word: str, rest: str) -> bool:
    """During a game a pack's own word outranks ours, but for a `go` too far for the pack's."""
    in_pack = grammar.meaning_in_pack(first_word(word).lower())
    if not in_pack or not play.playing:
        return True
    place, more = split_place(rest, play.frame.at)
    if action.word != "go" or place is None or more:
        return False
    verb = Command.of(in_pack).verb
    knowledge = play.knowledge
    walk = next((walk for walk in play.session.claims.of(claims.Walks) if walk.verb == verb), None)
    if walk is None or verb not in play.frame.verbs:
        return False
    is_far = place in knowledge.places and place not in knowledge.exits(play.frame.at)
    return is_far or walk.by != "place"
