"""The typical wrong ways of doing a Bellman backup.

A backup can go wrong in its last step alone, from right values, or in every step that led to it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from tui_mdp.mdp.model import MDP
from tui_mdp.mdp.planning.lookahead import Backup, Lookahead, StateValue
from tui_mdp.tutor.topics import misread_models as misread
from tui_mdp.tutor.topics import mistakes
from tui_mdp.tutor.topics.topic import Mistake, WrongMethod

TRANSPOSED = Mistake("transposed", "read the transitions backwards, by columns instead of rows")
IN_PLACE = Mistake("in-place", "use values from this same sweep")
SWEEP_OFF_BY_ONE = Mistake("sweep-off-by-one", "do one sweep too many or too few")
SYNCHRONOUS = Mistake("synchronous", "use the last sweep's values, where this sweep has newer ones")
WRONG_ORDER = Mistake("wrong-order", "sweep the states in another order than the one given")

_MOST_REACHED = 50  # states; a value that depends on more is taken to depend on itself
_MOST_STATES = 100  # of a model that is solved again, or swept in place, for a mistake
_MOST_BACKUPS = 4000  # in the sweeps of a larger one

Change = Callable[[Lookahead], Lookahead | None]  # None where it does not apply


def _changed(change: Change, record: Backup) -> Backup | None:
    lookahead = change(record.lookahead)
    if not lookahead or _is_beyond_hand(lookahead):
        return None
    return replace(record, lookahead=lookahead)


def _is_beyond_hand(lookahead: Lookahead) -> bool:
    """Whether it takes working through a model so large that no learner has, rightly or wrongly."""
    states = len(lookahead.model.states)
    sweeps = 1 if lookahead.values is not None else lookahead.k
    is_slow = sweeps is None or lookahead.in_place or states * sweeps > _MOST_BACKUPS
    return states > _MOST_STATES and is_slow


def _throughout(mistake: Mistake, change: Change, words: str = "") -> WrongMethod[Backup]:
    return WrongMethod(mistake, partial(_changed, change), words=words)


def _in_last_step(mistake: Mistake, change: Change) -> WrongMethod[Backup]:
    def rewrite(record: Backup) -> Backup | None:
        if record.lookahead.k == 0 or _needs_own_value(record):
            return None
        seen = tuple(record.lookahead.seen_from(record.state).tolist())
        last_step = replace(record.lookahead, values=seen, in_place=False)
        return _changed(change, replace(record, lookahead=last_step))

    return WrongMethod(mistake, rewrite)


def _needs_own_value(record: Backup) -> bool:
    """Whether the values that its last step reads cannot be known until it is known itself."""
    lookahead = record.lookahead
    if not (isinstance(record, StateValue) and lookahead.is_fixed_point):
        return False
    mdp, reached, seen = lookahead.model, [record.state], {record.state}
    for state in reached:
        taken = (option.pair for option, _ in StateValue(lookahead, state).options)
        ahead = {each for pair in taken for each, _, _ in mdp.outcomes(pair)}
        if record.state in ahead or len(reached) > _MOST_REACHED:
            return True
        reached += ahead - seen
        seen |= ahead
    return False


def _either_way(mistake: Mistake, change: Change) -> list[WrongMethod[Backup]]:
    return [_in_last_step(mistake, change), _throughout(mistake, change)]


def _misreading(read: Callable[[MDP], MDP], sums_to_one: bool = True) -> Change:
    """The change of backing up the model as it was misread."""
    read_once = lru_cache(maxsize=8)(read)  # so that a table's cells share one solution

    def change(lookahead: Lookahead) -> Lookahead | None:
        has_linear_equations = lookahead.policy and lookahead.model.discount < 1
        if lookahead.is_fixed_point and not (sums_to_one or has_linear_equations):
            return None
        return replace(lookahead, model=read_once(lookahead.model))

    return change


def _paid_only_at_the_end(lookahead: Lookahead) -> Lookahead | None:
    """The lookahead with only its final rewards, or None if it has none, as a 0 is a guess."""
    model = misread.paying_only_at_the_end(lookahead.model)
    return replace(lookahead, model=model) if model.reward.any() else None


def _never_paid(lookahead: Lookahead) -> Lookahead | None:
    """The lookahead with no rewards, or None if it has no start values either."""
    if not any(lookahead.start or ()):
        return None
    return replace(lookahead, model=misread.unpaid(lookahead.model))


def _averaging(lookahead: Lookahead) -> Lookahead:
    return replace(lookahead, policy=lookahead.model.uniform())


def _in_place(lookahead: Lookahead) -> Lookahead | None:
    return replace(lookahead, in_place=True) if lookahead.k and not lookahead.in_place else None


def _after_sweeps_in_place(record: Backup) -> Backup | None:
    """A sound backup of values that were swept in place."""
    swept = _in_place(record.lookahead)
    if isinstance(record, StateValue) or not swept or _is_beyond_hand(swept):
        return None
    return replace(record, lookahead=swept.ending_synchronously())


def _synchronous(lookahead: Lookahead) -> Lookahead | None:
    return replace(lookahead, in_place=False, order=None) if lookahead.in_place else None


def _in_usual_order(lookahead: Lookahead) -> Lookahead | None:
    return replace(lookahead, order=None) if lookahead.order else None


def _in_reverse_order(lookahead: Lookahead) -> Lookahead | None:
    return replace(lookahead, order=lookahead.order[::-1]) if lookahead.order else None


def _more_sweeps(more: int, lookahead: Lookahead) -> Lookahead | None:
    if not lookahead.k or lookahead.k + more == 0 or lookahead.values is not None:
        return None
    return replace(lookahead, k=lookahead.k + more)


BACKUP_METHODS: list[WrongMethod[Backup]] = [
    _throughout(SYNCHRONOUS, _synchronous),  # first, as it is what a question in place is about
    *_either_way(mistakes.NO_DISCOUNT, _misreading(partial(misread.discounted_by, discount=1))),
    *_either_way(mistakes.DISCOUNTED_REWARD, _misreading(misread.with_discounted_rewards)),
    _in_last_step(mistakes.NO_REWARD, _misreading(misread.unpaid)),
    _throughout(mistakes.NO_REWARD, _paid_only_at_the_end),
    _throughout(mistakes.NO_REWARD, _never_paid),
    _throughout(mistakes.IMMEDIATE_ONLY, _misreading(partial(misread.discounted_by, discount=0))),
    *_either_way(mistakes.NO_PROBABILITIES, _misreading(misread.unweighted, sums_to_one=False)),
    *_either_way(
        mistakes.NO_PROBABILITIES, _misreading(misread.unweighted_with_rewards, sums_to_one=False)
    ),
    *_either_way(mistakes.LIKELIEST_OUTCOME, _misreading(misread.likeliest)),
    *_either_way(
        mistakes.LIKELIEST_OUTCOME, _misreading(partial(misread.likeliest, last_of_tie=True))
    ),
    _in_last_step(mistakes.LIKELIEST_OUTCOME, _misreading(misread.likeliest_next_state)),
    *_either_way(TRANSPOSED, _misreading(misread.transposed, sums_to_one=False)),
    *_either_way(mistakes.OWN_VALUE, _misreading(misread.staying_put)),
    *_either_way(mistakes.WRONG_DIRECTION, _misreading(misread.with_opposite_aim)),
    *_either_way(mistakes.AVERAGED_ACTIONS, _averaging),
    *_either_way(IN_PLACE, _in_place),
    WrongMethod(IN_PLACE, _after_sweeps_in_place),
    _throughout(SWEEP_OFF_BY_ONE, partial(_more_sweeps, -1), "stop one backup too soon"),
    _throughout(SWEEP_OFF_BY_ONE, partial(_more_sweeps, 1), "do one backup too many"),
    _throughout(WRONG_ORDER, _in_usual_order),
    _throughout(WRONG_ORDER, _in_reverse_order),
]
