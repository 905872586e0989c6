"""Chooses the draws for a lesson's variants, so that they share as few answers as they can."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import tee
from typing import NamedTuple

from tui_mdp.authoring.draws import case_of, once_for_each_case
from tui_mdp.course.file.validation import Source
from tui_mdp.course.lesson import Lesson, draw_lesson
from tui_mdp.course.page import Page
from tui_mdp.immutable import immutable
from tui_mdp.tutor.cards.library import luck_in, starts_at_optimum
from tui_mdp.tutor.questions.building import parts_of
from tui_mdp.tutor.questions.forms import NumberForm
from tui_mdp.work import tracked


class Answer(NamedTuple):
    """The key of one cell of one page, both given by their indexes."""

    page: int
    cell: int
    key: Hashable


@immutable(eq=False)
class Candidate:
    """One draw of the lesson, which may be chosen as a variant."""

    seed: int
    lesson: Lesson
    answers_of: Callable[[Page], list[Answer]]
    has_flaw: Callable[[Page], bool]

    @cached_property
    def answers(self) -> list[Answer]:
        """The keys of all its pages that a neighbour could copy."""
        return [answer for page in self.lesson.pages for answer in self.answers_of(page)]

    @cached_property
    def is_flawed(self) -> bool:
        """Whether any of its tasks has a flaw."""
        return any(map(self.has_flaw, self.lesson.pages))

    @cached_property
    def flaws(self) -> int:
        """How many of its tasks have a flaw."""
        return sum(map(self.has_flaw, self.lesson.pages))


def _has_flaw(page: Page) -> bool:
    """Whether the page's task is right by luck, or solved from the start."""
    return bool(luck_in(page)) or starts_at_optimum(page)


def _answers(page: Page) -> list[Answer]:
    """The numbers that a neighbour could copy. A walk goes by the parameters that it reads."""
    answers = [Answer(page.index, 0, case_of(page).inputs)] if page.spec.walk else []
    for cell, part in enumerate(parts_of(page) if page.spec.answer else ()):
        if isinstance(part.underlying.form, NumberForm):
            answers.append(Answer(page.index, cell, part.underlying.answer))
    return answers


def _candidates(source: Source, seeds: range) -> Iterator[Candidate]:
    """A candidate for each different draw that these seeds give."""
    seen = set()
    answers_of, has_flaw = once_for_each_case(_answers), once_for_each_case(_has_flaw)
    for seed in seeds:
        lesson = draw_lesson(source, seed)
        if (draw := tuple(lesson.draw.items())) not in seen:
            seen.add(draw)
            yield Candidate(seed, lesson, answers_of, has_flaw)


def least_alike(source: Source, seeds: range, wanted: int) -> list[Candidate]:
    """Up to `wanted` draws, chosen in turn for fewest flaws and then fewest repeated answers."""
    candidates = _candidates(source, seeds)
    chosen: list[Candidate] = []
    uses = Counter[Answer]()
    for _ in tracked(range(wanted), "Choosing numbers"):
        candidates, offered = tee(candidates)  # a draw is made once, and only if it is needed
        best = _best((each for each in offered if each not in chosen), uses)
        if best is None:
            break
        chosen.append(best)
        uses.update(best.answers)
    return chosen


def _best(candidates: Iterable[Candidate], uses: Counter[Answer]) -> Candidate | None:
    """The candidate with the fewest flaws, and then the fewest answers that are already used.

    Flaws are slow to find, so they are sought in order of repeats, until a candidate has none.
    """
    repeats: dict[Candidate, int] = {}
    for candidate in candidates:
        repeats[candidate] = sum(uses[answer] for answer in candidate.answers)
        if not repeats[candidate] and not candidate.is_flawed:
            return candidate
    ranked = sorted(repeats, key=repeats.__getitem__)
    flawless = next((each for each in ranked if not each.is_flawed), None)
    return flawless or min(ranked, key=lambda each: each.flaws, default=None)


def shared_pages(chosen: list[Candidate]) -> list[int]:
    """The indexes of the pages on which two of these draws have the same answer."""
    uses = Counter(answer for candidate in chosen for answer in candidate.answers)
    return sorted({answer.page for answer, times in uses.items() if times > 1})
