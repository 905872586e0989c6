"""The lessons on offer: bundled, the user's own, and in any folders given, as a course has them.

Home needs only their outlines, which are kept in a cache so that it need not read every file.
"""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, field, replace
from math import ceil
from pathlib import Path
from typing import Any

from tui_mdp.content.safe import printable
from tui_mdp.course.file_cache import FileCache
from tui_mdp.course.page_kinds import is_graded, written_titles
from tui_mdp.course.units import Course, Unit
from tui_mdp.course.versions import page_versions
from tui_mdp.errors import TutorError, suggest
from tui_mdp.immutable import immutable

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the lessons inside the package; a checkout has them beside it.
COURSE = _PACKAGE / "_lessons" if (_PACKAGE / "_lessons").is_dir() else _PACKAGE.parent / "lessons"
_CACHE_FORMAT = 6  # raise it when an outline holds something new
_WORDS_A_MINUTE = 130
_MINUTES_A_QUESTION = 1
_MINUTES_A_WALK = 4


def data_folder() -> Path:
    """The folder where this user's progress and own lessons are kept."""
    if chosen := os.environ.get("MDP_TUTOR_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("mdp-tutor", appauthor=False)


@immutable
class Outline:
    """What home shows of a lesson, read without validating it or building its models."""

    path: str
    id: str
    title: str
    summary: str = ""
    questions: Mapping[str, str] = field(default_factory=dict)  # graded ones: id to skill
    walks: Sequence[str] = ()
    has_model: bool = False
    has_pages: bool = False
    problem: str = ""  # why it cannot be opened, if that shows at a glance
    versions: Mapping[str, str] = field(default_factory=dict)  # of the pages, by id
    page_titles: Sequence[str] = ()  # without what must be computed
    builds_on: Sequence[str] = ()  # the ids of lessons
    minutes: int = 0  # about how long it takes
    unseen: Sequence[str] = ()  # the ids of graded questions that only quizzes and exams draw
    unit: Unit | None = None  # of the course, if it is listed there
    number: int | None = None  # its place in the course, from 1

    def is_open(self, now: float) -> bool:
        """Return whether its unit, if it has one, has opened by this time."""
        return self.unit is None or self.unit.is_open(now)

    @property
    def tasks(self) -> list[str]:
        """The ids of its graded questions and its walks."""
        return [*self.questions, *self.walks]

    @property
    def is_bundled(self) -> bool:
        """Whether it is one of the lessons that come with the program."""
        return Path(self.path).parent == COURSE


def outline(path: Path) -> Outline:
    """The outline of a lesson file. One that cannot be read has the reason in `problem`."""
    from tui_mdp.course.file.document import read_document

    try:
        document = read_document(path)
    except TutorError as error:
        return _unreadable(path, str(error))

    def words(value: Any) -> str:
        return " ".join(printable(value if isinstance(value, str) else "").split())

    data, name = document.data, printable(document.id)
    listed = data["pages"] if isinstance(data.get("pages"), list) else []
    unseen = [page for page in listed if isinstance(page, dict) and page.get("unseen") is True]
    listed = [page for page in listed if page not in unseen]
    pages = [
        item for item in listed if isinstance(item, dict) and isinstance(item.get("id"), str | int)
    ]
    questions = [page for page in pages if is_graded(page)]
    walks = [str(page["id"]).strip() for page in pages if "walk" in page]
    read = sum(len(words(page.get("text")).split()) for page in listed if isinstance(page, dict))
    work = len(questions) * _MINUTES_A_QUESTION + len(walks) * _MINUTES_A_WALK
    foundations = data["builds_on"] if isinstance(data.get("builds_on"), list) else []
    return Outline(
        str(path),
        name,
        words(data.get("title")) or name,
        words(data.get("summary")),
        {str(page["id"]).strip(): words(page.get("skill")) or name for page in questions},
        walks,
        bool(data.get("models")),
        bool(listed),
        versions=page_versions(data),
        page_titles=[words(title) for title in written_titles(listed)],
        builds_on=[str(other).strip() for other in foundations],
        minutes=ceil(read / _WORDS_A_MINUTE + work),
        unseen=[str(page["id"]).strip() for page in unseen if "id" in page and is_graded(page)],
    )


def _fields_of(path: Path) -> dict[str, Any]:
    """The fields of what a file holds: a course, or a lesson's outline."""
    from tui_mdp.course.file.course_file import is_course_file, read_course

    try:
        return asdict(read_course(path) if is_course_file(path) else outline(path))
    except TutorError as error:
        return asdict(Course(str(path), problem=str(error)))


def toml_files(folder: Path) -> list[Path]:
    """A folder's TOML files in order of name, without hidden ones."""
    return sorted(
        path for path in folder.glob("*.[tT][oO][mM][lL]") if not path.name.startswith(".")
    )


class Catalogue:
    """The lessons that can be opened, found in the bundled, the user's and any given folders."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.home = data_folder()
        self.own_folder = self.home / "lessons"
        self.folders = [COURSE, self.own_folder, *folders]
        self._cache = FileCache(
            self.home / "outlines.json", _CACHE_FORMAT, _fields_of, _from_fields
        )
        self._folders_of: dict[str, Path] = {}  # where each file was found, which may be by a link

    def outlines(self) -> list[Outline]:
        """The lessons on offer: the course's in its order, then those of folders with no course.

        One whose id is taken has that as its `problem`. A faulty course offers only its faults.
        """
        lessons, courses = self._contents()
        courses = _ruling(courses)
        if faulty := [course for course in courses if course.problem]:
            return [_unreadable(Path(course.path), course.problem) for course in faulty]
        listed: dict[str, Outline] = {}
        for course in courses:
            folder = self._folders_of[course.path]
            beside = [lesson for lesson in lessons if self._folders_of[lesson.path] == folder]
            owners = {lesson.id: lesson for lesson in reversed([*beside, *lessons])}
            for unit in course.units:
                for name in (name for name in unit.lessons if name not in listed):
                    lesson = owners.get(name) or _missing(name, course, owners)
                    listed[name] = replace(lesson, unit=unit, number=len(listed) + 1)
        own_courses = {self._folders_of[course.path] for course in courses} - {COURSE}
        governed = own_courses | {COURSE} if own_courses else set()
        taken = {lesson.path for lesson in listed.values()}
        others = [
            lesson
            for lesson in lessons
            if lesson.path not in taken and self._folders_of[lesson.path] not in governed
        ]
        return _with_clashes([*listed.values(), *others])

    def title(self) -> str:
        """The course's title, or nothing if it has none."""
        return next((course.title for course in _ruling(self._contents()[1])), "")

    def every_lesson(self) -> list[Outline]:
        """The outline of every lesson in the folders, whether or not the course lists it."""
        return self._contents()[0]

    def hidden(self) -> set[str]:
        """The ids of the lessons that the course leaves out."""
        offered = {lesson.id for lesson in self.outlines()}
        return {lesson.id for lesson in self.every_lesson()} - offered

    def _offered_first(self) -> list[Outline]:
        return [*self.outlines(), *self.every_lesson()]

    def _contents(self) -> tuple[list[Outline], list[Course]]:
        """The lessons and the courses in the folders. Only files that have changed are read."""
        self._folders_of = {
            str(path.resolve()): folder
            for folder in dict.fromkeys(folder.resolve() for folder in self.folders)
            for path in toml_files(folder)
        }
        found = self._cache.contents(map(Path, self._folders_of))
        lessons = [each for each in found if isinstance(each, Outline)]
        return lessons, [each for each in found if isinstance(each, Course)]

    def locate(self, name: str) -> Path:
        """The file of a lesson, given by its path or its id."""
        if os.path.isfile(name) or name.lower().endswith(".toml") or os.sep in name:
            return Path(name)
        lessons = {lesson.id: lesson for lesson in reversed(self._offered_first())}
        if name in lessons:
            return Path(lessons[name].path)
        if os.path.isfile(f"{name}.toml"):
            return Path(f"{name}.toml")
        raise TutorError(f"There is no lesson {name}. {suggest(name, reversed(lessons))}")

    def for_study(self, name: str) -> Outline:
        """The outline of a lesson to keep progress for. One with another's id is refused."""
        path = self.locate(name).resolve()
        for listed in self.outlines():
            if listed.problem and listed.path == str(path):
                raise TutorError(listed.problem)
        lesson = outline(path)
        if name in self.hidden():
            raise TutorError(f"{name} is not in this course. See what is: mdp-tutor list")
        namesakes = (other for other in self._offered_first() if other.id == lesson.id)
        owner = next(namesakes, None) or (lesson if lesson.problem else self._claim(lesson))
        if owner.path != lesson.path:
            lesson = _clashing(lesson, owner)
        if lesson.problem:
            raise TutorError(lesson.problem)
        return replace(lesson, unit=owner.unit, number=owner.number)

    def _claim(self, lesson: Outline) -> Outline:
        """The lesson that owns this one's id: the first opened by path, while it keeps that id."""
        record, paths = self.home / "opened.json", dict[str, str]()
        with suppress(OSError, ValueError, TypeError):
            paths = dict(json.loads(record.read_bytes()))
        if (earlier := str(paths.get(lesson.id, ""))) != lesson.path:
            if os.path.isfile(earlier) and (owner := outline(Path(earlier))).id == lesson.id:
                return owner
            with suppress(OSError):  # then progress cannot be kept either, and that is reported
                self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
                record.write_text(json.dumps(paths | {lesson.id: lesson.path}))
        return lesson


def _from_fields(fields: dict[str, Any]) -> Outline | Course:
    """The outline or the course that was cached as these fields."""
    if "units" in fields:
        return replace(Course(**fields), units=[Unit(**unit) for unit in fields["units"]])
    return Outline(**fields)


def _ruling(courses: list[Course]) -> list[Course]:
    """The courses that are followed: the first of each folder's, or else the bundled one."""
    firsts: dict[Path, Course] = {}
    for course in courses:
        firsts.setdefault(Path(course.path).parent, course)
    return [course for folder, course in firsts.items() if folder != COURSE] or courses


def _unreadable(path: Path, problem: str) -> Outline:
    """The outline that stands for a file which cannot be read."""
    return Outline(str(path), printable(path.stem), printable(path.name), problem=problem)


def _missing(name: str, course: Course, owners: Mapping[str, Outline]) -> Outline:
    """The outline that stands for a lesson which the course lists, but which there is not."""
    from tui_mdp.course.file.course_file import read_course

    problem = f"There is no lesson {name}."
    try:
        read_course(Path(course.path), owners)
    except TutorError as error:
        problem = str(error)
    return Outline(course.path, printable(name), printable(name), problem=printable(problem))


def _with_clashes(lessons: list[Outline]) -> list[Outline]:
    """The outlines, with a problem in each whose id an earlier one has."""
    owners = {lesson.id: lesson for lesson in reversed(lessons)}
    return [
        lesson if owners[lesson.id] is lesson else _clashing(lesson, owners[lesson.id])
        for lesson in lessons
    ]


def _clashing(lesson: Outline, owner: Outline) -> Outline:
    """The outline, with the problem that another lesson already has its id."""
    cause = f"{lesson.path}:1: the id {lesson.id} is taken by {owner.path}"
    mend = 'They would share progress, so give this one its own: id = "…".'
    if not owner.is_bundled:
        mend += " If it is a newer copy, remove the old one."
    return replace(lesson, problem=lesson.problem or printable(f"{cause}. {mend}"))
