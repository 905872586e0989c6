"""What a run consists of and how far it has got: all that is needed to pick it up again."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple, get_args

from tui_mdp.immutable import immutable

Mode = Literal["lesson", "walk", "quiz", "review", "exam", "drill", "homework"]
Feedback = Literal["at once", "at hand-in"]
MOST_MINUTES = 10_000  # of an exam


@immutable
class Rules:
    """The rules that a run is played by. The defaults are those of a lesson."""

    tries: int = 2  # the wrong answers to a part, marked at once, after which it is shown
    hints: bool = True  # whether there are hints, steps, watching and like problems
    feedback: Feedback = "at once"  # when answers are marked
    time_limit: float | None = None  # in seconds, of a run that is marked at hand-in
    for_points: bool = False  # whether it is homework: own numbers, and the score in view

    @property
    def is_marked_at_once(self) -> bool:
        """Whether each answer is marked as it is given, and not at hand-in."""
        return self.feedback == "at once"


EXAM_RULES = Rules(hints=False, feedback="at hand-in")
HOMEWORK_RULES = Rules(for_points=True)


class Item(NamedTuple):
    """One page of a run, and the numbers that it is asked with."""

    lesson: str
    path: str  # for a lesson that is not in the catalogue
    page: str
    seed: int | None = None  # of fresh numbers; None reads the lesson with its defaults
    chain: Sequence[str] = ()  # the pages that share those numbers, this one among them
    starts: Sequence[str] = ()  # the policies that the learner has begun this walk again from
    visited: bool = False  # whether the learner has had it on screen and gone to another


@dataclass
class Plan:
    """A run as it is stored: its pages, its rules, and how far the learner has got."""

    id: str
    mode: Mode
    name: str  # a lesson's id, for the modes that have one
    title: str
    items: list[Item]
    seed: int = 0  # shuffles the options
    rules: Rules = field(default_factory=Rules)
    place: int = 0  # the index of the item on screen, or the number of items at the end
    elapsed: float = 0  # seconds spent in an exam
    in_use: bool = False  # still set afterwards if the learner was cut off
    finished: bool = False
    sitting: int = 0  # how often an exam has been taken up; only the latest copy runs its clock

    def to_json(self) -> str:
        """Return the plan as the JSON that `plan_from` reads."""
        return json.dumps(vars(self) | {"rules": asdict(self.rules)})


def plan_from(saved: bytes) -> Plan | None:
    """Return the plan that was saved as this JSON, or None if it is damaged."""
    try:
        fields = json.loads(saved)
        fields["items"] = [Item(*item) for item in fields["items"]]
        if "rules" in fields:
            plan = Plan(**fields | {"rules": Rules(**fields["rules"])})
        else:
            plan = _plan_of_format_1(fields)
        limit = plan.rules.time_limit
        if limit is not None and not 0 < limit <= MOST_MINUTES * 60:
            # Format 1 could save a limit of NaN. The answers are still good.
            plan.rules = replace(plan.rules, time_limit=None)
        return plan if _is_sound(plan) else None
    except (LookupError, TypeError, ValueError, RecursionError):
        return None


def _plan_of_format_1(fields: dict[str, Any]) -> Plan:
    """Return a plan saved in format 1, whose rules went by its mode and which noted no visits."""
    limit = fields.pop("limit", None)
    plan = Plan(**fields)
    if plan.mode == "exam":
        plan.rules = replace(EXAM_RULES, time_limit=limit)
    plan.items = [
        item._replace(visited=plan.mode == "exam" or index < plan.place)
        for index, item in enumerate(plan.items)
    ]
    return plan


def _is_sound(plan: Plan) -> bool:
    """Return whether every field has the right type and a value that a run can work with."""
    texts = [plan.id, plan.name, plan.title]
    integers = [plan.seed, plan.place, plan.sitting, plan.rules.tries]
    flags = [plan.in_use, plan.finished, plan.rules.hints, plan.rules.for_points]
    for item in plan.items:
        texts += [item.lesson, item.path, item.page, *item.chain, *item.starts]
        integers.append(0 if item.seed is None else item.seed)
        flags.append(item.visited)
    "".join([plan.id, plan.name, plan.title]).encode()  # raises for what SQLite would refuse
    return (
        all(isinstance(text, str) and "\0" not in text for text in texts)
        and all(isinstance(number, int) and 0 <= number < 2**63 for number in integers)
        and all(isinstance(flag, bool) for flag in flags)
        and plan.mode in get_args(Mode)
        and plan.rules.feedback in get_args(Feedback)
        and plan.rules.tries > 0
        and bool(plan.items)
        and plan.place <= len(plan.items)
        and 0 <= plan.elapsed < 2**63
    )
