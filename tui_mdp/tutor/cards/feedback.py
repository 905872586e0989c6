"""How a turn stands, as blocks. The app and line mode show the same words."""

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Entries,
    Entry,
    Equation,
    Mark,
    Quote,
    Span,
    Table,
    line,
    paragraph,
)
from tui_mdp.content.numbers import equals_sign, format_short
from tui_mdp.expr.values import shorten
from tui_mdp.tutor.cards import prediction
from tui_mdp.tutor.cards.cells import Cell
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.questions.forms import RowsForm
from tui_mdp.tutor.questions.steps import unfolded
from tui_mdp.tutor.questions.verdict import Verdict

_MOST_WORKED = 6  # of a table's cells
_LONGEST_ENTRY = 20  # characters of an answer, in a table
_ENTRY_PLACES = 4


def _brief_answer(cell: Cell) -> str:
    """The learner's answer to a cell: as typed or, if that is long, what it comes to."""
    if len(cell.answer) <= _LONGEST_ENTRY:
        return cell.answer
    if (value := cell.part.number_in(cell.answer)) is not None:
        return format_short(value, _ENTRY_PLACES)
    return shorten(cell.answer, _LONGEST_ENTRY)


def _entry(cell: Cell, focused: bool) -> Entry:
    """A table's cell: its label, and its key, the learner's answer, or a question mark."""
    answer = _brief_answer(cell)
    sign = equals_sign(answer if cell.is_open else cell.part.answer)
    label = Span(f"{cell.part.label} {sign}", "strong accent" if focused else "math")
    if cell.status == "right":
        return Entry(line(label, cell.part.answer), "right")
    if not cell.is_open:
        return Entry(line(label, Span(cell.part.answer, "muted")))
    if cell.was_wrong:
        return Entry(line(label, answer), "wrong")
    return Entry(line(label, answer or Span("?", "accent" if focused else "muted")))


def text(turn: Turn) -> Blocks:
    """The card's text, under its lead while the question is open."""
    return [*(turn.card.lead if turn.is_asking else ()), *turn.card.text]


def sheet(turn: Turn) -> Blocks:
    """The cells of a table question, as they stand."""
    if len(turn.cells) < 2:
        return []
    entries = [_entry(cell, cell is turn.cell and cell.is_open) for cell in turn.cells]
    return [Entries(entries)]


def inspected(turn: Turn) -> Blocks:
    """The backup of the state under the cursor, if the card can show one."""
    card = turn.card
    return card.inspect(turn.state) if card.inspect and turn.state is not None else []


def stated(turn: Turn) -> list[Block]:
    """The results of the unfolded steps that are over and, once all are, the last step."""
    results: list[Block] = [step.cell.part.stated for step in turn.steps if step.is_over]
    cell = turn.unfolded_cell
    if cell and cell.is_open and len(results) == len(turn.steps):
        results += unfolded(cell.part).last_step(cell.part.places)
    return results


def hints_given(turn: Turn) -> list[Blocks]:
    """The hints that the cell in focus has had, while the question is open."""
    return turn.hints()[: turn.cell.hints] if turn.is_asking and turn.cell.hints else []


def quoted(hints: list[Blocks]) -> Blocks:
    """The hints as one quotation. A hint that continues an earlier equation is joined to it."""
    blocks: list[Block] = []
    for block in (block for hint in hints for block in hint):
        last = blocks[-1] if blocks else None
        if isinstance(block, Equation) and isinstance(last, Equation) and last.left == block.left:
            blocks[-1] = Equation(last.left, [*last.steps, *block.steps])
        else:
            blocks.append(block)
    return [Quote(blocks)] if blocks else []


def reasons(last: Verdict, in_box: str = "") -> Blocks:
    """A verdict's message. An answer with marked pieces is repeated, unless it is `in_box`."""
    message = list(last.message)
    if last.marked and last.typed != in_box:
        message.insert(1, paragraph(Span("You typed ", "muted"), last.marked_typing))
    return message


def verdict(turn: Turn, in_box: str = "") -> Blocks:
    """What is said about the last thing done. While there are tries left, it has no key.

    `in_box` is the text in the answer box, where the view marks the pieces of an answer itself.
    """
    last = turn.verdict
    if last is None or prediction.is_withheld(turn):
        return turn.notice
    message = reasons(last, in_box)
    if last.kind == "retry":
        return [Mark("retry", f"{last.about}:" if last.about else "", message)]
    if last.kind != "right":
        headline = f"Not right for {last.about}." if last.about else "Not right."
        return [Mark("wrong", headline, message)]
    if not turn.is_asking:  # the conclusion says so
        return []
    names_cell = len(turn.cells) > 1 and last.about
    return [Mark("right", "Right.", [paragraph(last.about)] if names_cell else [])]


def key_sentence(turn: Turn) -> str:
    """The sentence that tells the key. A table has none, as its cells show their keys."""
    return turn.cells[0].part.key_sentence if len(turn.cells) == 1 else ""


def working(turn: Turn) -> list[Block]:
    """The working of each cell or, in a large table, of those that gave trouble, or the first."""
    if turn.card.working:
        return list(turn.card.working)
    cells = [cell for cell in turn.cells if cell.status != "given"]
    cells = [cell for cell in cells if not (cell.status == "right" and cell.part.is_lookup)]
    if len(cells) > _MOST_WORKED:
        cells = [cell for cell in cells if cell.was_wrong or cell.status == "shown"] or cells[:1]
    blocks: list[Block] = []
    for cell in cells[:_MOST_WORKED]:
        blocks += [block for block in cell.part.working() if not _is_repeated(block, blocks)]
    return blocks


def _is_repeated(block: Block, earlier: Blocks) -> bool:
    """Whether the block is one of the earlier ones, or is a table whose rows one of them has."""
    if not isinstance(block, Table):
        return block in earlier
    tables = (each for each in earlier if isinstance(each, Table) and each.header == block.header)
    return any(all(row in table.rows for row in block.rows) for table in tables)


def _outcome(turn: Turn) -> Mark:
    """Whether a question that is over was answered or shown, with its key."""
    key = key_sentence(turn)
    if turn.was_shown and turn.cell.part.is_general_formula:
        return Mark("shown", message=[paragraph("The answer is:")])
    if turn.was_shown:
        return Mark("shown", message=[paragraph(key or "Here is the working.")])
    if not key or turn.cells[0].part.is_key_shown_anyway:
        return Mark("right", "Right.")
    return Mark("right", "Right.", [paragraph(key)])


def conclusion(turn: Turn) -> Blocks:
    """What is shown once the turn is over: the outcome, the working and the author's comment."""
    if not turn.is_over:
        return []
    if not turn.cells:
        return turn.card.explain
    if prediction.is_withheld(turn):
        return prediction.noted(turn)
    if turn.was_shown or turn.card.stages:
        return [_outcome(turn), *working(turn), *turn.card.explain]
    return [_outcome(turn), *turn.card.explain, *working(turn)]  # they know how, so meaning first


def marking(turn: Turn) -> Blocks:
    """The verdict on one answer together with the key, for someone who is not being tested."""
    if turn.is_over:
        return [*verdict(turn), *conclusion(turn)[:1], *sheet(turn)]
    if isinstance(turn.cell.part.form, RowsForm):
        return [*verdict(turn), paragraph(key_sentence(turn)), *working(turn)]
    keys = "; ".join(cell.part.answer for cell in turn.cells if cell.status != "given")
    return [*verdict(turn), paragraph(key_sentence(turn) or f"The answer is {keys}.")]
