"""Note for the teacher the submissions that are the same but for comments and spacing."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import attrs

from wumpus.core import InputError
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.courses import interfaces_in
from wumpus.grading.agents.folders import files_below, listing
from wumpus.grading.agents.languages import LANGUAGES
from wumpus.grading.submissions.choice import language_of

_MOST_NAMED = 5
_FEWEST_WITH_A_HANDOUT = 3


def noting_identical(students: Sequence[AgentSpec], starters: Iterable[Path]) -> list[AgentSpec]:
    """Return the students, with advice for those whose agents are the same.

    ``starters`` are folders that hold agents which were handed out.
    """
    handed_out = set(_digests_of_handouts(starters))
    digests = {at: found for at, each in enumerate(students) if (found := _digests_of(each))}
    # A file that most of the class has beside different agents was handed out too.
    agents_beside = Counter(
        other for _, other in {(main, other) for main, *rest in digests.values() for other in rest}
    )
    most = max(len(digests) / 2, _FEWEST_WITH_A_HANDOUT - 1)
    handed_out |= {digest for digest, count in agents_beside.items() if count > most}
    groups: dict[frozenset[bytes], list[int]] = defaultdict(list)
    for at, found in digests.items():
        if own := frozenset(found) - handed_out:
            groups[own].append(at)
    noted = list(students)
    for group in groups.values():
        for at in group:
            if others := [students[other].name for other in group if other != at]:
                noted[at] = _noted(students[at], others)
    return noted


def _noted(student: AgentSpec, others: list[str]) -> AgentSpec:
    names = ", ".join(others[:_MOST_NAMED])
    if len(others) > _MOST_NAMED:
        names += f" and {len(others) - _MOST_NAMED:,} more"
    advice = f"Its code is the same as that of {names}, but for comments and spacing."
    return attrs.evolve(student, label=student.label.advising(advice))


def _digests_of(student: AgentSpec) -> list[bytes]:
    """Return a digest of each source file that the student wrote, the main file's first."""
    if student.kind == "missing" or student.label.is_stub or student.label.is_alternative:
        return []
    language = LANGUAGES[student.language]
    kits = {path.name for each in interfaces_in(language.name) for path in each.kit_files}
    try:
        main, *others = language.sources(Path(student.target))
        own = [path for path in others if not (path.name in kits or language.is_simulators(path))]
        bare_texts = [language.bare_text(path) for path in (main, *own)]
    except (InputError, OSError):
        return []
    return [_digest(bare_text) for bare_text in bare_texts if bare_text]


def _digests_of_handouts(starters: Iterable[Path]) -> Iterator[bytes]:
    files = [path for folder in starters for path in files_below(folder)]
    for variable in ("PYTHONPATH", "CPATH"):
        for folder in filter(None, os.environ.get(variable, "").split(os.pathsep)):
            with suppress(InputError):
                files += listing(Path(folder))
    for path in files:
        if key := language_of(Path(path.name.removesuffix(".tmpl"))):
            with suppress(InputError):
                yield _digest(LANGUAGES[key].bare_text(path))


def _digest(bare_text: str) -> bytes:
    return hashlib.sha256(bare_text.encode(errors="replace")).digest()
