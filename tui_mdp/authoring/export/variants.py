"""A lesson's variants, each as the cards that the app would show."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle, islice

from tui_mdp.authoring.export.choosing import least_alike, shared_pages
from tui_mdp.content.blocks import Panel, paragraph
from tui_mdp.course.calls.table import Record
from tui_mdp.course.file.validation import Source
from tui_mdp.course.lesson import Lesson, draw_lesson
from tui_mdp.course.page import Page
from tui_mdp.course.params import varying_params
from tui_mdp.immutable import immutable
from tui_mdp.mdp.planning.lookahead import Backup
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.figures.request import PanelRequest, View
from tui_mdp.tutor.figures.tables import MAX_ROWS
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.runs.leaks import Disclosure

_SPARE_SEEDS = 100  # tried beyond three for each variant


@dataclass
class Losses:
    """What a format cannot carry, and of which pages. Iterating gives a sentence for each."""

    pages: dict[str, dict[str, None]] = field(default_factory=dict)

    def note(self, what: str, page: Page | None = None) -> None:
        """Record that this is lost, on this page if one is given."""
        names = self.pages.setdefault(what, {})
        if page:
            names[page.spec.id or f"page {page.index + 1}"] = None

    def __iter__(self) -> Iterator[str]:
        for what, names in self.pages.items():
            yield f"{what}: {', '.join(names)}." if names else f"{what}."


@immutable
class Variant:
    """One version of a lesson, with its own numbers and its own order of options."""

    number: int
    seed: int | None
    lesson: Lesson

    @property
    def cards(self) -> dict[Page, Card]:
        """Each page's card. Options are always shuffled, as authors put the right one first."""
        return {page: page_card(page, self.number) for page in self.lesson.pages}

    def disclosures(self) -> list[Disclosure]:
        """What each page asks for, and what it shows."""
        return [Disclosure(page, card) for page, card in self.cards.items()]


def variants_of(
    source: Source, wanted: int | None, seed: int | None, losses: Losses
) -> list[Variant]:
    """The `wanted` variants that differ most or, if `wanted` is None, the seed's one."""
    if wanted is None:
        return [Variant(1, seed, Lesson(source) if seed is None else draw_lesson(source, seed))]
    first = 1 if seed is None else seed
    tries = 3 * wanted + _SPARE_SEEDS if varying_params(source) else 1
    chosen = least_alike(source, range(first, first + tries), wanted)
    for index in shared_pages(chosen):
        losses.note(
            "Some variants have the same answer to these, so give them more numbers to vary",
            chosen[0].lesson.pages[index],
        )
    if len(chosen) < wanted:
        losses.note(
            f"There are fewer different sets of numbers than variants ({len(chosen)} found), so "
            "some differ only in the order of their options. Add choices or ranges to [params]"
        )
    draws = islice(cycle(sorted(chosen, key=lambda draw: draw.seed)), wanted)
    return [Variant(number, draw.seed, draw.lesson) for number, draw in enumerate(draws, 1)]


def panels_of(
    page: Page,
    card: Card,
    parts: list[Part],
    losses: Losses,
    own: Mapping[Record, str],
    view: View = View.TABLES,
    earlier: Mapping[Page, int] | None = None,
) -> list[Panel]:
    """The panels that these parts need on paper. `own` has texts to show in place of records.

    `earlier` has the numbers of earlier questions. A model that one of them builds is not shown.
    No state is picked out, unless the values that it reads depend on that.
    """
    records = [result.record for part in parts for result in part.key.results]
    in_place = any(isinstance(record, Backup) and record.lookahead.in_place for record in records)
    state = parts[0].state if in_place else None
    built = {
        other.model.name: Panel("Model", [paragraph(f"Use your model from question {number}.")])
        for other, number in (earlier or {}).items()
        if other.spec.build and other.lesson.id == page.lesson.id
    }
    panels = card.pin(PanelRequest(state, MAX_ROWS, own=own, view=view, built=built))
    if any(panel.is_cut_short for panel in panels):
        losses.note("A model too large to list is cut short, so describe it in the text", page)
    return panels
