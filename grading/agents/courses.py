"""Look up the courses that plugins offer."""

import functools
import re
from pathlib import Path

import attrs

from wumpus.core import ENGINE, Course, Fault, InputError, Interface, installed


@attrs.frozen(eq=False)
class CourseInterface:
    """One language's ``interface`` of the ``course`` that is offered as ``name``."""

    name: str
    course: Course
    interface: Interface

    def is_defined_in(self, code: str) -> bool:
        """Say whether code, without its comments and strings, holds such an agent."""
        return re.search(self.interface.defines, code) is not None

    def asks_for(self, path: Path) -> bool:
        """Say whether a file has a name that the course asks for, in any case."""
        return path.name.lower() in map(str.lower, self.interface.files)

    @functools.cached_property
    def kit_files(self) -> dict[Path, Path]:
        """Where each file of the kit is, by its path within the kit."""
        kit = self.interface.kit
        if kit is None:
            return {}
        files = (path for path in sorted(kit.rglob("*")) if path.is_file())
        return {path.relative_to(kit): path for path in files if path.suffix != ".pyc"}


@functools.cache
def installed_courses() -> dict[str, Course]:
    """Return the courses by ``distribution:name``, with ours last. Raises `InputError`."""
    courses = {}
    for offer in sorted(installed().of("course"), key=lambda offer: offer.distribution == ENGINE):
        made = offer.load()
        if not (isinstance(made, type) and issubclass(made, Course)):
            raise InputError(Fault(f"the course {offer} is no subclass of wumpus.core.Course."))
        courses[str(offer)] = course = made()
        for interface in course.interfaces:
            if not interface.adapter.is_file():
                message = f"the course {offer} names this adapter, and there is no such file."
                raise InputError(Fault(message, str(interface.adapter)))
    return courses


@functools.cache
def interfaces_in(language: str) -> list[CourseInterface]:
    """Return every course's interfaces for a language."""
    return [
        CourseInterface(name, course, interface)
        for name, course in installed_courses().items()
        for interface in course.interfaces
        if interface.language == language
    ]
