"""Makes a page's `choices` into options, and sees that the right number of them are right."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, assert_never

from tui_mdp.content.blocks import Blocks, Line, Maths, Paragraph, Span, line, unstyled
from tui_mdp.content.latex.text import inline
from tui_mdp.content.words import words_of
from tui_mdp.course.file.schema import ChoiceSpec
from tui_mdp.course.page import Page, value_in_words
from tui_mdp.course.params import shuffled
from tui_mdp.course.values import as_value, format_exact_and_decimal
from tui_mdp.errors import TutorError
from tui_mdp.expr.values import describe
from tui_mdp.tutor.diagnosis.key import Key
from tui_mdp.tutor.questions.choice import ChoicePart
from tui_mdp.tutor.questions.distractors import generated_choices
from tui_mdp.tutor.questions.forms import Choice, ManyOf, NumberForm, OneOf, RowsForm, TextForm
from tui_mdp.tutor.questions.formulas import Formula
from tui_mdp.tutor.questions.part import Part
from tui_mdp.tutor.questions.verdict import RIGHT
from tui_mdp.tutor.topics.givens import PINNED


def choice_part(page: Page, computed: Part | None, seed: int | None) -> ChoicePart:
    """The page's multiple-choice part, on the computed part if there is one. A seed shuffles it."""
    random = Random(f"{seed}/{page.id}")
    part = _computed_choice(page, computed, random) if computed else _concept_choice(page)
    texts = [unstyled(option) for option in part.options]
    if twice := next((text for text in texts if texts.count(text) > 1), None):
        raise TutorError(f"two choices read {twice[:40]}. Change one.")
    if seed is not None and page.spec.shuffle:
        return replace(part, choices=shuffled(random, part.choices))
    return part


def _computed_choice(page: Page, part: Part, random: Random) -> ChoicePart:
    """Options for a computed part, of which exactly one must be right."""
    match form := part.form:
        case NumberForm():
            choices = _number_choices(page, part, random)
        case RowsForm():
            raise TutorError("a model to build has no choices. Remove them.")
        case OneOf(offered) | ManyOf(offered) | TextForm(offered):
            choices = _name_choices(page, part, offered, random)
        case _:
            assert_never(form)
    right = [unstyled(choice.text) for choice in choices if choice.right]
    if len(right) == 1:
        return ChoicePart(key=part.key, choices=choices, computed=part)
    found = f"{' and '.join(right)} are each right" if right else "no choice is right"
    key, mend = part.answer, "Change all but one" if right else "Add it"
    if isinstance(form, NumberForm):
        key = format_exact_and_decimal(part.key.value, part.places)
        mend += ", or raise decimals" if right else ", or lower decimals"
    raise TutorError(f"{found}: the solver's key is {key}. {mend}.")


def _number_choices(page: Page, part: Part, random: Random) -> list[Choice]:
    """The numbers that the page lists, or as many generated ones as it asks for."""
    if isinstance(page.spec.choices, int):
        return generated_choices(part, page.spec.choices, random)
    choices = []
    for source in map(str, page.spec.options):
        value = as_value(page.value(source, "choices"), "choices")
        choices.append(Choice(line(_as_written(source, value)), part.is_right(value), value=value))
    return choices


def _name_choices(
    page: Page, part: Part, offered: Sequence[Choice], random: Random
) -> list[Choice]:
    """The names that the page lists, or as many of those on offer as it asks for."""
    wrong = shuffled(random, (choice for choice in offered if not choice.right))
    if isinstance(page.spec.choices, int):
        right = [choice for choice in offered if choice.right]
        return shuffled(random, [*right[:1], *wrong][: page.spec.choices])
    choices = []
    for name in page.spec.options:
        verdict = part.judge(str(name))
        if verdict.kind == "retry":
            names = ", ".join(unstyled(choice.text) for choice in offered)
            raise TutorError(f"{name} is not one of {names}.")
        choices.append(Choice(line(value_in_words(name)), verdict is RIGHT))
    return choices


def _as_written(source: str, value: Any) -> str:
    """An option's text. An author's 0.50 or "1/3" stays so, and an expression gives its value."""
    literal = source.lstrip("-").replace(".", "", 1).replace("/", "", 1).isdecimal()
    return source.replace("-", "−") if literal else value_in_words(value)


def _concept_choice(page: Page) -> ChoicePart:
    """The part whose options, and which of them are right, the author has written out."""
    options, deciders = [], []
    for index, choice in enumerate(page.spec.options):
        assert isinstance(choice, ChoiceSpec)
        right = page.value(choice.right, "choices", index, "right")
        if not isinstance(right, bool):
            with page.at("choices", index, "right"):
                raise TutorError(f"right must be true or false, not {describe(right)}.")
        text = _one_line(page.blocks(choice.text, "choices", index, "text"))
        why = page.blocks(choice.why, "choices", index, "why")
        deciders.append(decider := _decider(page, choice.right))
        options.append(Choice(text, right, why if why or right else decider.what_to_check()))
    count = sum(option.right for option in options)
    if not count:
        raise TutorError("no choice is right. Mark one with right = true.")
    if count > 1 and page.spec.select == "one":
        raise TutorError(f'{count} choices are right, but select = "one". Change one or the other.')
    several = count > 1 or page.spec.select == "all"
    # An author's own hints know better what the page has on screen.
    return ChoicePart(
        choices=options, several=several, deciders=() if page.spec.hints else deciders
    )


def _decider(page: Page, source: str) -> Formula:
    """The expression that decides whether an option is right, as it is taught."""
    scope = page.scope()
    scope.evaluate(source)
    return Formula(Key.computed(False, scope, source), "", PINNED, 2)


def _one_line(blocks: Blocks) -> Line:
    """The blocks run together as one line, with a space between them."""
    pieces: list[str | Span | Line] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            pieces += [" ", block.spans]
        elif isinstance(block, Maths):
            pieces += [" ", Span(inline(block.latex), "math", block.latex)]
        else:
            pieces += [" ", " ".join(words_of([block]).split())]
    return line(*pieces[1:])
