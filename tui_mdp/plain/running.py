"""A run in line mode: each card is printed once, and then only what changes."""

from collections.abc import Callable

from tui_mdp.errors import TutorError
from tui_mdp.plain.console import Console
from tui_mdp.text.blocks import Block, paragraph
from tui_mdp.tutor import feedback
from tui_mdp.tutor.card import Panel
from tui_mdp.tutor.glossary import glossary
from tui_mdp.tutor.run import Run
from tui_mdp.tutor.turn import Turn

_ROWS = 30
_HELP = """\
Type your answer, or one of these. A table's cells go on one line, with ; between them.
?         a hint, and after the last one, the answer
:steps    break the question into smaller ones
<  >      back a step; skip the page
:again    print this page again
:watch    in a walk, have each step shown; again to take over
:policy   begin policy iteration again, as in :policy a2; a1
:state    spell out one state's backup, as in :state 2,3
:paper    in an exam, see all the questions and hand in
:glossary :home :quit"""


def play(console: Console, run: Run) -> bool:
    """True if the run came to its end, and False if the learner went home."""
    return _Player(console, run).play()


class _Player:
    def __init__(self, console: Console, run: Run) -> None:
        self.console, self.run = console, run
        self.printed: Turn | None = None
        self.panels: list[Panel] = []

    def play(self) -> bool:
        self.console.say(f"{self.run.plan.title}. Type :help for the commands, or :quit.")
        while not self.run.at_end:
            self.console.warn(self.run.tutor.store.problem)
            if self.run.turn is not self.printed:
                self._print(self.run.turn)
            typed = self.console.ask(self._prompt(self.run.turn))
            if typed.lower() == ":home":
                return False
            try:
                self._obey(typed)
            except TutorError as error:
                self.console.say(str(error))
        return True

    def _print(self, turn: Turn) -> None:
        card, self.printed = turn.card, turn
        stage = card.stages[card.stage] if card.stage < len(card.stages) else ""
        heading = ", ".join(filter(None, [self.run.position, card.title, stage, card.status]))
        blocks: list[Block] = [paragraph(f"== {heading} ==")]
        panels = self.run.panels(_ROWS)
        for panel in panels:
            if panel not in self.panels:
                blocks += [paragraph(f"{panel.title}:"), *panel.blocks]
        self.panels = panels
        blocks += [
            *feedback.text(turn),
            *feedback.stated(turn),
            *feedback.options(turn, across=False),
        ]
        self.console.show(
            [*blocks, *feedback.inspected(turn), *turn.notice, *feedback.conclusion(turn)]
        )
        if kept := "; ".join(
            cell.answer for cell in turn.cells if cell.answer and not self.run.gives_help
        ):
            self.console.say(f"Your answer so far: {kept}. Enter alone keeps it.")

    def _prompt(self, turn: Turn) -> str:
        if turn.is_over or not turn.cells or self.run.watching:
            return "Enter to go on:" if turn.is_over else "Enter to be shown:"
        labels = "; ".join(cell.part.label for cell in turn.cells if cell.is_open)
        return f"{labels or 'Answer'} ({turn.cell.part.guide}):"

    def _obey(self, typed: str) -> None:
        run, turn = self.run, self.run.turn
        word, _, rest = typed.partition(" ")
        commands: dict[str, Callable[[], object]] = {
            "<": run.back,
            ">": run.skip,
            ":again": self._again,
            ":glossary": lambda: self.console.show(glossary()),
            ":policy": lambda: run.restart(rest),
        }
        if turn.is_asking and run.gives_help:
            commands["?"] = lambda: self._then_report(run.hint)
        if turn.can_unfold:
            commands[":steps"] = run.unfold
        if turn.card.stages:
            commands[":watch"] = run.toggle_watching
        if (inspect := turn.card.inspect) and (model := turn.card.model):
            commands[":state"] = lambda: self.console.show(inspect(model.state(rest)))
        if not run.gives_help:
            commands[":paper"] = lambda: run.go_to(len(run.plan.items))
        if command := commands.get(word.lower()):
            command()
        elif word.startswith(":") or word.lower() in ("?", "help"):
            self.console.say(
                ("" if word in (":help", "help") else f"{word} does nothing here.\n") + _HELP
            )
        elif turn.is_asking and not run.watching:
            self._then_report(lambda: run.submit(typed, whole=True))
        elif typed:
            self.console.say("Nothing is being asked here.")
        elif turn.is_over:
            run.proceed()
        else:
            self._then_report(run.proceed)

    def _again(self) -> None:
        self.printed, self.panels = None, []

    def _then_report(self, action: Callable[[], object]) -> None:
        turn = self.run.turn
        before = len(feedback.hints_given(turn))
        action()
        hints = [block for hint in feedback.hints_given(turn)[before:] for block in hint]
        marks = feedback.sheet(turn) if turn.verdict and self.run.gives_help else []
        self.console.show([*hints, *feedback.verdict(turn), *marks, *feedback.conclusion(turn)])
