"""Pick the agent among a student's files, and say why if there was a choice."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

import attrs

from wumpus.core import InputError
from wumpus.grading.agents.agent_spec import AgentSpec, Kind, Label
from wumpus.grading.agents.courses import installed_courses
from wumpus.grading.agents.languages import LANGUAGES
from wumpus.grading.agents.languages.language import SourceInfo
from wumpus.grading.agents.needed_files import (
    contents_of_folder,
    neighbours_in,
    with_named_neighbours,
)
from wumpus.grading.agents.scratch import Scratch
from wumpus.grading.submissions.work import StudentFiles

_LARGEST_SOURCE = 4 << 20
_UNNAMED = 99
_MOST_NAMED = 4
_MOST_ALTERNATIVES = 3
_SET_ASIDE = re.compile(r"(?i)(?:^|[\W_])(?:old|backups?|bak|copy|drafts?|bin|build)[\W_]")


@attrs.frozen
class Candidate:
    """A file that may be the agent. ``shown`` is its path within the student's work.

    ``upload`` is Canvas's number for the version of the work that it belongs to, or 0.
    """

    shown: PurePosixPath
    path: Path
    language: str
    source: SourceInfo
    preferred: bool = False
    upload: int = 0

    @property
    def naming(self) -> int:
        return _UNNAMED if self.source.naming is None else self.source.naming

    @property
    def looks_set_aside(self) -> bool:
        return _SET_ASIDE.search(str(self.shown)) is not None

    @property
    def is_zipped(self) -> bool:
        return any(folder.suffix.lower() == ".zip" for folder in self.shown.parents)


@attrs.frozen
class _Criterion:
    """What speaks for a candidate. One that is not ``decisive`` may well pick the wrong file."""

    measure: Callable[[Candidate], int]
    why: str
    decisive: bool = False


_LATER_UPLOAD = _Criterion(lambda each: each.upload, "it was uploaded later")
_FIRST_CRITERIA = (
    _Criterion(lambda each: not each.source.stub, "it is no stub", decisive=True),
    _Criterion(lambda each: each.preferred, "--prefer names it", decisive=True),
    _Criterion(lambda each: each.naming < _UNNAMED, "it has the name that the course asks for"),
    _Criterion(lambda each: not each.looks_set_aside, "the other looks like a copy"),
    _LATER_UPLOAD,
    _Criterion(lambda each: not each.is_zipped, "the other lies in a zip"),
)
_MORE_CODE = _Criterion(
    lambda each: 0 if each.source.stub else each.source.size, "it has more code"
)
_WITHIN_A_LANGUAGE = (
    *_FIRST_CRITERIA,
    _Criterion(lambda each: -len(each.shown.parts), "it lies nearer the top"),
    _Criterion(lambda each: -each.naming, "its name is looked for first"),
    _MORE_CODE,
)
_BETWEEN_LANGUAGES = (*_FIRST_CRITERIA, _MORE_CODE)
_COMES_FIRST = _Criterion(lambda each: 0, "it comes first")


@attrs.define
class Chooser:
    """``prefer`` holds texts, one of which is in the ``student/path`` of a file to be preferred.

    Raises `InputError` at once if an installed course is faulty.
    """

    scratch: Scratch
    prefer: Sequence[str] = ()
    _used_preferences: set[str] = attrs.Factory(set)
    _listings: dict[Path, list[Path]] = attrs.Factory(dict)

    def __attrs_post_init__(self) -> None:
        installed_courses()

    @property
    def unused_preferences(self) -> list[str]:
        """The texts in ``prefer`` that have fitted no agent so far."""
        return [text for text in self.prefer if text not in self._used_preferences]

    def of_file(self, name: str, path: Path, kind: Kind, label: Label) -> AgentSpec:
        """Take a file as the agent, whatever it holds."""
        shown = PurePosixPath(path.name)
        found = candidates({shown: path})
        chosen = found[0] if found else _unlikely(shown, path)
        return self._spec(name, kind, chosen, label, None)

    def of_work(self, name: str, work: StudentFiles, label: Label) -> list[AgentSpec]:
        """Find the agent among a student's files. After it come those that may be meant instead."""
        found = [
            attrs.evolve(self._with_preference(name, each), upload=work.upload_of(each.shown))
            for each in candidates(work.files)
        ]
        if work.refusals and all(each.source.stub for each in found):
            return [AgentSpec(name, "missing", " ".join(work.refusals[:3]), label=label)]
        label = label.noting(*work.refusals[:3])
        if not found:
            if len(sources := _nearest_sources(work)) != 1:
                return [AgentSpec(name, "missing", _no_agent(work, sources), label=label)]
            found = [_unlikely(sources[0], work.files[sources[0]])]
        groups = ([each for each in found if each.language == key] for key in LANGUAGES)
        finalists = [_best(group, _WITHIN_A_LANGUAGE) for group in groups if group]
        choice = _Choice(_best(finalists, _BETWEEN_LANGUAGES), found)
        specs = [self._spec(name, "folder", choice.chosen, choice.told(label, name), work)]
        for rival in choice.close_rivals():
            advice = f"The row {name} is the one that counts. {_how_to_prefer(name, rival)}"
            other = Label(label.student, advice=advice, is_alternative=True)
            specs.append(self._spec(f"{name} ({rival.shown})", "folder", rival, other, work))
        return specs

    def _with_preference(self, name: str, candidate: Candidate) -> Candidate:
        path = f"{name}/{candidate.shown}"
        fitting = {text for text in self.prefer if text.replace("\\", "/") in path}
        self._used_preferences |= fitting
        return attrs.evolve(candidate, preferred=bool(fitting))

    def _spec(
        self, name: str, kind: Kind, chosen: Candidate, label: Label, work: StudentFiles | None
    ) -> AgentSpec:
        main = chosen.path.absolute()
        language = LANGUAGES[chosen.language]
        if stub := chosen.source.stub:
            label = label.noting(f"{chosen.shown} {stub}, as the course's stub does.")
        spec = AgentSpec(
            name,
            kind,
            str(main),
            language=chosen.language,
            build_folder=str(self.scratch.place()),
            home=str(work.home_of(main)) if work else "",
            label=attrs.evolve(label, file=str(chosen.shown), is_stub=bool(stub)),
        )
        with suppress(InputError, OSError):  # Loading it will say what is wrong.
            spec = attrs.evolve(spec, label=spec.label.noting(*language.remarks(main)))
            likely = next(language.likely_interfaces(main), None)
            if label.student or (likely and likely.course.save_files):
                spec = self._in_a_copy(spec)
        return spec

    def _in_a_copy(self, spec: AgentSpec) -> AgentSpec:
        main = Path(spec.target)
        language = LANGUAGES[spec.language]
        sources = language.sources(main)
        home = Path(spec.home) if spec.home else language.working_folder(main)
        if spec.home:
            paths = [*contents_of_folder(home, sources), *sources]
        else:
            if home not in self._listings:
                self._listings[home] = neighbours_in(home)
            paths = list(with_named_neighbours(sources, self._listings[home]))
        home = Path(os.path.commonpath([home, *(path.parent for path in sources)]))
        contents = (
            path.relative_to(home).as_posix() + ("/" if path.is_dir() else "") for path in paths
        )
        return attrs.evolve(spec, home=str(home), contents=tuple(dict.fromkeys(contents)))


class _Choice:
    """The ``chosen`` one of the candidates that were ``found``, and why it beat each other."""

    def __init__(self, chosen: Candidate, found: list[Candidate]) -> None:
        self.chosen = chosen
        different = {tuple(each.source.code.split()): each for each in reversed(found)}
        different.pop(tuple(chosen.source.code.split()))
        others = list(reversed(different.values()))
        self._stubs = [each for each in others if each.source.stub]
        self._rivals = [each for each in others if not each.source.stub]

    def told(self, label: Label, name: str) -> Label:
        """Return a label with notes on the choice."""
        if self._stubs and not self.chosen.source.stub:
            title = LANGUAGES[self.chosen.language].title
            stubs = _some(dict.fromkeys(PurePosixPath(each.shown.name) for each in self._stubs))
            are = "is the course's stub" if len(self._stubs) == 1 else "are the course's stubs"
            label = label.noting(f"The {title} agent was chosen: {stubs} {are}.")
        beaten: dict[str, list[PurePosixPath]] = {}
        for rival in self._rivals:
            beaten.setdefault(self._deciding_criterion(rival).why, []).append(rival.shown)
        for why, paths in beaten.items():
            label = label.noting(f"{self.chosen.shown} was chosen over {_some(paths)}: {why}.")
        if self._rivals:
            label = label.advising(_how_to_prefer(name, _best(self._rivals, _BETWEEN_LANGUAGES)))
        return label

    def close_rivals(self) -> list[Candidate]:
        """Return the few largest of the others that may be the real agent."""
        close = [each for each in self._rivals if self._is_close(each)]
        return sorted(close, key=lambda each: -each.source.size)[:_MOST_ALTERNATIVES]

    def _is_close(self, rival: Candidate) -> bool:
        criterion = self._deciding_criterion(rival)
        if criterion in _FIRST_CRITERIA and criterion is not _LATER_UPLOAD:
            is_larger = rival.source.size > self.chosen.source.size
            return not criterion.decisive and (is_larger or rival.upload > self.chosen.upload)
        return True

    def _deciding_criterion(self, rival: Candidate) -> _Criterion:
        is_same_language = rival.language == self.chosen.language
        criteria = _WITHIN_A_LANGUAGE if is_same_language else _BETWEEN_LANGUAGES
        won = (each for each in criteria if each.measure(self.chosen) > each.measure(rival))
        return next(won, _COMES_FIRST)


def _how_to_prefer(name: str, rival: Candidate) -> str:
    return f'To grade another, add: --prefer "{name}/{rival.shown}"'


def language_of(path: PurePosixPath | Path) -> str | None:
    """Return the language that a file's suffix stands for."""
    suffix = path.suffix.lower()
    return next((key for key, language in LANGUAGES.items() if suffix in language.suffixes), None)


def candidates(files: dict[PurePosixPath, Path]) -> list[Candidate]:
    """Return the files that are agents, and no part of another."""
    found = list(_agent_files(files))
    owners: dict[Path, list[Candidate]] = {}
    for each in found:
        for part in each.source.parts:
            owners.setdefault(part, []).append(each)

    def is_part(each: Candidate) -> bool:
        """Of two that use each other, the one with the better name is the agent."""
        return any(
            owner.naming < each.naming
            or (owner.naming == each.naming and owner.path not in each.source.parts)
            for owner in owners.get(each.path, ())
        )

    return [each for each in found if not is_part(each)]


def _agent_files(files: dict[PurePosixPath, Path]) -> Iterator[Candidate]:
    for shown, path in files.items():
        with suppress(InputError, OSError):
            key = language_of(path)
            is_source = key and path.stat().st_size <= _LARGEST_SOURCE
            if key and is_source and (source := LANGUAGES[key].inspect(path)):
                yield Candidate(shown, path, key, source)


def _unlikely(shown: PurePosixPath, path: Path) -> Candidate:
    """A file that shows no sign of an agent. Loading it will find one, or say what is wrong."""
    return Candidate(shown, path, language_of(path) or "python", SourceInfo(""))


def _nearest_sources(work: StudentFiles) -> list[PurePosixPath]:
    sources = [shown for shown in work.files if language_of(shown)]
    sources = [shown for shown in sources if shown.name.lower() == "agent.py"] or sources
    nearest = min((len(shown.parts) for shown in sources), default=0)
    return [shown for shown in sources if len(shown.parts) == nearest]


def _no_agent(work: StudentFiles, sources: list[PurePosixPath]) -> str:
    if sources:
        advice = "Have one that is named as the course asks, such as MyAI.py or Agent.cc."
        return f"it is not clear which file is the agent: {_some(sources)}. {advice}"
    *most, last = (language.title for language in LANGUAGES.values())
    held = f"only {_some(work.files)}" if work.files else "nor any other"
    return f"there is no {', '.join(most)} or {last} file in it, {held}."


def _best(found: list[Candidate], criteria: Sequence[_Criterion]) -> Candidate:
    return max(found, key=lambda each: [criterion.measure(each) for criterion in criteria])


def _some(paths: Iterable[PurePosixPath]) -> str:
    listed = list(map(str, paths))
    return ", ".join(listed[:_MOST_NAMED]) + (", ..." if len(listed) > _MOST_NAMED else "")
