"""A run on a bandit, a pull at a time: choosing an arm, and then updating its estimate."""

from dataclasses import replace
from functools import partial

from tui_mdp.content.blocks import Block, Panel, Span, Table, line, paragraph
from tui_mdp.content.names import format_name
from tui_mdp.content.numbers import format_count, format_input, format_series
from tui_mdp.course.calls.bandits import BanditWalk
from tui_mdp.course.calls.table import Record, Result
from tui_mdp.mdp.learning.exploring import GreedyChoice, Score, Scores
from tui_mdp.mdp.learning.pulls import Pull
from tui_mdp.tutor.cards.card import Card
from tui_mdp.tutor.cards.script import Script
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.figures.scores import score_chart
from tui_mdp.tutor.questions.results import part_for
from tui_mdp.tutor.topics.upper_bounds import ucb_convention
from tui_mdp.tutor.walks.fading import YOUR_TURN, FadingSupport
from tui_mdp.tutor.walks.guide import WalkGuide

STAGES = ("Start", "Choose", "Update", "Result")
_UNITS_PER_ARM = 3000


class BanditGuide(WalkGuide[BanditWalk]):
    """A choice and an update for each pull. Where arms tie, the first is pulled."""

    def cards(self) -> Script:
        walk, fading = self.walk, FadingSupport()
        base, first = Card(stages=STAGES), walk.pulls[0]
        opening = [paragraph(self._choosing()), paragraph(self._updating())]
        yield replace(base, step="start", text=opening, pin=partial(self._opening_panels, first))
        for number, pull in enumerate(walk.pulls, 1):
            pin = partial(self._panels, pull.estimates, pull.counts, None)
            card = replace(base, status=f"pull {number} of {len(walk.pulls)}", pin=pin)
            choice = Result(self._choice(pull), walk.model)
            text: list[Block] = []
            is_first_try = bool(pull.bounds) and not all(pull.counts)
            if not is_first_try and len(choice.value) < len(pull.estimates):
                ask = [paragraph(YOUR_TURN, "which arm is pulled next?")]
                parts = [part_for(choice, label="arm")]
                yield replace(card, step=f"{number}/choose", stage=1, text=ask, parts=parts)
            if is_first_try:
                text.append(paragraph(f"The first untried arm is {format_name(pull.arm)}."))
            elif len(choice.value) > 1:
                tied = format_series([format_name(arm) for arm in choice.value])
                text.append(paragraph(f"The arms {tied} tie, so the first is taken."))
            text.append(paragraph(self._paid(pull)))
            part = part_for(Result(pull.update, walk.model), label=f"new {self._symbol(pull)}")
            pin = partial(self._panels, pull.estimates, pull.counts, pull.arm)
            card = replace(card, step=f"{number}/update", stage=2, pin=pin)
            if walk.run.alpha is None and not pull.update.earlier:
                known = paragraph("The mean of one payout is that payout.")
                yield replace(card, text=[*text, known, part.stated])
            else:
                lead = fading.lead("update", [], part.hints()[0][0])
                text.append(paragraph(YOUR_TURN, "update its estimate."))
                fading.note("update", (yield replace(card, lead=lead, text=text, parts=[part])))
        yield self._closing_card(base)

    def _choice(self, pull: Pull) -> GreedyChoice:
        """The choice among the estimates, or among the bounds, which must be worked out."""
        model = self.walk.model
        bounds = tuple(Score(each.action, each.value, Result(each, model)) for each in pull.bounds)
        return GreedyChoice(bounds or pull.estimates, None, self.walk.run.objective)

    def _symbol(self, pull: Pull) -> str:
        return f"{self.walk.model.symbols.q}({format_name(pull.arm)})"

    def _paid(self, pull: Pull) -> str:
        return f"A pull of {format_name(pull.arm)} pays {format_input(pull.update.rewards[0])}."

    def _choosing(self) -> str:
        """The rule for choosing an arm, in words."""
        run = self.walk.run
        if run.c is None:
            most = "highest" if run.objective == "max" else "lowest"
            return f"Always pull the arm with the {most} estimate, or the first of those that tie."
        return (
            "Pull each arm once, in order. After that, pull the arm with the highest estimate "
            "plus bonus, or the first of those that tie."
        )

    def _updating(self) -> str:
        """The rule for updating an estimate, in words."""
        if self.walk.run.alpha is None:
            return "An arm's estimate is the mean of what it has paid."
        return "Then move that arm's estimate a fraction α of the way to what it paid."

    def _panels(
        self, estimates: Scores, counts: tuple[int, ...], arm: str | None, request: PanelRequest
    ) -> list[Panel]:
        """The estimates and counts, with the settings. `arm` is the one that is being pulled."""
        run, blocks = self.walk.run, score_chart(estimates, counts, arm)
        notes = [] if run.alpha is None else [f"α = {format_input(run.alpha)}."]
        if run.c is not None and arm is None:
            notes.append(f"{ucb_convention(run.c)} N counts all pulls so far.")
        if notes:
            blocks.append(paragraph(" ".join(notes), style="muted"))
        return [Panel("Before this pull" if arm else "Estimates", blocks)]

    def _opening_panels(self, first: Pull, request: PanelRequest) -> list[Panel]:
        """The first estimates and every payout to come, so that it can be worked on paper."""
        rows = [
            [line(format_name(arm)), line(", ".join(map(format_input, paid)), style="reward")]
            for arm, paid in self.walk.run.payouts
        ]
        coming = Panel("What each arm will pay", [Table([], rows)])
        return [*self._panels(first.estimates, first.counts, None, request), coming]

    def _closing_card(self, base: Card) -> Card:
        pulls, last = self.walk.pulls, self.walk.pulls[-1]
        estimates = tuple(
            Score(last.arm, last.update.value) if score.action == last.arm else score
            for score in last.estimates
        )
        counts = tuple(sum(pull.arm == score.action for pull in pulls) for score in estimates)
        total = format_input(sum(pull.update.rewards[0] for pull in pulls))
        result = Span(f"{format_count(len(pulls), 'pull')} paid {total} in all.", "strong")
        order = ", ".join(format_name(pull.arm) for pull in pulls)
        text = [paragraph(result, f" The order was {order}.")]
        pin = partial(self._panels, estimates, counts, None)
        return replace(base, step="end", stage=len(STAGES), text=text, pin=pin)

    def instruction(self) -> str:
        return (
            f"Make {format_count(len(self.walk.pulls), 'pull')}. {self._choosing()} "
            f"{self._updating()} Give each arm pulled, and its new estimate."
        )

    def works_out(self, record: Record) -> bool:
        return any(record == pull.update or record in pull.bounds for pull in self.walk.pulls)

    def units_to_print(self) -> float:
        return len(self.walk.pulls) * len(self.walk.run.payouts) * _UNITS_PER_ARM
