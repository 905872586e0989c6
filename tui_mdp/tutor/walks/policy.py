"""Policy iteration by hand: policy, evaluate, improve, stable?"""

from dataclasses import replace
from itertools import islice

from tui_mdp.content.blocks import paragraph
from tui_mdp.content.numbers import format_count
from tui_mdp.course.calls.table import Record
from tui_mdp.course.calls.walks import PolicyWalk
from tui_mdp.mdp.model import Policy
from tui_mdp.mdp.planning.lookahead import Backup, Lookahead
from tui_mdp.mdp.planning.policy_iteration import policy_iteration
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.walks.evaluating import evaluation
from tui_mdp.tutor.walks.fading import FadingSupport
from tui_mdp.tutor.walks.guide import WalkGuide
from tui_mdp.tutor.walks.improving import improvement
from tui_mdp.tutor.walks.round import POLICY, WalkRound
from tui_mdp.tutor.walks.stopping import stability, stall, summary
from tui_mdp.work import LESSON_UNITS


class PolicyGuide(WalkGuide[PolicyWalk]):
    """Rounds of evaluating a policy and improving it."""

    def cards(self) -> Script:
        return _cards(self.walk)

    def instruction(self) -> str:
        rounds = self.walk.rounds
        end = f"for {format_count(rounds, 'round')}" if rounds else "until the policy is stable"
        return (
            f"Run policy iteration from the marked policy, {end}. For each round, give the "
            "values, the Q-values and the improved policy."
        )

    def works_out(self, record: Record) -> bool:
        return isinstance(record, Backup) and record.lookahead.is_fixed_point

    def units_to_print(self) -> float:
        walk, each = self.walk, self.units_for_a_round()
        most = min(int(LESSON_UNITS / each) + 1, walk.rounds or LESSON_UNITS)
        return each * sum(1 for _ in islice(policy_iteration(walk.model.mdp, walk.start), most))

    def marked_policy(self) -> Policy:
        return self.walk.start

    def reaches(self, policy: Policy) -> bool:
        """Whether the first round gives this policy, or the last."""
        mdp, start = self.walk.model.mdp, self.walk.start
        first_and_last = Lookahead(mdp, start), Lookahead(mdp)
        return policy != start and any(
            all(lookahead.tied[pair] for pair in policy.pairs) for lookahead in first_and_last
        )


def _cards(walk: PolicyWalk) -> Script:
    fading, rounds = FadingSupport(), list[WalkRound]()
    policy: Policy | None = walk.start
    while policy and len(rounds) != walk.rounds:
        rounds.append(round_ := WalkRound(walk, len(rounds) + 1, policy))
        yield _opening(round_)
        yield from evaluation(round_, fading)
        policy = yield from improvement(round_, fading)
        yield stability(round_, policy)
        if not round_.improvable or policy in [earlier.policy for earlier in rounds]:
            card, policy = stall(round_) or (None, None)
            if card:
                yield card
    yield summary(rounds, is_optimal=policy is None)


def _opening(round_: WalkRound) -> Card:
    notation, name = round_.notation, round_.name
    marks = "the arrows" if round_.model.grid else "the marked rows of the model"
    anywhere = " Any policy will do." if round_.model.discount < 1 else ""
    first = [
        f"Start from the policy {name}: {marks}.{anywhere}",
        "Each round evaluates the policy, by solving one equation per state. Then it improves "
        f"the policy, by taking the action with the {notation.most} {notation.symbols.q} in each "
        "state. When that changes nothing, you are done.",
    ]
    later = [
        f"Round {round_.number} does the same with the new policy, {name}. Its actions differ, "
        "so its values must be found afresh."
    ]
    text = [paragraph(words) for words in (first if round_.number == 1 else later)]
    return round_.card("policy", POLICY, text, replace(round_.unsolved, local=False))
