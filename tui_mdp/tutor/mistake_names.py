"""Each typical mistake in words, to follow "this is what you get if you…"."""

SLIPS = {
    "no-discount": "leave out the discount",
    "discounted-reward": "discount the first {payoff} too",
    "no-reward": "leave out the immediate {payoff}",
    "immediate-only": "stop at the immediate {payoff}",
    "no-probabilities": "add up the outcomes without their probabilities",
    "likeliest-outcome": "count only the likeliest outcome",
    "transposed": "read the transitions backwards, by columns instead of rows",
    "own-value": "use this state's own value for the next state's",
    "wrong-direction": "{wrong_way} the {payoff}",
    "averaged-actions": "average over the actions",
    "in-place": "use values from this same sweep",
    "sweep-off-by-one": "do one sweep too many or too few",
    "horizon-off-by-one": "sum one {payoff} too many or too few",
    "unweighted-episodes": "ignore how often each episode was seen",
    "swapped-rate": "exchange α and 1 − α",
    "on-off-policy": "mix up SARSA's next action with Q-learning's best one",
    "synchronous": "use the last sweep's values, where this sweep has newer ones",
    "target-only": "jump all the way to the target, instead of a fraction α of the way",
}


def slip(mistake: str, payoff: str = "reward") -> str:
    wrong_way = "maximise" if payoff == "cost" else "minimise"
    return SLIPS.get(mistake, "").format(payoff=payoff, wrong_way=wrong_way)
