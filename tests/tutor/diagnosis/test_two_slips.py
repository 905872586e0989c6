"""What is said when a calculation has two slips at once, on the course's own questions."""

import re
from dataclasses import replace
from random import Random

import pytest

from tests.learner import BUNDLED
from tests.tutor.diagnosis.test_kinds import part_of, said
from tui_mdp import load_lesson
from tui_mdp.expr.tree import Extreme, Function, Negative, Power, Product, Quotient, Sum
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.diagnosis.reference import Reference
from tui_mdp.tutor.questions.number import NumberPart

JOINS = {Sum: " + ", Product: "*", Quotient: "/", Power: "^", Extreme: ", "}
OPEN, CLOSE = "«", "»"  # around each corrupted piece


def written(piece, changed):
    """The calculation as it is typed, with other texts for the changed numbers."""
    if piece in changed:
        return OPEN + changed[piece] + CLOSE
    if piece in numbers_in(piece):
        return number(piece.value)
    parts = [written(part, changed) for part in piece.parts]
    match piece.node:
        case Negative():
            return f"(-{parts[0]})"
        case Function(name) | Extreme(name):
            return f"{name}({', '.join(parts)})"
    return parts[0] if piece.is_named else f"({JOINS[type(piece.node)].join(parts)})"


def number(value):
    return f"({value:.10g})" if value < 0 else f"{value:.10g}"


def numbers_in(piece):
    if piece in piece.leaves[:1]:
        return [piece]
    return [each for part in piece.parts for each in numbers_in(part)]


def course_calculations():
    for path in BUNDLED:
        lesson = load_lesson(path)
        for page in lesson.pages:
            for part in getattr(page_card(page), "parts", [])[:1]:
                if isinstance(part, NumberPart) and abs(part.key.value) < 1e9:
                    form = Reference.of(part.key).workable
                    if form and 3 <= len(numbers_in(form)) <= 12:
                        yield replace(part, whys=()), form


def corrupted(form, random):
    """The text with two numbers miscopied or of the wrong sign, and where each of them is."""
    numbers = [each for each in numbers_in(form) if each.value not in (0, 1)]
    changed = {}
    for piece in random.sample(numbers, min(2, len(numbers))):
        factor = random.choice([random.uniform(1.13, 1.43), random.uniform(0.55, 0.85)])
        is_sign = not piece.is_share and random.random() < 0.3
        changed[piece] = number(-piece.value if is_sign else round(piece.value * factor, 3))
    text, spans = written(form, changed), []
    while OPEN in text:
        spans.append((text.index(OPEN), text.index(CLOSE) - 1))
        text = text.replace(OPEN, "", 1).replace(CLOSE, "", 1)
    return text, spans


def all_meet(spans, others):
    """Whether each of the spans overlaps one of the others."""
    return all(any(start < b and a < end for a, b in others) for start, end in spans)


def test_the_rest_is_called_right_only_when_the_corrupted_pieces_are_the_marked_ones():
    random, claims, untrue = Random(3), 0, []
    for part, form in course_calculations():
        for _ in range(4):
            text, spans = corrupted(form, random)
            verdict = part.judge(text)
            words = to_text(verdict.diagnosis, 10_000)
            if "rest is right" in words:
                claims += 1
                # A slip does no harm in an option that loses, or when it is multiplied by 0.
                telling = [] if re.search(r"max|min|\*0[*)]", text) else spans
                if not (all_meet(verdict.marked, spans) and all_meet(telling, verdict.marked)):
                    untrue.append((text, [text[a:b] for a, b in spans], words))
    assert not untrue
    assert claims > 400


@pytest.mark.parametrize(
    ("question", "typed", "marked", "words"),
    [
        ("bellman-equation/random-policy", ".75*10 + .25*(2+20)", [".75", ".25", "20"], "discount"),
        ("q-values/advantage", "43.81 - (-2 + 43.81)", ["-2 + 43.81"], "wrong way round"),
        ("q-learning/sarsa-update", "5 + .2*(1 + .9*10 - 5)", ["1", "10"], "Q(reef, fish)"),
        ("value-iteration/error-bound", "50*.8^2/(1-.8)", [".8^2", "1-.8"], "1 too low"),
        ("off-policy/two-choices", "(.625*33 + 2.5*16.5)/2", [".625", "2.5"], "ratio of E₂"),
        ("returns/for-ever", "(-3)/(1 - .1)", ["-3", ".1"], "wrong sign"),
    ],
)
def test_both_slips_are_marked_and_told(question, typed, marked, words):
    assert part_of(question).judge(typed).marked_pieces == marked
    assert words in said(question, typed)


@pytest.mark.parametrize(
    ("question", "typed", "untrue"),
    [
        ("policy-value/rival-value", "((-.3 + .8*1) + (1 + .8*1))/2", "rest is right"),
        ("off-policy/two-choices", "(1.6*(6+30) + .4*(12+5))/2", "rest is right"),
        ("off-policy/ordinary", "(30 + 12)/2", "rest is right"),
        ("grids-from-courses/mud-reward", ".6*(-1) + .4*(-7)", "One number"),
        ("beliefs/two-hisses", ".128/(.128 + .2)", "divide it all"),
        ("features/sarsa-update", "-3 + .1*(-20 + .9*(-5) - 6)*3", "next state's feature"),
    ],
)
def test_a_match_by_chance_is_not_told(question, typed, untrue):
    assert said(question, typed) and untrue not in said(question, typed)
