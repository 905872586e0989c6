"""The app: its themes, and the ways from one screen to another."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from tui_mdp.content.blocks import Blocks, paragraph
from tui_mdp.course.catalogue import Outline
from tui_mdp.course.glossary import glossary, glossary_entries
from tui_mdp.errors import TutorError
from tui_mdp.tutor.runs.exam_list import NO_EXAMS, exam_list
from tui_mdp.tutor.runs.finding import page_offers
from tui_mdp.tutor.runs.practice import retry_missed
from tui_mdp.tutor.runs.tutor import Tutor
from tui_mdp.ui.commands import Command, Palette
from tui_mdp.ui.help import help_text
from tui_mdp.ui.link import Link
from tui_mdp.ui.look import DARK, LIGHT, THEMES, AsciiOnly
from tui_mdp.ui.navigator import Navigator
from tui_mdp.ui.ordered_app import QUIT_KEYS
from tui_mdp.ui.screens.home import HomeScreen
from tui_mdp.ui.screens.text import TextScreen
from tui_mdp.ui.screens.tutor_screen import TutorScreen

if TYPE_CHECKING:
    from tui_mdp.course.models.model import Model
    from tui_mdp.tutor.runs.run import Run


class TutorApp(Navigator, inherit_bindings=False):
    """The tutor's screens, for one learner."""

    TITLE = "mdp-tutor"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # with Textual's own commands: `action_palette` opens ours
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "palette", "Go to", tooltip="Find a page, a lesson or a term"),
        Binding("ctrl+g", "glossary", "Glossary", tooltip="Every symbol, and its names in books"),
        Binding(
            "ctrl+f",
            "formulas",
            "Formulas",
            tooltip="Every formula. It is help with any formula that you have left unanswered.",
        ),
        Binding("ctrl+t", "switch_theme", "Light or dark", show=False),
        Binding(",".join(QUIT_KEYS), "quit", "Quit", show=False, priority=True),
    ]

    def __init__(
        self,
        tutor: Tutor,
        first: Screen[Any] | None = None,
        *,
        ascii_only: bool = False,
        remote: bool = False,
    ) -> None:
        """Set up the app, to open at `first` or else at home. If `remote`, it offers no files."""
        self._own_filters = [AsciiOnly()] if ascii_only else []
        super().__init__()
        self.tutor, self.remote, self._first = tutor, remote, first
        self.link = Link(remote)
        self.animation_level = "none"
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning it would have every style parsed and applied twice.
        self.set_reactive(App.theme, THEMES.get(tutor.store.setting("theme") or "", DARK).name)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def get_key_display(self, binding: Binding) -> str:
        return super().get_key_display(binding).replace("⏎", "enter")

    def post_display_hook(self) -> None:
        if self.screen_stack and isinstance(self.screen, TutorScreen):
            self.screen.repainter.after_frame()

    def on_mount(self) -> None:
        self.push_screen(self._first or HomeScreen())
        if self.link.is_far:
            self.set_interval(1, self._hold_clock_if_cut_off)

    def _hold_clock_if_cut_off(self) -> None:
        """Stop a timed exam's clock while the terminal is silent, and start it when it answers."""
        for run in self._open_runs():
            if run.seconds_left and run.takes_answers:
                run.hold_clock(not self.link.check())

    def close(self, screen: Screen[Any]) -> None:
        if screen is not self.screen:
            return
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.switch_screen(HomeScreen())

    def is_over_home(self, screen: Screen[Any]) -> bool:
        beneath = takewhile(lambda other: other is not screen, self.screen_stack[1:])
        return all(isinstance(other, HomeScreen) for other in beneath)

    def tell(self, title: str, text: Blocks) -> None:
        self.push_screen(TextScreen(title, text))

    def attempt(
        self, make: Callable[[], Screen[Any]], replacing: Screen[Any] | None = None
    ) -> None:
        if replacing and replacing is not self.screen:  # a key that was typed ahead
            return
        try:
            screen = make()
        except TutorError as error:
            self.tell("That cannot be opened", [paragraph(text) for text in str(error).split("\n")])
        else:
            (self.switch_screen if replacing else self.push_screen)(screen)

    def begin(self, start: Callable[[], Run], replacing: Screen[Any] | None = None) -> None:
        from tui_mdp.ui.screens.ending import screen_for

        self.attempt(lambda: screen_for(start()), replacing)

    def open_lesson(self, lesson: Outline) -> None:
        if lesson.has_model and not lesson.has_pages:
            self.open_sandbox(lesson)
        else:
            self.begin(partial(self.tutor.learn, lesson.path))

    def open_sandbox(self, lesson: Outline | None) -> None:
        from tui_mdp.tutor.cards.library import lesson_at
        from tui_mdp.ui.sandbox.choosing import ChoosingScreen

        files = None if self.remote else self.tutor.catalogue

        def choosing() -> ChoosingScreen:
            chosen = lesson_at(self.tutor.for_study(lesson.path).path) if lesson else None
            return ChoosingScreen(chosen, files)

        self.attempt(choosing)

    def open_model(self, model: Callable[[], Model]) -> None:
        from tui_mdp.sandbox.draft import Draft
        from tui_mdp.sandbox.draft_store import DraftStore
        from tui_mdp.ui.sandbox.screen import SandboxScreen

        def make_screen() -> SandboxScreen:
            draft, files = Draft.of(model()), None if self.remote else self.tutor.catalogue
            return SandboxScreen(draft, files, DraftStore(self.tutor.store.path, None, draft.name))

        self.attempt(make_screen)

    def action_own_problem(self) -> None:
        from tui_mdp.ui.sandbox.own import new_problem_screen

        self.push_screen(new_problem_screen(self))

    def action_help(self) -> None:
        """Open or close the help for the screen in front."""
        if isinstance(screen := self.screen, TextScreen) and screen.heading == "Help":
            self.close(screen)
        elif isinstance(screen, TutorScreen):
            self.tell("Help", help_text(screen))

    def _look_up(self, title: str, entries: Callable[[str], Blocks], query: str) -> None:
        """Open a page of reference in place of any other. With no query, close it if it is open."""
        from tui_mdp.ui.screens.reference import ReferenceScreen

        if not isinstance(screen := self.screen, ReferenceScreen):
            self.push_screen(ReferenceScreen(title, entries, query))
        elif query or screen.heading != title:
            self.switch_screen(ReferenceScreen(title, entries, query))
        else:
            self.close(screen)

    def action_glossary(self, query: str = "") -> None:
        """Open or close the glossary."""
        self._look_up("Glossary", glossary, query)

    def _open_runs(self) -> list[Run]:
        """Return the runs of the screen in front and of those beneath it."""
        screens = (screen for screen in self.screen_stack if isinstance(screen, TutorScreen))
        return [run for screen in screens if (run := screen.shown_run())]

    @property
    def _can_look_up(self) -> bool:
        return all(run.allows_looking_up for run in self._open_runs())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("formulas", "glossary"):
            return self._can_look_up
        return super().check_action(action, parameters)

    def action_formulas(self, query: str = "") -> None:
        """Open or close the formula sheet."""
        from tui_mdp.course.formulas import formula_sheet
        from tui_mdp.tutor.runs.formula_help import note_look_at_formulas

        note_look_at_formulas(self.tutor, self._open_runs())
        self._look_up("Formulas", partial(formula_sheet, self.tutor.lessons()), query)

    def action_quiz(self, lesson: Outline | None = None) -> None:
        from tui_mdp.ui.screens.quiz_form import QuizForm

        self.push_screen(QuizForm(self.tutor, lesson))

    def action_review(self) -> None:
        """Start a review."""
        self.begin(self.tutor.review)

    def action_progress(self) -> None:
        """Open the learner's progress."""
        from tui_mdp.ui.screens.progress import ProgressScreen

        self.push_screen(ProgressScreen(self.tutor))

    def action_exams(self) -> None:
        """Open the list of open exams and marked papers."""
        exams = exam_list(self.tutor)
        lead = "Every marked paper is kept. The latest come first." if exams else NO_EXAMS
        title = "Your exams and papers"
        self.push_screen(TextScreen(title, [paragraph(lead)], exams, menu_title="Open one"))

    def action_palette(self) -> None:
        """Open the command palette, with the commands of the screen in front and the app's own."""
        if not isinstance(screen := self.screen, TutorScreen):
            return
        places: list[tuple[str, Callable[[], object]]] = [
            (f"Lesson: {lesson.title}", partial(self.open_lesson, lesson))
            for lesson in self.tutor.lessons()
        ]
        places += [
            ("Quiz or exam", self.action_quiz),
            ("Review what is due", self.action_review),
            ("Missed questions", partial(self.begin, partial(retry_missed, self.tutor))),
            ("Practice: random policy iteration", partial(self.begin, self.tutor.drill)),
            ("Sandbox", partial(self.open_sandbox, None)),
            ("Bring your own problem", self.action_own_problem),
            ("Your progress", self.action_progress),
            ("Your exams and papers", self.action_exams),
        ]
        references = [
            Command("Formulas", self.action_formulas),
            Command("Glossary", self.action_glossary),
        ]
        commands = [
            *screen.commands(),
            *(Command(name, partial(self._leave_and_open, open_)) for name, open_ in places),
            *(references if self._can_look_up else []),
            Command("Help", self.action_help),
            Command("Light or dark", self.action_switch_theme),
            Command("Quit", partial(self.run_action, "quit")),
        ]
        self.push_screen(Palette([*commands, *self._unlisted_commands()]))

    def _unlisted_commands(self) -> Iterator[Command]:
        """Yield a command for each glossary entry, each formula and each page of every lesson."""
        from tui_mdp.course.formulas import formulas

        for term, meaning, _ in glossary_entries() if self._can_look_up else ():
            look_up = partial(self.action_glossary, term)
            yield Command(f"Term: {term} · {meaning}", look_up, is_listed=False)
        for formula in formulas() if self._can_look_up else ():
            look_up = partial(self.action_formulas, formula.name)
            yield Command(f"Formula: {formula.name}", look_up, is_listed=False)
        for page in page_offers(self.tutor):
            go = partial(self._leave_and_open, partial(self.begin, page.start))
            yield Command(page.label, go, is_listed=False)

    async def _leave_and_open(self, open_screen: Callable[[], object]) -> None:
        """Open a screen in place of those that can be left, so that no run is open twice."""
        while isinstance(screen := self.screen, TutorScreen) and screen.CLOSED_BY_PALETTE:
            screen.before_leaving()
            if len(self.screen_stack) > 2:
                await self.pop_screen()
            else:
                await self.switch_screen(HomeScreen())
        open_screen()

    def action_switch_theme(self) -> None:
        """Switch between the dark theme and the light, and remember the choice."""
        self.theme = (LIGHT if self.theme == DARK.name else DARK).name
        self.tutor.store.keep_setting("theme", self.theme)
        self.tutor.store.commit()

    async def action_quit(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, TutorScreen):
                screen.before_leaving()
        self.exit()
