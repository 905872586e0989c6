"""What is said at the end of a run, and where the learner can go from there."""

from collections.abc import Sequence
from functools import partial

from tui_mdp.content.blocks import (
    Block,
    Blocks,
    Heading,
    Mark,
    Panel,
    Span,
    line,
    paragraph,
)
from tui_mdp.content.numbers import format_count, format_series
from tui_mdp.course.catalogue import Outline
from tui_mdp.immutable import immutable
from tui_mdp.render.signs import mark_sign
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.progress.outcomes import PASS_PERCENT
from tui_mdp.tutor.progress.plan import Item
from tui_mdp.tutor.runs.exam import Exam
from tui_mdp.tutor.runs.exam_list import format_hand_in_time, format_points
from tui_mdp.tutor.runs.exam_turn import is_attempted
from tui_mdp.tutor.runs.homework import Homework
from tui_mdp.tutor.runs.offers import RunOffer
from tui_mdp.tutor.runs.page_cards import PageCards
from tui_mdp.tutor.runs.practice import rereadings
from tui_mdp.tutor.runs.recaps import exam_answers, walk_steps
from tui_mdp.tutor.runs.run import Run
from tui_mdp.tutor.runs.scores import Score
from tui_mdp.tutor.runs.suggestions import suggestions
from tui_mdp.tutor.runs.summary import Asked, by_skill, one_by_one, short_title
from tui_mdp.tutor.runs.tutor import Tutor

_NO_DETAILS = Panel("", ())
_TESTED_OUT = Mark(
    "right", "Tested out.", [paragraph("Home skips this lesson. It does not count as solved.")]
)
_NOT_TESTED_OUT = Mark(
    "wrong", "Not yet.", [paragraph(f"It takes {PASS_PERCENT}% to skip this lesson.")]
)


@immutable
class Ending:
    """The last screen of a run: its title, its text, and the offers of what to do next."""

    title: str
    summary: Blocks
    offers: Sequence[RunOffer] = ()
    suggested: int | None = 0  # None where one Enter too many must choose nothing
    details: Panel = _NO_DETAILS
    next_lesson: Outline | None = None
    recap: Blocks = ()  # seen already, so it follows the details only where there is room

    @property
    def text(self) -> Blocks:
        """The summary, and then the details."""
        return [*self.summary, *self.details.blocks]


def ending_of(run: Run) -> Ending:
    """Return the last screen of a run: a summary, an exam's list of questions, or its paper."""
    tutor = run.tutor
    assert isinstance(tutor, Tutor)  # a run knows it only as a protocol, since it imports runs
    if isinstance(run, Exam):
        return _marked_paper(tutor, run) if run.plan.finished else _overview(run)
    if run.plan.mode == "walk":
        return _walk_ending(tutor, run)
    turns = {index: run.cards_at(index).turns[0] for index in range(len(run.plan.items))}
    places = [index for index, turn in turns.items() if turn.cells]
    asked = [
        Asked(number, run.page(index), turns[index], _outcome(run, index))
        for number, index in enumerate(places, 1)
    ]
    summary, details = _summary(asked), Panel("Your answers", [one_by_one(asked)] if asked else [])
    retries = _retry_offers(tutor, [run.plan.items[i] for i in places if not turns[i].score])
    if isinstance(run, Homework) and run.score:
        summary = [_score_so_far(run.score, tutor.clock()), *summary]
        if run.score.to_earn and not run.is_late:
            label = f"Homework: try for the {format_count(len(run.score.to_earn), 'point')} left"
            again = RunOffer(label, partial(tutor.homework, run.plan.items[0].path))
            retries = [again, *retries[1:]]
    if run.plan.mode != "lesson":
        return Ending(
            "Summary", summary, retries or _onward(tutor), 0 if retries else None, details
        )
    offers = []
    if left := run.unanswered():
        label = f"Go back to the {len(left)} not finished"
        offers.append(RunOffer(label, partial(run.go_to, left[0])))
    if after := tutor.lesson_after(run.plan.name):
        offers.append(RunOffer(f"Next lesson: {after.title}", partial(tutor.learn, after.path)))
    if asked:
        quiz = partial(tutor.quiz, [run.plan.items[0].path])
        offers += retries or [RunOffer("Quiz me on it, with new numbers", quiz)]
    is_solved = not left and not any(_was_only_shown(run.cards_at(index)) for index in turns)
    title = "Lesson complete" if is_solved else "End of the lesson"
    return Ending(title, summary, offers, 0, details, after, _closing_words(turns[max(turns)]))


def _score_so_far(score: Score, now: float) -> Block:
    """Return a unit's score, and when it is due."""
    late = " Late work is kept, but not scored." if now > score.due else ""
    tally = Span(score.tally, "strong")
    return paragraph(f"{score.unit.title}, {score.deadline(now)}: ", tally, f".{late}")


def _closing_words(last: Turn) -> Blocks:
    """Return a lesson's last page, which is often its recap, if that is only for reading."""
    card = last.card
    if card.parts or card.stages or card.live or not card.title:
        return ()
    return [Heading(line(card.title)), *card.text]


def _summary(asked: Sequence[Asked]) -> Blocks:
    """Return how many were right unaided, in all and by skill."""
    if not asked:
        return [paragraph("You have been through the whole of it.")]
    kinds = [each.mark.kind for each in asked]
    right, helped = kinds.count("right"), kinds.count("helped")
    words = line(Span(f"{right} of {len(asked)}", "strong"), " right first time, unaided.")
    if right == len(asked):
        words = line(words, Span(" Every one.", "right"))
    elif helped:
        words = line(words, f" {helped} more with help.")
    signs = (line(mark_sign(kind), " ") for kind in kinds)
    return [paragraph(*signs, "\n", words), by_skill(asked)]


def _walk_ending(tutor: Tutor, run: Run) -> Ending:
    """Return how many of a walk's steps were worked unaided."""
    scores = [turn.score for turn in run.cards_at(0).turns if turn.score is not None]
    words = line("You have been through the whole of it.")
    if scores:
        count = Span(f"{sum(scores)} of {format_count(len(scores), 'step')}", "strong")
        words = line(words, " ", count, " right first time, unaided.")
    offers = [RunOffer("Try a new problem", tutor.drill), *_onward(tutor)]
    steps = walk_steps(run.cards_at(0).turns)
    return Ending(
        "Walk complete", [paragraph(words)], offers, 0, Panel("The steps", ()), recap=steps
    )


def _onward(tutor: Tutor) -> list[RunOffer]:
    """Return what home would suggest."""
    return [RunOffer(each.label, each.start) for each in suggestions(tutor, tutor.standings())]


def _retry_offers(tutor: Tutor, missed: Sequence[Item]) -> list[RunOffer]:
    """Return offers to try the missed questions again, and to reread the pages that teach them."""
    if not missed:
        return []
    retry = RunOffer(f"Retry the ones I missed ({len(missed)})", partial(tutor.retry, missed))
    return [retry, *rereadings(tutor, [(item.path, item.page) for item in missed])]


def _was_only_shown(cards: PageCards) -> bool:
    return cards.is_task and cards.is_complete and cards.outcome == "shown"


def _outcome(run: Run, index: int) -> Mark:
    cards = run.cards_at(index)
    if cards.turns[0].score:
        return Mark("helped", "seen before") if run.is_repeat(index) else Mark("right", "right")
    if _was_only_shown(cards):
        return Mark("wrong", "shown")
    if cards.is_complete:
        return Mark("helped", "with help")
    if cards.turns[0].score is None:
        return Mark("skipped", "skipped")
    return Mark("wrong", "missed")


def _answer_status(turn: Turn) -> str:
    cells = [cell for cell in turn.cells if cell.is_open]
    if not all(cell.answer for cell in cells):
        return "PARTLY" if any(cell.answer for cell in cells) else "BLANK"
    verdicts = (cell.part.judge(cell.answer, lenient=False) for cell in cells)
    return "UNCLEAR" if any(verdict.kind == "retry" for verdict in verdicts) else "answered"


def _overview(exam: Exam) -> Ending:
    """The questions of an exam that is not handed in, to go back to, and how to hand it in."""
    missing, questions = exam.missing(), list(exam.questions())
    offers, blanks = list[RunOffer](), list[int]()
    for number, (index, turn) in enumerate(questions if exam.takes_answers else (), 1):
        status = _answer_status(turn)
        if status != "answered":
            blanks.append(len(offers))
        label = f"{number:>2}. {status:8}  {short_title(turn, 80)}"
        offers.append(RunOffer(label, partial(exam.go_to, index)))
    if missing:
        without = (
            f"Hand in without the {format_count(len(missing), 'missing question')}"
            if questions
            else "Give up this exam, unmarked"
        )
        offers += [
            RunOffer(without, partial(exam.hand_in, without_missing=True)),
            RunOffer("Look again for what is missing", partial(exam.go_to, exam.plan.place)),
        ]
        return Ending("Not handed in", _missing_questions(exam, missing), offers, None)
    state = (
        f"{format_count(len(blanks), 'question')} still to answer."
        if blanks
        else "Every question has an answer."
    )
    text = [*exam.notice, paragraph(f"{state} Go back to any of them, or hand in to be marked.")]
    answered = (index for index, turn in questions if is_attempted(turn))
    if tries := sum(map(exam.has_open_point, answered)):
        counted = f"{format_count(tries, 'answer')} here {'counts' if tries == 1 else 'count'}"
        text.append(paragraph(f"{counted} as a try at homework. A blank does not.", style="accent"))
    offers.append(RunOffer("Hand in", exam.hand_in))
    details, answers = Panel("Your answers", ()), exam_answers(turn for _, turn in questions)
    return Ending("Your paper", text, offers, min(blanks, default=None), details, recap=answers)


def _missing_questions(exam: Exam, missing: dict[int, str]) -> Blocks:
    """What is missing from an exam, and why."""
    time_up = "" if exam.takes_answers else "Time is up. "
    text = [
        paragraph(
            Span(f"{time_up}{format_count(len(missing), 'question')} cannot be marked. ", "strong"),
            "Your answers are kept. Hand in once the lesson is mended.",
        )
    ]
    for reason in dict.fromkeys(missing.values()):
        items = [exam.plan.items[place] for place in missing if missing[place] == reason]
        pages = format_series([item.page for item in items])
        text.append(paragraph(Span(f"Missing from {items[0].lesson}: {pages}.\n", "wrong"), reason))
    return text


def _marked_paper(tutor: Tutor, exam: Exam) -> Ending:
    if not (paper := exam.paper):
        return Ending("Not marked", [paragraph("This exam was closed without being marked.")])
    handed_in = format_hand_in_time(paper.result)
    head = paragraph(
        "Time is up. " if exam.seconds_left == 0 else "",
        Span(f"{format_points(paper.result)}.", "strong"),
        Span(f" Handed in {handed_in}, and kept with your exams on home.", "muted"),
    )
    summary, offers = [*exam.notice, head], _retry_offers(tutor, paper.missed)
    if test := tutor.store.skipping_tests().get(exam.plan.id):
        _, is_passed = test
        summary.append(_TESTED_OUT if is_passed else _NOT_TESTED_OUT)
        offers = [*_onward(tutor)[:1], *offers] if is_passed else offers
    summary += paper.text[: paper.summary_length]
    details = Panel("The questions, misses first", paper.text[paper.summary_length :])
    return Ending("Marked paper", summary, offers or _onward(tutor), None, details)
