"""The keys of a run, and when each applies."""

from textual.binding import Binding, BindingType

from tui_mdp.tutor.progress.plan import Rules
from tui_mdp.tutor.runs.actions import Action
from tui_mdp.ui.screens.tutor_screen import SCROLL_KEYS

LEAVING_KEYS = [
    Binding("escape", "go_home", "Home", tooltip="Go home. Your place is kept."),
    Binding("escape", "leave", "Leave", tooltip="Go back to where you were. Your place is kept."),
]
KEYS: list[BindingType] = [
    Binding("enter", "check", "Check", tooltip="Check your answer"),
    Binding("enter", "keep", "Save", tooltip="Keep your answer, and move on"),
    Binding("enter", "read_on", "Read on", tooltip="Scroll to what has not been in view"),
    Binding("enter", "reveal", "Show", tooltip="Show the answer"),
    Binding("enter", "proceed", "Go on"),
    Binding("question_mark", "hint", "Hint", tooltip="A hint. After the last one, the answer."),
    Binding("question_mark", "show", "Show me", tooltip="Show the answer, with its working"),
    Binding("ctrl+s", "unfold", "Steps", tooltip="Break this question into smaller ones"),
    Binding("ctrl+d", "table", "Table", tooltip="Show the model as a table"),
    Binding("ctrl+d", "picture", "Picture", tooltip="Show the model as a picture"),
    Binding("tab", "cell(1)", "Next cell", tooltip="The next cell of the table"),
    Binding("shift+tab", "cell(-1)", "The cell before", show=False),
    Binding("less_than_sign", "back", "Back", tooltip="Back a step. Your typing is kept."),
    Binding("greater_than_sign", "skip", "Skip", tooltip="On to the next page, answered or not"),
    Binding("greater_than_sign", "onward", "Go on", show=False),
    Binding("ctrl+o", "watch", "Watch", tooltip="Just watch: Enter shows each step"),
    Binding(
        "ctrl+o", "take_over", "Take over", tooltip="Stop watching, and work the steps yourself"
    ),
    Binding("ctrl+o", "overview", "Paper", tooltip="See all the questions, and hand in"),
    Binding("ctrl+r", "restart", "Other policy", tooltip="Begin again from another policy"),
    Binding("ctrl+l", "contents", "Contents", tooltip="List the pages, and go to any"),
    Binding(
        "ctrl+x",
        "sandbox",
        "Sandbox",
        tooltip="Experiment with this page's model. An open question then counts as helped.",
    ),
    Binding("space,pagedown", "advance", "The next step of the walk", show=False),
    Binding("right", "forward", "The next step of the walk", show=False),
    Binding("pageup", "retreat", "The step before", show=False),
    Binding("space", "tick", "Tick", tooltip="Tick or clear the marked option"),
    Binding("up", "arrow(0, -1)", "Pick, move the cursor, or scroll", show=False),
    Binding("down", "arrow(0, 1)", "Pick, move the cursor, or scroll", show=False),
    Binding("left", "arrow(-1, 0)", "Pick, move the cursor, or scroll", show=False),
    Binding("right", "arrow(1, 0)", "Pick, move the cursor, or scroll", show=False),
    *SCROLL_KEYS,  # for when no walk is being watched
    *LEAVING_KEYS,
]

# What each key does to the run. Of those that share a key, the first that is available has it.
NEEDS = {
    "check": Action.ANSWER,
    "keep": Action.ANSWER,
    "reveal": Action.REVEAL,
    "hint": Action.HINT,
    "show": Action.SHOW,
    "unfold": Action.STEPS,
    "cell": Action.NEXT_CELL,
    "back": Action.BACK,
    "skip": Action.SKIP,
    "onward": Action.PROCEED,
    "watch": Action.WATCH,
    "take_over": Action.TAKE_OVER,
    "overview": Action.PAPER,
    "restart": Action.RESTART,
    "contents": Action.JUMP,
    "sandbox": Action.SANDBOX,
    "advance": Action.TAKE_OVER,
    "forward": Action.TAKE_OVER,
    "retreat": Action.TAKE_OVER,
}


def answering_help(rules: Rules) -> str:
    """Return how to type an answer, and what becomes of it under these rules."""
    typing = (
        "The answer box is also a calculator: 2/3, 0,75, 75% and 1 + 0.9(1/4*8 + 3/4*12) "
        "all work. Write an unknown such as v₁ as v1."
    )
    if not rules.is_marked_at_once:
        return f"{typing}\nNothing is marked until you hand in. Until then, change any answer."
    tries = "one try" if rules.tries == 1 else f"{rules.tries} tries"
    return (
        f"{typing}\nYou have {tries}. An answer that cannot be read costs nothing. Only first "
        "tries without help count toward mastery."
    )
