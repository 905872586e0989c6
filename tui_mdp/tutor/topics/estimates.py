"""The topic of an estimate after episodes have been replayed, by any method that makes updates."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from tui_mdp.content.blocks import Blocks, Panel, paragraph
from tui_mdp.content.numbers import format_count
from tui_mdp.expr.tree import Node, Quantity, Role, substitute
from tui_mdp.immutable import immutable
from tui_mdp.mdp.learning.estimates import Estimate, Replay
from tui_mdp.mdp.learning.n_step import NStepReplay
from tui_mdp.mdp.learning.one_step import OneStepReplay
from tui_mdp.tutor.figures.estimates import estimates_panel
from tui_mdp.tutor.figures.panels import Figure
from tui_mdp.tutor.figures.request import PanelRequest
from tui_mdp.tutor.topics.nudging import nudged_experience, nudged_share
from tui_mdp.tutor.topics.topic import Neighbour, Topic, WrongMethod

_MOST_ENTRIES = 12


@immutable(eq=False)
class EstimateTopic(Topic[Estimate[Any]]):
    """An entry of the table at the end. It is taught as its last update, after those it reads."""

    last: Topic[Any] | None  # the topic of its last update, unless it has had none

    def label(self) -> str:
        symbol, updates = self.notation.entry(self.record.entry), self.record.replay.k
        return f"{symbol} after step {updates}" if self.record.is_interim else symbol

    def meaning(self) -> str:
        if self.last and not self.record.is_interim:
            return self.last.meaning()
        return f"the estimate of {self.label()}"

    def tree(self) -> Node:
        if not self.last:
            reason = "its starting value, as no sample has changed it"
            return Quantity(self.record.value, reason, Role.VALUE)
        return self._with_sources(self.last.tree())

    def other_forms(self) -> Sequence[Node]:
        return [self._with_sources(form) for form in self.last.other_forms()] if self.last else []

    def neighbours(self) -> Sequence[Neighbour]:
        """The table's other entries, and this one a step earlier or later."""
        record, replay = self.record, self.record.replay
        entries = [entry for entry in replay.initial if entry != record.entry]
        nearby = [Neighbour(Estimate(replay, entry)) for entry in entries[:_MOST_ENTRIES]]
        for steps in (replay.k - 1, replay.k + 1) if replay.k else ():
            other = Estimate(replace(replay, k=steps), record.entry)
            nearby.append(Neighbour(other, f"after {format_count(steps, 'step')}"))
        return [*self._by_other_methods(), *nearby]

    def _by_other_methods(self) -> list[Neighbour]:
        """A TD estimate by the methods at either extreme: one step ahead, and whole returns."""
        own = self.record.replay
        if own.method != "TD":
            return []
        settings = own.model, own.method, own.alpha, own.start, own.k, own.default
        longest = max(len(episode.rewards) for episode in own.model.episodes)
        replays: dict[str, Replay[Any]] = {
            "by one-step TD": OneStepReplay(*settings),
            "by Monte Carlo, with whole returns as targets": NStepReplay(*settings, n=longest),
        }
        others = ((replay, name) for name, replay in replays.items() if replay != own)
        return [Neighbour(Estimate(replay, self.record.entry), name) for replay, name in others]

    def _with_sources(self, tree: Node) -> Node:
        earlier = self.record.before_its_update()

        def with_source(leaf: Quantity) -> Quantity:
            """An entry that an earlier update has changed must be worked out first."""
            for estimate in earlier:
                if estimate.entry == leaf.source:
                    return replace(leaf, source=estimate, is_given=False)
            return replace(leaf, source=None)

        return substitute(tree, with_source)

    def panels(self, request: PanelRequest, asked: Sequence[object]) -> list[Panel]:
        """The episodes, the first estimates unless they would say nothing, and any convention."""
        replay, panels = self.record.replay, Figure(self.model).panels(request)
        if any(replay.initial.values()) or replay.has_untried_actions:
            title, places = "At the start", request.places
            start = estimates_panel(self.model, replay, replay.initial, title, places)
            panels.append(start)
        if replay.convention:
            panels.append(Panel("Convention", [paragraph(replay.convention)]))
        return panels

    def remarks(self) -> Blocks:
        """The picture of its last update, if that has one."""
        pictures = self.last.panels(PanelRequest(done=True), []) if self.last else []
        return [
            block
            for picture in pictures
            for block in (paragraph(f"{picture.title}:", style="muted"), *picture.blocks)
        ]

    @classmethod
    def typical_methods(cls) -> Sequence[WrongMethod[Any]]:
        """No methods, as the wrong methods of an estimate are those of its updates."""
        return []

    def wrong_methods(self) -> Sequence[WrongMethod[Estimate[Any]]]:
        of_updates = self.last.wrong_methods() if self.last else []
        return [way for method in of_updates for way in _ways_of_making(method)]

    def is_trivial(self) -> bool:
        return self.record.entry not in self.record.replay.initial

    def identity(self) -> Hashable:
        """Its last update, since later steps that leave it alone make no difference."""
        return self.record.update or self.record

    def nudged(self) -> Estimate[Any]:
        replay = self.record.replay
        model, alpha = nudged_experience(replay.model), nudged_share(replay.alpha)
        return replace(self.record, replay=replace(replay, model=model, alpha=alpha))


@cache
def _ways_of_making(method: WrongMethod[Any]) -> list[WrongMethod[Estimate[Any]]]:
    """An update's wrong method as used in the estimate's last update alone, and in every one."""

    def in_last_update(estimate: Estimate[Any]) -> Estimate[Any] | None:
        update = estimate.update and method.rewrite(estimate.update)
        return replace(estimate, rewritten=update) if update else None

    def in_every_update(estimate: Estimate[Any]) -> Estimate[Any] | None:
        updates = estimate.replay.run(lambda update: method.rewrite(update) or update)
        update = {each.entry: each for each in updates}.get(estimate.entry)
        # Where nothing at all is left, a 0 is a guess and not a calculation.
        return replace(estimate, rewritten=update) if update and update.value else None

    ways = [in_last_update, in_every_update] if method.is_repeated else [in_last_update]
    return [WrongMethod(method.mistake, way, words=method.words) for way in ways]
