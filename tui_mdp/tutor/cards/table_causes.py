"""Reads the wrong cells of a table together: what they share, and what each says of the rest."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from math import isclose

from tui_mdp.content.blocks import Block, Blocks, Line, Paragraph, Span, line, paragraph
from tui_mdp.content.numbers import is_finite
from tui_mdp.mdp.model import Number
from tui_mdp.tutor.cards.invitation import is_calculation
from tui_mdp.tutor.diagnosis.causes import shared_error
from tui_mdp.tutor.diagnosis.finding import as_far_as_possible
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.questions.number import diagnosed_together
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import Verdict

Answers = Mapping[int, tuple[Part, str]]  # each cell's part, and the text given for it
_FRACTION = re.compile(r"(^|[=:])\s*\d+/\d+\s*$")  # which shows no more than a decimal does
_MOST_OTHERS = 2  # cells that are spoken of after the first
_MOST_FOLLOWED = 4  # wrong cells, each of which is worked from each other


def judged_as_a_table(answers: Answers, verdicts: Mapping[int, Verdict]) -> dict[int, Verdict]:
    """The verdicts, with what the cells show together, and without doubtful causes."""
    judged = dict(verdicts)
    wrong = [index for index, verdict in verdicts.items() if verdict.kind == "wrong"]
    numbers = {i: n for i in wrong if (n := answers[i][0].number_in(answers[i][1])) is not None}
    if swap := _swap(answers, numbers):
        return judged | swap
    is_foreseen = any(part.why_for(text) for part, text in (answers[index] for index in wrong))
    if not is_foreseen and (shared := diagnosed_together([answers[index] for index in wrong])):
        own = verdicts[wrong[0]]
        judged[wrong[0]] = replace(own, mistakes=shared.mistakes) if own.marked else shared
        return judged | {i: Verdict("wrong", mistakes=verdicts[i].mistakes) for i in wrong[1:]}
    following = _followers(answers, numbers)
    own_work = {index: verdict for index, verdict in verdicts.items() if index not in following}
    for index in wrong:
        if _is_doubtful(index, answers, verdicts if index in following else own_work):
            judged[index] = Verdict("wrong", wants_working=True)
    followers = {
        index: source
        for index, source in following.items()
        if judged[index].marked or judged[index].wants_working or not judged[index].diagnosis
    }
    is_unexplained = len(numbers) > 1 and not any(judged[index].diagnosis for index in wrong)
    if is_unexplained and (words := _one_error(answers, numbers) or _pattern(answers, numbers)):
        first = next(iter(followers.values()), wrong[0])
        judged[first] = _adding([paragraph(words)], judged[first])
    for index, source in followers.items():
        label, earlier = answers[index][0].label, answers[source][0].label
        said = paragraph(f"Your {label} follows rightly from your {earlier}, so mend that first.")
        judged[source] = _adding([said], judged[source])
        judged[index] = Verdict("wrong")
    return judged


def with_other_cells(verdict: Verdict, others: Sequence[tuple[str, Verdict]]) -> Verdict:
    """One cell's verdict, with what was found in the next few, which come with their labels."""
    said: list[Block] = []
    news = [(label, each) for label, each in others if each.diagnosis]
    news = [(label, each) for label, each in news if each.diagnosis != verdict.diagnosis]
    for label, other in news[:_MOST_OTHERS]:
        first, *rest = other.reason or other.diagnosis
        if isinstance(first, Paragraph):
            typed = line(" You typed ", other.marked_typing) if other.marked else ()
            said += [paragraph(Span(f"For {label}: ", "strong"), first.spans, typed), *rest]
    return _adding(said, verdict)


def _adding(said: Blocks, verdict: Verdict) -> Verdict:
    """The verdict with these blocks after its message and after its diagnosis."""
    message, diagnosis = [*verdict.message, *said], [*verdict.diagnosis, *said]
    return replace(verdict, message=message, diagnosis=diagnosis)


def _swap(answers: Answers, numbers: Mapping[int, Number]) -> dict[int, Verdict]:
    """The verdicts on two wrong numbers, if they are the only ones and each is the other's key."""
    if len(numbers) != 2:
        return {}
    one, other = numbers
    first, second = answers[one][0], answers[other][0]
    if not (first.is_right(numbers[other]) and second.is_right(numbers[one])):
        return {}
    # To say that they have changed places would be to give both keys.
    words = f"Check which number is whose: work {first.label} out again from its own numbers."
    return {one: _adding([paragraph(words)], Verdict("wrong")), other: Verdict("wrong")}


def _one_error(answers: Answers, numbers: Mapping[int, Number]) -> Line:
    """The sentence that names an error which gives every wrong number, if they are not all one."""
    with as_far_as_possible():
        if len(set(numbers.values())) > 1:
            cells = [(answers[index][0], float(number)) for index, number in numbers.items()]
            return shared_error([(Reference.of(part.key), n, part.places) for part, n in cells])
    return ()


def _pattern(answers: Answers, numbers: Mapping[int, Number]) -> str:
    """The sentence on how every wrong number is out in one way, if there are several that are."""
    pairs = [(number, answers[index][0].key.value) for index, number in numbers.items()]
    if len({key for _, key in pairs}) < 2 or not all(
        is_finite(n) and is_finite(k) for n, k in pairs
    ):
        return ""
    advice = "Check the part of the calculation that they share."
    if _are_alike([number - key for number, key in pairs]):
        way = "high" if pairs[0][0] > pairs[0][1] else "low"
        return f"These are all too {way} by the same amount. {advice}"
    if all(number and key for number, key in pairs) and _are_alike([n / k for n, k in pairs]):
        return f"These are in the right proportion, but all out by the same factor. {advice}"
    return ""


def _are_alike(numbers: Sequence[Number]) -> bool:
    return all(isclose(number, numbers[0]) for number in numbers)


def _followers(answers: Answers, numbers: Mapping[int, Number]) -> dict[int, int]:
    """Each cell that is rightly worked from another cell's wrong number, with that other cell."""
    found: dict[int, int] = {}
    for index, source in permutations(list(numbers)[:_MOST_FOLLOWED], 2):
        (part, text), result = answers[index], answers[source][0].key.result
        is_open = index not in found.values() and not found.keys() & {index, source}
        if result and is_open and part.follows_from(text, {result.record: numbers[source]}):
            found[index] = source
    return found


def _is_doubtful(index: int, answers: Answers, verdicts: Mapping[int, Verdict]) -> bool:
    """Whether a bare number may match its cause only by chance.

    That is so if it repeats another cell, or if no other wrong cell shows the same mistake.
    """
    (part, text), verdict = answers[index], verdicts[index]
    number = part.number_in(text)
    is_worked = is_calculation(part, text) and not _FRACTION.search(text)
    if number is None or not verdict.diagnosis or is_worked or part.why_for(text):
        return False
    if not (is_finite(number) and is_finite(part.key.value)):  # nothing said rests on a match
        return False
    others = [other for other in answers if other != index]
    wrong = [each for other, each in verdicts.items() if other != index and each.kind == "wrong"]
    if any(set(verdict.mistakes) & set(other.mistakes) for other in wrong):
        return False
    is_repeated = any(answers[other][0].number_in(answers[other][1]) == number for other in others)
    return is_repeated or bool((verdict.mistakes or verdict.wants_working) and wrong)
