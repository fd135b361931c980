"""Play one game with whatever solver Inspect was given: it is run anew for each reply."""

import inspect
import re
from collections.abc import Sequence
from pathlib import Path

import msgspec
from inspect_ai.model import ChatMessage, ChatMessageAssistant, ChatMessageUser, ModelOutput
from inspect_ai.solver import Generate, Plan, Solver, TaskState, chain

from wumpus.core import Game, LogWriter
from wumpus.frontends.inspect.baselines import places_to_win
from wumpus.frontends.inspect.choice import suite_of
from wumpus.frontends.inspect.measures import Scorekeeper
from wumpus.frontends.inspect.prompts import with_suite_names
from wumpus.play.narration.language_model_chat import LanguageModelChat
from wumpus.play.runs import Run

# Keys of a sample's store.
MEASURES = "wumpus:tally"
LOG = "wumpus:log"


def conversation_of(game: Game) -> LanguageModelChat:
    """Return what tells a game that has just been dealt, and plays the replies."""
    run = Run(game, None, (), None, warn=lambda *faults: None)
    return LanguageModelChat(run, game.level, game.start.game)


async def play_game(state: TaskState, generate: Generate, logs: Path) -> TaskState:
    """Play a sample's game to its end. This is the first step of Inspect's plan."""
    scaffold = chain(*_later_steps())
    suite = suite_of(state.metadata)
    number = state.metadata["game"]
    game = suite.deal(number)
    keeper = Scorekeeper(game.frame, suite.replies, places_to_win(suite, number))
    path = logs / _file_name(state.model) / f"{_file_name(state.sample_id)}-{state.uuid[:8]}.log"
    messages: list[ChatMessage] = list(state.messages)
    with LogWriter.start(game, path):
        conversation = conversation_of(game)
        state.store.set(LOG, str(path))
        while keeper.wants_reply:
            # Kept each turn, since one of Inspect's limits may end the game at any.
            state.store.set(MEASURES, msgspec.structs.asdict(keeper.measures))
            state = await _reply(scaffold, state, generate, messages)
            if state.output.stop_reason == "model_length":
                break
            if state.output.stop_reason == "max_tokens":
                answer = conversation.cut_off()
            else:
                answer = conversation.hear(state.output.completion)
            keeper.count(answer.judgement, game.frame)
            keeper.measures.unreadable += answer.unreadable
            keeper.measures.cut_off += answer.cut_off
            messages.append(_as_message(state.output))
            messages.append(ChatMessageUser(content=with_suite_names(suite, answer.text)))
    state.store.set(MEASURES, msgspec.structs.asdict(keeper.measures))
    state.messages = messages
    state.completed = True  # The later steps have had their turns.
    return state


async def _reply(
    scaffold: Solver, state: TaskState, generate: Generate, messages: Sequence[ChatMessage]
) -> TaskState:
    """Run the scaffold on a copy of the game so far, so that what it adds does not pile up."""
    state.messages = [message.model_copy() for message in messages]
    state.output = ModelOutput()
    state.tools = []
    state.completed = False
    state = await scaffold(state, generate)
    if not state.output.choices:  # The scaffold only shaped the prompt, as `chain_of_thought` does.
        state = await generate(state)
    return state


def _as_message(output: ModelOutput) -> ChatMessage:
    """A reply that an agent submitted through a tool is kept as its text."""
    message = output.message
    if message.tool_calls or message.text != output.completion:
        return ChatMessageAssistant(content=output.completion)
    return message


def _later_steps() -> list[Solver]:
    """Return the steps of the plan that is running, after the first.

    ``--solver`` replaces a task's solver, and keeps only its setup. So the game is the setup, and
    the solver must be found in the call itself: Inspect offers no way to ask for it. Its hooks and
    its log have only each step's name and arguments, from which not every solver can be made again.
    """
    frame = inspect.currentframe()
    while frame is not None:
        if isinstance(plan := frame.f_locals.get("self"), Plan):
            return list(plan.steps[1:])
        frame = frame.f_back
    raise RuntimeError("the game must be run as its task's setup, by Inspect's own eval.")


def _file_name(name: object) -> str:
    return re.sub(r"[^\w.@+-]+", "_", str(name))[-80:]
