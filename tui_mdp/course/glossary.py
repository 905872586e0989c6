"""The course's symbols and terms, and what the standard books call them.

To read it is not counted as help, so the equations and updates that questions ask for are left to
the formula sheet.
"""

from tui_mdp.content.blocks import Block, Blocks, Heading, Line, Table, line, paragraph
from tui_mdp.content.searching import matches

Entry = tuple[str, str, str]  # the symbol or term, its meaning, and its other names

_BOOKS = (
    "SB is Sutton and Barto, RN is Russell and Norvig, B is Bertsekas and P is Puterman. "
    "Editions differ in details."
)

_SECTIONS: dict[str, list[Entry]] = {
    "The problem": [
        ("MDP", "Markov decision process: states, actions, transitions and rewards", ""),
        ("agent", "Whoever chooses the actions", "B: controller"),
        ("s, s′", "A state, and the state that comes next", "B: i, j or x\nP: s, j"),
        ("a", "An action", "B: control u"),
        ("p(s′|s,a)", "The chance that a in s leads to s′", "RN: P or T(s,a,s′)\nB: pᵢⱼ(u)"),
        ("r", "The reward for one step; r(s,a) is its average", "SB, RN: R"),
        ("c, g", "The cost of one step, where a problem is minimised", "B: g"),
        ("γ", "The discount: what a reward one step later counts for", "B: α\nP: λ"),
        ("Markov property", "What comes next depends only on the state and action", ""),
        ("terminal state", "Where an episode ends; worth 0", "B: termination state"),
        ("horizon", "The number of steps allowed", "SB: T\nRN, B, P: N"),
        ("final value", "What a state is worth when time runs out", "B: terminal cost"),
        ("end cell", "A numbered cell of a grid, where a run ends", ""),
        ("living reward", "What each ordinary move pays", ""),
        ("slip", "The chance that a move on a grid veers to one side or the other", ""),
    ],
    "Policies and values": [
        ("π, μ", "A policy: what to do in each state", "B: μ\nP: decision rule d"),
        ("π⁰, π¹, …", "The policy after 0, 1, … improvements", ""),
        ("stochastic policy", "One that picks a in s with chance π(a|s)", "P: randomised"),
        ("episode", "One run, from start to end", "RN: trial"),
        ("G", "The return: r₀ + γ·r₁ + γ²·r₂ + …", "SB: first reward R₁\nRN: utility"),
        ("Gₜ", "The return from step t on: rₜ + γ·Gₜ₊₁", ""),
        ("V(s)", "The expected return from s under a policy", "SB, P: v\nRN: utility U\nB: J"),
        ("v(s), v₁", "A value, as the unknown of an equation", ""),
        ("Q(s,a)", "The expected return of a in s, with the policy after it", "SB: q\nB: Q-factor"),
        ("advantage", "What an action gains over the policy: Q(s,a) − V(s)", ""),
        ("optimal policy", "One that no other beats, from any state", ""),
        ("V*, Q*", "The values under an optimal policy", "RN: U, Q\nB: J*, Q*"),
        ("greedy", "Taking an action with the best Q", ""),
        ("arg max, arg min", "The action with the largest, or the smallest, Q", ""),
        ("stationary policy", "One that depends on the state, but not the time", ""),
        ("proper policy", "One that is sure to reach a terminal state", ""),
        ("breakpoint", "A discount or reward at which the best action changes", ""),
    ],
    "Solving a known model": [
        ("Σ, Π", "The sum, and the product, of the terms that follow", ""),
        ("Bellman equation", "What ties a state's value to those of the next states", ""),
        ("optimality equation", "The same, for the best action", "RN, B: Bellman equation"),
        ("backup", "Working out one value from those that follow it", "RN: Bellman update"),
        ("sweep", "One backup of every state", "B: applying T"),
        ("V₀, V₁, …", "The values after 0, 1, … sweeps, or with so many steps left", ""),
        ("Q₁, Q₂, …", "The Q-values of sweep 1, 2, …; Q₂ looks ahead to V₁", ""),
        ("Δ", "The largest change in a value over one sweep", ""),
        ("synchronous", "Reading only the previous sweep's values", ""),
        ("in place", "Using each new value at once, within the sweep", "B, P: Gauss–Seidel"),
        ("policy evaluation", "Finding V for a given policy", "SB: also prediction"),
        ("policy improvement", "Making a policy greedy for its own Q", ""),
        ("policy iteration", "Evaluating and improving until nothing changes", ""),
        ("value iteration", "Sweeping with the best action's backup", ""),
        (
            "backward induction",
            "Solving a finite horizon from its last step",
            "B: the DP algorithm",
        ),
    ],
    "Chains and the long run": [
        ("Markov chain", "States and transitions, with no actions to choose", ""),
        ("d₀, d₁, …", "The chance of each state after 0, 1, … steps", ""),
        ("d(s)", "The stationary distribution: each state's long-run share", "Often π\nSB: μ"),
        ("balance equation", "A state's share is the sum of what moves into it", ""),
        ("closed class", "States that all reach each other, and are never left", "recurrent class"),
        ("transient state", "One that is sooner or later left for good", ""),
        ("periodic", "Able to come back only in multiples of 2 or more steps", ""),
        ("gain, g", "The average reward for a step, in the long run", "SB: r(π)\nB: λ"),
        ("bias, h(s)", "What starting in s adds, beyond the gain", "SB: differential value"),
    ],
    "Learning from episodes": [
        ("Monte Carlo", "Averaging the returns seen from a state", "RN: direct utility estimation"),
        ("first-visit", "Using one return per episode: that from the first visit", ""),
        ("every-visit", "Using the return from each visit to the state", ""),
        (
            "counted model",
            "The MDP whose probabilities are the shares seen",
            "SB: maximum-likelihood model",
        ),
        ("α", "The learning rate: how far an estimate moves to its target", "SB, B: step size"),
        ("target", "What one step suggests a value should be", ""),
        ("TD", "Temporal-difference learning: an update after each step", "SB: TD(0)"),
        ("TD error", "The target minus the old estimate", "SB: δ"),
        (
            "Q-learning",
            "Learning the optimal Q, whichever policy is followed",
            "SB: off-policy TD control",
        ),
        ("SARSA", "Learning Q from the next action really taken", "SB: on-policy TD control"),
        ("bootstrapping", "Building a target from another estimate", ""),
        ("n-step return", "n rewards, then γⁿ times an estimate", "SB: G with t:t+n"),
        ("λ-return", "A mean of n-step returns, whose weights shrink by λ", ""),
        ("trace", "How recently and often a state was visited, e", "SB: eligibility trace, z"),
        ("feature, f", "One number that describes a state, or an action in it", "SB: x\nB: φ"),
        ("weight, w", "What a feature counts for in a linear value, Σ wᵢ·fᵢ", "RN: θ\nB: r"),
        ("semi-gradient", "Moving weights by α·δ·f, as if the target were fixed", ""),
        ("diverge", "To grow without limit, as weights can", ""),
        ("deadly triad", "Shared weights, bootstrapping and off-policy updates, together", ""),
        ("model-based", "Estimating p and r first, and then solving", ""),
        ("model-free", "Learning values without estimating p and r", ""),
        ("on-policy", "Learning the value of the policy being followed", ""),
        ("off-policy", "Learning about one policy while following another", ""),
        ("target policy, π", "The policy whose values are wanted", ""),
        ("behaviour policy, b", "The policy that the episodes followed", ""),
        ("ρ", "The importance-sampling ratio: π/b, multiplied over a return's actions", ""),
        ("ρₜ", "The ratio of the return from step t on", ""),
        ("coverage", "The behaviour gives a chance to every action that the target may take", ""),
        ("explore, exploit", "To try other actions; to take the best known one", ""),
        ("ε-greedy", "Acting at random with chance ε, and otherwise greedily", ""),
        ("bandit, arm", "A choice that is repeated, with no states; one of its actions", ""),
        ("regret", "What the pulls so far have lost on average, against the best arm", ""),
        ("softmax", "Taking each action with a chance in proportion to exp(Q/τ)", "Boltzmann"),
        ("τ", "The temperature: the higher it is, the more evenly softmax picks", ""),
        ("UCB", "Upper confidence bound: an arm's estimate plus c·√(ln N / n)", "SB: t for N"),
        ("Expected SARSA", "SARSA that averages over the policy's next actions", ""),
    ],
    "Hidden states": [
        ("POMDP", "A partially observable MDP: the agent cannot see its state", ""),
        ("O(o|s′)", "The chance of observation o on arriving in s′", "RN: sensor model P(e|s)"),
        ("belief, b(s)", "The chance of s, given all done and observed", "RN: belief state"),
        ("pred(s)", "The chance of s after an action, before its observation", ""),
        ("normalise", "To divide weights by their total, so that they sum to 1", ""),
    ],
}


def glossary(query: str = "") -> Blocks:
    """The entries that match the query: a key to the books, and a table for each section."""
    header = [line("Term"), line("Meaning"), line("Elsewhere")]
    blocks: list[Block] = []
    for title, entries in _SECTIONS.items():
        if rows := [_row(*entry) for entry in entries if matches(query, *entry)]:
            blocks += [Heading(line(title)), Table(header, rows)]
    if not blocks:
        return [paragraph(f"No entry has “{query}”. Try fewer words.", style="muted")]
    return [paragraph(_BOOKS, style="muted"), *blocks]


def glossary_entries() -> list[Entry]:
    """Every entry, in the order of the glossary."""
    return [entry for entries in _SECTIONS.values() for entry in entries]


def _row(term: str, meaning: str, elsewhere: str) -> list[Line]:
    return [line(term, style="strong"), line(meaning), line(elsewhere, style="muted")]
