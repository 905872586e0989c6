"""The form that sets up a quiz or an exam."""

from functools import partial
from itertools import groupby, islice
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from tui_mdp.content.blocks import Blocks, Line, Span, line, paragraph
from tui_mdp.content.numbers import format_count
from tui_mdp.course.catalogue import Outline
from tui_mdp.tutor.runs.report import skill_titles
from tui_mdp.tutor.runs.tutor import QUIZ_LENGTH, Tutor
from tui_mdp.ui.screens.dialogs import Setting
from tui_mdp.ui.screens.tutor_screen import WIDE, TutorScreen
from tui_mdp.ui.standings import skill_meters, standing_dots
from tui_mdp.ui.widgets.blocks import PanelView, literal
from tui_mdp.ui.widgets.grouped_menu import GroupedMenu, Row, heading_rows

_ROWS_AROUND_SKILLS = 15
_KINDS = {
    "quiz": "Each answer is marked at once. You have two tries, and hints.",
    "exam": "Nothing is marked until you hand in. The marked paper is kept.",
}


class _FormMenu(GroupedMenu):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "screen.start", "Start")]


class QuizForm(TutorScreen[None]):
    """Settings and a tick box for each lesson, beside a description of what they would ask."""

    HELP = "Change any line with Space or the left and right keys, then press Enter."
    CLOSED_BY_PALETTE = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right", "change(1)", "Change", tooltip="The marked line's next value"),
        Binding("left", "change(-1)", "The value before", show=False),
        Binding("u", "tick(True)", "Unit", tooltip="Tick the marked lesson's unit, or clear it"),
        Binding("a", "tick(False)", "All or none", tooltip="Tick every box, or clear them all"),
    ]

    def __init__(self, tutor: Tutor, lesson: Outline | None) -> None:
        """Tick this lesson, or else those that have been begun, or else all."""
        super().__init__()
        usable = tutor.store.standings([each for each in tutor.lessons() if each.questions])
        named = [s for s in usable if lesson and s.lesson.id == lesson.id]
        ticked = named or [s for s in usable if s.finished] or usable
        self._standings = usable
        self._kind = Setting("Kind", list(_KINDS))
        self._length = Setting("Questions", ["5", str(QUIZ_LENGTH), "15", "20", "30"], chosen=1)
        self._limit = Setting("Exam minutes", ["no limit", "10", "20", "30", "45", "60", "90"])
        self._options = [self._kind, self._length, self._limit]
        self._boxes = [Setting(s.lesson.title, chosen=int(s in ticked)) for s in usable]
        self._menu, self._preview = _FormMenu(classes="panel"), PanelView(id="preview")
        self._menu.border_title = literal("Quiz or exam")

    def body(self) -> ComposeResult:
        yield Container(self._menu, self._preview, id="form")

    @property
    def _ticked(self) -> list[Outline]:
        return [s.lesson for s, box in zip(self._standings, self._boxes, strict=True) if box.chosen]

    def draw(self) -> None:
        self.header.show_line(line("mdp-tutor", style="title"))
        is_wide = self.app.size.width >= WIDE
        self._menu.show_rows(self._rows(spaced=is_wide), self._menu.choice or 0)
        lessons = self._ticked or [standing.lesson for standing in self._standings]
        count = min(int(self._length.value), sum(len(lesson.questions) for lesson in lessons))
        source = format_count(len(lessons), "lesson") if self._ticked else "every lesson"
        amount = Span(f"{format_count(count, 'question')} from {source}", "strong")
        words = paragraph(amount, ", shuffled, with new numbers. ", _KINDS[self._kind.value])
        self._preview.set_title(f"Your {self._kind.value}")
        self._preview.show([words, *self._skills(lessons)] if is_wide else [words])

    def _skills(self, lessons: list[Outline]) -> Blocks:
        """Return the skills that these lessons ask about and, if there is room, the others."""
        skills, asked = self.app.tutor.store.skills(), skill_titles(lessons)
        every = skill_titles(standing.lesson for standing in self._standings)
        others = {name: title for name, title in every.items() if name not in asked}
        room = max(self.app.size.height - _ROWS_AROUND_SKILLS, 0)
        unlisted = len(asked) - room
        asked = dict(islice(asked.items(), room))
        others = dict(islice(others.items(), room - len(asked)))
        return [
            *skill_meters(asked, skills, "ASKS ABOUT"),
            *([paragraph(f"and {unlisted} more", style="muted")] if unlisted > 0 else []),
            *skill_meters(others, skills, "LEAVES OUT"),
        ]

    def _rows(self, spaced: bool) -> list[Row]:
        rows = [Row(_stepper(each), (), index) for index, each in enumerate(self._options)]
        first, now = len(rows), self.app.tutor.clock()
        for unit, members in groupby(enumerate(self._standings), lambda pair: pair[1].lesson.unit):
            rows += heading_rows(unit.title if unit else "More", spaced=spaced)
            for index, standing in members:
                box = self._boxes[index]
                tick = Span(f"{box.value} ", "accent" if box.chosen else "muted")
                rows.append(Row(line(tick, box.name), standing_dots(standing, now), first + index))
        return [*rows, Row(), Row(line("Start", style="title"), (), first + len(self._boxes))]

    def on_option_list_option_selected(self) -> None:
        if self._menu.choice == len(self._options) + len(self._boxes):
            self.action_start()
        else:
            self.action_change(1)

    def action_change(self, by: int) -> None:
        """Step the highlighted setting to its next value, or to the one before."""
        settings, index = [*self._options, *self._boxes], self._menu.choice or 0
        if index < len(settings):
            setting = settings[index]
            setting.chosen = (setting.chosen + by) % len(setting.values)
            if setting is self._limit and setting.chosen:
                self._kind.chosen = self._kind.values.index("exam")
            self.update()

    def action_tick(self, only_unit: bool) -> None:
        """Tick every box, or those of the marked lesson's unit. If all are ticked, clear them."""
        boxes, index = self._boxes, (self._menu.choice or 0) - len(self._options)
        if only_unit:
            units = [standing.lesson.unit for standing in self._standings]
            marked = [units[index]] if 0 <= index < len(units) else []
            boxes = [box for box, unit in zip(boxes, units, strict=True) if unit in marked]
        all_ticked = all(box.chosen for box in boxes)
        for box in boxes:
            box.chosen = 0 if all_ticked else 1
        self.update()

    def action_start(self) -> None:
        """Start the quiz or the exam."""
        paths, is_exam = [lesson.path for lesson in self._ticked], self._kind.value == "exam"
        minutes = int(self._limit.value) if is_exam and self._limit.chosen else None
        quiz = partial(self.app.tutor.quiz, paths, int(self._length.value), None, is_exam, minutes)
        self.app.begin(quiz, replacing=self)


def _stepper(setting: Setting) -> Line:
    value = Span(setting.value, "strong accent")
    return line(f"{setting.name:<13}", Span("‹ ", "muted"), value, Span(" ›", "muted"))
