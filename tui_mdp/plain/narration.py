"""What line mode says of a turn, where the app would show it by layout."""

from math import ceil

from tui_mdp.content.blocks import Block, Blocks, Mark, Option, Options, paragraph, unstyled
from tui_mdp.content.numbers import format_count
from tui_mdp.plain.building import RowEntry
from tui_mdp.tutor.cards import feedback
from tui_mdp.tutor.cards.invitation import INVITED_GUIDE, is_invited
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.runs.exam import Exam
from tui_mdp.tutor.runs.homework import Homework
from tui_mdp.tutor.runs.run import Run


def as_sentence(text: str) -> str:
    """The text with a capital letter and a full stop. A symbol such as γ keeps its case."""
    first = text[:1].upper() if text[:1].isascii() else text[:1]
    stop = "" if text.endswith((".", "?", "!")) else "."
    return first + text[1:] + stop


def heading(run: Run) -> str:
    """The sentences that open a card: its place in the run, its title, stage and status."""
    card = run.turn.card
    stage = card.stages[card.stage] if card.stage < len(card.stages) else ""
    pieces = (_place(run), card.title, stage and f"Stage: {stage}", card.status)
    return " ".join(as_sentence(piece.replace(" · ", ", ")) for piece in pieces if piece)


def _place(run: Run) -> str:
    """Which page, question or problem this is, and the time that is left if there is a limit."""
    plan, pieces = run.plan, []
    if plan.mode == "drill":
        pieces.append(f"problem {plan.place + 1}")
    elif len(plan.items) > 1:
        noun = "page" if plan.mode == "lesson" else "question"
        pieces.append(f"{noun} {plan.place + 1} of {len(plan.items)}")
    if isinstance(run, Exam) and run.seconds_left is not None:
        pieces.append(f"{ceil(run.seconds_left / 60)} min left")
    if isinstance(run, Homework) and run.score_so_far:
        pieces.append(run.score_so_far)
    return ", ".join(pieces)


def page(run: Run) -> Blocks:
    """The current card's text and options, and all that has been done on it."""
    turn = run.turn
    blocks = [*feedback.text(turn), *feedback.stated(turn)]
    if turn.cells and (part := turn.cell.part).letters:
        options = zip(part.options, part.letters, strict=True)
        blocks.append(Options([Option(text, letter) for text, letter in options]))
    waiting = [cell.part.label for cell in turn.cells if cell.is_open]
    if len(waiting) < len(turn.cells):
        blocks += feedback.sheet(turn)
    if len(waiting) > 1 and not run.watching:
        how = "Give them one at a time, or all on one line with ; between them."
        blocks.append(paragraph(f"To find: {'; '.join(waiting)}. {how}"))
    blocks += feedback.quoted(feedback.hints_given(turn))
    why = feedback.reasons(turn.verdict) if turn.verdict and turn.verdict.kind == "wrong" else ()
    if turn.cells and (entry := RowEntry.of(turn.cell)):
        blocks += [*entry.introduction(), *why, *_tries_left(turn)]
    elif turn.is_asking and turn.cell.was_wrong:
        blocks += [paragraph(f"You tried {turn.cell.answer}. Not right."), *why, *_tries_left(turn)]
    return [*blocks, *feedback.inspected(turn), *turn.notice, *feedback.conclusion(turn)]


def outcome(turn: Turn, of_several: bool) -> Blocks:
    """The reply to the last thing done. `of_several` says that it answered several cells."""
    blocks: list[Block] = [*feedback.verdict(turn)]
    kind = turn.verdict.kind if turn.verdict else ""
    if kind == "wrong":
        sheet = feedback.sheet(turn) if of_several or turn.was_shown else ()
        blocks += [*sheet, *_tries_left(turn)]
    elif kind == "right" and turn.is_over and turn.was_shown:  # the conclusion would not say so
        blocks.append(Mark("right", "Right."))
    return [*blocks, *feedback.conclusion(turn)]


def _tries_left(turn: Turn) -> Blocks:
    if not (turn.is_asking and turn.cell.tries):
        return []
    steps = ", and :steps breaks the question down" if turn.can_unfold else ""
    left = format_count(turn.tries - turn.cell.tries, "more try").replace("trys", "tries")
    offer = "gives a hint" if turn.has_hint else "shows the answer"
    return [paragraph(f"You have {left}. ? {offer}{steps}.")]


def prompt(run: Run) -> str:
    """The prompt for the next line of input, which names what is asked and how to type it."""
    turn = run.turn
    if turn.card.live:
        return f"A command, or Enter to {'go on' if turn.is_over else 'be told why'}:"
    if turn.is_over:
        return "Enter to go on:"
    if not turn.cells or run.watching:
        return "Enter to be shown:"
    if entry := RowEntry.of(turn.cell):
        return entry.prompt()
    part, kept = turn.cell.part, "" if run.is_marked_at_once else turn.cell.answer
    named = [] if part.letters else map(unstyled, part.options)
    guide = " or ".join(named) or part.guide
    if is_invited(turn.cell):
        guide = INVITED_GUIDE
    if kept:
        guide += f"; Enter keeps {kept}"
    return f"{part.label or 'Answer'} ({guide}):"
