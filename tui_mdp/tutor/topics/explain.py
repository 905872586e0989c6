"""The working and the hints for any result, made from its topic."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from tui_mdp.content.blocks import Block, Blocks, paragraph
from tui_mdp.content.numbers import format_short
from tui_mdp.course.calls.table import Record, Result
from tui_mdp.expr.tree import Extreme, Quantity, quantities, substitute
from tui_mdp.mdp.planning.lookahead import BestActions
from tui_mdp.tutor.topics.backups import BestActionsTopic
from tui_mdp.tutor.topics.choosing import GreedyTopic
from tui_mdp.tutor.topics.givens import PINNED, Givens
from tui_mdp.tutor.topics.reasoned import ReasonedTopic
from tui_mdp.tutor.topics.table import topic_of
from tui_mdp.tutor.working.calculation import Calculation

MAX_INGREDIENTS = 8  # the most calculations that are listed before another


def calculation_of(result: Result) -> Calculation:
    """The last step of working a result out."""
    return topic_of(result).calculation


def source_of(leaf: Quantity, of: Result) -> Result | None:
    """The result whose value a leaf of this result's tree is, unless it is the problem's data."""
    if isinstance(leaf.source, Result):
        return leaf.source
    if leaf.source is None or isinstance(leaf.source, tuple):  # a tuple is an entry of a table
        return None
    return Result(cast(Record, leaf.source), of.model)


def ingredients(result: Result, givens: Givens = PINNED) -> list[Result]:
    """The results that must be worked out before this one, each after those that it needs.

    Of too many, the nearest are listed. A value that its equations define is not taken apart.
    """
    needs: dict[Result, list[Result]] = {}
    chosen = [result]
    for needing in chosen:
        topic = topic_of(needing)
        is_solved_for = needing is not result and topic.equations()
        leaves = [] if is_solved_for else quantities(topic.tree())
        sources = ((leaf, source_of(leaf, needing)) for leaf in leaves)
        needs[needing] = [
            source for leaf, source in sources if source and givens.lacks(leaf, source)
        ]
        new = [source for source in dict.fromkeys(needs[needing]) if source not in chosen]
        chosen += new[: MAX_INGREDIENTS + 1 - len(chosen)]
    listed: list[Result] = []

    def visit(needing: Result) -> None:
        for source in needs.pop(needing):
            if source in needs:
                visit(source)
                listed.append(source)

    visit(result)
    return listed


def working(
    result: Result, places: int, with_origin: bool = False, givens: Givens = PINNED
) -> Blocks:
    """The whole working. `with_origin` is for a reader who has not been given the other values."""
    topic, blocks = topic_of(result), list[Block]()
    if isinstance(topic, ReasonedTopic):
        earlier = (working(Result(record, result.model), places) for record in topic.earlier())
        return [*(block for each in earlier for block in each), paragraph(topic.argument())]
    if equations := topic.equations():
        if solution := equations.solution(places):
            return [*topic.premise(), *solution]
        blocks, givens = equations.origin(places) if with_origin else [], PINNED
    for each in ingredients(result, givens):
        if theirs := topic_of(each).equations():
            worked = theirs.solution(places) or theirs.origin(places)
        else:
            worked = [calculation_of(each).worked(places, False)]
        blocks += [block for block in worked if block not in blocks]
    return [*topic.premise(), *blocks, *topic.remarks(), topic.calculation.worked(places)]


def against_tie(result: Result, action: str) -> Blocks:
    """Why an action is wrong though its Q-value ties for best; nothing if it does not tie."""
    topic = topic_of(result)
    return topic.why_passed_over([action]) if isinstance(topic, BestActionsTopic) else []


def example(result: Result, places: int = 2) -> Blocks:
    """The working, cut down to the ingredient that decides it and the last step."""
    deciding = sorted(ingredients(result), key=lambda each: each.value != result.value)[:1]
    return [calculation_of(each).worked(places, not deciding) for each in (*deciding, result)]


def hints(result: Result, places: int, givens: Givens = PINNED) -> list[Blocks]:
    """The formula, and then the formula with this problem's numbers unless those are the key."""
    topic = topic_of(result)
    if own := topic.own_hints():
        return own
    formulas: list[Block] = [topic.calculation.formula()]
    numbers: list[Block] = [*topic.calculation_without_key.numbers_as_hint(places)]
    if equations := topic.equations():
        formulas.append(paragraph(equations.advice))
        numbers = equations.stated() or numbers
    elif needed := ingredients(result, givens):
        earlier = map(calculation_of, _one_of_each_kind(needed, result))
        formulas[:0] = [each.formula() for each in earlier if each.label != topic.label()]
        # Only those that can be begun at once, since the others hold results that are asked for.
        ready = (
            each
            for each in map(topic_of, needed)
            if each.equations() or not ingredients(Result(each.record, each.model), givens)
        )
        numbers = [
            block
            for each in ready
            for block in each.calculation_without_key.numbers_as_hint(places)
        ]
        numbers += _last_step_unsolved(result, places, givens)
    return [formulas, [*topic.premise(), *numbers]] if numbers else [formulas]


def _one_of_each_kind(needed: Sequence[Result], result: Result) -> list[Result]:
    """The first result that is needed, and the last of each kind that is new besides."""
    last = {type(each.record): each for each in needed}
    known = (type(needed[0].record), type(result.record))
    return [needed[0], *(each for kind, each in last.items() if kind not in known)]


def _last_step_unsolved(result: Result, places: int, givens: Givens) -> Blocks:
    """The last step with its numbers, and a symbol for each that must be worked out first.

    There is nothing if it would have no numbers, or if one of those has no symbol.
    """
    whole = calculation_of(result)
    leaves = quantities(whole.tree)
    lacking = [
        leaf
        for leaf in leaves
        if (source := source_of(leaf, result)) and givens.lacks(leaf, source)
    ]
    if len(lacking) == len(leaves) or not all(leaf.symbol for leaf in lacking):
        return []
    tree = substitute(
        whole.tree, lambda leaf: replace(leaf, text=leaf.symbol) if leaf in lacking else leaf
    )
    return [replace(whole, tree=tree).numbers(places)]


def against_action(result: Result, action: str, places: int, givens: Givens) -> Blocks:
    """How an action that is not the best falls short, with no word of which one is."""
    record, topic = result.record, topic_of(result)
    if isinstance(topic, ReasonedTopic):
        return [paragraph(topic.against(action))]
    if isinstance(topic, GreedyTopic):
        return topic.against(action)
    if not isinstance(record, BestActions):
        return _against_option(result, action)
    if tie := against_tie(result, action):
        return tie
    mdp, options = record.lookahead.model, record.options
    own = next(each for each in options if mdp.action_name(each.pair) == action)
    picked = Result(own, result.model)
    better = "higher" if mdp.objective == "max" else "lower"
    aim = "" if mdp.objective == "max" else " These are costs, so the lowest is best."
    calculation, name = calculation_of(picked), topic.notation.action(own.pair)
    sign = 1 if mdp.objective == "max" else -1
    rivals, payoff = (each.pair for each in options if each is not own), topic.notation.payoff
    tempting = ""
    if all(sign * (mdp.expected_reward[own.pair] - mdp.expected_reward[p]) > 0 for p in rivals):
        tempting = f" The best immediate {payoff} is that of {name}, but what follows counts too."
    if ingredients(picked, givens):
        ask = f"Work out what {name} is worth, and see which action comes out {better}.{aim}"
        return [paragraph(ask, tempting), calculation.formula()]
    if own in givens.stated:  # in few words, so that the values that it speaks of stay in view
        best = "the highest" if mdp.objective == "max" else "the lowest cost"
        value = format_short(own.value, places)
        return [paragraph(f"{calculation.label}, at {value}, is not {best}.{tempting}")]
    said = paragraph(f"Another action comes out {better} than {name} does.{aim}{tempting}")
    return [said, calculation.worked(places, with_formula=False)]


def _against_option(result: Result, name: str) -> Blocks:
    """What to work out about a wrong option, for any result that chooses among names."""
    tree = topic_of(result).tree()
    if not (isinstance(tree, Extreme) and name in tree.names):
        return []
    option = tree.options[tree.names.index(name)]
    if not (isinstance(option, Quantity) and (source := source_of(option, result))):
        return []
    better = "higher" if tree.kind == "max" else "lower"
    said = f"Another action comes out {better}. Work out {option.symbol}, and mind each sign."
    return [paragraph(said), calculation_of(source).formula()]
