"""What a page's `play` or `watch` asks for."""

import inspect
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from tui_mdp.content.blocks import Panel
from tui_mdp.course.calls.call import SETTINGS
from tui_mdp.course.calls.policies import as_policy
from tui_mdp.course.file.schema import PlaySpec
from tui_mdp.course.page import Page
from tui_mdp.course.scope import Scope
from tui_mdp.errors import TutorError
from tui_mdp.expr.author.scope import CALLED
from tui_mdp.expr.values import bare
from tui_mdp.tutor.live.algorithms.algorithm import Algorithm
from tui_mdp.tutor.live.algorithms.table import ALGORITHMS
from tui_mdp.tutor.live.game import Game
from tui_mdp.tutor.live.lab import MOST_UNITS, Lab
from tui_mdp.tutor.live.live import Live
from tui_mdp.tutor.live.play import Play
from tui_mdp.tutor.live.pulling import USUAL_PULLS, Pulling
from tui_mdp.tutor.live.setting_up import LONGEST_HORIZON, as_count, first_state, runnable

_WATCH_SEED = 1  # so that a first watching is the one that the author saw, and wrote about


class _WatchScope(Scope):
    """A page's names, with the algorithms that can be watched in place of the walks."""

    def __getitem__(self, name: str) -> Any:
        if name.removesuffix(CALLED) not in ALGORITHMS:
            return super().__getitem__(name)
        name = name.removesuffix(CALLED)
        function = partial(self._algorithm, name)
        _, *own = inspect.signature(ALGORITHMS[name]).parameters.values()
        kind = inspect.Parameter.KEYWORD_ONLY
        shared = [inspect.Parameter(setting, kind, default=None) for setting in SETTINGS]
        shared.append(inspect.Parameter("curve", kind, default=True))
        function.__dict__["__signature__"] = inspect.Signature([*own, *shared])
        return function

    def __iter__(self) -> Iterator[str]:
        yield from ALGORITHMS
        yield from (name for name in super().__iter__() if name.lower() not in ALGORITHMS)

    def _algorithm(
        self, name: str, *arguments: Any, curve: Any = True, **keywords: Any
    ) -> Algorithm:
        model_name, discount, params = (keywords.pop(setting, None) for setting in SETTINGS)
        model = self._model(model_name, discount, params, {})
        algorithm = ALGORITHMS[name](model, *arguments, **keywords)
        algorithm.shows_curve = bool(curve)
        return algorithm


def live_of(page: Page, random: Random) -> Live:
    """The game or the algorithms of a page that has `play` or `watch`. The game's luck is given."""
    return _lab(page) if page.spec.watch else _play(page, random)


def _lab(page: Page) -> Lab:
    algorithms = []
    for index, source in enumerate(page.spec.watch):
        with page.at("watch", index) if len(page.spec.watch) > 1 else page.at("watch"):
            scope = _WatchScope(page.lesson, page.spec.model, budget=page.lesson.spare())
            if not isinstance(algorithm := bare(scope.evaluate(source)), Algorithm):
                names = ", ".join(ALGORITHMS)
                raise TutorError(f"watch is a call, with brackets, of one of {names}.")
            algorithms.append(algorithm)
    return Lab(algorithms, Random(_WATCH_SEED))


def _play(page: Page, random: Random) -> Play | Pulling:
    spec = page.spec.play if isinstance(page.spec.play, PlaySpec) else PlaySpec()
    with page.at("play"):
        runnable(model := page.model)
    horizon = policy = None
    with page.at("play", "begin"):
        start = first_state(model, spec.begin)
    if spec.horizon is not None:
        with page.at("play", "horizon"):
            value = page.value(spec.horizon, "play", "horizon")
            horizon = as_count(value, "horizon", LONGEST_HORIZON)
    if model.arms:
        return Pulling(model, random, horizon or USUAL_PULLS)
    if spec.policy is not None:
        with page.at("play", "policy"):
            policy = as_policy(model, spec.policy)
    with page.at("play"):
        return Play(Game(model, random, start, horizon, policy))


def still_panels(page: Page) -> list[Panel]:
    """How a page's algorithms stand when they first stop, for paper."""
    lab = _lab(page)
    lab.run(MOST_UNITS)
    scene = lab.scene()
    return [*scene.panels, *(Panel(f"By {lab.status}", [plot]) for plot in scene.plots)]
