"""A learner's exams, as things to open: those that are not handed in, and the marked papers."""

from datetime import datetime
from functools import partial

from tui_mdp.tutor.progress.plan import EXAM_RULES, Plan
from tui_mdp.tutor.progress.store import Result
from tui_mdp.tutor.runs.offers import RunOffer
from tui_mdp.tutor.runs.tutor import Tutor

NO_EXAMS = "You have taken no exam yet. Every marked paper will be kept here."


def format_points(result: Result) -> str:
    """Return a result in words, such as `2.5 out of 3`."""
    return f"{round(result.points, 2):g} out of {result.out_of}"


def format_hand_in_time(result: Result) -> str:
    """Return the local date and time at which a paper was handed in."""
    return f"{datetime.fromtimestamp(result.time):%Y-%m-%d %H:%M}"


def exam_list(tutor: Tutor) -> list[RunOffer]:
    """Return an offer to open each unfinished exam and then each paper, the latest first."""
    offers = [
        RunOffer(f"Not handed in: {plan.title}", partial(tutor.resume, plan))
        for plan in tutor.store.all_unfinished("exam")
    ]
    for result in tutor.store.results():
        finished = Plan(result.run, "exam", "", result.title, [], rules=EXAM_RULES, finished=True)
        try:
            label = f"{format_hand_in_time(result)} · {format_points(result)} · {result.title}"
        except (TypeError, ValueError, OverflowError, OSError):  # its date or points are damaged
            continue
        offers.append(RunOffer(label, partial(tutor.resume, finished)))
    return offers
