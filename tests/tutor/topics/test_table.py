"""Every call and walk in the table is taught in full, as its example shows when set as a lesson."""

import json
import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import pytest

from tests.learner import pinned, play, said
from tests.seen.looking import exported, printed, studied
from tui_mdp.course.calls.call import WalkCall
from tui_mdp.course.calls.table import ALL_CALLS
from tui_mdp.expr.tree import Extreme, Role, quantities
from tui_mdp.expr.tree_value import value_of
from tui_mdp.tutor.diagnosis.matching import MOST_NAMED, wrong_values
from tui_mdp.tutor.questions.number import NumberPart
from tui_mdp.tutor.topics import explain
from tui_mdp.tutor.topics.table import topic_of

DOCS = Path(__file__).parents[3] / "docs"
REFERENCE = "".join(
    (DOCS / name).read_text("utf-8") for name in ("models.md", "calls.md", "format.md")
)


def for_each(calls):
    names = [f"{call.name}-{call.keyword}" if call.keyword else call.name for call in calls]
    return pytest.mark.parametrize("call", calls, ids=names)


@pytest.fixture
def lesson(call, lesson_file):
    """The path of a lesson whose one page is the call's example."""
    example = call.example
    expression = json.dumps(example.expression)
    if isinstance(call, WalkCall):
        task = f"walk = {expression}"
    else:
        task = f"ask = {json.dumps(f'Find it. {example.given}')}\nanswer = {expression}"
    return lesson_file(f'[models.m]\n{example.model}\n[[pages]]\nid = "task"\n{task}\n')


@dataclass
class Asked:
    """A part, and all the text that was on screen while it was open."""

    part: object
    screen: str


@pytest.fixture
def asked(tutor, lesson):
    """Each part that the lesson asks of a learner who answers them all rightly."""
    run, found = tutor.learn(lesson), []

    def answer(part):
        found.append(Asked(part, f"{run.turn.card.status} {said(run.turn)} {pinned(run)}"))
        return part.answer

    play(run, answer)
    assert found
    return found


def with_results(asked):
    """Those whose key is one record. A walk also asks other things, such as what comes next."""
    found = [each for each in asked if each.part.key.result]
    assert found
    return found


def numbers_read(result, givens):
    """The leaves that a result's tree reads, and those of the results that it needs first."""
    needed = explain.ingredients(result, givens)
    trees = [topic_of(each).calculation_without_key.tree for each in needed]
    trees.append(topic_of(result).calculation_without_key.tree)
    leaves = (leaf for tree in trees for leaf in quantities(tree) if leaf.is_given)
    return [leaf for leaf in leaves if not leaf.text[:1].isalpha()]  # not an unknown, such as v₁


def as_typed(value):
    return value[0] if isinstance(value, tuple) else f"{float(value):.6f}"


def is_on(screen, number):
    """Whether the text has this number, exactly or rounded to two decimals or more."""
    for written in re.findall(r"−?\d+(?:[./]\d+)?", screen):
        places = len(written.partition(".")[2])
        tolerance = Fraction(1, 2 * 10**places) if places >= 2 else 0
        if abs(Fraction(written.replace("−", "-")) - Fraction(number)) <= tolerance:
            return True
    return False


@for_each(ALL_CALLS)
def test_the_example_uses_its_call(call):
    assert re.search(rf"\b{call.name}\(", call.example.expression)
    assert not call.keyword or re.search(rf"\b{call.keyword}=", call.example.expression)


@for_each(ALL_CALLS)
def test_the_example_passes_check(lesson):
    assert json.loads(printed("check", "--json", lesson)) == []


@for_each(ALL_CALLS)
def test_the_tree_comes_to_the_key(asked):
    for each in with_results(asked):
        key, tree = each.part.key, topic_of(each.part.key.result).tree()
        if isinstance(tree, Extreme) and tree.names:
            options = zip(tree.names, map(value_of, tree.options), strict=True)
            assert [name for name, value in options if value == value_of(tree)] == list(key.value)
        else:
            assert value_of(tree) == pytest.approx(key.value)


@for_each(ALL_CALLS)
def test_every_number_that_the_tree_reads_is_on_screen(asked):
    for each in with_results(asked):
        leaves = numbers_read(each.part.key.result, each.part.givens)
        assert leaves
        # A count is found by counting, and a 0 or a 1 may go without saying.
        needed = [leaf for leaf in leaves if leaf.role != Role.COUNT and leaf.value not in (0, 1)]
        assert [leaf for leaf in needed if not is_on(each.screen, leaf.value)] == [], each.screen


@for_each(ALL_CALLS)
def test_the_key_typed_in_is_right(asked):
    assert {each.part.judge(each.part.answer).kind for each in asked} == {"right"}


@for_each(ALL_CALLS)
def test_it_has_hints_and_working(asked):
    for each in with_results(asked):
        assert each.part.hints() and all(each.part.hints()) and each.part.working()


@for_each(ALL_CALLS)
def test_it_can_be_hinted_and_unfolded_to_the_end(tutor, lesson):
    run = tutor.learn(lesson)

    def needs_help(run):
        turn = run.turn
        return turn.is_asking and not turn.cell.hints and bool(turn.hints())

    while not run.at_end:
        play(run, until=lambda run: run.at_end or needs_help(run))
        if not run.at_end:
            turn = run.turn
            for _ in turn.hints():
                run.hint()
            assert turn.cell.is_open
            if turn.can_unfold:
                run.unfold()
                assert run.turn is not turn


@for_each(ALL_CALLS)
def test_each_wrong_method_that_changes_the_value_is_named(asked):
    """If two mistakes nearly coincide in an example, give it other numbers."""
    # No value can be typed for an equation, and a wrong action is given no cause.
    parts = [each.part for each in with_results(asked) if isinstance(each.part, NumberPart)]
    diagnosed = 0
    for part in parts:
        wrong = [(method.mistake, as_typed(value)) for method, value in wrong_values(part.key)]
        for typed in {typed for _, typed in wrong}:
            verdict = part.judge(typed, False)
            if typed.endswith(".000000") and not verdict.mistakes:
                continue  # a small whole number could be a guess
            if verdict.kind != "right":
                fitting = {mistake for mistake, gives in wrong if gives == typed}
                causes = {each.id for each in fitting if fitting.isdisjoint(each.unless)}
                named = causes.intersection(verdict.mistakes)
                assert len(named) >= min(len(causes), MOST_NAMED), (part.label, typed, causes)
                assert verdict.message
                diagnosed += 1
    if any(topic_of(part.key.result).typical_methods() for part in parts):
        assert diagnosed


@for_each(ALL_CALLS)
@pytest.mark.parametrize("in_steps", [False, True], ids=["hints", "steps"])
def test_line_mode_speaks_it_to_the_last_answer(lesson, asked, in_steps):
    pages = studied("learn", lesson, in_steps=in_steps)
    spoken = "\n".join(page.shown + page.told for page in pages)
    assert asked[-1].part.answer.lstrip("−≈ ") in spoken
    assert not re.search("[─│┌╭█]", spoken)


@for_each(ALL_CALLS)
def test_the_html_key_has_the_first_answer(lesson, asked):
    worksheet, key = exported(lesson)
    answer = next((each.part for each in asked if each.part.key.result), asked[0].part).answer
    assert worksheet.strip() and answer.lstrip("−≈ ") in key


@for_each([call for call in ALL_CALLS if not isinstance(call, WalkCall)])  # GIFT has no walks
def test_it_is_exported_to_gift(lesson, tmp_path):
    printed("export", lesson, "--format", "gift", "--out", tmp_path / "out")
    [path] = (tmp_path / "out").iterdir()
    assert re.search(r"^::.*\{[#=~\n]", path.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@for_each(ALL_CALLS)
def test_the_reference_names_it(call):
    assert re.search(rf"`{call.name}[`(]", REFERENCE)
    if call.keyword:
        lines = [line for line in REFERENCE.splitlines() if re.search(rf"`{call.name}[`(]", line)]
        assert any(f"{call.keyword}=" in line for line in lines)
