"""Finds every fault of a lesson file: with its default numbers, and then under fresh ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tui_mdp.authoring.cautions import unpaid_grids
from tui_mdp.authoring.draws import case_of, first_untried, follows_draw, seeds_by_coverage
from tui_mdp.authoring.pages import check_page
from tui_mdp.authoring.parameters import parameter_faults
from tui_mdp.content.numbers import format_count, format_series
from tui_mdp.course.catalogue import Outline, toml_files
from tui_mdp.course.file.course_file import is_course_file
from tui_mdp.course.file.document import Document, MendedSyntaxError, read_document
from tui_mdp.course.file.faults import MAX_FAULTS, Fault, LessonError, collecting
from tui_mdp.course.file.validation import Source, validate
from tui_mdp.course.lesson import Lesson, draw_lesson
from tui_mdp.course.params import Draw, format_draw, varying_params
from tui_mdp.work import LESSON_UNITS, Budget, lesson_limit, spend

_UNITS_FOR_DRAWS = 2_000_000  # units: about a second, which is some tens of draws


@dataclass
class Report:
    """What checking one lesson file found. As a string, it is a one-line summary."""

    path: Path
    source: Source | None = None
    faults: list[Fault] = field(default_factory=list)
    draws: int = 0  # how many different ones were tried
    untried_seed: int | None = None  # one that there was no time for
    unsearched: list[str] = field(default_factory=list)  # pages not fully searched for luck

    @property
    def is_sound(self) -> bool:
        """Whether there are no faults but warnings."""
        return all(fault.warning for fault in self.faults)

    @property
    def covered(self) -> dict[str, int]:
        """How many of each thing were checked."""
        pages = Lesson(self.source).pages if self.source else []
        return {
            "model": len(self.source.spec.models) if self.source else 0,
            "page": len(pages),
            "question": sum(page.is_graded for page in pages),
            "walk": sum(bool(page.spec.walk) for page in pages),
            "expected key": sum(page.spec.expect is not None for page in pages),
            "draw": self.draws,
        }

    @property
    def left_undone(self) -> list[str]:
        """A sentence for each search that stopped early, because the lesson is slow."""
        sentences = []
        if self.untried_seed is not None:
            seed = self.untried_seed
            sentences.append(f"Other draws were left untried to save time, such as --seed {seed}.")
        if self.unsearched:
            pages = format_series(self.unsearched)
            sentences.append(f"The search for lucky wrong methods stopped early on {pages}.")
        return sentences

    def __str__(self) -> str:
        warnings = sum(fault.warning for fault in self.faults)
        found = "no faults" if self.is_sound else format_count(len(self.faults) - warnings, "fault")
        if warnings:
            found += f", {format_count(warnings, 'warning')}"
        counts = (format_count(count, noun) for noun, count in self.covered.items() if count)
        checked = [f"Checked {', '.join(counts)}."] if self.is_sound else []
        return " ".join([f"{self.path}: {found}.", *checked, *self.left_undone])


def check_file(path: Path) -> list[Fault]:
    """The file's faults and warnings, in the order of the file."""
    return report_on(path).faults


def report_on(path: Path, seed: int | None = None) -> Report:
    """Check the file with its defaults and with fresh draws or, given a seed, only that draw."""
    report = Report(path)
    with collecting(report.faults):
        source = report.source = validate(_read(path, report.faults))
        with lesson_limit() as budget:
            report.faults += _faults_with_defaults(Lesson(source), budget, report.unsearched)
            if report.is_sound:  # what was left unchecked must not pass for sound
                with source.document.at():
                    spend(0)
        unsettled = any(fault.where.startswith(("params", "require")) for fault in report.faults)
        if budget.left >= 0 and varying_params(source) and not unsettled:
            _check_draws(report, source, seed, LESSON_UNITS - budget.left)
    report.faults = LessonError(report.faults).faults[:MAX_FAULTS]
    return report


def _read(path: Path, faults: list[Fault]) -> Document:
    """The file as a document. What had to be mended to read it is added to `faults`."""
    try:
        return read_document(path)
    except MendedSyntaxError as error:
        faults += error.faults
        return error.document


def _faults_with_defaults(lesson: Lesson, budget: Budget, unsearched: list[str]) -> Iterator[Fault]:
    """The lesson's faults and warnings with its default numbers, as far as the budget goes.

    The id of each page whose search for lucky mistakes is cut short is added to `unsearched`.
    """
    spec = lesson.source.spec
    yield from (opening := lesson.faults())
    lenient = replace(lesson, lenient=True)
    if not (spec.models or spec.pages or lesson.source.faults):
        yield lesson.source.document.fault((), "the lesson is empty. Add a model or a page.")
    for key in ("title", "summary"):
        if re.search(r"\{@|\$\\", getattr(spec, key) or ""):
            message = "this is shown on home just as it is typed. Use plain text, such as γ."
            yield lesson.source.document.fault((key,), message, warning=True)
    if budget.left >= 0:
        yield from parameter_faults(lesson)
        for place, message in unpaid_grids(lesson):
            yield lesson.source.document.fault(place, message, warning=True)
    for page in lesson.pages:
        if budget.left < 0:
            return
        check = check_page(page, thorough=True, with_expect=True)
        yield from (faults := check.faults)
        if check.is_cut_short:
            unsearched.append(page.id)
        if any(fault in opening for fault in faults):  # it stopped at a model's, and may have more
            yield from check_page(
                lenient.pages[page.index], thorough=True, with_expect=False
            ).faults


def _check_draws(report: Report, source: Source, only_seed: int | None, spent: int) -> None:
    """Add to the report the new faults that fresh draws have, or the draw of `only_seed`.

    Each draw has the whole limit to itself, but none is begun once enough has been spent.
    """
    faulty = {(fault.line, fault.where) for fault in report.faults if not fault.warning}
    tried: set[object] = set()
    seeds: set[int] = set()
    for seed in seeds_by_coverage(source) if only_seed is None else [only_seed]:
        seeds.add(seed)
        faults: list[Fault] = []
        lesson = None
        with lesson_limit() as budget, collecting(faults):
            lesson = draw_lesson(source, seed)
            if (draw := tuple(lesson.draw.items())) not in tried:
                tried.add(draw)
                report.draws += 1
                faults += _faults_with_draw(lesson, tried, budget)
        for fault in faults:
            if (fault.line, fault.where) not in faulty:
                faulty.add((fault.line, fault.where))
                report.faults.append(_with_seed_named(fault, seed, lesson.draw if lesson else {}))
        spent += LESSON_UNITS - budget.left
        if not lesson:
            return
        if spent > _UNITS_FOR_DRAWS:
            break
    if only_seed is None:
        report.untried_seed = first_untried(source, seeds, tried)


def _faults_with_draw(lesson: Lesson, tried: set[object], budget: Budget) -> Iterator[Fault]:
    """The faults of one draw, on the pages whose inputs have not had these values before."""
    yield from lesson.faults()
    for page in lesson.pages:
        case = case_of(page)
        if case.inputs and case not in tried and budget.left >= 0:
            tried.add(case)
            holds = page.spec.expect is not None and follows_draw(page)
            faults = check_page(page, thorough=False, with_expect=holds).faults
            yield from (fault for fault in faults if holds or not fault.where.endswith("expect"))


def _with_seed_named(fault: Fault, seed: int, draw: Draw) -> Fault:
    """The fault, with the seed and the numbers that bring it about added to its message."""
    numbers = format_draw(draw)
    lead = f"with --seed {seed}"
    if 0 < len(numbers) <= 120:
        lead += f" ({numbers})"
    other_mend = " Or rule out such numbers, with require." if draw else ""
    return replace(fault, message=f"{lead}: {fault.message}{other_mend}")


def note_clashes(reports: Sequence[Report], course: Sequence[Outline]) -> None:
    """Add a fault to each report whose lesson's id is taken, or a warning if by the course."""
    bundled = {lesson.id: Path(lesson.path) for lesson in course if lesson.is_bundled}
    owners: dict[str, Path] = {}
    for report in reports:
        if source := report.source:
            owner = owners.setdefault(source.id, report.path)
            mend = 'They would share progress, so give this one its own: id = "…".'
            if owner != report.path:
                message = f"the id {source.id} is taken by {owner}. {mend}"
                report.faults.append(source.document.fault(("id",), message))
            elif source.id in bundled and bundled[source.id].resolve() != report.path.resolve():
                if any(map(is_course_file, toml_files(report.path.parent))):
                    continue  # it stands in for the bundled lesson
                message = f"the id {source.id} is taken by a lesson of the course. {mend}"
                report.faults.append(source.document.fault(("id",), message, warning=True))
