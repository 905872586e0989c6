"""The topic of the λ-return."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tui_mdp.content.blocks import Blocks
from tui_mdp.content.numbers import format_input
from tui_mdp.expr.tree import Node, Power, Quantity, Role, Subtotal, add, multiply, subtract
from tui_mdp.mdp.learning.lambda_return import LambdaReturn, WeightedReturn, lambda_return
from tui_mdp.mdp.learning.n_step import NStepReturn
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.figures.stretches import lambda_chains
from tui_mdp.tutor.topics import mistakes, n_step
from tui_mdp.tutor.topics.nudging import nudged_share
from tui_mdp.tutor.topics.topic import Mistake, WrongMethod
from tui_mdp.tutor.working import quantities

LAST_WEIGHT = Mistake("last-weight", "multiply the longest return by 1 − λ too")
UNSCALED_WEIGHTS = Mistake("unscaled-weights", "leave the factor 1 − λ out of the weights")
SWAPPED_LAMBDA = Mistake("swapped-lambda", "exchange λ and 1 − λ")
WEIGHT_POWER = Mistake("weight-power", "start the powers of λ at 1, instead of at 0")

_RETURN_PLACES = 4  # so that a mean of rounded returns still comes out right


def _in_every_term(
    change: Callable[[WeightedReturn], WeightedReturn],
) -> Callable[[LambdaReturn], LambdaReturn]:
    return lambda record: replace(record, terms=tuple(map(change, record.terms)))


def _in_every_return(method: WrongMethod[NStepReturn]) -> WrongMethod[LambdaReturn]:
    def change(term: WeightedReturn) -> WeightedReturn:
        return replace(term, n_step_return=method.rewrite(term.n_step_return) or term.n_step_return)

    return WrongMethod(method.mistake, _in_every_term(change), words=method.words)


_METHODS: list[WrongMethod[LambdaReturn]] = [
    WrongMethod(LAST_WEIGHT, _in_every_term(lambda term: replace(term, takes_the_rest=False))),
    WrongMethod(UNSCALED_WEIGHTS, _in_every_term(lambda term: replace(term, takes_the_rest=True))),
    WrongMethod(SWAPPED_LAMBDA, lambda record: replace(record, lam=1 - record.lam)),
    WrongMethod(WEIGHT_POWER, _in_every_term(lambda term: replace(term, power=term.power + 1))),
    *map(_in_every_return, n_step.methods_for(n_step.NO_ESTIMATE, mistakes.NO_DISCOUNT)),
]


def lambda_leaf(lam: Number) -> Quantity:
    """A leaf for λ."""
    return Quantity(lam, "λ", Role.RATE, "the decay rate λ", format_input(lam))


def powers(base: Node, power: int, meaning: str) -> list[Node]:
    """The factors that make a power of the base: none for 0, and the base alone for 1."""
    if power < 2:
        return [base] if power else []
    return [Power(base, quantities.count(power, "", meaning))]


class LambdaReturnTopic(n_step.StretchTopic[LambdaReturn]):
    """The weighted mean of the n-step returns from one step of an episode."""

    def label(self) -> str:
        return self._label("λ-return")

    def meaning(self) -> str:
        return self._meaning("λ-return")

    def tree(self) -> Node:
        return add(map(self._term, self.record.terms))

    def _term(self, term: WeightedReturn) -> Node:
        """One n-step return, times its weight."""
        part, lam = term.n_step_return, lambda_leaf(self.record.lam)
        meaning = n_step.NStepReturnTopic(part, self.model).meaning()
        leaf = Quantity(part.value, f"({part.n}-step G)", Role.VALUE, meaning)
        leaf = replace(leaf, least_places=_RETURN_PLACES, source=part, is_given=False)
        factors = powers(lam, term.power, "how many shorter returns there are")
        if not term.takes_the_rest:
            factors.insert(0, subtract(Quantity(1), lam))
        if not factors:
            return leaf
        about = f"the weight of the {part.n}-step return"
        return multiply(Subtotal(multiply(*factors), f"weight {part.n}", about, Role.RATE), leaf)

    def remarks(self) -> Blocks:
        return lambda_chains(self.notation, self.record)

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        return _METHODS

    def nudged(self) -> LambdaReturn:
        record = self.record
        return lambda_return(n_step.nudged_stretch(record.stretch), nudged_share(record.lam))
