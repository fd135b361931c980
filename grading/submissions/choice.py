"""Pick the agent among a student's files, and say why if there was a choice."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

import attrs

from wumpus.core import InputError
from wumpus.grading.agents.entrants import Entrant, Kind, Label, Scratch
from wumpus.grading.agents.languages import LANGUAGES
from wumpus.grading.agents.languages.language import Draft
from wumpus.grading.submissions.work import Work

_LARGEST_SOURCE = 4 << 20
_UNNAMED = 99
_SET_ASIDE = re.compile(r"(?i)(?:^|[\W_])(?:old|backups?|bak|copy|drafts?|bin|build|zip)[\W_]")


@attrs.frozen
class Candidate:
    """A file that may be the agent. ``shown`` is its path within the student's work."""

    shown: PurePosixPath
    path: Path
    language: str
    draft: Draft
    preferred: bool = False

    @property
    def naming(self) -> int:
        return _UNNAMED if self.draft.naming is None else self.draft.naming


# What speaks for a candidate, the weightiest first.
_Merit = tuple[Callable[[Candidate], int], str]
_FIRST_MERITS: tuple[_Merit, ...] = (
    (lambda each: not each.draft.stub, "it is no stub"),
    (lambda each: each.preferred, "--prefer names it"),
    (lambda each: each.naming < _UNNAMED, "it has the name that the course asks for"),
    (lambda each: not _SET_ASIDE.search(str(each.shown)), "the other looks like a copy"),
)
_MORE_CODE: _Merit = (lambda each: 0 if each.draft.stub else each.draft.size, "it has more code")
_WITHIN_A_LANGUAGE: tuple[_Merit, ...] = (
    *_FIRST_MERITS,
    (lambda each: -len(each.shown.parts), "it lies nearer the top"),
    (lambda each: -each.naming, "its name is looked for first"),
    _MORE_CODE,
)
_BETWEEN_LANGUAGES = (*_FIRST_MERITS, _MORE_CODE)


@attrs.define
class Chooser:
    """``prefer`` holds texts, one of which is in the ``student/path`` of a file to be preferred."""

    scratch: Scratch
    prefer: Sequence[str] = ()
    _heeded: set[str] = attrs.Factory(set)

    @property
    def unheeded(self) -> list[str]:
        """The texts in ``prefer`` that have fitted no agent so far."""
        return [text for text in self.prefer if text not in self._heeded]

    def of_file(self, name: str, path: Path, kind: Kind, label: Label) -> Entrant:
        """Take a file as the agent, whatever it holds."""
        shown = PurePosixPath(path.name)
        found = candidates({shown: path})
        chosen = found[0] if found else _unlikely(shown, path)
        return self._entrant(name, kind, chosen, label)

    def of_work(self, name: str, work: Work, label: Label) -> Entrant:
        """Find the agent among a student's files."""
        found = [self._with_preference(name, each) for each in candidates(work.files)]
        if work.refusals and all(each.draft.stub for each in found):
            return Entrant(name, "missing", " ".join(work.refusals[:3]), label=label)
        label = label.noting(*work.refusals[:3])
        if not found:
            if len(sources := _nearest_sources(work)) != 1:
                return Entrant(name, "missing", _no_agent(work, sources), label=label)
            found = [_unlikely(sources[0], work.files[sources[0]])]
        groups = ([each for each in found if each.language == key] for key in LANGUAGES)
        finalists = [_best(group, _WITHIN_A_LANGUAGE) for group in groups if group]
        chosen = _best(finalists, _BETWEEN_LANGUAGES)
        return self._entrant(name, "folder", chosen, _explained(label, name, chosen, found))

    def _with_preference(self, name: str, candidate: Candidate) -> Candidate:
        path = f"{name}/{candidate.shown}"
        fitting = {text for text in self.prefer if text.replace("\\", "/") in path}
        self._heeded |= fitting
        return attrs.evolve(candidate, preferred=bool(fitting))

    def _entrant(self, name: str, kind: Kind, chosen: Candidate, label: Label) -> Entrant:
        if stub := chosen.draft.stub:
            label = label.noting(f"{chosen.shown} {stub}, as the course's stub does.")
        with suppress(InputError, OSError):
            label = label.noting(*LANGUAGES[chosen.language].remarks(chosen.path))
        return Entrant(
            name,
            kind,
            str(chosen.path.absolute()),
            language=chosen.language,
            workshop=str(self.scratch.place()),
            label=attrs.evolve(label, file=str(chosen.shown)),
        )


def language_of(path: PurePosixPath | Path) -> str | None:
    """Return the language that a file's suffix stands for."""
    suffix = path.suffix.lower()
    return next((key for key, language in LANGUAGES.items() if suffix in language.suffixes), None)


def candidates(files: dict[PurePosixPath, Path]) -> list[Candidate]:
    """Return the files that are agents, and no part of another."""
    found = list(_drafts(files))
    owners: dict[Path, list[Candidate]] = {}
    for each in found:
        for part in each.draft.parts:
            owners.setdefault(part, []).append(each)

    def is_part(each: Candidate) -> bool:
        return any(
            (owner.naming, False) < (each.naming, owner.path not in each.draft.parts)
            for owner in owners.get(each.path, ())
        )

    return [each for each in found if not is_part(each)]


def _drafts(files: dict[PurePosixPath, Path]) -> Iterator[Candidate]:
    for shown, path in files.items():
        with suppress(InputError, OSError):
            key = language_of(path)
            is_source = key and path.stat().st_size <= _LARGEST_SOURCE
            if key and is_source and (draft := LANGUAGES[key].draft(path)):
                yield Candidate(shown, path, key, draft)


def _unlikely(shown: PurePosixPath, path: Path) -> Candidate:
    """A file that shows no sign of an agent. Loading it will find one, or say what is wrong."""
    return Candidate(shown, path, language_of(path) or "python", Draft(""))


def _nearest_sources(work: Work) -> list[PurePosixPath]:
    sources = [shown for shown in work.files if language_of(shown)]
    sources = [shown for shown in sources if shown.name.lower() == "agent.py"] or sources
    nearest = min((len(shown.parts) for shown in sources), default=0)
    return [shown for shown in sources if len(shown.parts) == nearest]


def _no_agent(work: Work, sources: list[PurePosixPath]) -> str:
    if sources:
        advice = "Have one that is named as the course asks, such as MyAI.py or Agent.cc."
        return f"it is not clear which file is the agent: {_some(sources)}. {advice}"
    *most, last = (language.title for language in LANGUAGES.values())
    held = f"only {_some(work.files)}" if work.files else "nor any other"
    return f"there is no {', '.join(most)} or {last} file in it, {held}."


def _best(found: list[Candidate], merits: Sequence[_Merit]) -> Candidate:
    return max(found, key=lambda each: [merit(each) for merit, _ in merits])


def _explained(label: Label, name: str, chosen: Candidate, found: list[Candidate]) -> Label:
    others = [each for each in found if each.draft.code.split() != chosen.draft.code.split()]
    stubs = [each.shown for each in others if each.draft.stub]
    if stubs and not chosen.draft.stub:
        title = LANGUAGES[chosen.language].title
        are = "is the course's stub" if len(stubs) == 1 else "are the course's stubs"
        label = label.noting(f"The {title} agent was chosen: {_some(stubs)} {are}.")
    if rivals := [each for each in others if not each.draft.stub]:
        rival = _best(rivals, _BETWEEN_LANGUAGES)
        merits = _WITHIN_A_LANGUAGE if rival.language == chosen.language else _BETWEEN_LANGUAGES
        why = next((why for merit, why in merits if merit(chosen) > merit(rival)), "it comes first")
        passed = _some(each.shown for each in rivals)
        label = label.noting(f"{chosen.shown} was chosen over {passed}: {why}.")
        advice = f'To grade another, add: --prefer "{name}/{rival.shown}"'
        label = attrs.evolve(label, advice=advice)
    return label


def _some(paths: Iterable[PurePosixPath]) -> str:
    listed = list(map(str, paths))
    return ", ".join(listed[:4] + ["..."] * (len(listed) > 4))
