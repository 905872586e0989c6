"""A lesson's variants, each as the cards that the app would show."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, cycle, islice

from tui_mdp.course.lesson import Lesson, drawn
from tui_mdp.course.page import Page
from tui_mdp.course.params import varying
from tui_mdp.course.scope import Record
from tui_mdp.course.validation import Source
from tui_mdp.text.layout import to_text
from tui_mdp.tutor.card import Card, Panel, Sight
from tui_mdp.tutor.library import luck_in, starts_at_optimum
from tui_mdp.tutor.mistakes import BACKUPS
from tui_mdp.tutor.pages import page_card
from tui_mdp.tutor.pictures.tables import MAX_ROWS
from tui_mdp.tutor.questions.part import Part

_SPARE_SEEDS = 30  # tried beyond three for each variant
_CUT_SHORT = re.compile(r"^\d+ of [\d,]+ \w+$|  …$|→ +\(…\)", re.MULTILINE)


@dataclass
class Losses:
    """What a format cannot carry, and of which pages."""

    pages: dict[str, dict[str, None]] = field(default_factory=dict)

    def note(self, what: str, page: Page | None = None) -> None:
        names = self.pages.setdefault(what, {})
        if page:
            names[page.spec.id or f"page {page.index + 1}"] = None

    def __iter__(self) -> Iterator[str]:
        for what, names in self.pages.items():
            yield f"{what}: {', '.join(names)}." if names else f"{what}."


@dataclass(frozen=True)
class Variant:
    number: int
    seed: int | None
    lesson: Lesson

    @property
    def cards(self) -> dict[Page, Card]:
        """Options are shuffled even with the default numbers: authors put the right one first."""
        return {page: page_card(page, self.number) for page in self.lesson.pages}


def variants_of(
    source: Source, wanted: int | None, seed: int | None, losses: Losses
) -> list[Variant]:
    """Unless a number is wanted, the one with that seed, or with the defaults."""
    if wanted is None:
        return [Variant(1, seed, Lesson(source) if seed is None else drawn(source, seed))]
    first = 1 if seed is None else seed
    tries = 3 * wanted + _SPARE_SEEDS if varying(source) else 1
    found = _distinct(source, range(first, first + tries), wanted)
    chosen = sorted(sorted(found, key=lambda each: found[each][0])[:wanted])
    if len(chosen) < wanted:
        losses.note(
            f"There are fewer different sets of numbers than variants ({len(chosen)} found), so "
            "some differ only in the order of their options. Add choices or ranges to [params]"
        )
        repeats = ((s, found[s][1]) for s in chosen)
        return [Variant(n, *pair) for n, pair in zip(count(1), islice(cycle(repeats), wanted))]
    return [Variant(number, each, found[each][1]) for number, each in enumerate(chosen, 1)]


def _distinct(source: Source, seeds: range, wanted: int) -> dict[int, tuple[int, Lesson]]:
    """By seed: how many of its tasks are right by luck or solved from the start, and the lesson."""
    found: dict[int, tuple[int, Lesson]] = {}
    for seed in seeds:
        lesson = drawn(source, seed)
        if all(lesson.draw != other.draw for _, other in found.values()):
            flaws = sum(bool(luck_in(page) or starts_at_optimum(page)) for page in lesson.pages)
            found[seed] = flaws, lesson
            if sum(not flaws for flaws, _ in found.values()) == wanted:
                break
    return found


def panels_of(
    page: Page, card: Card, parts: list[Part], losses: Losses, own: Mapping[Record, str]
) -> list[Panel]:
    """All that these parts need, with no state picked out unless what it reads depends on that."""
    records = [result.record for part in parts for result in part.key.results]
    in_place = any(isinstance(record, BACKUPS) and record.step.in_place for record in records)
    panels = card.pin(Sight(parts[0].state if in_place else None, MAX_ROWS, own=own))
    if any(_CUT_SHORT.search(to_text(panel.blocks, 10_000)) for panel in panels):
        losses.note("A model too large to list is cut short, so describe it in the text", page)
    return panels
