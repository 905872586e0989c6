"""Writes out a lesson or an exam, once its lessons are known to be sound."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tui_mdp.authoring.check import report_on
from tui_mdp.authoring.export.exam import Pick, choose_questions
from tui_mdp.authoring.export.exam_papers import VARIANT_LETTERS, exam_papers
from tui_mdp.authoring.export.folder import clear_leftovers, write_files
from tui_mdp.authoring.export.gift import gift
from tui_mdp.authoring.export.sheets import sheets
from tui_mdp.authoring.export.variants import Losses, variants_of
from tui_mdp.authoring.pages import states_drawn
from tui_mdp.authoring.texts import images_of
from tui_mdp.course.file.faults import LessonError
from tui_mdp.course.lesson import Lesson
from tui_mdp.course.page import Page
from tui_mdp.errors import TutorError
from tui_mdp.tutor.cards.pages import page_card

MAX_SIZE = 30_000
_PER_ITEM = 100


def _refuse_if_too_large(lesson: Lesson) -> None:
    """Raise a fault if the lesson is too large to export with a model drawn for every cell."""
    size = 0
    for page in lesson.pages:
        card = page_card(page)
        size += max(len(card.parts), 1) * (_PER_ITEM + states_drawn(page, card))
        if size > MAX_SIZE:
            cause = "by here, the lesson is over the limit of size for an export."
            mend = "Split it, or use smaller models or tables."
            raise lesson.source.document.error(("pages", page.index), f"{cause} {mend}")


def _sound_lesson(path: Path, seed: int | None) -> Lesson:
    """The lesson at this path, if it has no faults and is small enough to export."""
    report = report_on(path, seed)
    if not (report.is_sound and report.source):
        raise LessonError(report.faults)
    lesson = Lesson(report.source)
    _refuse_if_too_large(lesson)
    return lesson


def _note_images(pages: Iterable[Page], losses: Losses) -> None:
    for page in pages:
        if any(images_of(page)):
            losses.note("Images are left out, and only their descriptions are given", page)


def export_lesson(
    path: Path, kind: str, folder: Path, wanted: int | None, seed: int | None, reading: bool
) -> tuple[list[Path], Losses]:
    """Write the lesson into the folder, as "gift" or "html", in `wanted` variants if given.

    Returns the files written, which are named after the lesson's, and what they could not carry.
    With `reading`, worksheets include the pages that ask nothing.
    """
    lesson, losses = _sound_lesson(path, seed), Losses()
    if not any(page.is_task if kind == "html" else page.is_question for page in lesson.pages):
        raise TutorError(f"{path}: there are no questions to export. Add a page with ask.")
    variants = variants_of(lesson.source, wanted, seed, losses)
    _note_images(lesson.pages, losses)
    texts = gift(variants, losses) if kind == "gift" else sheets(variants, reading, losses)
    files = write_files(folder, path.stem, texts)
    if kind == "html":
        clear_leftovers(folder, rf"{re.escape(path.stem)}-worksheet-\d+\.html", files, losses)
    return files, losses


def export_exam(
    picks: Sequence[Pick], title: str, folder: Path, wanted: int, seed: int | None
) -> tuple[list[Path], Losses]:
    """Write an exam's papers and answers. Returns the files, and what they could not carry."""
    if wanted > len(VARIANT_LETTERS):
        raise TutorError(f"An exam has at most {len(VARIANT_LETTERS)} variants. Ask for fewer.")
    # What `variants_of` notes is of whole lessons, and most of their pages are not set.
    variants = {
        path: variants_of(_sound_lesson(path, seed).source, wanted, seed, Losses())
        for path in dict.fromkeys(pick.path for pick in picks)
    }
    losses = Losses()
    questions = choose_questions(picks, variants, losses)
    _note_images((shown.page for each in questions for shown in each.reading + each.asked), losses)
    files = write_files(folder, "exam", exam_papers(title, questions, losses))
    clear_leftovers(folder, rf"exam-[{VARIANT_LETTERS}]\.html", files, losses)
    return files, losses
