"""How a model that was built differs from the story's, told by its rows and with no number given.

Two models are the same if each state has the same actions, and each of those has the same
probability of every next state and the same expected reward.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from tui_mdp.content.numbers import format_in_full
from tui_mdp.course.typed_rows.cells import ACTION, NEXT, PROBABILITY, REWARD
from tui_mdp.course.typed_rows.reading import Pair, Problem, Reading, rows_named
from tui_mdp.immutable import immutable
from tui_mdp.mdp.model import SUM_TOLERANCE, Number, Row

_ROUNDING = 0.005  # allowed in a number that no short decimal can give, such as 1/3


def rows_by_pair(rows: Iterable[Row]) -> dict[Pair, list[Row]]:
    """The rows of each state and action."""
    pairs = defaultdict(list)
    for row in rows:
        pairs[row.state, row.action].append(row)
    return dict(pairs)


def chances_of(rows: Iterable[Row]) -> dict[str, Number]:
    """The probability of each next state that these rows of one action can lead to."""
    chances: dict[str, Number] = {}
    for row in rows:
        if row.probability:
            chances[row.next] = chances.get(row.next, 0) + row.probability
    return chances


def differences(built: Reading, key: Sequence[Row], payoff: str) -> list[Problem]:
    """The first difference in each action that has one. `payoff` is "reward" or "cost"."""
    own, true = built.by_pair(), rows_by_pair(key)
    found = []
    for (state, action), rows in own.items():
        if (state, action) in true:
            comparison = _Comparison(rows, true[state, action], payoff)
            problem = next(comparison.differences(), None)
            found += [problem] if problem else []
        else:
            found.append(_at(rows, ACTION, f"the story does not offer {action} in {state}."))
    for state in dict.fromkeys(state for state, action in true if (state, action) not in own):
        found.append(Problem([], ACTION, f"The story offers another action in {state}."))
    return found


def _at(rows: Collection[int], column: int, words: str) -> Problem:
    return Problem(list(rows), column, f"{rows_named(rows)}: {words}")


def _agrees(given: Number, true: Number) -> bool:
    is_short = format_in_full(true, 4) is not None
    return abs(float(given - true)) <= (SUM_TOLERANCE if is_short else _ROUNDING)


@immutable
class _Comparison:
    """The learner's rows for one action, by index, against the story's."""

    own: Mapping[int, Row]
    true: Sequence[Row]
    payoff: str

    @property
    def _name(self) -> str:
        return f"{self.true[0].action} in {self.true[0].state}"

    def _rows_to(self, states: Collection[str]) -> list[int]:
        return [index for index, row in self.own.items() if row.next in states]

    def differences(self) -> Iterator[Problem]:
        """Yield what differs. Only the first is sure to mean something."""
        own, true = chances_of(self.own.values()), chances_of(self.true)
        for state in own:
            if state not in true:
                words = f"in the story, {self._name} never leads to {state}."
                yield _at(self._rows_to([state]), NEXT, words)
        for state in true:
            if state not in own:
                yield _at(self.own, NEXT, f"the story has a way for {self._name} to reach {state}.")
        if wrong := [state for state in true if not _agrees(own[state], true[state])]:
            words = f"the next states of {self._name} are right, but not their probabilities."
            if sorted(own.values()) == sorted(true.values()):
                words = f"{self._name} has the right probabilities, but on the wrong next states."
            yield _at(self._rows_to(wrong), PROBABILITY, words)
        yield from self._reward_differences()

    def _reward_differences(self) -> Iterator[Problem]:
        own, true = _mean_rewards(self.own.values()), _mean_rewards(self.true)
        chances = chances_of(self.true)  # and not the learner's, which may be rounded
        given, expected = (sum(p * means[s] for s, p in chances.items()) for means in (own, true))
        if _agrees(given, expected):
            return
        wrong = [state for state in true if not _agrees(own[state], true[state])]
        if all(own[state] == -true[state] for state in wrong):
            good, bad = ("gain", "loss") if self.payoff == "reward" else ("payment", "gain")
            words = (
                f"check the sign. As a {self.payoff}, a {good} is positive and a {bad} negative."
            )
        else:
            way = "high" if given > expected else "low"
            words = f"the {self.payoff} for {self._name} is too {way}"
            words += ", on average." if len(self.own) > 1 else "."
        yield _at(self._rows_to(wrong) or self.own, REWARD, words)


def _mean_rewards(rows: Collection[Row]) -> dict[str, Number]:
    """The expected reward on the way to each next state."""
    return {
        state: sum(row.probability * row.reward for row in rows if row.next == state) / chance
        for state, chance in chances_of(rows).items()
    }
