"""How the sandbox keeps edits: saving, restoring, and asking before a loss."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.actions import SkipAction

from tui_mdp.course.catalogue import Catalogue
from tui_mdp.errors import TutorError
from tui_mdp.sandbox.sandbox import Sandbox
from tui_mdp.sandbox.saving import SAVING_GUIDE, FileExists, destination, save_model
from tui_mdp.ui.sandbox.dialogs import PromptDialog, YesNoDialog, restoring_dialog
from tui_mdp.ui.screens.tutor_screen import TutorScreen


class KeepingScreen(TutorScreen[None]):
    """A screen that changes a sandbox, saves it, and asks before its edits could be lost."""

    def __init__(self, sandbox: Sandbox, files: Catalogue | None) -> None:
        super().__init__()
        self.sandbox, self.files = sandbox, files
        self._refusal = ""  # why the last key changed nothing
        self._file_name = f"my-{sandbox.draft.name}"
        self._quit_dialog: YesNoDialog | None = None

    def _apply(self, change: Callable[[], object]) -> None:
        """Make a change to the sandbox, and show its result or the reason why it is refused."""
        self._refusal = self.sandbox.news = ""
        try:
            change()
        except TutorError as error:
            self._refusal = str(error)
        self.update()

    def _open_prompt(self, prompt: PromptDialog, then: Callable[[], None] | None = None) -> None:
        """Show a prompt, and call `then` once what is typed in it has been accepted."""

        def closed(accepted: bool | None) -> None:
            if accepted and then:
                then()

        self._refusal = self.sandbox.news = ""
        self.update()
        self.app.push_screen(prompt, closed)

    def _confirm(self, dialog: YesNoDialog, on_yes: Callable[[], object], on_no: str = "") -> None:
        """Ask a question. A yes calls `on_yes`, and any other answer has `on_no` as its news."""

        def answered(answer: int | None) -> None:
            if answer == dialog.YES:
                self._apply(on_yes)
            else:
                self.sandbox.news = on_no
                self.update()

        self.app.push_screen(dialog, answered)

    def action_save(self) -> None:
        """Ask for a name, and save the model under it. Overwriting a file takes a yes."""
        taken: tuple[Path, str] | None = None  # a path that has a file, and the words for that

        def accept(name: str) -> None:
            nonlocal taken
            assert self.files
            path, self._file_name = destination(name, self.files), name
            try:
                self._save(path)
            except FileExists as error:
                taken = (path, str(error))

        def ask_to_overwrite() -> None:
            if taken:
                path, warning = taken
                dialog = YesNoDialog("Overwrite it?", warning, "overwrite it", "keep the file")
                self._confirm(dialog, partial(self._save, path, overwrite=True), on_no="Not saved.")

        prompt = PromptDialog("Save as", SAVING_GUIDE, accept, self._file_name)
        self._open_prompt(prompt, then=ask_to_overwrite)

    def _save(self, path: Path, overwrite: bool = False) -> None:
        save_model(self.sandbox.draft.with_policies, path, overwrite)
        self.sandbox.mark_saved()
        self.sandbox.news = f"✓ Saved as {path}"

    def _offer_stored_draft(self) -> None:
        """Ask about the edits that another visit left, if there are any."""
        if not (stored := self.sandbox.waiting):
            return

        def answered(answer: int | None) -> None:
            if answer == YesNoDialog.YES:
                self._apply(self.sandbox.restore)
            elif answer == YesNoDialog.NO:
                self._apply(self.sandbox.discard_waiting)
                self._offer_stored_draft()

        self.app.push_screen(restoring_dialog("unsaved edits", stored.when), answered)

    def _confirm_loss(self, verb: str, leave: Callable[[], None]) -> YesNoDialog:
        """Ask whether to lose the edits and call `leave`. Returns the dialog that asks."""

        def lose_edits() -> None:
            self.sandbox.drafts.forget()
            leave()

        lead = (
            "If you stay, Ctrl+S saves them."
            if self.files
            else "If you stay, h makes a problem of them."
        )
        dialog = YesNoDialog(f"{verb}, and lose your edits?", lead, verb.lower(), "stay here")
        self._confirm(dialog, lose_edits)
        return dialog

    def action_leave(self) -> None:
        """Go back, after asking if that would lose edits."""
        if self.sandbox.is_saved:
            self.app.close(self)
        else:
            self._confirm_loss("Leave", partial(self.app.close, self))

    def before_leaving(self) -> None:
        """Stop the app from quitting over unsaved edits, until that is confirmed or repeated."""
        if self.sandbox.is_saved or self.app.screen is self._quit_dialog:
            return
        while self.app.screen is not self:
            self.app.pop_screen()
        self._quit_dialog = self._confirm_loss("Quit", self.app.exit)
        raise SkipAction
