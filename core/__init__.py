"""The engine: commands in, events out. All that is public is named in ``__all__``."""

from wumpus.core import claims
from wumpus.core.claims.advice import (
    Advice,
    Aim,
    Assessment,
    ExpectedScores,
    Flaw,
    Grade,
    odds_text,
)
from wumpus.core.claims.answers import Advisor, Hint, Reasoner
from wumpus.core.claims.gathered import Claims
from wumpus.core.claims.proofs import (
    BadSentence,
    Explanation,
    Idea,
    KnowledgeBase,
    KnownSentence,
    Method,
    Model,
    ProofStep,
    QueryAnswer,
)
from wumpus.core.claims.routes import COMPASS, Pose, Route, Router
from wumpus.core.engine.arguments import usage
from wumpus.core.engine.bus import Bus, Listening, PlayerBus
from wumpus.core.engine.claim import Claim
from wumpus.core.engine.declaration import Param, Percept
from wumpus.core.engine.dice import Dice
from wumpus.core.engine.facts import Altered, Ended, Fact, Laid, Moved, Removed, Set, Spawned
from wumpus.core.engine.frame import (
    Command,
    Event,
    Frame,
    Meaning,
    Place,
    Point,
    Sighting,
    Status,
    place_name,
)
from wumpus.core.engine.game import Game
from wumpus.core.engine.geometry import Geometry, Graph, Grid
from wumpus.core.engine.intents import Harm, Intent, Move, Strike
from wumpus.core.engine.record import Record, Start
from wumpus.core.engine.rule import CORE_VERBS, Rule, Topology, Verb
from wumpus.core.engine.state import PLAYER, Thing
from wumpus.core.engine.trial import Trial
from wumpus.core.engine.world import World
from wumpus.core.extend.courses import Course, Interface
from wumpus.core.extend.frontend import Frontend, Host, Session
from wumpus.core.extend.hooks import Catalogue, hookimpl
from wumpus.core.extend.observers import Observer, Observers, RunInfo
from wumpus.core.extend.registry import ENGINE, Offer, Registry, installed
from wumpus.core.extend.roles import Agent, Coach, FullStepper, Imaginer, WorldFile, WorldFormat
from wumpus.core.imagination import imagine
from wumpus.core.log.reader import Log, revealed
from wumpus.core.log.rebuild import pack_of
from wumpus.core.log.resume import branch, resume
from wumpus.core.log.verify import Verdict, verify
from wumpus.core.log.writer import LogWriter
from wumpus.core.packs.catalogue import PackEntry, describe_pack, find_asset, list_packs
from wumpus.core.packs.level import Kind, Level
from wumpus.core.packs.loader import load_pack
from wumpus.core.packs.options import Source, options_of
from wumpus.core.packs.pack import Pack
from wumpus.core.packs.sources import read_world
from wumpus.core.packs.tables import Setting
from wumpus.core.review.deductions import Decision, Deductions, deductions_of
from wumpus.core.review.judgement import Judgement, Review
from wumpus.core.review.logs import review_log
from wumpus.core.review.playout import SafePlay, play_safely
from wumpus.core.review.recall import reasoner_of_log
from wumpus.core.review.reviewer import Reviewer
from wumpus.core.support.diagnostics import enable_diagnostics, note
from wumpus.core.support.errors import (
    BadOption,
    Fault,
    InputError,
    Redeal,
    Refused,
    RuleError,
    WumpusError,
    either,
    nearest,
    suggest,
)
from wumpus.core.support.files import (
    LONGEST_COMMAND,
    LONGEST_SIDE,
    MOST_PLACES,
    check_nesting,
    printable,
    read_text,
)
from wumpus.core.support.folders import user_folder
from wumpus.core.support.options import Text, colour, configurable, odds, option
from wumpus.core.support.outputs import OutputGuard
from wumpus.core.support.progress import report_progress
from wumpus.core.support.walks import distances
from wumpus.core.support.writing import write_whole
from wumpus.core.view.knowledge import Knowledge, KnownPlace
from wumpus.core.view.looks import Look, Part, Scenery
from wumpus.core.view.presentation import Controls, Cue, Display, Presentation, RealTime, VerbInfo
from wumpus.core.view.reading import Glider, Reading

__all__ = [
    "COMPASS",
    "CORE_VERBS",
    "ENGINE",
    "LONGEST_COMMAND",
    "LONGEST_SIDE",
    "MOST_PLACES",
    "PLAYER",
    "Advice",
    "Advisor",
    "Agent",
    "Aim",
    "Altered",
    "Assessment",
    "BadOption",
    "BadSentence",
    "Bus",
    "Catalogue",
    "Claim",
    "Claims",
    "Coach",
    "Command",
    "Controls",
    "Course",
    "Cue",
    "Decision",
    "Deductions",
    "Dice",
    "Display",
    "Ended",
    "Event",
    "ExpectedScores",
    "Explanation",
    "Fact",
    "Fault",
    "Flaw",
    "Frame",
    "Frontend",
    "FullStepper",
    "Game",
    "Geometry",
    "Glider",
    "Grade",
    "Graph",
    "Grid",
    "Harm",
    "Hint",
    "Host",
    "Idea",
    "Imaginer",
    "InputError",
    "Intent",
    "Interface",
    "Judgement",
    "Kind",
    "Knowledge",
    "KnowledgeBase",
    "KnownPlace",
    "KnownSentence",
    "Laid",
    "Level",
    "Listening",
    "Log",
    "LogWriter",
    "Look",
    "Meaning",
    "Method",
    "Model",
    "Move",
    "Moved",
    "Observer",
    "Observers",
    "Offer",
    "OutputGuard",
    "Pack",
    "PackEntry",
    "Param",
    "Part",
    "Percept",
    "Place",
    "PlayerBus",
    "Point",
    "Pose",
    "Presentation",
    "ProofStep",
    "QueryAnswer",
    "Reading",
    "RealTime",
    "Reasoner",
    "Record",
    "Redeal",
    "Refused",
    "Registry",
    "Removed",
    "Review",
    "Reviewer",
    "Route",
    "Router",
    "Rule",
    "RuleError",
    "RunInfo",
    "SafePlay",
    "Scenery",
    "Session",
    "Set",
    "Setting",
    "Sighting",
    "Source",
    "Spawned",
    "Start",
    "Status",
    "Strike",
    "Text",
    "Thing",
    "Topology",
    "Trial",
    "Verb",
    "VerbInfo",
    "Verdict",
    "World",
    "WorldFile",
    "WorldFormat",
    "WumpusError",
    "branch",
    "check_nesting",
    "claims",
    "colour",
    "configurable",
    "deductions_of",
    "describe_pack",
    "distances",
    "either",
    "enable_diagnostics",
    "find_asset",
    "hookimpl",
    "imagine",
    "installed",
    "list_packs",
    "load_pack",
    "nearest",
    "note",
    "odds",
    "odds_text",
    "option",
    "options_of",
    "pack_of",
    "place_name",
    "play_safely",
    "printable",
    "read_text",
    "read_world",
    "reasoner_of_log",
    "report_progress",
    "resume",
    "revealed",
    "review_log",
    "suggest",
    "usage",
    "user_folder",
    "verify",
    "write_whole",
]
