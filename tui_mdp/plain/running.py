"""A run in line mode: each card is printed once, and then only what changes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tui_mdp.content.blocks import paragraph
from tui_mdp.content.searching import matches
from tui_mdp.course.catalogue import Catalogue
from tui_mdp.course.formulas import formula_sheet
from tui_mdp.course.glossary import glossary
from tui_mdp.errors import TutorError
from tui_mdp.plain import narration
from tui_mdp.plain.building import RowEntry
from tui_mdp.plain.console import Console, Quit
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.live.typed import command_list, reply_to, whole_scene
from tui_mdp.tutor.runs.actions import Action
from tui_mdp.tutor.runs.exam_turn import KEPT
from tui_mdp.tutor.runs.formula_help import note_look_at_formulas
from tui_mdp.tutor.runs.run import Run

_ROWS = 40  # of a longer table, only what the cell in hand needs is read out


class _Command(NamedTuple):
    does: str
    act: Callable[[], object]
    needs: Sequence[Action] = ()  # it applies if any of these is available, or if there are none


class Player:
    """Line mode's view of a run: it prints each card, and carries out what is typed."""

    def __init__(self, console: Console, run: Run, files: Catalogue | None = None) -> None:
        """Prepare to play the run. With no `files`, the sandbox cannot save."""
        self.console, self.run, self._files = console, run, files
        self._printed: Turn | None = None
        self._panels: list[str] = []  # as they were last read out
        self._place = -1  # the page on which that was
        self._staying = True

    def play(self) -> bool:
        """Take input until the run ends (returning True) or the learner goes home (False)."""
        run = self.run
        while self._staying and not run.at_end:
            self.console.warn(run.tutor.store.problem)
            if run.turn is self._printed:
                self._print_panels()
            else:
                self._print()
            typed = self.console.ask(narration.prompt(run))
            if not run.is_marked_at_once:
                run.save()  # its time may have run out at the prompt, or another copy handed it in
            try:
                if not run.at_end:
                    self._obey(typed)
            except TutorError as error:
                self.console.say(str(error))
        return self._staying

    def _print(self, again: bool = False) -> None:
        self._printed = self.run.turn
        self.console.say(narration.heading(self.run))
        self._print_panels(again)
        self.console.show(narration.page(self.run))
        if live := self.run.turn.card.live:
            self.console.show([*whole_scene(live), *command_list(live)])

    def _print_panels(self, again: bool = False) -> None:
        """Print the panels' blocks whose words have changed or, with `again`, all of them.

        On a new page, a new picture comes with the rest of its panel, such as a map's rules.
        """
        known, self._panels = [] if again else self._panels, []
        is_new_page, self._place = self._place != self.run.plan.place, self.run.plan.place
        for panel in self.run.panels(_ROWS):
            title = paragraph(f"{panel.title}:")
            texts = [self.console.text([block]) for block in panel.blocks]
            texts[:1] = [self.console.text([title, *panel.blocks[:1]])]
            news = [b for b, text in zip(panel.blocks, texts, strict=False) if text not in known]
            if is_new_page and texts[0] not in known:
                news = list(panel.blocks)
            self._panels += texts
            self.console.show([title, *news] if news else [])

    def _commands(self, rest: str) -> dict[str, _Command]:
        run, show = self.run, self.console.show
        return {
            "?": _Command(
                "a hint, and after the last one, the answer",
                partial(self._report, run.hint),
                [Action.HINT, Action.SHOW],
            ),
            ":steps": _Command("break the question into smaller ones", run.unfold, [Action.STEPS]),
            "<": _Command("back a step", run.back, [Action.BACK]),
            ">": _Command("on to the next page, answered or not", run.skip, [Action.SKIP]),
            ":again": _Command("say this page again", partial(self._print, again=True)),
            ":model": _Command(
                "say the model and the values again",
                partial(self._print_panels, again=True),
            ),
            ":rows": _Command("say the rows that you have typed", self._say_rows),
            ":row": _Command(
                "after a row's number: its new cells, or nothing to remove it",
                partial(self._change_row, rest),
            ),
            ":watch": _Command(
                "work the steps yourself" if run.watching else "have each step shown",
                self._watch,
                [Action.WATCH, Action.TAKE_OVER],
            ),
            ":policy": _Command(
                "begin again from the actions that you name, with ; between them",
                partial(run.restart, rest),
                [Action.RESTART],
            ),
            ":state": _Command(
                "spell out the backup of the state that you name",
                partial(self._inspect, rest),
                [Action.INSPECT],
            ),
            ":paper": _Command(
                "see all the questions, and hand in",
                run.open_paper,
                [Action.PAPER],
            ),
            ":contents": _Command("list the pages", self._contents, [Action.JUMP]),
            ":go": _Command(
                "go to the page with that number, or with those words in its title",
                partial(self._go, rest),
                [Action.JUMP],
            ),
            ":sandbox": _Command(
                "experiment with this page's model; an open question then counts as helped",
                self._sandbox,
                [Action.SANDBOX],
            ),
            ":formulas": _Command(
                "the formula sheet; add words to search it. It is help with an open formula",
                partial(self._formulas, rest),
                [Action.LOOK_UP],
            ),
            ":glossary": _Command(
                "the symbols and terms; add words to search them",
                lambda: show(glossary(rest)),
                [Action.LOOK_UP],
            ),
            ":help": _Command("these commands", self._help),
            ":home": _Command("go home; your place is kept", self._go_home),
            ":quit": _Command("leave; your place is kept", self._quit),
        }

    def _applies(self, word: str) -> bool:
        """Return whether the command of this name can be used now."""
        if word == ":model":
            return bool(self._panels)
        if word in (":rows", ":row"):
            return self._entry is not None
        needs = self._commands("")[word].needs
        return not needs or not self.run.available().isdisjoint(needs)

    def _obey(self, typed: str) -> None:
        """Carry out a typed line: a command, an answer, or Enter to go on."""
        run, turn = self.run, self.run.turn
        word, _, rest = typed.partition(" ")
        word, commands = word.lower(), self._commands(rest.strip())
        answering = Action.ANSWER in run.available()
        if turn.card.live and (reply := reply_to(turn.card.live, typed)) is not None:
            self.console.show(reply)
            return
        # The colon can be left out, unless the word could be an answer: `quit` may be an action.
        entry = self._entry
        if f":{word}" in commands and not (
            entry.is_name(word)
            if entry
            else answering and turn.cell.part.judge(typed).kind != "retry"
        ):
            word = f":{word}"
        if word in commands and self._applies(word):
            commands[word].act()
        elif word in commands or word.startswith(":"):
            self.console.say(f"{word} does nothing here. :help lists the commands that do.")
        elif entry and typed:
            self.console.show(entry.add(typed))
            run.save()
        elif entry:
            self._report(partial(self._submit, turn.cell.draft))
        elif answering:
            self._report(partial(self._submit, typed))
        elif typed and turn.card.live:
            self.console.show([paragraph("Here you can type:"), *command_list(turn.card.live)])
        elif typed and (turn.cells or turn.is_over):
            self.console.say(
                "Nothing is being asked here." if turn.is_over else "To answer, type :watch first."
            )
        elif turn.is_over:
            run.proceed()
        else:
            self._report(run.proceed)

    @property
    def _entry(self) -> RowEntry | None:
        """The rows that are being typed, if a model is being built."""
        can_answer = Action.ANSWER in self.run.available()
        return RowEntry.of(self.run.turn.cell) if can_answer else None

    def _say_rows(self) -> None:
        assert self._entry
        self.console.show(self._entry.rows())

    def _change_row(self, text: str) -> None:
        assert self._entry
        self.console.show(self._entry.change(text))
        self.run.save()

    def _submit(self, typed: str) -> None:
        if self.run.submit(typed) is KEPT and typed:
            self.console.say("Kept.")

    def _report(self, action: Callable[[], object]) -> None:
        """Do something to the turn, and print the hints and the verdict that come of it."""
        turn = self.run.turn
        focus, before = turn.focus, len(feedback.hints_given(turn))
        answers = [cell.answer for cell in turn.cells]
        action()
        of_several = any(
            cell.answer != answers[index] for index, cell in enumerate(turn.cells) if index != focus
        )
        hints = feedback.hints_given(turn)[before:] if turn.focus == focus else []
        self.console.show([*feedback.quoted(hints), *narration.outcome(turn, of_several)])

    def _inspect(self, name: str) -> None:
        card = self.run.turn.card
        assert card.inspect and card.model
        if not name:
            raise TutorError(f"Name the state, as in :state {card.model.mdp.states[0]}")
        self.console.show(card.inspect(card.model.state(name)))

    def _contents(self) -> None:
        for number, entry in enumerate(self.run.contents(), 1):
            state = "you are here" if entry.is_current else entry.state.value
            self.console.say(f"{number}. {entry.title}: {state}.")

    def _go(self, wanted: str) -> None:
        titles = [entry.title for entry in self.run.contents()]
        numbered = [place for place in range(len(titles)) if str(place + 1) == wanted]
        places = numbered or [place for place, title in enumerate(titles) if matches(wanted, title)]
        if len(places) == 1:
            self.run.go_to(places[0])
        else:
            self.console.say(f"Give a page's number, from 1 to {len(titles)}.")
            self.console.say(*(f"{place + 1}. {titles[place]}" for place in places))

    def _formulas(self, query: str) -> None:
        turn = self.run.turn
        was_helped = turn.helped
        note_look_at_formulas(self.run.tutor, [self.run])
        self.console.show(formula_sheet(self.run.tutor.lessons(), query))
        if turn.helped != was_helped:
            self.console.show(turn.notice)

    def _sandbox(self) -> None:
        from tui_mdp.plain.sandbox import run_sandbox
        from tui_mdp.sandbox.draft import Draft

        draft = Draft.of(self.run.model_for_sandbox())
        self.console.say("The sandbox, with this page's model. Type back to return to the page.")
        run_sandbox(self.console, draft, None, self._files, self.run.tutor.store.path)
        self._printed = None

    def _watch(self) -> None:
        self.run.toggle_watching()
        self.console.say(
            "Watching. Type :watch again to take over." if self.run.watching else "Over to you."
        )

    def _help(self) -> None:
        if live := self.run.turn.card.live:
            self.console.show(command_list(live))
        commands = self._commands("")
        self.console.say(
            *(f"{word} {commands[word].does}" for word in commands if self._applies(word))
        )

    def _go_home(self) -> None:
        self._staying = False

    def _quit(self) -> None:
        raise Quit(on_purpose=True)
