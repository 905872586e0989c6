"""What is marked in a typed calculation, and what is said about it."""

import re
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tests.learner import MACHINE, question
from tui_mdp import load_lesson
from tui_mdp.render.terminal.layout import to_text
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.diagnosis.matching import wrong_methods, wrong_value
from tui_mdp.work import Budget, limit

BOAT = """[models.m]\ndiscount = 0.9\nterminal = ["sunk"]\ntransitions = [
  ["bay", "sail", "bay", 0.3, 4], ["bay", "sail", "reef", 0.7, 4], ["bay", "wait", "bay", 1, -3],
  ["reef", "sail", "sunk", 1, 25]]
policies.bold = { bay = "sail", reef = "sail" }"""
TRIP = """[models.m]\ndiscount = 0.9\nepisodes = [
  { name = "trip", states = ["A", "B", "A", "C", "end"], rewards = [-6, 2, 7, 20] }]"""
PARAMS = "[params]\ngamma = 0.8\npay = 7\nrest = 30"

BACKUP = BOAT, "Q('bay', 'sail', values={'bay': 11, 'reef': 26})"
BEST = BOAT, "V('bay', values={'bay': 11, 'reef': 26})"
LOOP = BOAT, "V('bay', policy=bold)"
RETURN = TRIP, "G('trip')"
VISITS = TRIP, "MC('A', every_visit=True)"
UPDATE = TRIP, "TD('A', alpha=0.2, k=1, start={'A': 13, 'B': 40, 'C': 5})"
FORMULA = PARAMS, "pay + gamma * rest / (1 - gamma)"
GAP = PARAMS, "pay - rest"
GAMBLE = PARAMS, "(1 - gamma) * rest - gamma * pay"
STEADY = TRIP, "G([7, 7, 7, 20])"
SYSTEM = MACHINE, "V(1, policy=mu0)"


@pytest.fixture
def part_of(lesson_file):
    def build(problem, more=""):
        model, answer = problem
        lesson = load_lesson(lesson_file(model + "\n" + question("q", answer, more)))
        return page_card(lesson.page("q")).parts[0]

    return build


def said(verdict):
    return to_text(verdict.diagnosis, 10_000)


@pytest.mark.parametrize(
    ("problem", "typed", "marked", "words"),
    [
        (BACKUP, "4 + .9(.3*11 + .7*4)", ["4"], "4 is the immediate reward of sail in bay"),
        (BACKUP, "-3 + .9(.3*11 + .7*26)", ["3"], "reward of wait in bay"),
        (BACKUP, "Q = 4 + 0.27·11 + 0.36·26", ["0.36"], "the discount times the chance"),
        (BACKUP, "4 + .9(.7*11 + .3*26)", [".7", ".3"], "changed places"),
        (BACKUP, "4 + .9*.3*11 + .7*26", [".7*26"], "bracket"),
        (BACKUP, "4 + .9(.7*26)", [], "leads to bay"),
        (BACKUP, "4 + .9(.3*11 - .7*26)", ["- .7*26"], "sign"),
        (BACKUP, "4 + 11 + .9(.3*11 + .7*26)", ["11"], "a term too many"),
        (BACKUP, "4 + .9(11 + 26)/2", ["2"], "plain average"),
        (BACKUP, "5 + .9(.3*11 + .7*62)", ["5", "62"], "Two things"),
        (BACKUP, "4 + .9*21.5 = 4 + 18.35 = 22.35", ["4 + 18.35"], "calculation is right"),
        (BACKUP, "-3 + .9*11", [], "That is Q(bay, wait)"),
        (BEST, "max(-3 + .9*11, 4 + .9(.3*11 + .7*28))", ["28"], "the value of reef"),
        (BEST, "19.35 + 11", ["11"], "immediate reward of sail"),
        (LOOP, "(4 + .9*.7*25)/(1 - .3)", [".3"], "by the discount"),
        (LOOP, "4 + .9*.7*25", [], "both sides"),
        (RETURN, "-6 + .9*2 + .9^2*7 + .9^4*20", [".9^4"], "1 too high"),
        (RETURN, "6 + .9(2 + .9(7 + .9*20))", ["6"], "negative"),
        (VISITS, "(-6 + 1.8 + .81*7 + .729*20 + 7 + .9*21)/2", ["21"], "reward at step 3"),
        (VISITS, "16.05", [], "first visits only"),
        (UPDATE, "0.8*13 + 0.2(-6 + .9*5)", ["5"], "V(B)"),
        (UPDATE, "13 + 0.2(-6 + .9*40)", [], "taken away the old estimate"),
        (UPDATE, "13 + .9(-6 + .2*40 - 13)", [".9", ".2"], "changed places"),
        (FORMULA, "7 + 0.8*30/0.8", ["0.8"], "1 − γ"),
        (BACKUP, ".3(4 + .9*11) + .7(.9*26)", [".3"], "paid whichever outcome follows"),
        (
            BACKUP,
            ".3*11 + .7*26",
            [],
            "also depends on the immediate reward of sail in bay and the disc",
        ),
        (BACKUP, "4 + .9*.3*11 + 5/.41", ["5/.41"], "One term is out"),
        (STEADY, "3*7 + .9^3*20", ["3"], "counts each term in full"),
        (GAP, "30 - 7", ["30", "- 7"], "have the wrong signs"),
        (BACKUP, "27.31", [], "use 1 minus the chance that sail in bay leads to bay"),
        (LOOP, "(4 + .9*.7*25)/(1 - (.9 + .3))", [".9", ".3"], "to be multiplied"),
        (GAP, "23", [], "Check your signs"),
        (BACKUP, "4 + .9*.5*(11 + 26)", [".5"], "each has its own"),
        (BACKUP, "4 + .9*.3*(11 + 26)", [".3"], "each has its own"),
        (BACKUP, "4 + .9(.3 + 11 + .7*26)", [".3", "11"], "to be multiplied"),
        (STEADY, "7 + .9*7 + .81*7 + .9*3*20", [".9", "3"], "to the power 3"),
        (BACKUP, "4 + .9(.9*11 + .7*26)", [".9"], "In place of the marked .9"),
        (LOOP, "inf", [], "count for less"),
        (GAMBLE, "22.6", [], "swap 1 − γ with the discount"),
        (FORMULA, "157", [], "forget to multiply by the discount"),
    ],
)
def test_the_error_is_marked_and_told_without_the_key(part_of, problem, typed, marked, words):
    part = part_of(problem)
    verdict = part.judge(typed)
    assert (verdict.kind, verdict.marked_pieces) == ("wrong", marked)
    assert words in said(verdict)
    assert part.answer.split()[-1] not in said(verdict)


def shuffled(random, sign, items):
    return "(" + sign.join(random.sample(items, len(items))) + ")"


def arrangements(random):
    """Right calculations of each problem, in a random order and factored in several ways."""

    def total(*terms):
        return shuffled(random, " + ", terms)

    def times(*factors):
        return shuffled(random, "*", factors)

    ahead = total(times("0.3", "11"), times("0.7", "26"))
    later = total("7", times("0.9", "20"))
    target = total("(-6)", times("0.9", "40"))
    return [
        (BACKUP, total("4", times("0.9", ahead))),
        (BACKUP, total("4", times("0.27", "11"), times("0.9", "0.7", "26"))),
        (
            BACKUP,
            total(
                *(times(p, total("4", times("0.9", v))) for p, v in [(".3", "11"), (".7", "26")])
            ),
        ),
        (BEST, total("4", times("0.9", ahead))),
        (LOOP, total("4", times("0.9", "0.7", "25")) + "/(1 - " + times("0.9", "0.3") + ")"),
        (RETURN, total("(-6)", times("0.9", "2"), times("0.81", "7"), times("0.729", "20"))),
        (
            RETURN,
            total("(-6)", times("0.9", total("2", times("0.9", later)))),
        ),
        (UPDATE, total("13", times("0.2", f"({target} - 13)"))),
        (UPDATE, total(times("0.8", "13"), times("0.2", target))),
        (FORMULA, total("7", times("0.8", "30") + "/0.2")),
    ]


def test_one_corrupted_number_of_a_rearranged_calculation_is_marked(part_of):
    random, parts, missed = Random(1), {}, []
    for _ in range(12):
        for problem, right in arrangements(random):
            part = parts.get(problem) or parts.setdefault(problem, part_of(problem))
            assert part.judge(right).kind == "right", right
            number = random.choice([n for n in re.finditer(r"[\d.]+", right) if n[0] != "1"])
            wrong = f"{float(number[0]) * random.uniform(1.13, 1.23):.4f}"
            typed = right[: number.start()] + wrong + right[number.end() :]
            if part.judge(typed).marked != [(number.start(), number.start() + len(wrong))]:
                missed.append((typed, said(part.judge(typed))))
    assert not missed


@pytest.mark.parametrize("places", [0, 2])
def test_a_random_number_rarely_gets_a_cause(part_of, places):
    random, verdicts = Random(2), []
    for problem in (BACKUP, BEST, LOOP, RETURN, VISITS, UPDATE, FORMULA, SYSTEM):
        part = part_of(problem)
        guesses = (float(part.key.value) * random.uniform(0.3, 1.7) for _ in range(25))
        verdicts += [part.judge(f"{guess:.{places}f}") for guess in guesses]
    wrong = [verdict for verdict in verdicts if verdict.kind == "wrong"]
    unsure = [said(verdict) for verdict in wrong if verdict.wants_working]
    assert all(
        re.search("may be chance|More than one slip|^If you", words) for words in unsure if words
    )
    assert all(verdict.wants_working or verdict.diagnosis for verdict in wrong)
    share = sum(1 for verdict in wrong if verdict.diagnosis) / len(wrong)
    assert share < (0.03 if places else 0.15)


def test_a_calculation_that_only_shares_a_mistakes_value_is_not_given_its_name(part_of):
    part = part_of(BACKUP)
    assert part.judge("4 + .3*11 + .7*26").mistakes == ["no-discount"]
    verdict = part.judge("4.89 + .9(.3*11 + .7*28)")  # also 25.5
    assert (verdict.marked_pieces, verdict.mistakes) == (["4.89", "28"], [])


def test_a_sweep_that_is_not_in_place_is_named_before_other_causes(part_of):
    hall = """[models.m]\ndiscount = 0.9\ngrid = "A B G"\nterminal = ["G"]
rewards = [{ to = "G", reward = 20 }]"""
    part = part_of((hall, "V('A', k=1, order=['B', 'A'])"))
    assert part.judge("0").mistakes[0] == "synchronous"


@pytest.mark.parametrize(
    ("lesson", "page", "typed", "words", "untrue"),
    [
        (
            "grids-from-courses",
            "mud-q",
            ".6(20-1) + .2(-6+.9*9) + .2(-1+.9*4)",
            "too many",
            "takes",
        ),
        ("learning-from-episodes", "count-a-chance", "3/4", "steps from", "That is"),
        ("learning-from-episodes", "count-a-chance", "0.75", "", "That is"),
        ("q-learning", "q-terminal", "3.2", "leave out the old estimate", "That is"),
        ("beliefs", "chance-of-hiss", "0.525", "plain average", "may be chance"),
        ("several-steps", "last-weight", "(1 - .6)*.6^3", "1 - .6 is a factor too many", "cannot"),
        ("what-is-an-mdp", "expected-reward", ".75*3 + .25", "still have to multiply", "sign"),
        ("beliefs", "two-hisses", "0.16/0.36", "update the first belief", "multiply"),
        ("grid-worlds", "bump", "0.8 + 0.1 + 0.1", "a term too many", "already counted"),
        ("building-models", "show-value", "40", "answer with V*(two)", "That is"),
        (
            "building-models",
            "rover-q",
            "6 + .9(.75*36.6 + .25*41.7)",
            "only one outcome",
            "bracket",
        ),
        ("off-policy", "long-ratio", "0.5^6", "1 over", "1 minus"),
        ("features", "runaway", "10 + 2*.1(.9*20 - 10)", "marked 2", "2 is"),
        ("beliefs", "hundred-pipes", "16/100", "cannot match", "leave out"),
        ("the-long-run", "plain-gain", "2/3*80 + 1/3*20", "2/3 and 1/3", "marked 80"),
        ("ending", "endless-profit", "20", "has to end", "∞"),
        ("ending", "endless-profit", "5 - 2 + 20", "has to end", "immediate"),
        ("features", "carries-over", "16.2", "without its feature", "chance"),
        ("ending", "how-far-ahead", "4", "check both ends", "too low"),
    ],
)
def test_a_number_that_fits_elsewhere_by_chance_gets_no_story(lesson, page, typed, words, untrue):
    verdict = replace(page_card(load_lesson(lesson).page(page)).parts[0], whys=()).judge(typed)
    assert words in said(verdict) and untrue not in said(verdict)


def test_a_solution_is_not_put_into_its_own_equation(part_of):
    part = part_of(LOOP)
    without_discount = 4 + Fraction(3, 10) * part.key.value + Fraction(7, 10) * 25
    assert not part.judge(f"{float(without_discount):.2f}").diagnosis
    assert part.judge("21.5/0.7").mistakes == ["no-discount"]


@pytest.mark.parametrize(
    ("problem", "typed", "kind"),
    [
        (SYSTEM, "23.92", "retry"),  # by substitution, with two decimals carried
        (SYSTEM, "21", "wrong"),
        (RETURN, "-6 + 1.8 + .81*7 + .73*20", "retry"),
        (BACKUP, "4 + .9(.3*11 + .7*26.05)", "wrong"),  # as near as rounding, but miscopied
        (BACKUP, "23.6", "wrong"),  # there is nothing to round
    ],
)
def test_only_what_rounding_explains_is_close(part_of, problem, typed, kind):
    part = part_of(problem)
    assert part.judge(typed).kind == kind
    assert part.judge(typed, lenient=False).kind == "wrong"


def test_the_guide_says_how_many_decimals_to_carry(part_of):
    assert "work to 5" in part_of(SYSTEM).guide
    assert "work to" not in part_of(BACKUP).guide


def test_a_formula_in_an_unknown_is_read_too(part_of):
    verdict = part_of(FORMULA, 'unknowns = ["gamma"]').judge("7 + 3γ/(1 - γ)")
    assert verdict.marked_pieces == ["3"]


@pytest.mark.parametrize(
    "typed",
    [
        "(1+2)" * 90,
        "+".join(f"{n}*.3" for n in range(70)),
        "/".join("7" * 240),
        "*".join(map(str, range(2, 120))),
        "max(" * 40 + "2, 3" + ")" * 40,
        "1e300*1e300 + 4",
        "4/(1 - 1e-30) + 0*inf",
        "1e400",
    ],
)
def test_any_text_gets_a_verdict(part_of, typed):
    for problem in (BEST, LOOP):
        assert part_of(problem).judge(typed).kind == "wrong"


@pytest.mark.parametrize("more", ["", ", k=5", ", k=40", ", k=5, in_place=True"])
def test_a_large_grid_is_not_worked_through_again_for_each_mistake(part_of, more):
    grid = "\n".join([". " * 19 + "10", *[". " * 20] * 19])
    model = f'[models.m]\ndiscount = 0.9\nslip = 0.2\nstep_reward = -1\ngrid = """\n{grid}"""'
    part, budget = part_of((model, f"Q('19,20', 'right'{more})")), Budget(1_000_000)
    with limit(budget):
        for method in wrong_methods(part.key):
            wrong_value(method, part.key)
    assert 1_000_000 - budget.left < 30_000
    if "in_place" not in more:
        undiscounted = -1 + (part.key.value + 1) / 0.9
        assert "no-discount" in part.judge(f"{undiscounted:.4f}").mistakes
