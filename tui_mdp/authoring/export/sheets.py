"""A worksheet and its worked key, as self-contained pages to print."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial

from tui_mdp.authoring.draws import once_for_each_case
from tui_mdp.authoring.export.leaks import sheet_numbers
from tui_mdp.authoring.export.paper import answer_space, document, lettered_options, room_to_work
from tui_mdp.authoring.export.tasks import speaks_of_the_screen, walk_task
from tui_mdp.authoring.export.typesetting import typeset
from tui_mdp.authoring.export.variants import Losses, Variant, panels_of
from tui_mdp.authoring.keys import diagnoses, worked_key
from tui_mdp.content.blocks import Blocks, Panel, paragraph
from tui_mdp.content.numbers import format_series
from tui_mdp.course.page import Page
from tui_mdp.course.params import format_draw
from tui_mdp.errors import TutorError
from tui_mdp.render.html.markup import Markup
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.figures.request import View
from tui_mdp.tutor.live.pages import still_panels
from tui_mdp.tutor.runs.leaks import Disclosure
from tui_mdp.tutor.walks.transcript import require_printable, transcript
from tui_mdp.work import lesson_limit, tracked

_html = Markup()


def sheets(variants: list[Variant], reading: bool, losses: Losses) -> dict[str, str]:
    """The HTML of each worksheet and of the key, by the ending of its file's name."""
    printed = [each.disclosures() for each in tracked(variants, "Setting questions")]
    sheet_of = sheet_numbers(printed)
    still = once_for_each_case(partial(_still, losses=losses))
    papers = [
        _Paper(variant, pages, sheet_of, len(variants) > 1, reading, losses, still)
        for variant, pages in zip(variants, printed, strict=True)
    ]
    title, files = variants[0].lesson.title, {}
    for sheet in sorted(set(sheet_of)):
        ending = "-worksheet.html" if sheet == 1 else f"-worksheet-{sheet}.html"
        worksheets = [paper.worksheet(sheet) for paper in tracked(papers, f"Writing sheet {sheet}")]
        files[ending] = document(title, worksheets)
    keys = [paper.key() for paper in tracked(papers, "Writing keys")]
    return files | {"-key.html": document(f"{title}: key", keys)}


def _still(page: Page, losses: Losses) -> str:
    """The HTML of how the page's algorithms end, or nothing if it has none to watch."""
    if not page.spec.watch:
        return ""
    try:
        with lesson_limit():
            return _html.panels(still_panels(page))
    except TutorError:
        losses.note("What these pages watch takes too long to run, and is left out", page)
        return ""


@dataclass
class _Paper:
    """One variant's worksheets and key."""

    variant: Variant
    pages: list[Disclosure]
    sheet_of: list[int]  # by page
    is_one_of_several: bool
    reading: bool
    losses: Losses
    still: Callable[[Page], str]
    _above: list[Panel] = field(default_factory=list)  # the last panels that were printed

    @cached_property
    def cards(self) -> dict[Page, Card]:
        """The card of each page."""
        return {printed.page: printed.card for printed in self.pages}

    @cached_property
    def numbers(self) -> dict[Page, int]:
        """The number that each question or walk is printed with."""
        tasks = (page for page in self.cards if page.is_task)
        return {page: number for number, page in enumerate(tasks, 1)}

    def _open_tasks_before(self, page: Page) -> list[Disclosure]:
        """The earlier tasks that the learner may still have to do when this page is read."""
        sheet, earlier = self.sheet_of[page.index], self.pages[: page.index]
        return [
            each for each in earlier if each.is_task and self.sheet_of[each.page.index] >= sheet
        ]

    def _gives_away(self, page: Page) -> bool:
        """Whether the page shows the key of a task that may still have to be done."""
        return any(map(self.pages[page.index].gives_away, self._open_tasks_before(page)))

    def _header(self, *notes: str) -> str:
        variant = f"Variant {self.variant.number}" if self.is_one_of_several else ""
        title = _html.tag("h1", _html.text(self.variant.lesson.title))
        return _html.tag(
            "header", [title, _html.tag("p", " · ".join(filter(None, [variant, *notes])))]
        )

    def _section(self, page: Page, *body: str, kind: str = "") -> str:
        card, number = self.cards[page], self.numbers.get(page)
        numbered = f"Question {number}" if number else ""
        title = _html.text(": ".join(filter(None, [numbered, card.title])))
        status = _html.tag("small", _html.text(card.status)) if card.status else ""
        heading = _html.tag("h2", title + status) if title else ""
        return _html.tag("section", [heading, *body], kind)

    def _note_of_later_questions(self, sheet: int) -> str:
        """The HTML that says which questions are on later sheets, if any are."""
        numbers = self.numbers.items()
        later = [str(number) for page, number in numbers if self.sheet_of[page.index] > sheet]
        if not later:
            return ""
        questions = "question" if len(later) == 1 else "questions"
        return _html.tag(
            "p", f"Hand this sheet in to get {questions} {format_series(later)}.", "muted"
        )

    def worksheet(self, sheet: int) -> str:
        """The HTML of the sheet with this number."""
        label = f"Sheet {sheet}" if max(self.sheet_of) > 1 else ""
        name = f"Name {_html.tag('span', '', 'blank long')}"
        sections = [self._header(label, name), self._note_of_later_questions(sheet)]
        self._above = []
        for page, card in self.cards.items():
            if self.sheet_of[page.index] != sheet:
                continue
            if page in self.numbers and sheet > 1:
                self.losses.note(
                    f"Hand out sheet {sheet} once sheet {sheet - 1} is in, as these questions "
                    "must be kept apart from earlier ones, to give no key away",
                    page,
                )
            if (self.reading or page in self.numbers) and speaks_of_the_screen(card):
                self.losses.note("These pages seem to speak of the app, so reword them", page)
            if page.spec.play and (self.reading or page in self.numbers):
                self.losses.note("Playing needs the app, so these pages have only the model", page)
            if page.spec.hints:
                self.losses.note("Hints are left off the worksheet", page)
            if page in self.numbers:
                sections.append(self._task(page, card))
            elif self.reading and self._gives_away(page):
                self.losses.note("Reading that shows a question's key is moved to the key", page)
            elif self.reading:
                text = _html.blocks(card.text)
                panels = self.still(page) or self._panels(page, card)
                sections.append(self._section(page, text, panels, kind="reading"))
        return "\n".join(sections)

    def _task(self, page: Page, card: Card) -> str:
        """The HTML of a question or a walk, with room to answer it."""
        text = _html.blocks(card.text)
        if page.spec.walk:
            self.losses.note("A walk is set as one question, with its steps in the key", page)
            task, opening = walk_task(page)
            body = [text, _html.blocks(task), self._panels(page, opening)]
            return self._section(page, *body, _html.tag("div", "", "room walk"))
        panels = self._panels(page, card)
        return self._section(page, text, panels, room_to_work(card), answer_space(card))

    def _panels(self, page: Page, card: Card) -> str:
        """The HTML of the page's panels, or "as above" if they were the last to be printed."""
        own = {
            record: f"(question\xa0{self.numbers[earlier.page]})"
            for earlier in self._open_tasks_before(page)
            for record in earlier.asked
        }
        before = {each: number for each, number in self.numbers.items() if each.index < page.index}
        panels = panels_of(page, card, list(card.parts), self.losses, own, View.PICTURE, before)
        if panels and panels == self._above:
            titles = " and ".join(panel.title for panel in panels)
            return _html.blocks([paragraph(f"{titles}: as above.", style="muted")])
        self._above = panels or self._above
        return _html.panels(panels)

    def key(self) -> str:
        """The HTML of the key: every task again, with its working."""
        seed, draw = self.variant.seed, self.variant.lesson.draw
        numbers = _html.text(format_draw(draw))
        sections = [self._header("Key", "" if seed is None else f"seed {seed}")]
        if numbers:
            sections.append(_html.tag("p", numbers, "muted"))
        for page, card in self.cards.items():
            if page in self.numbers:
                asked = _html.tag(
                    "div", _html.blocks([*card.text, *lettered_options(card)]), "asked"
                )
                worked = _html.blocks(typeset(self._worked(page, card)))
                sections.append(self._section(page, asked, worked, self.still(page), kind="worked"))
            elif self.reading and self._gives_away(page):
                sections.append(self._section(page, _html.blocks(card.text), kind="reading"))
        return "\n".join(sections)

    def _worked(self, page: Page, card: Card) -> Blocks:
        """A task's key and working: for a walk, its every step."""
        if not page.spec.walk:
            lone = diagnoses(card.parts[0]) if len(card.parts) == 1 else []
            return [*worked_key(card), *lone]
        try:
            with lesson_limit():
                require_printable(page.walk())
                return [*transcript(page), *card.explain]
        except TutorError:
            self.losses.note("A walk too long to write out has no working in the key", page)
            return card.explain
