"""The things that a learner can do in a run. `Run.available` says which of them apply now."""

from enum import Enum, auto

from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.progress.plan import Rules


class Action(Enum):
    """One thing that a learner can do. Each comment names the method of `Run` that does it.

    `ANSWER`, `REVEAL` and `PROCEED` are never available together, so they can share a key.
    Nor are `HINT` and `SHOW`, nor `WATCH` and `TAKE_OVER`.
    """

    ANSWER = auto()  # submit: give an answer
    REVEAL = auto()  # proceed: be shown a watched step, or what was to be thought about
    PROCEED = auto()  # proceed: go on from a card that is over
    HINT = auto()  # hint: get the next hint
    SHOW = auto()  # hint: be shown the answer, as no hint is left
    STEPS = auto()  # unfold: break the question into smaller ones
    NEXT_CELL = auto()  # shift_focus: go to another open cell of a table
    BACK = auto()  # back: go to the card before
    SKIP = auto()  # skip: go to the next card, answered or not
    JUMP = auto()  # go_to: go to any page of the contents
    WATCH = auto()  # toggle_watching: have each step of a walk shown
    TAKE_OVER = auto()  # toggle_watching: stop watching
    RESTART = auto()  # restart: begin policy iteration from another policy
    INSPECT = auto()  # turn.card.inspect: spell out the backup of any state
    SANDBOX = auto()  # model_for_sandbox: experiment with the page's model
    LOOK_UP = auto()  # open the glossary, or the formula sheet (see `formula_help.py`)
    PAPER = auto()  # open_paper: see all the questions, and hand in


def actions_on(turn: Turn, rules: Rules, watching: bool, takes_answers: bool) -> dict[Action, bool]:
    """Return, for each action that depends only on the turn and the rules, if it is allowed."""
    can_answer = turn.is_asking and takes_answers and not watching
    can_be_helped = can_answer and rules.hints
    is_in_walk = turn.card.stage < len(turn.card.stages)
    return {
        Action.ANSWER: can_answer,
        Action.REVEAL: not turn.is_over and (watching or not turn.cells),
        Action.PROCEED: turn.is_over,
        Action.HINT: can_be_helped and turn.has_hint,
        Action.SHOW: can_be_helped and not turn.has_hint,
        Action.STEPS: can_be_helped and turn.can_unfold,
        Action.NEXT_CELL: can_answer and sum(cell.is_open for cell in turn.cells) > 1,
        Action.WATCH: rules.hints and is_in_walk and not watching,
        Action.TAKE_OVER: watching,
        Action.INSPECT: turn.card.inspect is not None,
        Action.PAPER: not rules.is_marked_at_once,
    }
