"""A bandit: arms that each pay by chance, with no states. A pull changes nothing for the next."""

from collections.abc import Mapping
from random import Random

from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import MDP, Number, Objective, Row

STATE, END = "bandit", "done"  # of the one-step MDP that a bandit is


@immutable
class Arm:
    """What an arm pays: one of some amounts, with any normal noise added. It is also a record."""

    name: str
    payouts: tuple[tuple[Number, Number], ...]  # each amount, with its chance
    sd: Number = 0  # the noise's standard deviation

    @property
    def value(self) -> Number:
        """The mean payout."""
        return sum(amount * chance for amount, chance in self.payouts)

    def pull(self, random: Random) -> float:
        """One payout, drawn by chance."""
        amounts, chances = zip(*self.payouts, strict=True)
        amount = float(random.choices(amounts, list(map(float, chances)))[0])
        return random.gauss(amount, float(self.sd)) if self.sd else amount


def one_pull(arms: Mapping[str, Arm], discount: Number, objective: Objective) -> MDP:
    """The MDP of a single pull. Noise is left out, since it changes no value."""
    rows = [
        Row(STATE, arm.name, END, chance, amount)
        for arm in arms.values()
        for amount, chance in arm.payouts
    ]
    return MDP.from_rows([STATE, END], rows, discount, objective)
