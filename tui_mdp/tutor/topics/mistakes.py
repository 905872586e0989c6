"""The mistakes that can be made in several topics. A topic's own stand in its own file."""

from tui_mdp.tutor.topics.topic import Mistake

NO_DISCOUNT = Mistake("no-discount", "leave out the discount")
DISCOUNTED_REWARD = Mistake("discounted-reward", "discount the first {payoff} too")
IMMEDIATE_ONLY = Mistake("immediate-only", "stop at the immediate {payoff}")
NO_REWARD = Mistake("no-reward", "leave out the immediate {payoff}", unless=(IMMEDIATE_ONLY,))
NO_PROBABILITIES = Mistake("no-probabilities", "add up the outcomes without their probabilities")
LIKELIEST_OUTCOME = Mistake(
    "likeliest-outcome", "count only the likeliest outcome", unless=(IMMEDIATE_ONLY,)
)
OWN_VALUE = Mistake(
    "own-value", "use this state's own value for the next state's", unless=(IMMEDIATE_ONLY,)
)
AVERAGED_ACTIONS = Mistake("averaged-actions", "average over the actions")
HORIZON_OFF_BY_ONE = Mistake("horizon-off-by-one", "sum one {payoff} too many or too few")
SWAPPED_RATE = Mistake("swapped-rate", "exchange α and 1 − α")
ON_OFF_POLICY = Mistake("on-off-policy", "mix up SARSA's next action with Q-learning's best one")
WRONG_DIRECTION = Mistake("wrong-direction", "{wrong_way} the {payoff}", unless=(ON_OFF_POLICY,))
TARGET_ONLY = Mistake(
    "target-only", "jump all the way to the target, instead of a fraction α of the way"
)

# The two ways of making ON_OFF_POLICY.
AS_SARSA = "use the action that was taken next, as SARSA does, where Q-learning uses the best one"
AS_Q_LEARNING = "use the best next action, as Q-learning does, where SARSA uses the one taken"
