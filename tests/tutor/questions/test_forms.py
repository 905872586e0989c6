"""Each type of question says what form its answer takes."""

import pytest

from tests.learner import MACHINE, question
from tui_mdp import load_lesson
from tui_mdp.authoring.export.gift import gift
from tui_mdp.authoring.export.sheets import sheets
from tui_mdp.authoring.export.variants import Losses, Variant
from tui_mdp.immutable import immutable
from tui_mdp.tutor.cards.pages import page_card
from tui_mdp.tutor.cards.turn import Turn
from tui_mdp.tutor.questions import building
from tui_mdp.tutor.questions.forms import ManyOf, NumberForm, OneOf, TextForm
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT, Verdict

SELECT_ALL = """
[[pages]]
id = "q"
ask = "Which?"
choices = [{ text = "x", right = true }, { text = "y", right = true }, { text = "z" }]
"""


@pytest.fixture
def lesson_with(lesson_file):
    """A function that opens a lesson with this page."""
    return lambda page: load_lesson(lesson_file(MACHINE + page))


@pytest.mark.parametrize(
    ("page", "form", "letters"),
    [
        (question("q", "V(1)"), NumberForm, ""),
        (question("q", "V(1)", "choices = 4"), OneOf, "ABCD"),
        (question("q", "best(1)"), OneOf, ""),
        (question("q", "V(1) < V(2)"), OneOf, ""),
        (SELECT_ALL, ManyOf, "ABC"),
        (question("q", "2 * x", 'unknowns = ["x"]'), TextForm, ""),
    ],
)
def test_the_form_of_each_type(lesson_with, page, form, letters):
    (part,) = page_card(lesson_with(page).page("q")).parts
    assert (type(part.form), part.letters) == (form, letters)


@pytest.mark.parametrize(
    "page", [question("q", "V(1)", "choices = 4"), question("q", "best(1)"), SELECT_ALL]
)
def test_the_options_that_a_form_calls_right_are_marked_right(lesson_with, page):
    (part,) = page_card(lesson_with(page).page("q")).parts
    right = [index for index, choice in enumerate(part.form.options) if choice.right]
    assert part.judge(part.typed(right)) is RIGHT


@immutable(eq=False, kw_only=True)
class BackwardsPart(Part):
    """A question type that the rest of the program has never heard of."""

    form = TextForm()
    guide = "the word, backwards"

    @property
    def answer(self):
        return self.key.value[::-1]

    def _judge(self, text, lenient):
        return RIGHT if text == self.answer else Verdict("wrong")


def test_a_new_type_needs_only_its_class_and_its_line_in_the_table(lesson_with, monkeypatch):
    types = (lambda page, key, label: BackwardsPart(key=key),)
    monkeypatch.setattr(building, "QUESTION_TYPES", types)
    lesson = lesson_with(question("q", "'drawer'"))
    turn = Turn(page_card(lesson.page("q")))
    assert [turn.submit(text).kind for text in ("drawer", "reward")] == ["wrong", "right"]
    variants = [Variant(1, None, lesson)]
    paper = sheets(variants, False, Losses())
    assert "the word, backwards" in paper["-worksheet.html"]
    assert "The answer is reward." in paper["-key.html"]
    assert "The answer is reward." in gift(variants, Losses())[".gift.txt"]
