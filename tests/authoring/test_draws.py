"""Pages of the same case are the same, so that work on one may stand for the others."""

from pathlib import Path

import pytest

from tests.learner import BUNDLED, question
from tui_mdp.authoring.draws import case_of, once_for_each_case
from tui_mdp.course.lesson import Lesson, draw_lesson, open_lesson
from tui_mdp.course.scope import Scope
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.figures.request import PanelRequest

ON_A_MAP = """
[params]
cost = { default = 1, choices = [1, 2] }
other = { default = 1, choices = [1, 2] }
[models.walked]
discount = 1
map = "the-yard"
episodes = [{ states = ["1,1", "2,1"], rewards = [1] }]
[models.the-yard]
discount = 1
step_reward = "-cost"
grid = ". +1"
"""


def source_of(text):
    Path("x.toml").write_text(text, "utf-8")
    return open_lesson(Path("x.toml")).source


def shown(page):
    card = page_card(page)
    return card.text, card.explain, [part.answer for part in card.parts], card.pin(PanelRequest())


@pytest.mark.parametrize("name", ["q-learning", "the-long-run"])
def test_pages_of_one_case_show_the_same(name):
    source = open_lesson(next(path for path in BUNDLED if name in path.name)).source
    pages = [page for seed in range(4) for page in draw_lesson(source, seed).pages]
    assert len(set(map(case_of, pages))) < len(pages)
    assert list(map(once_for_each_case(shown), pages)) == list(map(shown, pages))


def test_a_case_follows_the_map_of_its_episodes_and_no_unused_parameter():
    source = source_of(ON_A_MAP + question("q", "1"))

    def case(**draw):
        return case_of(Lesson(source, draw).pages[0])

    assert case(cost="1", other="1") == case(cost="1", other="2") != case(cost="2", other="1")


@pytest.mark.parametrize(
    ("call", "others"), [("gain(policy=p)", 300), ("breakpoints('discount', 0, 1)", 9)]
)
def test_a_call_gives_an_equal_record_however_many_draws_came_between(call, others):
    """An export tells by equal records that a text gives a value, or shows a key."""
    rows = "[['a', 'stay', 'a', 1, 1], ['a', 'go', 'b', 1, 0], ['b', 'back', 'a', 1, 3]]"
    model = f"[models.m]\ndiscount = 0.5\ntransitions = {rows}\n"
    source = source_of(model + "policies.p = { a = 'go' }")

    def results(lesson):
        (scope := Scope(lesson)).evaluate(call)
        return scope.results

    first = results(lesson := Lesson(source))
    for _ in range(others):
        results(Lesson(source))
    assert first and results(lesson) == first
