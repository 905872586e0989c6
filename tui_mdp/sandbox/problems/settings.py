"""What can be set in a problem. The app's form and line mode's commands are both made from this."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tui_mdp.content.numbers import format_input
from tui_mdp.course.values import as_share, as_whole
from tui_mdp.errors import TutorError
from tui_mdp.expr.names import fold
from tui_mdp.expr.typed.answers import read_number
from tui_mdp.immutable import immutable
from tui_mdp.sandbox.problems.lesson import START, first_policy, lesson_for
from tui_mdp.sandbox.problems.problem import Method, Problem
from tui_mdp.sandbox.problems.samples import read_samples

LONGEST_TEXT = 4000
_MOST_SWEEPS, _MOST_DECIMALS = 20, 10
_SWEEPING = (Method.VALUE_ITERATION, Method.EVALUATION)
_LEARNING = (Method.TD, Method.Q_LEARNING, Method.SARSA)
_AIMS = {"max": "most reward", "min": "least cost"}


@immutable
class Setting:
    """One setting: how it reads in a problem, and how typing changes it."""

    word: str  # its command in line mode
    name: str
    guide: str
    text: Callable[[Problem], str]
    _set: Callable[[Problem, str], Problem]
    methods: Sequence[Method] = tuple(Method)  # those that it applies to
    choices: Sequence[str] = ()  # if it is one of a few
    if_empty: str = ""  # what no text means

    def typed(self, problem: Problem, text: str) -> Problem:
        """The problem with this set to the text. Raises `TutorError` if it cannot be read."""
        if len(text) > LONGEST_TEXT:
            raise TutorError(f"That is longer than {LONGEST_TEXT:,} characters.")
        if not self.choices:
            return self._set(problem, text.strip())
        fitting = [choice for choice in self.choices if text and fold(text) in fold(choice)]
        if len(fitting) != 1:
            raise TutorError(f"Choose from {', '.join(self.choices)}.")
        return self._set(problem, fitting[0])

    def turned(self, problem: Problem, by: int) -> Problem:
        """The problem with the next of the choices or, with -1, the one before."""
        place = self.choices.index(self.text(problem)) + by
        return self._set(problem, self.choices[place % len(self.choices)])


def _whole(text: str, name: str, least: int, most: int) -> int:
    if (number := as_whole(read_number(text), name, least=least)) > most:
        raise TutorError(f"{name} can be at most {most}.")
    return number


def _with_discount(problem: Problem, text: str) -> Problem:
    discount = as_share(read_number(text), "The discount")
    return replace(problem, draft=replace(problem.draft, discount=discount))


def _with_aim(problem: Problem, aim: str) -> Problem:
    draft = replace(problem.draft, objective="max" if aim == _AIMS["max"] else "min")
    return replace(problem, draft=draft)


def _with_policy(problem: Problem, text: str) -> Problem:
    first_policy(changed := replace(problem, policy=text))
    return changed


def _with_start(problem: Problem, text: str) -> Problem:
    changed = replace(problem, start=text)
    if problem.samples if problem.method.takes_samples else problem.has_model:
        try:
            lesson_for(changed)
        except TutorError as error:
            if str(error).startswith(START):  # any other is for its own setting to mend
                raise
    return changed


def _with_samples(problem: Problem, text: str) -> Problem:
    read_samples(text, problem.draft.model.mdp if problem.has_model else None)
    return replace(problem, samples=text)


def _with_rate(problem: Problem, text: str) -> Problem:
    if not as_share(read_number(text), "The learning rate"):
        raise TutorError("The learning rate must be above 0.")
    return replace(problem, rate=text)


def _with_decimals(problem: Problem, text: str) -> Problem:
    return replace(problem, decimals=_whole(text, "Decimals", 0, _MOST_DECIMALS) if text else None)


SETTINGS = (
    Setting(
        "discount",
        "Discount",
        "From 0 to 1, as 0.9 or 2/3.",
        lambda problem: format_input(problem.draft.discount),
        _with_discount,
    ),
    Setting(
        "aim",
        "Aim",
        "Whether the numbers are rewards or costs.",
        lambda problem: _AIMS[problem.draft.objective],
        _with_aim,
        choices=list(_AIMS.values()),
    ),
    Setting(
        "method",
        "Method",
        "Policy iteration, value iteration or policy evaluation; or, from samples, TD, Q-learning "
        "or SARSA.",
        lambda problem: problem.method.value,
        lambda problem, text: replace(problem, method=Method(text)),
        choices=[method.value for method in Method],
    ),
    Setting(
        "policy",
        "Policy",
        "The policy to start from or evaluate, as in a: go; b: wait. Or one action for all states, "
        "or uniform.",
        lambda problem: problem.policy,
        _with_policy,
        (Method.POLICY_ITERATION, Method.EVALUATION),
        if_empty="each state's first action",
    ),
    Setting(
        "samples",
        "Samples",
        "State, action, reward, next state, as in a go 2 b; b go -1 end. For SARSA, add the next "
        "action. They can be pasted.",
        lambda problem: problem.samples,
        _with_samples,
        _LEARNING,
        if_empty="none yet",
    ),
    Setting(
        "alpha",
        "Learning rate",
        "Above 0, and up to 1.",
        lambda problem: problem.rate,
        _with_rate,
        _LEARNING,
    ),
    Setting(
        "start",
        START,
        "One number for all, or by name: a: 1; b: 2. For Q-values, a go: 1; a wait: 2. The rest "
        "are 0.",
        lambda problem: problem.start,
        _with_start,
        (*_SWEEPING, *_LEARNING),
        if_empty="all 0",
    ),
    Setting(
        "sweeps",
        "Sweeps",
        f"How many, from 1 to {_MOST_SWEEPS}.",
        lambda problem: str(problem.sweeps),
        lambda problem, text: replace(problem, sweeps=_whole(text, "Sweeps", 1, _MOST_SWEEPS)),
        _SWEEPING,
    ),
    Setting(
        "inplace",
        "In place",
        "Whether a sweep uses each new value at once, in the order of the states.",
        lambda problem: "yes" if problem.in_place else "no",
        lambda problem, text: replace(problem, in_place=text == "yes"),
        _SWEEPING,
        ("no", "yes"),
    ),
    Setting(
        "decimals",
        "Decimals",
        f"How many to show and to mark to, from 0 to {_MOST_DECIMALS}.",
        lambda problem: "" if problem.decimals is None else str(problem.decimals),
        _with_decimals,
        if_empty="2, or more for small numbers",
    ),
)


def settings_of(problem: Problem) -> list[Setting]:
    """The settings that apply to the problem's method."""
    return [setting for setting in SETTINGS if problem.method in setting.methods]
