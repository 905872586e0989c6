"""Home: what to do next, and the course."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.geometry import Size

from tui_mdp.content.blocks import Span, line, paragraph, unstyled
from tui_mdp.course.catalogue import Outline
from tui_mdp.tutor.progress.mastery import Skill
from tui_mdp.tutor.progress.outcomes import Standing
from tui_mdp.tutor.runs.exam_list import exam_list
from tui_mdp.tutor.runs.practice import retry_missed, skipping_test
from tui_mdp.tutor.runs.scores import Score
from tui_mdp.tutor.runs.suggestions import suggestions
from tui_mdp.ui.look import styled_content
from tui_mdp.ui.screens.tutor_screen import WIDE, TutorScreen
from tui_mdp.ui.standings import DOTS_LEGEND, numbered_title
from tui_mdp.ui.widgets.blocks import literal
from tui_mdp.ui.widgets.containers import LeanHorizontal
from tui_mdp.ui.widgets.course_menu import CourseMenu, course_rows
from tui_mdp.ui.widgets.lesson_preview import LessonPreview, lesson_facts, lesson_foot
from tui_mdp.ui.widgets.next_card import NextCard, Offer

_MOST_CARDS = 4
_CARD_WIDTH = 40  # columns for each card, beyond those that are suggested
_ROWS_AROUND_LIST = 8  # of the header, the cards, the borders and the footer
_SHORT_PREVIEW = 3  # rows, beneath the list in a narrow window


class HomeScreen(TutorScreen[None]):
    """Cards for what to do next, above the list of lessons and a preview of one of them."""

    HELP = (
        "The first card is what to do next. Below it is the course, in order; open any lesson you "
        "like. A lesson has a dot for each question: ● solved unaided, ◐ solved with help, "
        "○ only shown to you."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z", "quiz", "Quiz", tooltip="Set up a quiz or an exam"),
        Binding("r", "app.review", "Review", tooltip="Review what is due, and your weakest skills"),
        Binding("s", "sandbox", "Sandbox", tooltip="Experiment with the marked lesson's model"),
        Binding("o", "app.own_problem", "Own MDP", tooltip="Enter a problem, and be taught it"),
        Binding("p", "app.progress", "Progress", tooltip="Your skills, to choose and practise"),
        Binding("h", "homework", "Homework", tooltip="New numbers for the points still to earn"),
        Binding("m", "missed", "Try your missed questions again, with new numbers", show=False),
        Binding("w", "walk", "Go straight to the marked lesson's walk", show=False),
        Binding("t", "test_out", "Take a short test, to skip the marked lesson", show=False),
        Binding("a", "afresh", "Start the marked lesson again from its first page", show=False),
        Binding("question_mark", "app.help", "Help", show=False, tooltip="This page"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._cards = [NextCard(classes="" if n else "-marked") for n in range(_MOST_CARDS)]
        self._course, self._preview = CourseMenu(classes="panel"), LessonPreview()
        self._course.border_title = literal("The course")
        self._course.border_subtitle = styled_content(DOTS_LEGEND)
        self._standings: list[Standing] = []
        self._scores: list[Score] = []
        self._skills: list[Skill] = []
        self._suggested: list[Offer] = []
        self._extras: list[Offer] = []  # the rows after the lessons
        self._course_title = ""
        self._listed_for: Size | None = None  # the window that the list's rows were made for
        self._card = 0  # the one that is marked, while no row is
        self._next = 0  # the lesson that the cards lead to, where the mark enters the list

    def body(self) -> ComposeResult:
        yield LeanHorizontal(*self._cards, id="cards")
        yield Container(self._course, self._preview, id="course")

    def on_screen_resume(self) -> None:
        app, tutor = self.app, self.app.tutor
        self._standings, self._skills = tutor.standings(), tutor.store.skills()
        self._scores = tutor.scores()
        self._course_title = tutor.catalogue.title()
        suggested = suggestions(tutor, self._standings)
        self._suggested = [
            Offer(
                each.heading,
                each.subject,
                " · ".join(filter(None, [each.place, each.about])),
                partial(app.begin, each.start),
            )
            for each in suggested
        ]
        places = {standing.lesson.id: index for index, standing in enumerate(self._standings)}
        self._next = next((places[each.lesson] for each in suggested if each.lesson in places), 0)
        about = "Small problems with new numbers, for as long as you like."
        drill = partial(app.begin, tutor.drill)
        self._extras = [Offer("∞", "Random policy iteration", about, drill)]
        about = "Type in a problem from homework, and be taught it. The sandbox lists those kept."
        self._extras.append(Offer("+", "Bring your own problem", about, app.action_own_problem))
        if exams := exam_list(tutor):
            title = f"Your exams and papers ({len(exams)})"
            about = "Read a marked paper again, or go on with an exam."
            self._extras.append(Offer("≡", title, about, app.action_exams))
        self._card, self._course.highlighted, self._listed_for = 0, None, None

    def _offers(self) -> list[Offer]:
        """Return what the cards offer: the suggestions, and more if there is room."""
        always = [
            Offer("Quiz", "Test yourself", "a quiz or an exam, with new numbers", self.action_quiz),
            Offer(
                "Sandbox",
                "Try your own model",
                "its values follow each change",
                self.action_sandbox,
            ),
        ]
        room = min(self.app.size.width // _CARD_WIDTH, _MOST_CARDS)
        return [*self._suggested, *always][: max(room, len(self._suggested))]

    def draw(self) -> None:
        solved = sum(standing.solved for standing in self._standings)
        total = sum(standing.total for standing in self._standings)
        name = line(Span("mdp-tutor", "title"), Span(f"  {self._course_title}", "muted"))
        self.header.show_line(name, line(f"{solved} of {total} solved", style="muted"))
        offers, choice = self._offers(), self._course.choice
        self._card %= len(offers)
        for index, card in enumerate(self._cards):
            offer = offers[index] if index < len(offers) else None
            card.show_offer(offer, is_marked=choice is None and index == self._card)
        size, now = self.app.size, self.app.tutor.clock()
        if self._listed_for != size:
            self._listed_for, is_wide = size, size.width >= WIDE
            height = size.height - _ROWS_AROUND_LIST - (0 if is_wide else _SHORT_PREVIEW)
            rows = course_rows(self._standings, self._scores, self._extras, now, height, is_wide)
            self._course.show_rows(rows, choice)
        self._draw_preview(self._next if choice is None else choice, now)

    def _draw_preview(self, index: int, now: float) -> None:
        """Preview this row of the list. A narrow window has room for two lines."""
        if index >= len(self._standings):
            extra = self._extras[index - len(self._standings)]
            self._preview.show_words(extra.subject, [paragraph(extra.detail)])
            return
        standing = self._standings[index]
        lesson, title = standing.lesson, unstyled(numbered_title(standing.lesson)).strip()
        if lesson.problem:
            fault = paragraph("This file has a fault. Press Enter to see it.", style="wrong")
            self._preview.show_words(title, [fault])
            return
        facts = lesson_facts(standing, [each.lesson for each in self._standings], now)
        head = [paragraph(f"{lesson.summary}\n" if lesson.summary else "", facts)]
        if lesson.unit and not lesson.is_open(now):
            closed = Span(f"Not open yet. It {lesson.unit.dates(now)}.\n", "accent")
            self._preview.show_words(title, [paragraph(closed, lesson.summary)])
        elif self.app.size.width >= WIDE:
            foot = lesson_foot(standing, self._skills)
            self._preview.show_words(title, head, foot, lesson.path)
        else:
            self._preview.show_words(title, head)

    @property
    def lesson(self) -> Outline | None:
        """The lesson that is marked in the list, if one is."""
        return self._lesson_at(self._course.choice)

    @property
    def previewed(self) -> Outline | None:
        """The lesson that is marked or, while a card is, the one that the cards lead to."""
        return self._lesson_at(self._next if self._course.choice is None else self._course.choice)

    def _lesson_at(self, index: int | None) -> Outline | None:
        if index is None or index >= len(self._standings):
            return None
        return self._standings[index].lesson

    def _is_closed(self, lesson: Outline | None) -> bool:
        return lesson is not None and not lesson.is_open(self.app.tutor.clock())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        lesson = self.previewed
        if action in ("walk", "test_out", "afresh") and self._is_closed(lesson):
            return False
        if action == "homework":
            return any(each.to_earn and self.app.tutor.clock() <= each.due for each in self._scores)
        if action == "walk":
            return bool(lesson and (lesson.walks or not lesson.has_pages))
        if action == "test_out":
            return bool(lesson and lesson.questions)
        if action == "afresh":
            return lesson is not None
        return action != "leave" and super().check_action(action, parameters)

    def on_option_list_option_highlighted(self) -> None:
        self.update()

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        """Open the marked card or row."""
        if self._is_closed(self.lesson):
            self.app.bell()  # its row and its preview say when it opens
        elif self.lesson:
            self.app.open_lesson(self.lesson)
        elif self._course.choice is None:
            self._offers()[self._card].accept()
        else:
            self._extras[self._course.choice - len(self._standings)].accept()

    def action_card(self, by: int) -> None:
        """Mark the card this far to the right of the marked one or, from the list, the first."""
        self._card = self._card + by if by and self._course.choice is None else 0
        self._course.choose(None)
        self.update()

    def action_move(self, by: int) -> None:
        """Move the mark down the list, or up it. Beyond either end are the cards."""
        choice, count = self._course.choice, len(self._standings) + len(self._extras)
        if choice is None:
            self._course.choose(self._next if by > 0 else count - 1)
        elif 0 <= choice + by < count:
            self._course.choose(choice + by)
        else:
            self.action_card(0)

    def action_homework(self) -> None:
        """Start on the points still to earn: in the marked lesson's unit, or the next due."""
        lesson = self.lesson
        is_set = lesson and any(each.unit == lesson.unit for each in self._scores)
        self.app.begin(partial(self.app.tutor.homework, lesson.path if lesson and is_set else ""))

    def action_missed(self) -> None:
        """Start a quiz of the missed questions."""
        self.app.begin(partial(retry_missed, self.app.tutor))

    def action_test_out(self) -> None:
        """Start the test by which the previewed lesson can be skipped."""
        assert self.previewed
        self.app.begin(partial(skipping_test, self.app.tutor, self.previewed.path))

    def action_afresh(self) -> None:
        """Start the previewed lesson again from its first page."""
        assert self.previewed
        self.app.begin(partial(self.app.tutor.learn, self.previewed.path, afresh=True))

    def action_walk(self) -> None:
        """Open the previewed lesson's walk."""
        assert self.previewed
        self.app.begin(partial(self.app.tutor.step, self.previewed.path))

    def action_sandbox(self) -> None:
        """Open the sandbox, on the marked lesson if there is one."""
        self.app.open_sandbox(self.lesson)

    def action_quiz(self) -> None:
        """Open the quiz form, with the marked lesson ticked."""
        self.app.action_quiz(self.lesson)
